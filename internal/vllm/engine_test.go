package vllm

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/raysim/raysim/internal/seeded"
)

const ms = time.Millisecond

// wholePace has whole nanoseconds for all that grows within a run, so that a run's time is exactly that of its steps.
var wholePace = Pace{eachStep: 5e6, promptToken: 2e4, anyPrompt: 3e6, attendedToken: 2, decoder: 3e4, contextToken: 60, experts: 2e6}

// visit is a request, which its client takes back at leaves unless that is 0.
type visit struct {
	Lengths
	comes, leaves time.Duration
}

// fate is when a request's first and last token came, or 0.
type fate struct {
	first, last time.Duration
	preemptions int
}

// inRuns plays visits on the Engine, and counts its events.
func inRuns(limits Limits, visits []visit) (fates []fate, events int) {
	type action struct {
		at    time.Duration
		visit int
		abort bool
	}
	var actions []action
	for i, v := range visits {
		actions = append(actions, action{v.comes, i, false})
		if v.leaves > 0 {
			actions = append(actions, action{v.leaves, i, true})
		}
	}
	slices.SortStableFunc(actions, func(a, b action) int { return cmp.Compare(a.at, b.at) })
	var now time.Duration
	fates = make([]fate, len(visits))
	sequences := make([]*Sequence[int], len(visits))
	e := NewEngine(limits, wholePace, func(s *Sequence[int]) { fates[s.Owner].first = now }, func(s *Sequence[int]) {
		fates[s.Owner].last, fates[s.Owner].preemptions = now, s.Preemptions
	})
	for {
		due, busy := e.Due()
		switch {
		case busy && (len(actions) == 0 || due <= actions[0].at):
			now, events = due, events+1
			e.Advance()
			continue
		case len(actions) == 0:
			return fates, events
		}
		a := actions[0]
		now, actions = a.at, actions[1:]
		if !a.abort {
			sequences[a.visit] = e.Add(now, a.visit, visits[a.visit].Lengths)
		} else if fates[a.visit].last == 0 {
			e.Abort(now, sequences[a.visit])
		}
	}
}

// stepByStep is the scheduler as upstream writes it, with one step at a time and none of the Engine's code.
func stepByStep(limits Limits, visits []visit) (fates []fate, steps int) {
	type request struct {
		visit
		*fate
		computed, generated, blocks, tokens, preemptions int
		// seenBy is the first step whose plan knows of it.
		seenBy int
	}
	fates = make([]fate, len(visits))
	var future, waiting, running []*request
	for i, v := range visits {
		future = append(future, &request{visit: v, fate: &fates[i]})
	}
	slices.SortStableFunc(future, func(a, b *request) int { return cmp.Compare(a.comes, b.comes) })
	free := cmp.Or(limits.KVCacheTokens, math.MaxInt32) / 16
	allocate := func(r *request) bool {
		more := (r.computed+r.tokens+15)/16 - r.blocks
		if more > free {
			return false
		}
		free, r.blocks = free-more, r.blocks+more
		return true
	}
	var now time.Duration
	left := func(r *request) bool { return r.leaves > 0 && r.leaves < now }
	receive := func(seenBy int) {
		for len(future) > 0 && future[0].comes < now {
			future[0].seenBy = seenBy
			waiting, future = append(waiting, future[0]), future[1:]
		}
	}
	for step := 0; len(future)+len(waiting)+len(running) > 0; step++ {
		if len(waiting)+len(running) == 0 {
			now = future[0].comes + 1
			receive(step)
		}
		budget, preempted := limits.MaxBatchedTokens, false
		for i := 0; i < len(running); i++ {
			r := running[i]
			r.tokens = min(r.Input+r.generated-r.computed, budget)
			for i < len(running) && !allocate(r) {
				newest := running[len(running)-1]
				free, newest.blocks, newest.computed, preempted = free+newest.blocks, 0, 0, true
				newest.preemptions++
				running, waiting = running[:len(running)-1], slices.Insert(waiting, 0, newest)
			}
			budget -= r.tokens
		}
		for !preempted && len(waiting) > 0 && budget > 0 && len(running) < limits.MaxSeqs {
			r := waiting[0]
			if r.seenBy > step || (r.Input+r.generated+15)/16 > free {
				break
			}
			r.tokens = min(r.Input+r.generated, budget)
			allocate(r)
			budget, running, waiting = budget-r.tokens, append(running, r), waiting[1:]
		}
		if len(running) == 0 {
			continue
		}
		w := work{eachStep: 1}
		for _, r := range running {
			if n := float64(r.tokens); r.generated > 0 && r.Input+r.generated-r.computed == 1 {
				w[decoder], w[contextToken] = w[decoder]+1, w[contextToken]+float64(r.computed)
			} else {
				w[anyPrompt], w[promptToken], w[attendedToken] = 1, w[promptToken]+n, w[attendedToken]+n*(float64(r.computed)+n/2)
			}
		}
		w[experts] = 1 - math.Exp(-(w[promptToken]+w[decoder])/32)
		now, steps = now+wholePace.duration(&w), steps+1
		receive(step + 2)
		waiting = slices.DeleteFunc(waiting, left)
		running = slices.DeleteFunc(running, func(r *request) bool {
			r.computed += r.tokens
			if !left(r) && r.computed == r.Input+r.generated {
				r.generated, r.first = r.generated+1, cmp.Or(r.first, now)
			}
			if r.generated == r.Output {
				r.last, r.fate.preemptions = now, r.preemptions
			}
			if r.generated == r.Output || left(r) {
				free += r.blocks
			}
			return r.generated == r.Output || left(r)
		})
	}
	return fates, steps
}

