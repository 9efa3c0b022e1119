package vllm

import (
	"math"
	"slices"
	"time"

	"gonum.org/v1/gonum/optimize"
)

// mostSamples is how many of a log's requests are replayed, before its first measured one and from it on.
const mostSamples = 3000

// Fit is an engine's pace, and how far the measurements bear it out.
type Fit struct {
	Pace Pace
	// Samples counts those of a log that were replayed.
	Samples int
	// TTFTError and TPOTError are shares of what was measured: the worst among benchmarks, and that of the mean over samples.
	TTFTError, TPOTError float64
	// Covered is the most that the engine did in the measurements that the fit gives back.
	Covered Extent
	// Unexplained means that the measurements beyond those took far longer than the fit can account for, or that it gives back none.
	Unexplained bool
}

// prior is what is believed of a term before any measurement: a median and the deviation of its logarithm.
type prior struct{ median, sigma float64 }

// priors scale with the shortest time per output token. They are from public sweeps of 27 deployments, but for attendedToken:
// in today's models a token's attention takes as many operations as its weights at a context of 15,000 to 60,000 tokens.
func priors(tpot float64) [terms]prior {
	return [terms]prior{
		eachStep:      {0.85 * tpot, 0.5},
		promptToken:   {3.1 * tpot / 1000, 0.4},
		anyPrompt:     {0.6 * tpot, 1.1},
		attendedToken: {3.1 * tpot / 1000 / 30_000, 0.8},
		decoder:       {0.0036 * tpot, 0.9},
		contextToken:  {0.06 * tpot / 100_000, 0.8},
		experts:       {0.4 * tpot, 1.4},
		outside:       {float64(8 * time.Millisecond), 1},
	}
}

// The deviations of the logarithms of measured means.
const ttftSigma, tpotSigma = 0.05, 0.02

// observation is a measured time, and the work that a replay of it came to.
type observation struct {
	work
	backlog  work
	measured time.Duration
	sigma    float64
}

// fromQueueStart counts the time from when the request's queue formed, so that it grows with the pace as it would in a replay.
func (o observation) fromQueueStart(pace Pace) observation {
	longer := o.measured + time.Duration(pace.of(&o.backlog))
	return observation{work: o.plus(1, o.backlog), measured: longer, sigma: o.sigma * float64(o.measured) / float64(longer)}
}

// fitter finds the most likely pace. What a replay does depends on the pace, unless its loop is closed, so the two take turns.
type fitter struct {
	Measurements
	limits Limits
	priors [terms]prior
}

// Fit gives the pace with which an engine of these limits comes nearest to the measurements. It draws nothing that varies between calls.
func (m Measurements) Fit(limits Limits) *Fit {
	const rounds, stride = 24, 0.5
	f := newFitter(m, limits)
	var logs [terms]float64
	for t, p := range f.priors {
		logs[t] = math.Log(p.median)
	}
	observed := f.observe(paceOf(logs[:]))
	if !slices.ContainsFunc(m.Benchmarks, func(b Benchmark) bool { return b.Rate > 0 }) && m.Samples == nil {
		logs = f.solve(logs, observed)
		return f.judge(paceOf(logs[:]))
	}
	// The least change of pace makes other batches, so the loss is too rough to follow downhill. The best of the rounds stands.
	best, least := logs, f.loss(logs[:], observed, nil)
	for round := range rounds {
		// While the queues are still far off, the time outside the engine would stand in for them.
		solver := *f
		if round < rounds/3 {
			solver.priors[outside].sigma = 0.01
		}
		logs = work(logs).plus(stride, work(solver.solve(logs, observed)).plus(-1, logs))
		observed = f.observe(paceOf(logs[:]))
		if loss := f.loss(logs[:], observed, nil); loss < least {
			best, least = logs, loss
		}
	}
	return f.judge(paceOf(best[:]))
}

func newFitter(m Measurements, limits Limits) *fitter {
	var tpots []time.Duration
	for _, b := range m.Benchmarks {
		tpots = append(tpots, b.TPOT)
	}
	if first := slices.IndexFunc(m.Samples, func(s Sample) bool { return s.TPOT > 0 }); first >= 0 {
		m.Samples = m.Samples[max(0, first-mostSamples):min(len(m.Samples), first+mostSamples)]
	}
	for _, s := range m.Samples {
		tpots = append(tpots, s.TPOT)
	}
	tpots = slices.DeleteFunc(tpots, func(tpot time.Duration) bool { return tpot == 0 })
	slices.Sort(tpots)
	if m.Samples == nil {
		return &fitter{m, limits, priors(float64(tpots[0]))}
	}
	// A log need not have a moment at which the engine was nearly idle, so it says less of the scale.
	f := &fitter{m, limits, priors(0.6 * float64(tpots[len(tpots)/20]))}
	for t := range f.priors {
		if term(t) != outside {
			f.priors[t].sigma *= 2
		}
	}
	return f
}

