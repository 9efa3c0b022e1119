package kai

import (
	"cmp"
	"math"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/placement"
	"github.com/raysim/raysim/internal/view"
)

// node is one in the picture. Its Requested is what will be taken later, once all that terminates has gone.
type node struct {
	*placement.Node
	// now is what is taken at this moment. Neither has the GPUs that are shared.
	now    view.Resources
	shared []*sharedGPU
	// gpus is how many it has.
	gpus int64
	// others is what the pods that no job has take now, and offered what they leave to share. Both hold while counted is set.
	others  view.Resources
	offered quantities
	counted bool
}

func compareNames(a, b *node) int { return cmp.Compare(a.Name, b.Name) }

func (n *node) ready() bool { return n.Status.Ready && !n.Spec.Unschedulable }

// freeGPUs counts the whole ones.
func (n *node) freeGPUs(later bool) int64 {
	taken := n.now
	if later {
		taken = n.Requested()
	}
	free := n.gpus - taken.GPUs()
	for _, g := range n.shared {
		if later && g.later > 0 || !later && g.now > 0 {
			free--
		}
	}
	return free
}

// spareGPUs adds what will be left of the shared ones.
func (n *node) spareGPUs() float64 {
	spare := float64(n.freeGPUs(true))
	for _, g := range n.shared {
		if g.later > 0 {
			spare += float64(wholeGPU-g.later) / wholeGPU
		}
	}
	return spare
}

// withSpareGPUs lists the nodes whose spareGPUs are not 0, in order.
func (ssn *session) withSpareGPUs() []*node {
	if ssn.spareAt != ssn.cache.Generation() {
		ssn.spare, ssn.spareAt = nil, ssn.cache.Generation()
		for _, n := range ssn.nodes {
			if n.spareGPUs() != 0 {
				ssn.spare = append(ssn.spare, n)
			}
		}
	}
	return ssn.spare
}

// fullestGPU is the shared one that a share fits on, or nil.
func (n *node) fullestGPU(share int) (best *sharedGPU) {
	for _, g := range n.shared {
		if g.later > 0 && g.later+share <= wholeGPU && (best == nil || g.now > best.now) {
			best = g
		}
	}
	return best
}

// hasGPUsFor adds to the filters what they do not know of.
func (n *node) hasGPUsFor(t *task, later bool) bool {
	if !t.fraction.asked() {
		return t.Spec.Requests.GPUs() <= max(n.freeGPUs(later), 0)
	}
	share := t.fraction.on(n.Node.Node)
	return share <= wholeGPU && (n.freeGPUs(later) > 0 || n.fullestGPU(share) != nil)
}

// fitsNow is IsTaskAllocatable.
func (n *node) fitsNow(t *task) bool {
	for name, amount := range t.Spec.Requests.All() {
		if amount > n.Spec.Allocatable.Get(name)-n.now.Get(name) {
			return false
		}
	}
	return n.hasGPUsFor(t, false)
}

// spare is NonAllocatedResource, of what a pod is packed by. It reports whether the node has any of that at all.
func (n *node) spare(t *task) (float64, bool) {
	if t.wantsGPU() {
		return float64(n.freeGPUs(true)), n.gpus > 0
	}
	return float64(n.Spec.Allocatable.CPU - n.Requested().CPU), n.Spec.Allocatable.CPU > 0
}

// bestNode is the first of OrderedNodesByTask that takes the pod, or nil.
// The nodes must include all that have a whole GPU free.
func (ssn *session) bestNode(t *task, nodes []*node) *node {
	query, wanted := ssn.cache.Ask(ssn.cache.Known(t.Pod)), 1
	if t.wantsWholeGPUs() {
		wanted = len(ssn.nodes)
	}
	found, _ := query.Search(0, wanted)
	if found == 0 {
		return nil
	}
	// The others only scale the score for packing, which cannot change who is first.
	if t.wantsWholeGPUs() {
		nodes = make([]*node, 0, found)
		for n := range query.Feasible {
			nodes = append(nodes, ssn.nodeOf[n.Node])
		}
	}
	return highestScored(t, query, nodes)
}

func highestScored(t *task, query *placement.Query, nodes []*node) (best *node) {
	const packing, resourceType, availability, sharing = 9, 10, 100, 1000
	highest := -1.0
	least, most := math.MaxFloat64, 0.0
	for _, n := range nodes {
		if spare, has := n.spare(t); has {
			least, most = min(least, spare), max(most, spare)
		}
	}
	for _, n := range nodes {
		if !n.ready() || !n.hasGPUsFor(t, true) || !query.Check(n.Node).Fits() {
			continue
		}
		score := 0.0
		if spare, has := n.spare(t); has && most > 0 {
			score = packing * (1 - (spare-least)/cmp.Or(most-least, 1))
		}
		if !t.wantsGPU() && n.gpus == 0 {
			score += resourceType
		}
		if n.fitsNow(t) {
			score += availability
		}
		if t.Spec.Requests.GPUs() == 0 && n.fullestGPU(t.fraction.on(n.Node.Node)) != nil {
			score += sharing
		}
		if score > highest || score == highest && n.Name < best.Name {
			best, highest = n, score
		}
	}
	return best
}

// complaints puts a lack of room first.
func (ssn *session) complaints(t *task) placement.Histogram {
	query := ssn.cache.Ask(ssn.cache.Known(t.Pod))
	if t.wantsWholeGPUs() && len(ssn.sharing) == 0 {
		if lacks := onlyLacks(query); lacks != nil {
			return lacks
		}
	}
	return complaintsOfEach(t, query, ssn.nodes)
}

func complaintsOfEach(t *task, query *placement.Query, nodes []*node) (h placement.Histogram) {
	ofGPUs := func(c placement.Complaint) bool { return view.IsGPU(corev1.ResourceName(c.Detail)) }
	var own []placement.Complaint
	for _, n := range nodes {
		own = own[:0]
		for name, amount := range t.Spec.Requests.All() {
			if amount > n.Spec.Allocatable.Get(name)-n.Requested().Get(name) {
				own = append(own, placement.Lacks(name))
			}
		}
		if !n.hasGPUsFor(t, true) && !slices.ContainsFunc(own, ofGPUs) {
			own = append(own, placement.Lacks(nvidiaGPU))
		}
		if len(own) == 0 {
			own = append(own, placement.Complaint{Reason: placement.Cordoned})
			if verdict := query.Check(n.Node); !verdict.Fits() {
				own = query.Describe(verdict, n.Node)
			}
		}
		h.Add(1, own...)
	}
	return h
}

// onlyLacks is the filters' own count, if they turn each node down for nothing but what the pod requests. Otherwise it is nil.
func onlyLacks(query *placement.Query) placement.Histogram {
	found, _ := query.Search(0, 1)
	if found > 0 {
		return nil
	}
	d := query.Diagnose()
	if d.Reasons != 1<<placement.Insufficient {
		return nil
	}
	for _, bar := range d.Histogram {
		if bar.Complaint == placement.Lacks(corev1.ResourcePods) {
			return nil
		}
	}
	return d.Histogram
}
