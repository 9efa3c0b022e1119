package kueue

import (
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	kueueapi "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/raysim/raysim/internal/view"
)

// Topology names the node labels that form a hierarchy.
type Topology struct {
	view.Meta
	// Spec has the levels, the widest first.
	Spec []string
}

// Kind implements view.Object.
func (*Topology) Kind() view.Kind { return "Topology" }

// TopologyRequest is where a pod set's pods must be, relative to each other. The zero value asks for nothing.
type TopologyRequest struct {
	// Level is the required one, or the preferred one.
	Level                   string
	Required, Unconstrained bool
	// Each SliceSize pods must share a domain of SliceLevel.
	SliceLevel string
	SliceSize  int
}

func (r TopologyRequest) explicit() bool { return r != TopologyRequest{} }

// topologyRequestOf reads a pod template's annotations.
func topologyRequestOf(annotations map[string]string) (r TopologyRequest) {
	if len(annotations) == 0 {
		return r
	}
	r.Level, r.Required = annotations[kueueapi.PodSetRequiredTopologyAnnotation]
	if !r.Required {
		r.Level = annotations[kueueapi.PodSetPreferredTopologyAnnotation]
	}
	r.Unconstrained, _ = strconv.ParseBool(annotations[kueueapi.PodSetUnconstrainedTopologyAnnotation])
	size, _ := strconv.ParseInt(annotations[kueueapi.PodSetSliceSizeAnnotation], 10, 32)
	if level := annotations[kueueapi.PodSetSliceRequiredTopologyAnnotation]; level != "" && size > 0 {
		r.SliceLevel, r.SliceSize = level, int(size)
	}
	return r
}

// TopologyAssignment says how many pods of a pod set go to each of some domains.
type TopologyAssignment struct {
	// Levels is only the host name, where that is the lowest level.
	Levels  []string
	Domains []DomainAssignment
}

// DomainAssignment has a value for each level.
type DomainAssignment struct {
	Values []string
	Count  int
}

func (a *TopologyAssignment) byHost() bool {
	return a != nil && slices.Equal(a.Levels, []string{corev1.LabelHostname})
}

// indexOf is the place of the domain that has some labels, or -1.
func (a *TopologyAssignment) indexOf(labels map[string]string) int {
	return slices.IndexFunc(a.Domains, func(d DomainAssignment) bool {
		return slices.EqualFunc(a.Levels, d.Values, func(level, value string) bool { return labels[level] == value })
	})
}

// idOf is the domainID of the domain that has some labels.
func (a *TopologyAssignment) idOf(labels map[string]string) string {
	values := make([]string, len(a.Levels))
	for i, level := range a.Levels {
		values[i] = labels[level]
	}
	return domainID(values)
}

// topologyOf is nil for a flavor that names none, or one that does not exist.
func topologyOf(state *view.State, flavor *ResourceFlavor) *Topology {
	if flavor == nil || flavor.Spec.Topology == "" {
		return nil
	}
	return view.Get[*Topology](state, view.Key{Name: flavor.Spec.Topology})
}

func flavorNamed(state *view.State, name string) *ResourceFlavor {
	return view.Get[*ResourceFlavor](state, view.Key{Name: name})
}

// flavorsWithoutTopology are those of a queue that name a Topology which does not exist.
func flavorsWithoutTopology(state *view.State, queue *ClusterQueue) (flavors []*ResourceFlavor) {
	for _, name := range flavorsOf(queue) {
		flavor := flavorNamed(state, name)
		if flavor != nil && flavor.Spec.Topology != "" && topologyOf(state, flavor) == nil && !queue.unseen(state, "Topology") {
			flavors = append(flavors, flavor)
		}
	}
	return flavors
}

// topologyOnly is isTASOnly. In such a queue, a pod set that asks for no topology is placed all the same.
func topologyOnly(state *view.State, queue *ClusterQueue) bool {
	return !slices.ContainsFunc(flavorsOf(queue), func(name string) bool {
		flavor := flavorNamed(state, name)
		return flavor == nil || flavor.Spec.Topology == ""
	})
}

// topologyMismatch is checkPodSetAndFlavorMatchForTAS.
func topologyMismatch(state *view.State, queue *ClusterQueue, request TopologyRequest, flavor *ResourceFlavor) string {
	lacks := func(level string) bool {
		topology := topologyOf(state, flavor)
		return level != "" && topology != nil && !slices.Contains(topology.Spec, level)
	}
	subject := "Flavor " + strconv.Quote(flavor.Name)
	switch {
	case request.explicit() && flavor.Spec.Topology == "":
		return subject + " does not support " + topologyAware
	case lacks(request.Level) || lacks(request.SliceLevel):
		return subject + noSuchLevel
	case !request.explicit() && flavor.Spec.Topology != "" && !topologyOnly(state, queue):
		return subject + " supports only " + topologyAware
	}
	return ""
}

const topologyAware, noSuchLevel = "TopologyAwareScheduling", " does not contain the requested level"
