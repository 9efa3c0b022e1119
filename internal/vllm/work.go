package vllm

import (
	"math"
	"time"
)

// term is one thing that takes time.
type term int

const (
	eachStep term = iota
	promptToken
	// anyPrompt is for a step with a prompt in it, which leaves the captured CUDA graphs.
	anyPrompt
	// attendedToken is each earlier token that a prompt's token attends to.
	attendedToken
	decoder
	// contextToken is each token that a decoding request reads from the cache.
	contextToken
	// experts is the share of a mixture's weights that a step's tokens are routed to.
	experts
	// outside is what a request spends before and after the engine: HTTP and the tokenizer.
	outside

	terms
)

// work has an amount of each term.
type work [terms]float64

func (w work) plus(factor float64, other work) work {
	for t := range w {
		w[t] += factor * other[t]
	}
	return w
}

// Pace is the nanoseconds that one of each term takes.
type Pace work

func (p *Pace) of(w *work) (nanoseconds float64) {
	for t := range w {
		nanoseconds += p[t] * w[t]
	}
	return nanoseconds
}

func (p *Pace) duration(w *work) time.Duration {
	const longestStep = float64(time.Hour)
	return time.Duration(math.Round(min(p.of(w), longestStep)))
}

// Times is the pace of an engine that takes longer by a factor.
func (p Pace) Times(factor float64) Pace { return Pace(work{}.plus(factor, work(p))) }

// Outside is what a client waits for each token beyond the engine's own time.
func (p *Pace) Outside() time.Duration { return p.duration(&work{outside: 1}) }

// run is a number of like steps: in each, every request gets the same tokens as in the one before, on a longer context.
type run struct {
	start time.Duration
	steps int
	// first is the work of the first step, and growth what each has more than the one before.
	first, growth         work
	firstTime, growthTime time.Duration
}

// describe works out the first step and the growth from what the running requests were given.
func describe[T any](running []*Sequence[T], pace *Pace) (r run) {
	// Experts is near its full share at a few times this many tokens.
	const tokensForMostExperts = 32
	decoders, context := 0, 0
	for _, s := range running {
		if s.decoding() {
			decoders, context = decoders+1, context+s.computed
			continue
		}
		chunk := float64(s.scheduled)
		r.first[promptToken] += chunk
		r.first[attendedToken] += chunk * (float64(s.computed) + chunk/2)
		r.growth[attendedToken] += chunk * chunk
		r.first[anyPrompt] = 1
	}
	r.first[eachStep], r.first[decoder], r.first[contextToken] = 1, float64(decoders), float64(context)
	r.first[experts] = 1 - math.Exp(-(r.first[promptToken]+r.first[decoder])/tokensForMostExperts)
	r.growth[contextToken] = float64(decoders)
	r.firstTime, r.growthTime = max(1, pace.duration(&r.first)), pace.duration(&r.growth)
	return r
}

// after is when so many of its steps are over.
func (r *run) after(steps int) time.Duration {
	n := time.Duration(steps)
	return r.start + n*r.firstTime + n*(n-1)/2*r.growthTime
}

func (r *run) workOf(steps int) work {
	n := float64(steps)
	return work{}.plus(n, r.first).plus(n*(n-1)/2, r.growth)
}
