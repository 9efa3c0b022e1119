package spec

import "github.com/raysim/raysim/internal/feature"

// versioned is a part of the environment that states a program's version.
type versioned interface {
	// VersionNote has no note for a version that is modelled.
	VersionNote() (program, note string)
}

// The releases whose rules are modelled. A manifest can show the version of Kubernetes or Ray too.
var (
	KubernetesRange = feature.Range{Program: "Kubernetes", Oldest: feature.Version{1, 28}, Newest: feature.Version{1, 36}}
	RayRange        = feature.Range{Program: "Ray", Oldest: feature.Version{2, 46}, Newest: feature.Version{2, 56}}
	kubeRayRange    = feature.Range{Program: "KubeRay", Oldest: feature.Version{1, 5}, Newest: feature.Version{1, 8}}
)

// SetDefaults chooses the release that was recorded.
func (k *Kubernetes) SetDefaults() { k.Version = feature.Version{1, 34, 3} }

// SetDefaults chooses the release that was recorded.
func (k *KubeRay) SetDefaults() { k.Version = feature.Version{1, 8, 0} }

// VersionNote implements versioned.
func (k *Kubernetes) VersionNote() (program, note string) {
	return KubernetesRange.Program, KubernetesRange.Outside(k.Version)
}

// VersionNote implements versioned.
func (k *KubeRay) VersionNote() (program, note string) {
	return kubeRayRange.Program, kubeRayRange.Outside(k.Version)
}

// VersionNote implements versioned.
func (r *Ray) VersionNote() (program, note string) {
	return RayRange.Program, RayRange.Outside(r.Version)
}
