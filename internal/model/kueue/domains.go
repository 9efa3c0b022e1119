package kueue

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/view"
)

// domain is the nodes that agree in the labels of a topology, down to some level.
type domain struct {
	values   []string
	parent   *domain
	children []*domain
	// index numbers the domains in the order of their values.
	index int
	// A leaf has nodes, and what was assigned of them: in all, and of that to the workload that is being placed. Pods count as a resource too.
	nodes              []*view.Node
	assigned, supposed view.Resources
}

// domains is TASFlavorSnapshot. Kueue makes that anew for each cycle; here it lasts until a node or a flavor changes.
type domains struct {
	flavor   *ResourceFlavor
	topology *Topology
	perLevel [][]*domain
	count    int
	// leaves are by the values that an assignment has for them.
	leaves map[string]*domain
	leafOf map[*view.Node]*domain
	// censuses are the last few, the latest first.
	censuses []*census
}

func (t *domains) byHost() bool {
	return t.topology.Spec[len(t.topology.Spec)-1] == corev1.LabelHostname
}

// firstAssigned is the first level that an assignment lists.
func (t *domains) firstAssigned() int {
	if t.byHost() {
		return len(t.topology.Spec) - 1
	}
	return 0
}

func domainID(values []string) string { return strings.Join(values, ",") }

// newDomains has the flavor's ready nodes.
func newDomains(state *view.State, flavor *ResourceFlavor, topology *Topology) *domains {
	t := &domains{
		flavor: flavor, topology: topology, perLevel: make([][]*domain, len(topology.Spec)),
		leaves: map[string]*domain{}, leafOf: map[*view.Node]*domain{},
	}
	known := map[string]*domain{}
	for node := range view.All[*view.Node](state) {
		values := t.valuesOf(node)
		if values == nil || !node.Status.Ready || node.Spec.Unschedulable {
			continue
		}
		var d *domain
		for level := range values {
			id := domainID(values[:level+1])
			if known[id] == nil {
				known[id] = &domain{values: values[:level+1], parent: d}
				t.perLevel[level] = append(t.perLevel[level], known[id])
			}
			d = known[id]
		}
		t.leaves[domainID(values[t.firstAssigned():])], t.leafOf[node], d.nodes = d, d, append(d.nodes, node)
	}
	for _, level := range t.perLevel {
		slices.SortFunc(level, func(a, b *domain) int { return slices.Compare(a.values, b.values) })
		for _, d := range level {
			d.index = t.count
			t.count++
			if d.parent != nil {
				d.parent.children = append(d.parent.children, d)
			}
		}
	}
	return t
}

// valuesOf is nil for a node that is not the flavor's, or lacks a level.
func (t *domains) valuesOf(node *view.Node) (values []string) {
	for key, value := range t.flavor.Spec.NodeLabels {
		if node.Labels[key] != value {
			return nil
		}
	}
	for _, level := range t.topology.Spec {
		value, has := node.Labels[level]
		if !has {
			return nil
		}
		values = append(values, value)
	}
	return values
}

// offered is what a leaf's nodes have, less the pods that Kueue has not placed.
func (d *domain) offered() (sum view.Resources) {
	for _, node := range d.nodes {
		sum.AddTimes(node.Spec.Allocatable, 1)
		sum.AddAmount(corev1.ResourcePods, int64(node.Spec.MaxPods))
		for _, pod := range node.Status.Pods {
			if !topologyRequestOf(pod.Annotations).explicit() {
				sum.AddTimes(pod.Spec.Requests, -1)
				sum.AddAmount(corev1.ResourcePods, -1)
			}
		}
	}
	return sum
}

func withSlot(requests view.Resources) view.Resources {
	requests = requests.Clone()
	requests.AddAmount(corev1.ResourcePods, 1)
	return requests
}

// charge adds an assignment or, with a sign of -1, takes it back. If supposed, it counts even where the flavor is taken to be empty.
func (t *domains) charge(assignment *TopologyAssignment, each view.Resources, sign int, supposed bool) {
	for _, assigned := range assignment.Domains {
		leaf := t.leaves[domainID(assigned.Values)]
		if leaf == nil {
			continue
		}
		leaf.assigned.AddTimes(each, int64(sign*assigned.Count))
		if supposed {
			leaf.supposed.AddTimes(each, int64(sign*assigned.Count))
		}
		t.touch(leaf)
	}
}

func (t *domains) touch(leaf *domain) {
	for _, c := range t.censuses {
		if !c.of[leaf.index].stale {
			c.of[leaf.index].stale, c.stale = true, append(c.stale, leaf)
		}
	}
}
