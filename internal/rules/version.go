// Package rules holds the pure functions that the models, diagnosis and lint share, so that each rule lives once.
package rules

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/version"
)

// Version is major, minor and patch. The zero Version is unknown.
type Version [3]int

// ParseVersion reads "1.34", "v1.34.3" or "2.52.1-py312-gpu".
func ParseVersion(text string) (Version, bool) {
	v, err := version.ParseGeneric(text)
	if err != nil {
		return Version{}, false
	}
	return Version{int(v.Major()), int(v.Minor()), int(v.Patch())}, true
}

// AtLeast compares with a version given as its leading parts, as in AtLeast(1, 34).
func (v Version) AtLeast(parts ...int) bool {
	return slices.Compare(v[:len(parts)], parts) >= 0
}

// Known reports whether the version was given.
func (v Version) Known() bool { return v != Version{} }

func (v Version) String() string { return fmt.Sprintf("%d.%d.%d", v[0], v[1], v[2]) }

// Versions are those of the software whose rules apply. Ray is unknown unless the scenario names it.
type Versions struct{ Kubernetes, KubeRay, Kueue, Ray Version }
