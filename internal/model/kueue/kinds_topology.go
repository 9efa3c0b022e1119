package kueue

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"
	kueuev1beta1 "sigs.k8s.io/kueue/apis/kueue/v1beta1"
	kueueapi "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/view"
)

func topologyKinds() []*convert.Mapping {
	return bothVersions(upgradeTopology, convert.Kind[*kueueapi.Topology, *Topology]{
		Name: "Topology", Resource: "topologies", ClusterScoped: true, Shown: "spec", Compile: compileTopology,
		Export: func(t *Topology, _ *view.State) *kueueapi.Topology {
			exported := &kueueapi.Topology{}
			for _, label := range t.Spec {
				exported.Spec.Levels = append(exported.Spec.Levels, kueueapi.TopologyLevel{NodeLabel: label})
			}
			return exported
		},
	})
}

func upgradeTopology(old *kueuev1beta1.Topology) *kueueapi.Topology {
	var stored kueueapi.Topology
	_ = kueuev1beta1.Convert_v1beta1_Topology_To_v1beta2_Topology(old, &stored, nil)
	return &stored
}

func compileTopology(t *kueueapi.Topology, r *convert.Review) *Topology {
	const most = 16
	topology, path, labels := &Topology{}, convert.SpecPath.Child("levels"), sets.New[string]()
	r.Between(path, len(t.Spec.Levels), 1, most)
	for i, level := range t.Spec.Levels {
		r.Once(labels, path.Index(i).Child("nodeLabel"), level.NodeLabel)
		r.Rule(level.NodeLabel != corev1.LabelHostname || i == len(t.Spec.Levels)-1, path,
			"the kubernetes.io/hostname label can only be used at the lowest level of topology")
		topology.Spec = append(topology.Spec, level.NodeLabel)
	}
	if len(topology.Spec) == 0 {
		topology.Spec = []string{corev1.LabelHostname}
	}
	return topology
}

func compileTopologyRequest(written *kueueapi.PodSetTopologyRequest) (r TopologyRequest) {
	if written == nil {
		return r
	}
	r.Level, r.Required = ptr.Deref(written.Required, ptr.Deref(written.Preferred, "")), written.Required != nil
	r.Unconstrained = ptr.Deref(written.Unconstrained, false)
	if size := ptr.Deref(written.PodSetSliceSize, 0); size > 0 && written.PodSetSliceRequiredTopology != nil {
		r.SliceLevel, r.SliceSize = *written.PodSetSliceRequiredTopology, int(size)
	}
	return r
}

func exportTopologyRequest(r TopologyRequest) *kueueapi.PodSetTopologyRequest {
	exported := &kueueapi.PodSetTopologyRequest{}
	switch {
	case !r.explicit():
		return nil
	case r.Required:
		exported.Required = &r.Level
	case r.Level != "":
		exported.Preferred = &r.Level
	case r.Unconstrained:
		exported.Unconstrained = &r.Unconstrained
	}
	if r.SliceSize > 0 {
		exported.PodSetSliceRequiredTopology, exported.PodSetSliceSize = &r.SliceLevel, new(int32(r.SliceSize))
	}
	return exported
}

// restoreTopologyAssignment unpacks the slices, in which a value or a count is either shared or listed.
func restoreTopologyAssignment(written *kueueapi.TopologyAssignment) *TopologyAssignment {
	if written == nil {
		return nil
	}
	assignment := &TopologyAssignment{Levels: written.Levels}
	for _, slice := range written.Slices {
		listed := len(slice.PodCounts.Individual)
		for _, level := range slice.ValuesPerLevel {
			if level.Individual != nil {
				listed = max(listed, len(level.Individual.Roots))
			}
		}
		for i := range min(int(slice.DomainCount), max(listed, 1)) {
			d := DomainAssignment{Count: int(ptr.Deref(slice.PodCounts.Universal, 0))}
			if i < len(slice.PodCounts.Individual) {
				d.Count = int(slice.PodCounts.Individual[i])
			}
			for _, level := range slice.ValuesPerLevel {
				value := ptr.Deref(level.Universal, "")
				if each := level.Individual; each != nil && i < len(each.Roots) {
					value = ptr.Deref(each.Prefix, "") + each.Roots[i] + ptr.Deref(each.Suffix, "")
				}
				d.Values = append(d.Values, value)
			}
			if len(d.Values) == len(assignment.Levels) && len(d.Values) > 0 {
				assignment.Domains = append(assignment.Domains, d)
			}
		}
	}
	slices.SortFunc(assignment.Domains, func(a, b DomainAssignment) int { return slices.Compare(a.Values, b.Values) })
	return assignment
}

func exportTopologyAssignment(assignment *TopologyAssignment) *kueueapi.TopologyAssignment {
	if assignment == nil {
		return nil
	}
	exported := &kueueapi.TopologyAssignment{Levels: assignment.Levels}
	for _, d := range assignment.Domains {
		slice := kueueapi.TopologyAssignmentSlice{DomainCount: 1, PodCounts: kueueapi.TopologyAssignmentSlicePodCounts{Universal: new(int32(d.Count))}}
		for _, value := range d.Values {
			slice.ValuesPerLevel = append(slice.ValuesPerLevel, kueueapi.TopologyAssignmentSliceLevelValues{Universal: &value})
		}
		exported.Slices = append(exported.Slices, slice)
	}
	return exported
}
