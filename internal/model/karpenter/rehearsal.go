package karpenter

import (
	"slices"

	"github.com/raysim/raysim/internal/view"
)

// Upstream simulates the going of each candidate with all pods that wait, and most of those simulations fail. Which will is told
// here by arithmetic, with like pods taken together.

// futile reports whether a consolidation is sure to fail. It is false where a simulation would draw at random.
func (d *disruption) futile(leaving []*machine) bool {
	f, turns := d.currentFleet(), d.reschedulableOn(leaving...)
	related, rigid := f.related, f.rigid
	for r := range f.runsOf(turns) {
		related, rigid = related || r.wishes.hasRules(), rigid && r.rigid
	}
	if related {
		return false
	}
	var left load
	if rigid {
		var stranded bool
		left, stranded = f.rehearse(leaving, turns)
		if stranded {
			return true
		}
	} else {
		left = f.leastLeft(leaving, turns)
	}
	price := priceOf(leaving)
	return left.pods > 0 && !slices.ContainsFunc(d.currentTemplates(), func(t *template) bool {
		return slices.ContainsFunc(t.offerings, func(o *offering) bool { return o.price < price && o.fits(left.requests, left.pods) })
	})
}

// load is some pods, and what they request together.
type load struct {
	requests view.Resources
	pods     int
}

func (l *load) add(pod *view.PodSpec, count int) {
	l.requests.AddTimes(pod.Requests, int64(count))
	l.pods += count
}

// roomOn is how many more like pods a node takes, beside some that it does not have yet.
func roomOn(node *view.Node, beside *load, pod *view.PodSpec) int {
	room := int64(node.Spec.MaxPods - len(node.Status.Pods) - beside.pods)
	for name, amount := range pod.Requests.All() {
		room = min(room, (node.Free(name)-beside.requests.Get(name))/amount)
	}
	return int(max(room, 0))
}

// leastLeft is the pods for which the other nodes have no room, even if each run of like pods had all of it.
func (f *fleet) leastLeft(leaving []*machine, turns []turn) (left load) {
	for r := range f.runsOf(turns) {
		for nth, count := 0, r.end-r.start; count > 0; nth++ {
			place := f.withRoom(r.roomy, nth)
			if place < 0 || place >= f.booted {
				left.add(r.spec, count)
				break
			}
			if n := f.nodes[place]; !slices.Contains(leaving, n.machine) {
				count -= roomOn(n.node, &load{}, r.spec)
			}
		}
	}
	return left
}

// rehearsal is the solver's first fit of rigid pods onto the nodes. A fleet has one at a time.
type rehearsal struct {
	*fleet
	leaving []*machine
	number  int
	// added is by a node's place. Those of another rehearsal count as none.
	added []addition
}

type addition struct {
	load
	rehearsal int
}

// progress is how many of the nodes with room for a pod a rehearsal is done with, for pods that keep off settling nodes and for others.
type progress struct{ rehearsal, choosy, others int }

// rehearse gives the pods of the leaving nodes their turns among the homeless. It returns those that no node takes, unless one
// is stranded on a node that has yet to boot.
func (f *fleet) rehearse(leaving []*machine, turns []turn) (left load, stranded bool) {
	if f.rehearsal == nil {
		f.rehearsal = &rehearsal{fleet: f, added: make([]addition, len(f.nodes))}
	}
	r, runs, done := f.rehearsal, f.runs, 0
	r.leaving, r.number = leaving, r.number+1
	for _, t := range turns {
		before, _ := slices.BinarySearchFunc(f.homeless, t, compareTurns)
		for done < before {
			end := min(runs[0].end, before)
			r.fill(runs[0].roomy, end-done, false)
			done = end
			if done == runs[0].end {
				runs = runs[1:]
			}
		}
		place := r.fill(f.roomyFor(t.spec), 1, f.settling && t.pod.Status.Phase != view.PodPending)
		if place >= f.booted {
			return left, true
		}
		if place < 0 {
			left.add(t.spec, 1)
		}
	}
	return left, false
}

// fill puts like pods on the first nodes that take them. It returns the place of the last one's node, or -1.
func (r *rehearsal) fill(like *roomy, count int, choosy bool) int {
	if like.progress.rehearsal != r.number {
		like.progress = progress{rehearsal: r.number}
	}
	nth := &like.progress.others
	if choosy {
		nth = &like.progress.choosy
	}
	for ; ; *nth++ {
		place := r.withRoom(like, *nth)
		if place < 0 {
			return -1
		}
		n, added := r.nodes[place], &r.added[place]
		if !like.openings[*nth].suits || choosy && n.settling || slices.Contains(r.leaving, n.machine) {
			continue
		}
		if added.rehearsal != r.number {
			*added = addition{rehearsal: r.number}
		}
		taken := min(count, roomOn(n.node, &added.load, like.spec))
		added.add(like.spec, taken)
		count -= taken
		if count == 0 {
			return place
		}
	}
}
