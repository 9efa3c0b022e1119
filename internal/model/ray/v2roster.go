package ray

import (
	"cmp"
	"slices"
)

// roster is v2's list of pods, sorted as its loop asks for them. Upstream goes through all pods in each loop.
// Here a loop takes in those that changed, and judges again those for which the answer may differ.
type roster struct {
	changed []*node
	// counts go by state, and then by type.
	counts [terminating + 1][]int
	// allocated and unwanted are the pods in those states, and lots those that run.
	allocated, unwanted byAge
	lots                [2]lots
	// doubtful are the running pods to judge in the next loop.
	doubtful []*node
}

// The two ways in which a plan sees a node: as if it were empty, and with what it has free.
const (
	byTotal = iota
	byFree
)

// entry is a pod's place in the roster.
type entry struct {
	listed, changed, doubtful bool
	lots                      [2]*lot
}

// lot is running nodes that a plan cannot tell apart.
type lot struct {
	typeIndex   int
	total, free vector
	members     byAge
	// A plan takes the oldest first. needed is the UID of the last that it took, and taken is that while a loop plans.
	needed, taken uint64
}

type lots []*lot

// byAge are nodes in the order in which their pods were made.
type byAge []*node

func compareAges(a, b *node) int { return cmp.Compare(a.pod.UID, b.pod.UID) }

// upTo counts those whose pod has at most a UID.
func (list byAge) upTo(uid uint64) int {
	i, _ := slices.BinarySearchFunc(list, uid+1, func(n *node, uid uint64) int { return cmp.Compare(n.pod.UID, uid) })
	return i
}

func (list *byAge) set(n *node, member bool) {
	i, found := slices.BinarySearchFunc(*list, n, compareAges)
	switch {
	case member && !found:
		*list = slices.Insert(*list, i, n)
	case found && !member && i == 0:
		(*list)[0], *list = nil, (*list)[1:]
	case found && !member:
		*list = slices.Delete(*list, i, i+1)
	}
}

// reset has the next loop take in every pod anew.
func (r *roster) reset(workers []*node, types int) {
	*r = roster{}
	for state := range r.counts {
		r.counts[state] = make([]int, types)
	}
	for _, n := range workers {
		n.entry = entry{}
		r.note(n)
	}
}

func (r *roster) note(n *node) {
	if !n.entry.changed && !n.pod.Ray.Head {
		n.entry.changed, r.changed = true, append(r.changed, n)
	}
}

func (r *roster) doubt(nodes ...*node) {
	for _, n := range nodes {
		if !n.entry.doubtful {
			n.entry.doubtful, r.doubtful = true, append(r.doubtful, n)
		}
	}
}

// set puts a pod into a state, and lists it there.
func (r *roster) set(n *node, in instance) {
	if !n.entry.listed || in.state != n.instance.state {
		r.drop(n)
		n.instance = in
		r.count(n, +1)
	}
	n.instance = in
	if in.state != running {
		return
	}
	r.doubt(n)
	for way, free := range [...]vector{byTotal: n.total, byFree: n.free} {
		if l := n.entry.lots[way]; l == nil || !l.suits(n, free) {
			r.lots[way].leave(l, n)
			n.entry.lots[way] = r.lots[way].join(n, free)
		}
	}
}

// drop takes a pod off the list. It keeps its state.
func (r *roster) drop(n *node) {
	if n.entry.listed {
		r.count(n, -1)
	}
	for way, l := range n.entry.lots {
		r.lots[way].leave(l, n)
		n.entry.lots[way] = nil
	}
}

func (r *roster) count(n *node, sign int) {
	n.entry.listed = sign > 0
	r.counts[n.instance.state][n.typeIndex] += sign
	switch n.instance.state {
	case allocated:
		r.allocated.set(n, sign > 0)
	case unwanted:
		r.unwanted.set(n, sign > 0)
	}
}

// inStates counts by type the pods in some states.
func (r *roster) inStates(states ...instanceState) []int {
	sum := make([]int, len(r.counts[0]))
	for _, state := range states {
		for i, count := range r.counts[state] {
			sum[i] += count
		}
	}
	return sum
}

func (r *roster) running() (nodes []*node) {
	for _, l := range r.lots[byTotal] {
		nodes = append(nodes, l.members...)
	}
	slices.SortFunc(nodes, compareAges)
	return nodes
}

// settleNeeds makes what this loop's plans have taken the nodes that are needed.
func (r *roster) settleNeeds() {
	for _, lots := range r.lots {
		for _, l := range lots {
			r.doubt(l.members[l.members.upTo(min(l.needed, l.taken)):l.members.upTo(max(l.needed, l.taken))]...)
			l.needed, l.taken = l.taken, 0
		}
	}
}

// needed reports whether a running node is, however idle it may be.
func (n *node) needed() bool {
	return n.pod.UID <= max(n.entry.lots[byTotal].needed, n.entry.lots[byFree].needed)
}

func (l *lot) suits(n *node, free vector) bool {
	return l.typeIndex == n.typeIndex && slices.Equal(l.free, free) && slices.Equal(l.total, n.total)
}

func (all *lots) join(n *node, free vector) *lot {
	i := slices.IndexFunc(*all, func(l *lot) bool { return l.suits(n, free) })
	if i < 0 {
		i, *all = len(*all), append(*all, &lot{typeIndex: n.typeIndex, total: slices.Clone(n.total), free: slices.Clone(free)})
	}
	l := (*all)[i]
	l.members.set(n, true)
	return l
}

func (all *lots) leave(l *lot, n *node) {
	if l == nil {
		return
	}
	l.members.set(n, false)
	if len(l.members) == 0 {
		*all = slices.DeleteFunc(*all, func(other *lot) bool { return other == l })
	}
}
