package placement

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

// sheet is what follows from each node alone for the pods of one family, whatever amounts they ask for.
// A page is brought up to date when it is read, and only for the nodes that have changed.
type sheet struct {
	cache *Cache
	outlook
	pages []page
}

// outlook is how a family sees the nodes: with the nominated pods that it must leave room for, and perhaps without the lesser ones.
type outlook struct {
	*family
	vacated bool
}

// page is the part of a sheet for one block.
type page struct {
	// known are the nodes for which bars, likes, dislikes and whole are up to date; weighed, those for which the rest is.
	known, weighed mask

	// bars is 0 or the Reason of a filter that no pod has a part in; barred has the nodes where it is not 0.
	bars   digits
	barred mask
	// dislikes counts the untolerated PreferNoSchedule taints, and likes the weights of preferred node affinity.
	likes, dislikes digits

	// vacated has the nodes from which lesser pods are supposed gone.
	portTaken, full, nominated, vacated mask
	// free and whole have CPU, memory and the family's other resources.
	free, whole []gauge
}

func (c *Cache) sheetOf(o outlook) sheet {
	pages, usedBefore := c.sheets.of(o, c.blocks())
	for i := 0; usedBefore && i < len(pages); i++ {
		pages[i].known, pages[i].weighed = 0, 0
	}
	return sheet{c, o, pages}
}

// read returns the page of a block, up to date for some nodes.
func (s *sheet) read(p part) *page {
	page := &s.pages[p.block]
	if p.nodes&^page.weighed != 0 {
		s.refresh(page, p)
	}
	return page
}

func (s *sheet) refresh(into *page, p part) {
	if resources := 2 + len(s.spec.Requests.Others); len(into.free) != resources {
		gauges := make([]gauge, 2*resources)
		into.free, into.whole = gauges[:resources], gauges[resources:]
	}
	for index, node := range (part{p.block, p.nodes &^ into.weighed}).all() {
		n := s.cache.order[index]
		if into.known&node == 0 {
			s.learn(into, n, node)
		}
		s.weigh(into, n, node)
	}
	into.known, into.weighed = into.known|p.nodes, into.weighed|p.nodes
}

func (s *sheet) learn(into *page, n *Node, node mask) {
	var likes, dislikes uint32
	for _, taint := range n.Spec.Taints {
		if taint.Effect == corev1.TaintEffectPreferNoSchedule && !rules.Tolerated(s.spec.Tolerations, taint) {
			dislikes++
		}
	}
	if s.preferred != nil {
		likes = uint32(s.preferred.Score(&corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: n.Name, Labels: n.Labels}}))
	}
	bar := s.bar(n.Node)
	into.bars.set(node, uint32(bar))
	into.barred.put(node, bar != 0)
	into.likes.set(node, likes)
	into.dislikes.set(node, dislikes)
	s.measure(into.whole, node, n, &view.Resources{})
}

func (s *sheet) weigh(into *page, n *Node, node mask) {
	vacated := s.suppose(n, +1)
	into.vacated.put(node, vacated)
	into.nominated.put(node, len(n.nominated) > 0)
	into.portTaken.put(node, conflict(s.ports, n.ports))
	into.full.put(node, n.podCount >= n.maxPods)
	s.measure(into.free, node, n, &n.requested)
	s.suppose(n, -1)
}

// suppose makes a node's sums those of the outlook, or undoes that. It reports whether it took any pod off.
func (o outlook) suppose(n *Node, sign int) (vacated bool) {
	for _, p := range n.nominated {
		if p.Shape.priority >= o.priority {
			n.weigh(p.Shape, sign)
		}
	}
	for i := 0; o.vacated && i < len(n.pods); i++ {
		if shape := n.pods[i].Shape; shape.priority < o.priority {
			n.weigh(shape, -sign)
			vacated = true
		}
	}
	return vacated
}

func (f *family) measure(into []gauge, node mask, n *Node, used *view.Resources) {
	into[0].set(node, n.cpu-used.CPU)
	into[1].set(node, n.memory-used.Memory)
	for i, other := range f.spec.Requests.Others {
		into[2+i].set(node, n.Spec.Allocatable.Get(other.Name)-used.Get(other.Name))
	}
}

// shortOf has the nodes with too little of any resource, for requests of the family's.
func shortOf(gauges []gauge, requests *view.Resources, among mask) mask {
	short := gauges[0].shortOf(requests.CPU) & among
	if short != among {
		short |= gauges[1].shortOf(requests.Memory) & among
	}
	for i := 0; short != among && i < len(requests.Others); i++ {
		short |= gauges[2+i].shortOf(requests.Others[i].Value) & among
	}
	return short
}

// admits keeps the nodes that pass the filters which look at one node alone.
func (p *page) admits(among mask, requests *view.Resources) mask {
	among &^= p.barred | p.portTaken | p.full
	if among == 0 {
		return 0
	}
	return among &^ shortOf(p.free, requests, among)
}

// bar runs the filters that no pod has a part in.
func (f *family) bar(node *view.Node) Reason {
	switch {
	case f.named != nil && !f.named.Has(node.Name):
		return NotNamed
	case rules.CordonBlocks(f.spec.Tolerations, node):
		return Cordoned
	case len(node.Spec.Taints) > 0 && !f.Tolerates(node):
		return Tainted
	case !rules.Selects(f.spec, node):
		return NotSelected
	}
	return 0
}

func conflict(wanted, taken []rules.HostPort) bool {
	for _, port := range wanted {
		if slices.ContainsFunc(taken, port.Conflicts) {
			return true
		}
	}
	return false
}

// outdate marks what the pods of the node with an index have a part in, or else all that was noted of it.
func (c *Cache) outdate(index int, wholly bool) {
	block, node := locate(index)
	for _, pages := range c.sheets.notes {
		if block >= len(pages) {
			continue
		}
		pages[block].weighed &^= node
		if wholly {
			pages[block].known &^= node
		}
	}
	for _, ratings := range c.ratings.notes {
		if block < len(ratings) {
			ratings[block].known &^= node
		}
	}
}
