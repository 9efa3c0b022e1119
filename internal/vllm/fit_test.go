package vllm

import (
	"math"
	"reflect"
	"testing"
	"time"

	"github.com/raysim/raysim/internal/random"
)

// truePace is an engine's that is unlike the priors in every term.
var truePace = Pace{
	eachStep: 14e6, promptToken: 9e4, anyPrompt: 4e6, attendedToken: 1, decoder: 1.1e5, contextToken: 14, experts: 3e6, outside: 15e6,
}

var roomy = DefaultLimits(false)

func measure(b Benchmark, limits Limits, pace Pace) Benchmark {
	mean, _ := b.replay(limits, pace)
	b.TTFT, b.TPOT = pace.duration(&mean.ttft), pace.duration(&mean.tpot)
	return b
}

func closedLoop(users int, input float64) Benchmark {
	return Benchmark{Concurrency: users, Requests: 10 * users, Input: input, Output: 300, RangeRatio: 0.1}
}

func measured(limits Limits, benchmarks ...Benchmark) (m Measurements) {
	for _, b := range benchmarks {
		m.Benchmarks = append(m.Benchmarks, measure(b, limits, truePace))
	}
	return m
}

// logged is a log of requests at a Poisson rate, whose times are off by up to 10%.
func logged(rate float64, count int) (m Measurements) {
	stream, at := random.New(7, "", ""), time.Duration(0)
	for range count {
		at += random.Delay{Family: random.Exponential, A: time.Duration(float64(time.Second) / rate)}.Draw(&stream)
		m.Samples = append(m.Samples, Sample{At: at, Lengths: Lengths{200 + stream.IntN(2000), 50 + stream.IntN(400)}})
	}
	timings, _ := replay(m.Samples, count, roomy, truePace)
	for i, timing := range timings {
		noisy := truePace.Times(0.9 + 0.2*stream.Float64())
		m.Samples[i].TTFT, m.Samples[i].TPOT = noisy.duration(&timing.ttft), noisy.duration(&timing.tpot)
	}
	return m
}

func TestAFitPredictsABenchmarkThatItWasNotGiven(t *testing.T) {
	open := func(rate float64) Benchmark { return Benchmark{Rate: rate, Requests: 300, Input: 1000, Output: 300} }
	slow := measured(roomy, closedLoop(2, 1000), closedLoop(8, 1000), closedLoop(32, 1000), closedLoop(64, 1000), closedLoop(16, 1000))
	slow.Benchmarks[4].TTFT, slow.Benchmarks[4].TPOT = 4*slow.Benchmarks[4].TTFT, 3*slow.Benchmarks[4].TPOT
	for name, m := range map[string]Measurements{
		"closed loops":            measured(roomy, closedLoop(2, 1000), closedLoop(8, 1000), closedLoop(64, 1000)),
		"one of them astray":      slow,
		"rates":                   measured(roomy, open(0.5), open(3), open(5)),
		"a log of a light load":   logged(2, 400),
		"a log of a heavy load":   logged(4.5, 400),
		"a log that falls behind": logged(12, 400),
	} {
		fit := m.Fit(roomy)
		got, want := measure(closedLoop(24, 1200), roomy, fit.Pace), measure(closedLoop(24, 1200), roomy, truePace)
		ttft, tpot := float64(got.TTFT)/float64(want.TTFT)-1, float64(got.TPOT)/float64(want.TPOT)-1
		if math.Abs(ttft) > 0.1 || math.Abs(tpot) > 0.06 || fit.Unexplained {
			t.Errorf("%s: TTFT is off by %+.1f%% and TPOT by %+.1f%%, with %+v", name, 100*ttft, 100*tpot, fit)
		}
		if again := m.Fit(roomy); !reflect.DeepEqual(again, fit) {
			t.Errorf("%s: a second fit differs: %+v, then %+v", name, fit, again)
		}
	}
}

func TestACacheThatFilledIsUnexplainedUnlessItIsStated(t *testing.T) {
	small := Limits{KVCacheTokens: 30_000}.Or(roomy)
	m := measured(small, closedLoop(2, 1000), closedLoop(8, 1000), closedLoop(16, 1000), closedLoop(64, 1000))
	if fit := m.Fit(roomy); !fit.Unexplained || fit.Covered.Running != 16 {
		t.Errorf("without the cache's size: %+v", fit)
	}
	if fit := m.Fit(small); fit.Unexplained || fit.TTFTError > 0.05 || fit.TPOTError > 0.02 {
		t.Errorf("with it: %+v", fit)
	}
}

func TestNoMeasurementsBreakAFit(t *testing.T) {
	const year = 365 * 24 * time.Hour
	for _, b := range []Benchmark{
		{Concurrency: 1, Requests: 1, Input: 1, Output: 2, TTFT: 1, TPOT: 1},
		{Concurrency: 3, Requests: 30, Input: MaxTokens, Output: MaxTokens, TTFT: year, TPOT: year},
		{Rate: 1e-6, Requests: 20, Input: 1, Output: 2, TTFT: year, TPOT: 1},
		{Rate: 1e300, Requests: 20, Input: 5000, Output: 2, TTFT: 1, TPOT: year},
	} {
		fit := Measurements{Benchmarks: []Benchmark{b}}.Fit(Limits{1, 2048, 16})
		if sum := fit.Pace.of(&work{1, 1, 1, 1, 1, 1, 1, 1}) + fit.TTFTError + fit.TPOTError; !(sum > 0) || math.IsInf(sum, 0) {
			t.Errorf("%+v gives %+v", b, fit)
		}
	}
}

func BenchmarkFit(b *testing.B) {
	for name, m := range map[string]Measurements{
		"benchmarks": measured(roomy, closedLoop(4, 1000), closedLoop(32, 1000), closedLoop(256, 1000)),
		"log":        logged(4, mostSamples),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				m.Fit(roomy)
			}
		})
	}
}
