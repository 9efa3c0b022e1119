package placement

import (
	"cmp"
	"time"

	"github.com/raysim/raysim/internal/view"
)

// LongBacklog is how many unlike pods or gangs may wait for room before a scheduler keeps them in lines,
// and skips those of their attempts that are sure to fail. Such an attempt then takes no time.
const LongBacklog = 64

// Line holds what waits for room, in order, and finds the first for which there is some without trying the others. It is a treap.
type Line[T any] struct{ root *place[T] }

// Rank orders a line. No two in it have the same.
type Rank struct {
	Since time.Duration
	UID   uint64
}

func (r Rank) compare(other Rank) int {
	return cmp.Or(cmp.Compare(r.Since, other.Since), cmp.Compare(r.UID, other.UID))
}

type place[T any] struct {
	item T
	rank Rank
	// least is no more, in any way, than the need of this place and of those below it.
	need, least Need
	left, right *place[T]
}

// weight scatters UIDs that come in a row.
func (p *place[T]) weight() uint64 { return p.rank.UID * 0x9e3779b97f4a7c15 }

// Empty reports whether nothing waits.
func (l *Line[T]) Empty() bool { return l.root == nil }

// Join adds an item. Its need must not change afterwards.
func (l *Line[T]) Join(item T, rank Rank, need Need) {
	l.root = l.root.with(&place[T]{item: item, rank: rank, need: need})
}

// Leave takes out the item with a rank.
func (l *Line[T]) Leave(rank Rank) { l.root = l.root.without(rank) }

// First returns the first item, from a rank on, whose need is met. What meets one need must meet any that is less.
func (l *Line[T]) First(from Rank, met func(*Need) bool) (item T, found bool) {
	if p := l.root.first(from, met); p != nil {
		return p.item, true
	}
	return item, false
}

// Next is the least rank after r.
func (r Rank) Next() Rank { return Rank{r.Since, r.UID + 1} }

func (p *place[T]) first(from Rank, met func(*Need) bool) *place[T] {
	if p == nil || !met(&p.least) {
		return nil
	}
	if p.rank.compare(from) >= 0 {
		if earlier := p.left.first(from, met); earlier != nil {
			return earlier
		}
		if met(&p.need) {
			return p
		}
	}
	return p.right.first(from, met)
}

func (p *place[T]) with(added *place[T]) *place[T] {
	switch {
	case p == nil || added.weight() > p.weight():
		added.left, added.right = p.split(added.rank)
		return added.summed()
	case added.rank.compare(p.rank) < 0:
		p.left = p.left.with(added)
	default:
		p.right = p.right.with(added)
	}
	return p.summed()
}

func (p *place[T]) without(rank Rank) *place[T] {
	switch order := rank.compare(p.rank); {
	case order == 0:
		return p.left.merge(p.right)
	case order < 0:
		p.left = p.left.without(rank)
	default:
		p.right = p.right.without(rank)
	}
	return p.summed()
}

func (p *place[T]) split(rank Rank) (before, after *place[T]) {
	switch {
	case p == nil:
		return nil, nil
	case p.rank.compare(rank) < 0:
		p.right, after = p.right.split(rank)
		return p.summed(), after
	}
	before, p.left = p.left.split(rank)
	return before, p.summed()
}

func (p *place[T]) merge(later *place[T]) *place[T] {
	switch {
	case p == nil || later == nil:
		return cmp.Or(p, later)
	case p.weight() > later.weight():
		p.right = p.right.merge(later)
		return p.summed()
	}
	later.left = p.merge(later.left)
	return later.summed()
}

func (p *place[T]) summed() *place[T] {
	p.least.set(&p.need)
	for _, below := range [...]*place[T]{p.left, p.right} {
		if below != nil {
			p.least.lower(&below.least)
		}
	}
	return p
}

// Need is room for some pods that each ask for at least so much, and together for so much.
type Need struct {
	Pods      int
	Each, All view.Resources
}

// Need is that of so many pods of a shape.
func (s *Shape) Need(pods int) Need {
	need := Need{Pods: pods, Each: s.spec.Requests}
	need.All.AddTimes(need.Each, int64(pods))
	return need
}

func (n *Need) set(to *Need) {
	each, all := append(n.Each.Others[:0], to.Each.Others...), append(n.All.Others[:0], to.All.Others...)
	*n = *to
	n.Each.Others, n.All.Others = each, all
}

func (n *Need) lower(to *Need) {
	n.Pods = min(n.Pods, to.Pods)
	lower(&n.Each, &to.Each)
	lower(&n.All, &to.All)
}

func lower(r, to *view.Resources) {
	r.CPU, r.Memory = min(r.CPU, to.CPU), min(r.Memory, to.Memory)
	for i, other := range r.Others {
		r.Others[i].Value = min(other.Value, to.Get(other.Name))
	}
}
