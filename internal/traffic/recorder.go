// Package traffic is what simulated and real load share: when requests are due, and the figures of their replies.
package traffic

import (
	"time"

	"github.com/raysim/raysim/internal/view"
)

// mostHistograms bounds the work for one reply. The percentiles of a window of more seconds
// than this cover the window to within a tenth of its length.
const mostHistograms = 10

// Recorder sums up the replies of one load in a fixed amount of memory. It is not safe for concurrent use.
type Recorder struct {
	total    spreads
	counts   counts
	failures []view.Failures
	outage   outage

	// recent are started stride seconds apart and each gets every reply, so the oldest holds the window with no merging.
	recent         []spreads
	oldest, stride int
	// past is a ring of the counts at the end of each second of the window.
	past    []counts
	seconds int
	// inTime is the counts when the load stopped sending, and nil before that.
	inTime *counts
}

type counts struct{ successes, errors, tokens int64 }

// NewRecorder returns a recorder whose window is a whole number of seconds.
func NewRecorder(window time.Duration) *Recorder {
	seconds := max(1, int(window/time.Second))
	stride := (seconds + mostHistograms - 1) / mostHistograms
	return &Recorder{past: make([]counts, seconds), stride: stride, recent: make([]spreads, (seconds+stride-1)/stride)}
}

// Record counts one reply.
func (r *Recorder) Record(status view.ReplyStatus, due, at time.Duration) {
	latency := at - due
	r.outage.reply(status.Succeeded(), due, at)
	if !status.Succeeded() {
		r.recordFailure(status)
		return
	}
	r.counts.successes++
	r.add(func(s *spreads) { s.latency.add(latency) })
}

// RecordTokens follows the Record of a streamed reply that succeeded. Its first token came at first, and the last of them at last.
func (r *Recorder) RecordTokens(due, first, last time.Duration, tokens int) {
	r.counts.tokens += int64(tokens)
	r.add(func(s *spreads) {
		s.ttft.add(first - due)
		if tokens > 1 {
			s.tpot.add((last - first) / time.Duration(tokens-1))
		}
	})
}

func (r *Recorder) add(to func(*spreads)) {
	to(&r.total)
	for i := range r.recent {
		to(&r.recent[i])
	}
}

func (r *Recorder) recordFailure(status view.ReplyStatus) {
	r.counts.errors++
	for i := range r.failures {
		if r.failures[i].Status == status {
			r.failures[i].Count++
			return
		}
	}
	r.failures = append(r.failures, view.Failures{Status: status, Count: 1})
}

// Tick ends a second of the load, and writes the figures to load.
func (r *Recorder) Tick(load *view.Load) {
	before := &r.past[r.seconds%len(r.past)]
	r.seconds++
	within := counts{r.counts.successes - before.successes, r.counts.errors - before.errors, r.counts.tokens - before.tokens}
	*before = r.counts
	load.Window = figures(&r.recent[r.oldest], within, time.Duration(min(r.seconds, len(r.past)))*time.Second)
	if r.seconds%r.stride == 0 {
		r.recent[r.oldest].reset()
		r.oldest = (r.oldest + 1) % len(r.recent)
	}
	r.writeTotal(load, time.Duration(r.seconds)*time.Second)
}

// StopSending leaves later replies out of the rate. They still count in the latencies and the errors.
func (r *Recorder) StopSending() { r.inTime = new(r.counts) }

// Finish writes the figures of a load that ended after elapsed. The window stays that of the last whole second.
func (r *Recorder) Finish(load *view.Load, elapsed time.Duration) {
	r.writeTotal(load, elapsed)
	if c := r.inTime; c != nil {
		load.Total.RPS, load.Total.TokensPerSecond = float64(c.successes)/elapsed.Seconds(), float64(c.tokens)/elapsed.Seconds()
	}
	if r.seconds == 0 {
		load.Window = load.Total
	}
	load.Done = true
}

func (r *Recorder) writeTotal(load *view.Load, elapsed time.Duration) {
	load.Total, load.Outage = figures(&r.total, r.counts, elapsed), r.outage.longest
	load.Failures = append(load.Failures[:0], r.failures...)
}

func figures(of *spreads, c counts, span time.Duration) view.LoadFigures {
	latency := of.latency.figures()
	f := view.LoadFigures{
		Mean: latency.Mean, P50: latency.P50, P95: latency.P95, P99: latency.P99,
		TTFT: of.ttft.figures(), TPOT: of.tpot.figures(), Errors: c.errors,
	}
	if span > 0 {
		f.RPS, f.TokensPerSecond = float64(c.successes)/span.Seconds(), float64(c.tokens)/span.Seconds()
	}
	if c.errors > 0 {
		f.ErrorShare = float64(c.errors) / float64(c.errors+c.successes)
	}
	return f
}
