package study

import (
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// knob scales some of a profile's settings by e to the power of its turn.
type knob struct {
	settings []int
	// stiffness is what a turn of 1 costs, in the unit of a miss. There are more settings than figures, so of the
	// profiles that fit equally well, the nearest to the start wins.
	stiffness float64
	// widens means that it changes their tails, and not their medians.
	widens bool
	// idle means that a nudge changed no figure at all, so that another would waste trials.
	idle bool
}

// guess is a turn for each knob, and how it fares.
type guess struct {
	turns, misses []float64
	cost          float64
}

// fitter is regularised Levenberg-Marquardt. Every guess meets the same seeds, so a difference is the knob's and not luck's.
type fitter struct {
	*calibrator
	start Profile
	knobs []knob
}

func (c *calibrator) fit(ctx context.Context, start Profile, knobs []knob) (Profile, guess, error) {
	const mostRounds, worthAnother = 12, 0.98
	f := &fitter{calibrator: c, start: start, knobs: knobs}
	best, err := f.try(ctx, make([]float64, len(f.knobs)))
	if err == nil && len(best.misses) == 0 {
		err = errors.New("no run has a time, a rate or a latency to fit to")
	}
	for round := 0; err == nil && round < mostRounds; round++ {
		before := best.cost
		best, err = f.improve(ctx, best)
		if best.cost >= worthAnother*before {
			break
		}
	}
	if err != nil {
		return start, best, err
	}
	return f.profile(best.turns), best, nil
}

// The stiffness of a knob that is expected to turn, and of one that should only if nothing else will do.
const loose, stiff = 0.02, 0.4

// knobsOf has one for each delay and cost, and first one for all of Serve's costs, which a faster CPU lowers alike.
func knobsOf(p Profile) []knob {
	knobs := []knob{{stiffness: loose}}
	for i, s := range p.settings() {
		switch {
		case s.get().IsZero(), s.section == handlersSection:
		case s.section == costsSection:
			knobs[0].settings, knobs = append(knobs[0].settings, i), append(knobs, knob{settings: []int{i}, stiffness: stiff})
		default:
			knobs = append(knobs, knob{settings: []int{i}, stiffness: loose})
		}
	}
	return knobs
}

func (f *fitter) profile(turns []float64) Profile {
	p := f.start
	p.Handlers = slices.Clone(p.Handlers)
	for i, s := range p.settings() {
		sums := map[bool]float64{}
		for k, knob := range f.knobs {
			if slices.Contains(knob.settings, i) {
				sums[knob.widens] += turns[k]
			}
		}
		s.scale(math.Exp(sums[false]))
		s.widen(math.Exp(sums[true]))
	}
	return p
}

// usualMiss is about how far two real runs differ. A miss costs its square up to there, and only its size beyond, so that
// a figure which no profile can match does not bend the others (the pseudo-Huber loss).
const usualMiss = 0.1

func (f *fitter) try(ctx context.Context, turns []float64) (guess, error) {
	misses, err := f.misses(ctx, f.profile(turns))
	g := guess{turns: turns, misses: misses}
	for _, miss := range misses {
		g.cost += 2 * usualMiss * (math.Hypot(usualMiss, miss) - usualMiss)
	}
	for k, knob := range f.knobs {
		strain := knob.stiffness * turns[k]
		g.cost += strain * strain
	}
	return g, err
}

// improve takes the best of the steps that a straight line through each knob suggests, from bold to wary.
func (f *fitter) improve(ctx context.Context, from guess) (guess, error) {
	slopes := mat.NewDense(len(from.misses), len(f.knobs), nil)
	for k := range f.knobs {
		column, err := f.slopes(ctx, from, k)
		if err != nil {
			return from, err
		}
		slopes.SetCol(k, column)
	}
	best := from
	for _, damping := range []float64{0, 0.03, 0.1, 0.3, 1} {
		turns, err := f.step(from, slopes, damping)
		if err != nil {
			return from, err
		}
		next, err := f.try(ctx, turns)
		if err != nil {
			return from, err
		}
		if next.cost < best.cost {
			best = next
		}
	}
	return best, nil
}

// step returns the next turns. Damping holds back most the knobs that change little, whose slopes are the least sure.
func (f *fitter) step(from guess, slopes *mat.Dense, damping float64) ([]float64, error) {
	const longest = 1.5
	figures, knobs := slopes.Dims()
	system, wanted := mat.NewDense(figures+2*knobs, knobs, nil), mat.NewVecDense(figures+2*knobs, nil)
	for i, miss := range from.misses {
		weight := math.Sqrt(usualMiss / math.Hypot(usualMiss, miss))
		floats.ScaleTo(system.RawRowView(i), weight, slopes.RawRowView(i))
		wanted.SetVec(i, -weight*miss)
	}
	for k, knob := range f.knobs {
		system.Set(figures+k, k, knob.stiffness)
		wanted.SetVec(figures+k, -knob.stiffness*from.turns[k])
		system.Set(figures+knobs+k, k, damping)
	}
	var step mat.VecDense
	err := step.SolveVec(system, wanted)
	if err != nil {
		return nil, err
	}
	share := min(1, longest/step.Norm(math.Inf(1)))
	return floats.AddScaledTo(make([]float64, knobs), from.turns, share, step.RawVector().Data), nil
}

// slopes are how each miss follows one knob.
func (f *fitter) slopes(ctx context.Context, from guess, k int) ([]float64, error) {
	// The nudge is large, to see past the steps that periods make. A slope below faint is only other draws.
	const nudge, faint = -0.5, 0.03
	column := make([]float64, len(from.misses))
	if f.knobs[k].idle {
		return column, nil
	}
	turns := slices.Clone(from.turns)
	turns[k] += nudge
	nudged, err := f.try(ctx, turns)
	if err != nil {
		return nil, err
	}
	f.knobs[k].idle = slices.Equal(nudged.misses, from.misses)
	for i, miss := range from.misses {
		if slope := (nudged.misses[i] - miss) / nudge; math.Abs(slope) > faint && miss != unreached && nudged.misses[i] != unreached {
			column[i] = slope
		}
	}
	return column, nil
}
