package vllm

import (
	"cmp"
	"math"
	"time"

	"github.com/raysim/raysim/internal/random"
)

// timing is the work that an engine did from a request's arrival to its first token, and for each later one.
type timing struct {
	ttft, tpot work
	// backlog is the work from when the queue that it found had formed. A faster engine would have shortened that queue too.
	backlog work
}

// replay sends requests to an idle engine, each at its time, but with no more than some number in flight.
func replay(requests []Sample, inFlight int, limits Limits, pace Pace) ([]timing, Extent) {
	// Only times that no real engine has would get this far.
	const horizon = 100 * 365 * 24 * time.Hour
	for _, r := range requests {
		if !limits.Fits(r.Lengths) {
			limits.KVCacheTokens = blockSize * blocksFor(r.Input+r.Output)
		}
	}
	timings, since := make([]timing, len(requests)), make([]work, len(requests))
	var e *Engine[int]
	e = NewEngine(limits, pace, func(s *Sequence[int]) {
		timings[s.Owner].ttft = e.done.plus(-1, since[s.Owner]).plus(1, work{outside: 1})
		since[s.Owner] = e.done
	}, func(s *Sequence[int]) {
		timings[s.Owner].tpot = work{}.plus(1/float64(max(1, s.Output-1)), e.done.plus(-1, since[s.Owner]))
		inFlight++
	})
	var queueFormed work
	for next, now := 0, time.Duration(0); now < horizon; {
		due, busy := e.Due()
		switch {
		case next < len(requests) && inFlight > 0 && (!busy || max(now, requests[next].At) < due):
			now = max(now, requests[next].At)
			since[next] = e.workAt(now)
			if e.waiting == 0 {
				queueFormed = since[next]
			}
			if now == requests[next].At {
				timings[next].backlog = since[next].plus(-1, queueFormed)
			}
			e.Add(now, next, requests[next].Lengths)
			next, inFlight = next+1, inFlight-1
		case busy:
			now = due
			e.Advance()
		default:
			now = horizon
		}
	}
	return timings, e.peak
}

// replay gives the means. A short benchmark is played several times, so that the lengths that happen to be drawn count for little.
func (b *Benchmark) replay(limits Limits, pace Pace) (mean timing, peak Extent) {
	// Of more requests than these, the opening burst is too small a part to matter.
	const plenty, plentyPerUser, settled = 20_000, 10, 1000
	requests := make([]Sample, min(b.Requests, max(plenty, plentyPerUser*b.Concurrency)))
	rounds := 1
	if b.RangeRatio > 0 || b.Rate > 0 {
		rounds = (settled + len(requests) - 1) / len(requests)
	}
	stream, decoded := random.New(1, "benchmark", ""), 0.0
	draw := func(mean float64) int { return max(1, int(math.Round(mean*(1+b.RangeRatio*(2*stream.Float64()-1))))) }
	for range rounds {
		var at time.Duration
		for i := range requests {
			requests[i] = Sample{At: at, Lengths: Lengths{draw(b.Input), draw(b.Output)}}
			if b.Rate > 0 {
				at += time.Duration(-math.Log(stream.Float64()) / b.Rate * float64(time.Second))
			}
		}
		timings, extent := replay(requests, cmp.Or(b.Concurrency, len(requests)), limits, pace)
		peak = peak.Union(extent)
		for i, t := range timings {
			mean.ttft = mean.ttft.plus(1/float64(rounds*len(requests)), t.ttft)
			mean.backlog = mean.backlog.plus(1/float64(rounds*len(requests)), t.backlog)
			if requests[i].Output > 1 {
				mean.tpot, decoded = mean.tpot.plus(1, t.tpot), decoded+1
			}
		}
	}
	mean.tpot = work{}.plus(1/max(1, decoded), mean.tpot)
	return mean, peak
}
