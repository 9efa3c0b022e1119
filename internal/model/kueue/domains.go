package kueue

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

// domain is the nodes that agree in the labels of a topology, down to some level.
type domain struct {
	values   []string
	children []*domain
	// A leaf has free room, in which pods count too, and a node if the lowest level is the host name.
	free view.Resources
	node *view.Node
	// pods and slices are how many fit, and later how many it gets.
	pods, slices int
}

// domains is TASFlavorSnapshot.
type domains struct {
	flavor   *ResourceFlavor
	topology *Topology
	perLevel [][]*domain
	// leaves are by the values that an assignment has for them.
	leaves map[string]*domain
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

// newDomains has what the flavor's ready nodes offer, less the pods that Kueue has not placed.
func newDomains(state *view.State, flavor *ResourceFlavor, topology *Topology) *domains {
	t := &domains{flavor: flavor, topology: topology, perLevel: make([][]*domain, len(topology.Spec)), leaves: map[string]*domain{}}
	root, known := &domain{}, map[string]*domain{}
	for node := range view.All[*view.Node](state) {
		values := t.valuesOf(node)
		if values == nil || !node.Status.Ready || node.Spec.Unschedulable {
			continue
		}
		d := root
		for level := range values {
			id := domainID(values[:level+1])
			if known[id] == nil {
				known[id] = &domain{values: values[:level+1]}
				d.children, t.perLevel[level] = append(d.children, known[id]), append(t.perLevel[level], known[id])
			}
			d = known[id]
		}
		t.leaves[domainID(values[t.firstAssigned():])] = d
		if t.byHost() {
			d.node = node
		}
		d.free.AddTimes(node.Spec.Allocatable, 1)
		d.free.AddAmount(corev1.ResourcePods, int64(node.Spec.MaxPods))
		for _, pod := range node.Status.Pods {
			if !topologyRequestOf(pod.Annotations).explicit() {
				d.free.AddTimes(withSlot(pod.Spec.Requests), -1)
			}
		}
	}
	return t
}

func withSlot(requests view.Resources) view.Resources {
	requests = requests.Clone()
	requests.AddAmount(corev1.ResourcePods, 1)
	return requests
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

func (t *domains) charge(assignment *TopologyAssignment, each view.Resources) {
	for _, assigned := range assignment.Domains {
		if leaf := t.leaves[domainID(assigned.Values)]; leaf != nil {
			leaf.free.AddTimes(each, -int64(assigned.Count))
		}
	}
}

// podSetRequest is TASPodSetRequests.
type podSetRequest struct {
	TopologyRequest
	name  string
	count int
	// pod has the flavor's tolerations, and each is what it takes.
	pod  *view.PodSpec
	each view.Resources
	// within, if set, is the domain that a replacement must be in.
	within []string
}

// fitting is the search for one pod set's domains.
type fitting struct {
	*domains
	*podSetRequest
	sliceLevel, sliceSize int
	// leastFree fills the fullest domains first. Otherwise it is the emptiest, and for the last pods the one that fits them best.
	leastFree bool
	excluded  map[string]int
}

// find is findTopologyAssignment.
func (t *domains) find(r *podSetRequest) (*TopologyAssignment, *misfit) {
	levels := t.topology.Spec
	f := &fitting{domains: t, podSetRequest: r, sliceLevel: len(levels) - 1, sliceSize: 1, leastFree: r.Level == "", excluded: map[string]int{}}
	level := len(levels) - 1
	if r.SliceSize > 0 {
		f.sliceLevel, f.sliceSize, level = max(0, slices.Index(levels, r.SliceLevel)), r.SliceSize, 0
	}
	if r.Level != "" {
		level = max(0, slices.Index(levels, r.Level))
	}
	for _, root := range t.perLevel[0] {
		f.fillIn(root)
	}
	level, chosen, fit := f.findLevel(level)
	if fit < r.count/f.sliceSize || len(chosen) == 0 {
		return nil, f.misfit(level, fit)
	}
	for chosen = f.consume(chosen, r.count, f.sliceSize); level < len(levels)-1; level++ {
		var lower []*domain
		for _, d := range chosen {
			if level < f.sliceLevel {
				lower = append(lower, d.children...)
			} else {
				lower = append(lower, f.consume(f.sorted(d.children), d.pods, 1)...)
			}
		}
		chosen = lower
		if level < f.sliceLevel {
			chosen = f.consume(f.sorted(lower), r.count, f.sliceSize)
		}
	}
	slices.SortFunc(chosen, func(a, b *domain) int { return slices.Compare(a.values, b.values) })
	assignment := &TopologyAssignment{Levels: levels[t.firstAssigned():]}
	for _, d := range chosen {
		if d.pods > 0 {
			assignment.Domains = append(assignment.Domains, DomainAssignment{d.values[t.firstAssigned():], d.pods})
		}
	}
	return assignment, nil
}

// fillIn is fillInCounts.
func (f *fitting) fillIn(d *domain) {
	d.pods, d.slices = 0, 0
	if len(d.children) == 0 {
		d.pods = f.countIn(d)
	}
	for _, child := range d.children {
		f.fillIn(child)
		d.pods, d.slices = d.pods+child.pods, d.slices+child.slices
	}
	if len(d.values)-1 == f.sliceLevel {
		d.slices = d.pods / f.sliceSize
	}
}

func (f *fitting) countIn(leaf *domain) int {
	why := f.exclusion(leaf)
	count := leaf.free.Get(corev1.ResourcePods)
	for name, amount := range f.each.All() {
		if amount > 0 {
			count = min(count, leaf.free.Get(name)/amount)
		}
		if why == "" && leaf.free.Get(name) < amount {
			why = `resource "` + string(name) + `"`
		}
	}
	if why != "" {
		f.excluded[why]++
		return 0
	}
	return int(max(count, 0))
}

func (f *fitting) exclusion(leaf *domain) string {
	if leaf.node != nil {
		taint, blocked := rules.BlockingTaint(f.pod.Tolerations, leaf.node.Spec.Taints)
		switch {
		case blocked:
			return `taint "` + taint.ToString() + `"`
		case !rules.Selects(f.pod, leaf.node) && f.pod.Affinity != nil:
			return "affinity"
		case !rules.Selects(f.pod, leaf.node):
			return "nodeSelector"
		}
	}
	if !slices.Equal(leaf.values[:len(f.within)], f.within) {
		return "topologyDomain"
	}
	return ""
}

// findLevel is findLevelWithFitDomains. It also returns how many slices fit at best.
func (f *fitting) findLevel(level int) (int, []*domain, int) {
	sorted, needed, total := f.sorted(f.perLevel[level]), f.count/f.sliceSize, 0
	if len(sorted) == 0 {
		return level, nil, 0
	}
	if one := bestFit(sorted, needed, (*domain).sliceRoom); one != nil {
		return level, []*domain{one}, one.slices
	}
	switch {
	case f.Required:
		return level, nil, sorted[0].slices
	case level > 0 && !f.leastFree:
		return f.findLevel(level - 1)
	}
	for _, d := range sorted {
		total += d.slices
	}
	return level, sorted, total
}

func (d *domain) sliceRoom() int { return d.slices }
func (d *domain) podRoom() int   { return d.pods }

// bestFit is the first domain with the least room that is enough, or nil.
func bestFit(candidates []*domain, needed int, room func(*domain) int) (best *domain) {
	for _, d := range candidates {
		if room(d) >= needed && (best == nil || room(d) < room(best)) {
			best = d
		}
	}
	return best
}

// sorted is sortedDomains. Below the level of the slices, where no domain counts any, that is by the fewest pods.
func (f *fitting) sorted(all []*domain) []*domain {
	return slices.SortedFunc(slices.Values(all), func(a, b *domain) int {
		order := b.slices - a.slices
		if f.leastFree {
			order = -order
		}
		return cmp.Or(order, a.pods-b.pods, slices.Compare(a.values, b.values))
	})
}

// consume is updateCountsToMinimumGeneric. It fills domains in order with lots of a size, and leaves each with the pods that it gets.
func (f *fitting) consume(sorted []*domain, pods, size int) (used []*domain) {
	room, left := (*domain).sliceRoom, pods/size
	if size == 1 {
		room = (*domain).podRoom
	}
	for i, d := range sorted {
		if room(d) >= left {
			if !f.leastFree {
				d = bestFit(sorted[i:], left, room)
			}
			d.pods = left * size
			return append(used, d)
		}
		left -= room(d)
		d.pods, used = room(d)*size, append(used, d)
	}
	return used
}

func (f *fitting) misfit(level, fit int) *misfit {
	return &misfit{
		topology: f.topology.Name, level: f.topology.Spec[level], required: f.Required, set: f.name,
		fit: fit, needed: f.count / f.sliceSize, sliced: f.sliceSize > 1, nodes: len(f.leaves), excluded: maps.Clone(f.excluded),
	}
}
