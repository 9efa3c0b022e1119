// Package feature says which release of a program has which behaviour, so that no model compares numbers.
package feature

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

// Known reports whether the version was given.
func (v Version) Known() bool { return v != Version{} }

func (v Version) String() string { return fmt.Sprintf("%d.%d.%d", v[0], v[1], v[2]) }

// Minor leaves out the patch.
func (v Version) Minor() string { return fmt.Sprintf("%d.%d", v[0], v[1]) }

// Program is one whose behaviour differs between the releases that are modelled.
type Program uint8

// The programs.
const (
	Kubernetes Program = iota
	KubeRay
	Ray
	Kueue
	programs
)

func (p Program) String() string { return [...]string{"Kubernetes", "KubeRay", "Ray", "Kueue"}[p] }

// Feature is a behaviour, or a field, that a release brought.
type Feature struct {
	Name    string
	Program Program
	Since   Version
}

// List collects one component's features as they are declared.
type List []*Feature

// New declares a feature.
func (l *List) New(name string, program Program, since Version) *Feature {
	f := &Feature{name, program, since}
	*l = append(*l, f)
	return f
}

// Versions are those of the programs whose rules apply. Ray's is unknown unless the scenario names it.
type Versions [programs]Version

// On reports whether the versions have a feature.
func (v *Versions) On(f *Feature) bool { return slices.Compare(v[f.Program][:], f.Since[:]) >= 0 }

// Range is the minor releases of a program that its model follows.
type Range struct {
	Program        string
	Oldest, Newest Version
}

// Outside is what to say of a version that the range lacks, and otherwise "".
func (r Range) Outside(v Version) string {
	var nearest Version
	switch {
	case !v.Known():
		return ""
	case slices.Compare(v[:2], r.Oldest[:2]) < 0:
		nearest = r.Oldest
	case slices.Compare(v[:2], r.Newest[:2]) > 0:
		nearest = r.Newest
	default:
		return ""
	}
	return fmt.Sprintf("version %s is not modelled: the rules of %s apply", v, nearest.Minor())
}