func paceOf(logs []float64) (pace Pace) {
	for t := range pace {
		pace[t] = math.Exp(logs[t])
	}
	return pace
}

func (f *fitter) observe(pace Pace) (observed []observation) {
	add := func(t timing, ttft, tpot time.Duration, spread float64) {
		for _, o := range []observation{{t.ttft, t.backlog, ttft, spread * ttftSigma}, {t.tpot, work{}, tpot, spread * tpotSigma}} {
			if o.measured > 0 && o.work[eachStep] > 0 {
				observed = append(observed, o)
			}
		}
	}
	for _, b := range f.Benchmarks {
		mean, _ := b.replay(f.limits, pace)
		add(mean, b.TTFT, b.TPOT, 1)
	}
	timings, _ := replay(f.Samples, len(f.Samples), f.limits, pace)
	for i, s := range f.Samples {
		add(timings[i], s.TTFT, s.TPOT, 2)
	}
	return observed
}

// loss is the negative logarithm of a pace's likelihood. It fills gradient, unless that is nil.
func (f *fitter) loss(logs []float64, observed []observation, gradient []float64) (loss float64) {
	// Errors follow Student's t, whose tails let a stray measurement be.
	const freedom = 4
	var slope work
	for t, p := range f.priors {
		z := (logs[t] - math.Log(p.median)) / p.sigma
		loss, slope[t] = loss+z*z/2, z/p.sigma
	}
	pace := paceOf(logs)
	for i := range observed {
		o := &observed[i]
		predicted := pace.of(&o.work)
		z := math.Log(predicted/float64(o.measured)) / o.sigma
		loss += (freedom + 1) / 2.0 * math.Log1p(z*z/freedom)
		pull := (freedom + 1) * z / (freedom + z*z) / o.sigma / predicted
		for t := range slope {
			slope[t] += pull * pace[t] * o.work[t]
		}
	}
	copy(gradient, slope[:])
	return loss
}

// solve takes the observations' work for given.
func (f *fitter) solve(start [terms]float64, observed []observation) [terms]float64 {
	observed = slices.Clone(observed)
	for i, o := range observed {
		observed[i] = o.fromQueueStart(paceOf(start[:]))
	}
	problem := optimize.Problem{
		Func: func(logs []float64) float64 { return f.loss(logs, observed, nil) },
		Grad: func(gradient, logs []float64) { f.loss(logs, observed, gradient) },
	}
	// A line search that fails has still found the best point so far.
	result, _ := optimize.Minimize(problem, start[:], &optimize.Settings{GradientThreshold: 1e-4, MajorIterations: 100}, &optimize.BFGS{})
	if result == nil || math.IsInf(result.F, 0) || math.IsNaN(result.F) {
		return start
	}
	return [terms]float64(result.X)
}

// comparison sets a replay beside what was measured.
type comparison struct {
	extent Extent
	// ttft and tpot are the replay's over the measured.
	ttft, tpot float64
}

func (f *fitter) compare(pace Pace) (all []comparison) {
	ratio := func(w work, measured time.Duration) float64 {
		if measured == 0 || w[eachStep] == 0 {
			return 1
		}
		return pace.of(&w) / float64(measured)
	}
	for _, b := range f.Benchmarks {
		mean, extent := b.replay(f.limits, pace)
		all = append(all, comparison{extent, ratio(mean.ttft, b.TTFT), ratio(mean.tpot, b.TPOT)})
	}
	if f.Samples == nil {
		return all
	}
	timings, extent := replay(f.Samples, len(f.Samples), f.limits, pace)
	var sum timing
	var ttft, tpot time.Duration
	for i, s := range f.Samples {
		if s.TTFT > 0 {
			sum.ttft, ttft = sum.ttft.plus(1, timings[i].ttft), ttft+s.TTFT
		}
		if s.TPOT > 0 && s.Output > 1 {
			sum.tpot, tpot = sum.tpot.plus(1, timings[i].tpot), tpot+s.TPOT
		}
	}
	return []comparison{{extent, ratio(sum.ttft, ttft), ratio(sum.tpot, tpot)}}
}

func (f *fitter) judge(pace Pace) *Fit {
	// No noise is as large as this factor: something else was at work, such as a cache that filled.
	const farOff = 2.0
	fit, slowest := &Fit{Pace: pace, Samples: len(f.Samples)}, 0
	for _, c := range f.compare(pace) {
		fit.TTFTError, fit.TPOTError = max(fit.TTFTError, math.Abs(c.ttft-1)), max(fit.TPOTError, math.Abs(c.tpot-1))
		switch {
		case min(c.ttft, c.tpot) < 1/farOff:
			slowest = max(slowest, c.extent.Cached)
		case max(c.ttft, c.tpot) < farOff:
			fit.Covered = fit.Covered.Union(c.extent)
		}
	}
	fit.Unexplained = slowest > fit.Covered.Cached || fit.Covered == Extent{}
	return fit
}