func TestARunOfStepsEndsAsItsStepsWould(t *testing.T) {
	var events, steps, preemptions, aborted int
	seeded.Check(t, func(t *rapid.T) {
		limits := Limits{
			MaxSeqs:          rapid.SampledFrom([]int{1, 3, 8, 256}).Draw(t, "max_num_seqs"),
			MaxBatchedTokens: rapid.SampledFrom([]int{4, 64, 300, 2048}).Draw(t, "max_num_batched_tokens"),
			KVCacheTokens:    rapid.SampledFrom([]int{0, 1008, 1500, 4000}).Draw(t, "cache"),
		}
		visits := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) visit {
			v := visit{Lengths: Lengths{rapid.IntRange(1, 600).Draw(t, "input"), rapid.IntRange(1, 400).Draw(t, "output")}}
			v.comes = time.Duration(rapid.IntRange(0, 300).Draw(t, "comes")) * 10 * ms
			if rapid.IntRange(0, 3).Draw(t, "leaves") == 3 {
				v.leaves = v.comes + time.Duration(rapid.IntRange(1, 2000).Draw(t, "after"))*ms
			}
			return v
		}), 5, 40).Draw(t, "requests")
		got, inEvents := inRuns(limits, visits)
		want, inSteps := stepByStep(limits, visits)
		for i := range visits {
			if got[i] != want[i] {
				t.Fatalf("request %d, %+v: got %+v, want %+v", i, visits[i], got[i], want[i])
			}
			preemptions += got[i].preemptions
			if got[i].last == 0 {
				aborted++
			}
		}
		events, steps = events+inEvents, steps+inSteps
	})
	if preemptions == 0 || aborted == 0 || 5*events > steps {
		t.Errorf("%d preemptions and %d aborts, in %d events for %d steps", preemptions, aborted, events, steps)
	}
}

func TestTheSchedulersRules(t *testing.T) {
	// With this pace a time is a number of steps.
	steps := func(limits Limits, requests ...Sample) string {
		timings, _ := replay(requests, len(requests), limits, Pace{eachStep: float64(ms)})
		var counts []string
		for i, timing := range timings {
			counts = append(counts, fmt.Sprintf("%.1f+%.0f", timing.ttft[eachStep], timing.tpot[eachStep]*float64(requests[i].Output-1)))
		}
		return fmt.Sprint(counts)
	}
	request := func(at time.Duration, input, output int) Sample {
		return Sample{At: at, Lengths: Lengths{input, output}}
	}
	for name, test := range map[string]struct{ got, want string }{
		"a prompt takes what is left of a step": {
			steps(Limits{8, 100, 0}, request(0, 150, 5), request(0, 150, 5)), "[2.0+4 4.0+4]",
		},
		"max_num_seqs has the second wait": {
			steps(Limits{1, 100, 0}, request(0, 10, 5), request(0, 10, 5)), "[1.0+4 6.0+4]",
		},
		"an arrival misses the planned step": {
			steps(Limits{8, 100, 0}, request(0, 10, 50), request(10*ms+ms/2, 10, 2)), "[1.0+49 2.5+1]",
		},
		"the first that does not fit stops the rest": {
			steps(Limits{8, 100, 64}, request(0, 30, 3), request(0, 40, 2), request(0, 1, 2)), "[1.0+2 4.0+1 4.0+1]",
		},
		"the newest is preempted, and waits for room": {
			steps(Limits{8, 100, 48}, request(0, 16, 20), request(0, 16, 20)), "[1.0+19 1.0+38]",
		},
	} {
		if test.got != test.want {
			t.Errorf("%s: the steps to the first token and after it are %s, want %s", name, test.got, test.want)
		}
	}
}

// BenchmarkRequest has 64 users, whose requests take 1,000 steps each.
func BenchmarkRequest(b *testing.B) {
	requests := make([]Sample, b.N)
	for i := range requests {
		requests[i].Lengths = Lengths{900 + i*37%200, 900 + i*101%200}
	}
	b.ReportAllocs()
	b.ResetTimer()
	replay(requests, 64, Limits{256, 2048, 200_000}, wholePace)
}
