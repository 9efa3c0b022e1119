package study

import (
	"context"
	"slices"
)

// What a run costs is known only once it has run. A pool that autoscales costs what it was used for, one more node
// that stands may spare dearer ones, and more nodes may end the run sooner. So prices only say where to start.

// mostSwept is how many candidates that might be cheaper are worth running one by one.
const mostSwept = 64

// size looks for the candidate that has enough nodes at the least cost. It can be called again after a rejection.
func (z *sizer) size(ctx context.Context) error {
	z.swept, z.search.try = false, func(c counts) (bool, error) { return z.hasEnoughNodes(ctx, c) }
	for _, by := range []prices{z.standing, z.prices} {
		z.search.prices = by
		_, err := z.search.cheapest(z.low, z.high)
		if err != nil {
			return err
		}
	}
	if len(z.rivals()) > mostSwept {
		err := z.descend()
		if err != nil {
			return err
		}
	}
	for rivals := z.rivals(); len(rivals) > 0; rivals = z.rivals() {
		if len(rivals) > mostSwept {
			return nil
		}
		// The largest goes first, as its failure rules out the most.
		_, err := z.search.run(slices.MaxFunc(rivals, z.prices.compare))
		if err != nil {
			return err
		}
	}
	z.swept = true
	return nil
}

// floor is the least that a candidate from low to high can cost. With fewer nodes a run is no shorter, so each node that
// stands costs at least what it did in a larger candidate.
func (z *sizer) floor(low, high counts) float64 {
	floor := 0.0
	for _, larger := range z.search.enough {
		if !high.within(larger) {
			continue
		}
		sum := 0.0
		for i, cost := range z.attemptAt(larger).poolCosts {
			if !z.pools[i].Autoscale && low[i] > 0 {
				sum += cost * float64(low[i]) / float64(larger[i])
			}
		}
		floor = max(floor, sum)
	}
	return rounded(floor)
}

// mayUndercut reports whether any candidate from low to high might have enough nodes, and cost less than best.
func (z *sizer) mayUndercut(low, high counts, best *attempt) bool {
	return !z.search.isShort(high) && z.floor(low, high) < best.cost()
}

// rivals lists the untried candidates that might be cheaper than the cheapest so far, up to one more than mostSwept.
func (z *sizer) rivals() (rivals []counts) {
	best := z.cheapest()
	var visit func(low, high counts)
	visit = func(low, high counts) {
		switch {
		case best == nil || len(rivals) > mostSwept || !z.mayUndercut(low, high, best):
		case !slices.Equal(low, high):
			pool := z.search.widest(low, high)
			middle := (low[pool] + high[pool]) / 2
			visit(low, high.with(pool, middle))
			visit(low.with(pool, middle+1), high)
		case !z.search.knows(low):
			rivals = append(rivals, low)
		}
	}
	visit(z.low, z.high)
	return rivals
}

// descend moves to a cheaper neighbour for as long as there is one, in ever shorter strides.
func (z *sizer) descend() error {
	stride := 1
	for pool := range z.low {
		stride = max(stride, (z.high[pool]-z.low[pool])/2)
	}
	for stride > 0 {
		from := z.cheapest()
		for _, c := range z.neighbours(from.counts, stride) {
			if z.cheapest() != from || z.search.knows(c) || !z.mayUndercut(c, c, from) {
				continue
			}
			_, err := z.search.run(c)
			if err != nil {
				return err
			}
		}
		if z.cheapest() == from {
			stride /= 2
		}
	}
	return nil
}

// neighbours have one pool smaller or larger, or nodes moved from one pool to another.
func (z *sizer) neighbours(c counts, stride int) (near []counts) {
	moved := func(c counts, pool, by int) counts {
		return c.with(pool, min(max(c[pool]+by, z.low[pool]), z.high[pool]))
	}
	for pool := range c {
		near = append(near, moved(c, pool, -stride), moved(c, pool, stride))
		for other := range c {
			if other != pool {
				near = append(near, moved(moved(c, pool, -stride), other, stride))
			}
		}
	}
	return near
}
