package kueue

import (
	"fmt"
	"slices"
	"strings"

	"github.com/raysim/raysim/internal/view"
)

func flavorsOf(queue *ClusterQueue) []string {
	var names []string
	for _, group := range queue.Spec.Groups {
		for _, flavor := range group.Flavors {
			names = append(names, flavor.Flavor)
		}
	}
	return names
}

func missingFlavors(state *view.State, queue *ClusterQueue) []string {
	return slices.DeleteFunc(flavorsOf(queue), func(name string) bool { return view.Get[*ResourceFlavor](state, view.Key{Name: name}) != nil })
}

// inactivity is why a ClusterQueue admits nothing, in the words of its Active condition, or "".
func inactivity(state *view.State, queue *ClusterQueue) string {
	if queue.Deleting {
		return "Can't admit new workloads; clusterQueue is terminating"
	}
	return stoppage(state, queue)
}

// Kueue's words for what keeps a queue inactive.
const (
	lacksFlavors      = "references missing ResourceFlavor(s): "
	lacksChecks       = "references missing AdmissionCheck(s): "
	hasInactiveChecks = "references inactive AdmissionCheck(s): "
)

// stoppage is inactivity, but for a deletion.
func stoppage(state *view.State, queue *ClusterQueue) string {
	var reasons []string
	if queue.Spec.Stop != NotStopped {
		reasons = append(reasons, "is stopped")
	}
	list := func(words string, names []string) {
		if len(names) > 0 {
			reasons = append(reasons, words+strings.Join(names, ","))
		}
	}
	absent, inactive := unusableChecks(state, queue)
	list(lacksFlavors, missingFlavors(state, queue))
	list(lacksChecks, absent)
	list(hasInactiveChecks, inactive)
	for _, flavor := range flavorsWithoutTopology(state, queue) {
		reasons = append(reasons, fmt.Sprintf("there is no Topology %q for TAS flavor %q", flavor.Spec.Topology, flavor.Name))
	}
	if len(reasons) == 0 {
		return ""
	}
	return "Can't admit new workloads: " + strings.Join(reasons, ", ") + "."
}

// openTo reports whether a ClusterQueue's namespaceSelector lets a namespace in.
func openTo(state *view.State, queue *ClusterQueueSpec, namespace string) bool {
	return queue.Namespaces != nil && (queue.Namespaces.Empty() || queue.Namespaces.Matches(state.NamespaceLabels(namespace)))
}
