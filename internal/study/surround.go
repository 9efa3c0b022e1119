package study

import (
	"context"
	"errors"

	"github.com/raysim/raysim/metrics"
)

// fewestAround is how many candidates it takes, on each side of the answer, to see what a node more or fewer is worth.
const fewestAround = 3

// surround tries the winner's nearest neighbours on a side where the search got by with fewer.
func (p *planner) surround(ctx context.Context, best *attempt) error {
	z := best.of
	for _, direction := range []int{-1, +1} {
		for _, c := range z.beyond(best.counts, direction) {
			if z.triedBeyond(best.counts, direction) >= fewestAround {
				break
			}
			if z.attemptAt(c) != nil {
				continue
			}
			a, err := z.try(ctx, c)
			if errors.Is(err, errTooManyCandidates) {
				return nil
			}
			if err != nil {
				return err
			}
			if a.Verdict.Status == metrics.Holds && a.compare(best) < 0 {
				p.addLimit(metrics.LimitExpectation, "",
					"%s costs less and holds on the first seeds, although the search had passed it over; run more trials", z.labelOf(c))
			}
		}
	}
	return nil
}

// beyond lists the counts that have more nodes, or fewer, in one pool: the nearest first.
func (z *sizer) beyond(from counts, direction int) (near []counts) {
	for distance := 1; distance <= fewestAround; distance++ {
		for pool := range from {
			if c := from.with(pool, from[pool]+direction*distance); z.low.within(c) && c.within(z.high) {
				near = append(near, c)
			}
		}
	}
	return near
}

func (z *sizer) triedBeyond(from counts, direction int) (tried int) {
	for _, a := range z.tried {
		if direction*(a.counts.sum()-from.sum()) > 0 {
			tried++
		}
	}
	return tried
}
