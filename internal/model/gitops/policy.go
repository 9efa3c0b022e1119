package gitops

import (
	"regexp"
	"slices"
	"strings"
	"time"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"

	"github.com/raysim/raysim/internal/feature"
	"github.com/raysim/raysim/internal/spec"
)

var (
	features feature.List
	// keyedGroups means that the schema merges worker groups by their names. Before, their list has one owner.
	keyedGroups = features.New("WorkerGroupsAreKeyed", feature.KubeRay, feature.Version{1, 8})
)

// Policy is what a controller does about objects that differ from their manifests.
type Policy struct {
	// Namespace is that of the objects, or "" for all.
	Namespace string
	// Heals is false for a controller that acts only on a new commit.
	Heals bool
	// Interval is 0 for a controller that watches the objects.
	Interval time.Duration

	ignored []ignoredField
	// keepsIgnored means that a sync leaves the ignored fields as they are, and keepsLists the lists that they are in too.
	keepsIgnored, keepsLists bool
	serverSide               bool
}

type ignoredField struct {
	selector
	// path has "*" for every item of a list.
	path []string
}

// selector has patterns for an object's group, version, kind, namespace and name.
type selector [5]*regexp.Regexp

func (s selector) matches(m *spec.Manifest) bool {
	return slices.EqualFunc(s[:], []string{m.GVK.Group, m.GVK.Version, m.GVK.Kind, m.Key.Namespace, m.Key.Name}, (*regexp.Regexp).MatchString)
}

func (p *Policy) ignorePointers(of selector, pointers []string) {
	for _, pointer := range pointers {
		p.ignored = append(p.ignored, ignoredField{of, strings.Split(strings.TrimPrefix(pointer, "/"), "/")})
	}
}

// list is the path of the first list on the way to the field, or of the field itself.
func (f ignoredField) list() []string {
	i := slices.IndexFunc(f.path, func(segment string) bool { return strings.Trim(segment, "*0123456789") == "" })
	if i < 0 {
		return f.path
	}
	return f.path[:i]
}

func isUnder(path string, pattern []string) bool {
	segments := strings.Split(path, ".")
	suits := func(pattern, name string) bool { return pattern == "*" || pattern == name }
	return len(pattern) <= len(segments) && slices.EqualFunc(pattern, segments[:len(pattern)], suits)
}

// ignores reports whether a path such as "spec.workerGroupSpecs.0.replicas" may differ.
func (p *Policy) ignores(m *spec.Manifest, path string) bool {
	return slices.ContainsFunc(p.ignored, func(f ignoredField) bool { return isUnder(path, f.path) && f.matches(m) })
}

// keeps reports whether a sync leaves a path as it is. Argo CD copies ignored fields with a merge patch, which takes a custom
// resource's list whole.
func (p *Policy) keeps(m *spec.Manifest, path string) bool {
	if p.keepsLists && isRays(m) {
		return slices.ContainsFunc(p.ignored, func(f ignoredField) bool { return isUnder(path, f.list()) && f.matches(m) })
	}
	return p.keepsIgnored && p.ignores(m, path)
}

func isRays(m *spec.Manifest) bool { return m.GVK.Group == rayv1.GroupVersion.Group }

// ownsLists reports whether a field of a list's item is the controller's, though its manifest leaves that out.
func (p *Policy) ownsLists(m *spec.Manifest, versions feature.Versions) bool {
	return p.serverSide && isRays(m) && !versions.On(keyedGroups)
}

type treatment uint8

const (
	leftAlone treatment = iota
	// onlyMade is made again if it is missing, and never changed.
	onlyMade
	kept
)

// treatmentOf goes by the namespace, since raysim reads no repository.
func treatmentOf(m *spec.Manifest, by syncer) treatment {
	_, isSyncer := m.Object.(syncer)
	namespace := by.policy().Namespace
	if isSyncer || m.Stored() || m.Key.Name == "" || m.Key.Namespace == "" || namespace != "" && namespace != m.Key.Namespace {
		return leftAlone
	}
	return by.treats(m.Object.Metadata().Annotations)
}

// heals reports whether a controller would make an object again that is missing.
func heals(by syncer, m *spec.Manifest) bool {
	return by.policy().Heals && treatmentOf(m, by) != leftAlone
}
