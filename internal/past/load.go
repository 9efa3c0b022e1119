package past

import (
	"cmp"
	"slices"
	"time"

	"github.com/raysim/raysim/internal/random"
)

// LoadOf sums up a log. It puts the requests in order, from the time of the first.
func LoadOf(requests []Request) Load {
	slices.SortStableFunc(requests, func(a, b Request) int { return cmp.Compare(a.At, b.At) })
	load, first := Load{Requests: requests, Sent: float64(len(requests))}, requests[0].At
	var latencies, ttfts, tpots []float64
	known := func(to *[]float64, value time.Duration) {
		if value > 0 {
			*to = append(*to, value.Seconds())
		}
	}
	for i := range requests {
		r := &requests[i]
		r.At -= first
		load.Duration = max(load.Duration, r.At+r.Latency)
		if r.Failed {
			load.Failed++
			continue
		}
		known(&latencies, r.Latency)
		known(&ttfts, r.TTFT)
		known(&tpots, r.TPOT)
	}
	load.Latency, load.TTFT, load.TPOT = spreadOf(latencies), spreadOf(ttfts), spreadOf(tpots)
	return load
}

// Area sums the levels over the time: the requests of a rate, or the seconds of all users.
func (l *Load) Area() (area float64) {
	for i, level := range l.Levels {
		until := l.Duration
		if i+1 < len(l.Levels) {
			until = l.Levels[i+1].At
		}
		area += level.Value * max(0, until-level.At).Seconds()
	}
	return area
}

// Think is the pause between a user's requests. By Little's law, it is what latencies leave of the users' time.
func (l *Load) Think() random.Delay {
	// A request that was out at the end took time, and is in no count.
	const noise = 0.1
	if !l.Closed || l.Counted || l.Sent == 0 || l.Latency.Mean == 0 {
		return random.Delay{}
	}
	cycle := l.Area() / l.Sent
	if cycle-l.Latency.Mean < noise*cycle {
		return random.Delay{}
	}
	pause := time.Duration((cycle - l.Latency.Mean) * float64(time.Second)).Round(10 * time.Microsecond)
	return random.Between(pause/2, pause*3/2)
}

// Timeout is long enough for every reply that was recorded.
func (l *Load) Timeout() time.Duration {
	if l.HasTokens() {
		return time.Hour
	}
	slowest := max(l.Latency.Mean, l.Latency.At(0.95), l.Latency.At(0.99))
	return min(max(30*time.Second, time.Duration(10*slowest)*time.Second), time.Hour)
}

// HasTokens reports whether the requests were for a language model.
func (l *Load) HasTokens() bool {
	return !l.InputTokens.IsZero() && !l.OutputTokens.IsZero() ||
		slices.ContainsFunc(l.Requests, func(r Request) bool { return r.InputTokens > 0 })
}

// Sample is a like load of about so many requests at most: the start of a log, or the levels in quick motion.
func (l *Load) Sample(requests int) Load {
	share := float64(requests) / l.Sent
	if share >= 1 {
		return *l
	}
	if l.Requests != nil {
		return LoadOf(slices.Clone(l.Requests[:requests]))
	}
	sample := *l
	sample.Levels, sample.Sent, sample.Failed = slices.Clone(l.Levels), share*l.Sent, share*l.Failed
	sample.Duration = time.Duration(share * float64(l.Duration))
	for i, level := range l.Levels {
		sample.Levels[i].At = time.Duration(share * float64(level.At))
	}
	return sample
}
