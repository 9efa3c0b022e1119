package spec

import (
	"fmt"
	"slices"

	"github.com/raysim/raysim/internal/feature"
	"github.com/raysim/raysim/metrics"
)

// versioned is a part of the environment that states a program's version.
type versioned interface {
	// VersionNote has no note for a version that is modelled.
	VersionNote() (program, note string)
}

// The releases whose rules are modelled. A manifest can show the version of Kubernetes or Ray too.
var (
	kubernetesRange = feature.Range{Program: "Kubernetes", Oldest: feature.Version{1, 28}, Newest: feature.Version{1, 37}}
	RayRange        = feature.Range{Program: "Ray", Oldest: feature.Version{2, 46}, Newest: feature.Version{2, 56}}
	kubeRayRange    = feature.Range{Program: "KubeRay", Oldest: feature.Version{1, 5}, Newest: feature.Version{1, 8}}
)

// KubernetesWithGangs is the recorded release of the first to have the PodGroups that KubeRay makes.
var KubernetesWithGangs = feature.Version{1, 37, 2}

// SetDefaults chooses the release that was recorded.
func (k *Kubernetes) SetDefaults() { k.Version = feature.Version{1, 34, 3} }

// SetDefaults chooses the release that was recorded.
func (k *KubeRay) SetDefaults() {
	*k = KubeRay{Version: feature.Version{1, 8, 0}, ReconcileConcurrency: 1, QPS: 100, Burst: 200, ProbesInjection: true, RedisCleanup: true}
}

// VersionNote implements versioned.
func (k *Kubernetes) VersionNote() (program, note string) {
	return kubernetesRange.Program, kubernetesRange.Outside(k.Version)
}

// VersionNote implements versioned.
func (k *KubeRay) VersionNote() (program, note string) {
	return kubeRayRange.Program, kubeRayRange.Outside(k.Version)
}

// VersionNote implements versioned.
func (r *Ray) VersionNote() (program, note string) {
	return RayRange.Program, RayRange.Outside(r.Version)
}

// noteNodeVersion names the first Node that shows a release of Kubernetes which is not modelled.
func (ms Manifests) noteNodeVersion() {
	const path = "status.nodeInfo.kubeletVersion"
	for _, m := range ms {
		if m.GVK.Kind != "Node" {
			continue
		}
		version, _ := feature.ParseVersion(m.Text(path))
		if kubernetesRange.Outside(version) == "" {
			continue
		}
		message := fmt.Sprintf("Kubernetes %s is not modelled: the rules of %s apply", version, m.settings.Versions[feature.Kubernetes].Minor())
		m.note(metrics.Warning, RuleNotModelled, m.PositionOf(path), message, "")
		m.Findings[len(m.Findings)-1].Field = path
		return
	}
}

// AsSent returns the manifest with the fields that its stated version lacks, since a real cluster may have them.
func (m *Manifest) AsSent() *Manifest {
	if !slices.ContainsFunc(m.Findings, func(f metrics.Finding) bool { return f.Rule == RuleNewerField }) {
		return m
	}
	settings := m.settings
	settings.Versions[feature.Kubernetes], settings.Versions[feature.KubeRay] = kubernetesRange.Newest, kubeRayRange.Newest
	whole, err := newManifest(m.doc(), settings)
	if err != nil {
		return m
	}
	return whole
}
