package study

import (
	"cmp"
	"slices"
	"sort"
)

// counts has a number of nodes for each pool.
type counts []int

func (c counts) with(pool, count int) counts {
	changed := slices.Clone(c)
	changed[pool] = count
	return changed
}

func (c counts) sum() (nodes int) {
	for _, count := range c {
		nodes += count
	}
	return nodes
}

// within reports whether c has no more nodes than other in any pool.
func (c counts) within(other counts) bool {
	for pool, count := range c {
		if count > other[pool] {
			return false
		}
	}
	return true
}

// prices are per node and hour, by pool.
type prices []float64

func (p prices) of(c counts) float64 {
	// Whole millionths keep equal prices equal, in whatever order they add up.
	var millionths int64
	for pool, count := range c {
		millionths += int64(p[pool]*1e6+0.5) * int64(count)
	}
	return float64(millionths) / 1e6
}

// compare orders by price, then by the number of nodes, then by the earlier pools' counts. One more node is always dearer.
func (p prices) compare(a, b counts) int {
	return cmp.Or(cmp.Compare(p.of(a), p.of(b)), cmp.Compare(a.sum(), b.sum()), slices.Compare(a, b))
}

// search finds the counts of the lowest price that are enough, by branch and bound. It takes it that one more node never
// hurts, so a failure rules out every candidate within it. For one pool it is a bisection.
type search struct {
	prices prices
	try    func(counts) (enough bool, err error)

	enough, short []counts
	best          counts
}

// cheapest returns nil if even high is short. With an error, it returns the best so far. It can be called again after reject.
func (s *search) cheapest(low, high counts) (counts, error) {
	s.best = nil
	for _, c := range s.enough {
		s.offer(c)
	}
	err := s.explore(low, high)
	return s.best, err
}

// reject takes back the verdict on counts that seemed enough.
func (s *search) reject(c counts) {
	s.enough = slices.DeleteFunc(s.enough, func(other counts) bool { return other.within(c) })
	s.short = append(s.short, c)
}

func (s *search) beatsBest(c counts) bool { return s.best == nil || s.prices.compare(c, s.best) < 0 }

func (s *search) offer(c counts) {
	if s.beatsBest(c) {
		s.best = c
	}
}

// explore looks at the box from low to high, if anything in it could be cheaper than the best so far.
func (s *search) explore(low, high counts) error {
	if !s.beatsBest(low) {
		return nil
	}
	// Around the best so far, halving gets on faster than asking about the dearest candidates that would beat it.
	aroundBest := s.best != nil && low.within(s.best) && s.best.within(high)
	for pool := 0; pool < len(high) && !aroundBest; pool++ {
		affordable := sort.Search(high[pool]-low[pool], func(more int) bool { return !s.beatsBest(low.with(pool, low[pool]+more+1)) })
		high = high.with(pool, low[pool]+affordable)
	}
	if enough, err := s.isEnough(high); !enough || err != nil || slices.Equal(low, high) {
		return err
	}
	pool := s.widest(low, high)
	middle := (low[pool] + high[pool]) / 2
	if err := s.explore(low, high.with(pool, middle)); err != nil {
		return err
	}
	return s.explore(low.with(pool, middle+1), high)
}

func (s *search) isShort(c counts) bool { return slices.ContainsFunc(s.short, c.within) }

// knows reports whether running c would tell nothing new.
func (s *search) knows(c counts) bool {
	return s.isShort(c) || slices.ContainsFunc(s.enough, func(known counts) bool { return slices.Equal(known, c) })
}

func (s *search) isEnough(c counts) (bool, error) {
	if s.isShort(c) {
		return false, nil
	}
	if slices.ContainsFunc(s.enough, func(known counts) bool { return known.within(c) }) {
		return true, nil
	}
	return s.run(c)
}

func (s *search) run(c counts) (bool, error) {
	enough, err := s.try(c)
	switch {
	case err != nil:
	case enough:
		s.enough = append(s.enough, c)
		s.offer(c)
	default:
		s.short = append(s.short, c)
	}
	return enough, err
}

// widest is the pool whose range in a box spans the most money, or else the most nodes.
func (s *search) widest(low, high counts) int {
	span := func(pool int) int { return high[pool] - low[pool] }
	money := func(pool int) float64 { return s.prices[pool] * float64(span(pool)) }
	widest := 0
	for pool := range low {
		if cmp.Or(cmp.Compare(money(pool), money(widest)), cmp.Compare(span(pool), span(widest))) > 0 {
			widest = pool
		}
	}
	return widest
}
