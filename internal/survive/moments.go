package survive

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

const (
	// longestGap is the most time between two faults, and mostMoments how many shorter ones are tried.
	longestGap  = 5 * time.Minute
	mostMoments = 5
)

// momentsAfter returns the times after a sequence's last step at which another fault is worth trying.
func (s *Search) momentsAfter(q sequence) []time.Duration {
	p, err := s.newProbe(q, 0, false)
	if err != nil {
		return nil
	}
	struckAt := view.Never
	untilTheWindow := func(world trial.World, i int) error {
		switch step := p.stepAt(i); {
		case step != nil && step.part == strike:
			struckAt = world.View().Now
		case step != nil && step.part == window:
			return errSeen
		}
		return nil
	}
	// A trial that ends early has fewer events.
	end, _ := s.play(trial.Trial{Plan: p.plan, Seed: s.seeds[0], Detailed: true, SampleGap: time.Hour, AfterStep: untilTheWindow})
	return moments(end.Detail.Events, struckAt)
}

// moments has first the time at which all has settled. The others lie between two decisions: in the widest gap of each order of
// magnitude, since that is the one which a real fault is most likely to meet.
func moments(events []metrics.Event, from time.Duration) []time.Duration {
	type gap struct{ middle, width time.Duration }
	widest, last := map[int]gap{}, time.Duration(0)
	for _, event := range events {
		at := time.Duration(event.At*float64(time.Second)) - from
		if at <= last || at > longestGap-settle {
			continue
		}
		g := gap{rounded((last + at) / 2), at - last}
		order := int(math.Log(float64(g.middle)) / math.Log(5))
		if g.middle > last && g.middle < at && g.width > widest[order].width {
			widest[order] = g
		}
		last = at
	}
	times := []time.Duration{(last + settle).Round(time.Second)}
	widestFirst := func(a, b gap) int { return cmp.Or(cmp.Compare(b.width, a.width), cmp.Compare(a.middle, b.middle)) }
	for _, g := range slices.SortedFunc(maps.Values(widest), widestFirst) {
		times = append(times, g.middle)
	}
	return times[:min(len(times), 1+mostMoments)]
}

// rounded is a time as a scenario would have it.
func rounded(d time.Duration) time.Duration {
	for _, unit := range []time.Duration{time.Second, 100 * time.Millisecond} {
		if d >= 10*unit {
			return d.Round(unit)
		}
	}
	if d >= 100*time.Millisecond {
		return d.Round(10 * time.Millisecond)
	}
	return max(d.Round(time.Millisecond), time.Millisecond)
}
