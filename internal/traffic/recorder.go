// Package traffic is what simulated and real load share: when requests are due, and the figures of their replies.
package traffic

import (
	"time"

	"github.com/HdrHistogram/hdrhistogram-go"

	"github.com/raysim/raysim/internal/view"
)

const (
	// Latencies are kept to within 1%, from a microsecond to longestLatency.
	longestLatency    = 24 * time.Hour
	significantDigits = 2
	// mostHistograms bounds the work for one reply. The percentiles of a window of more seconds
	// than this cover the window to within a tenth of its length.
	mostHistograms = 10
)

// Recorder sums up the replies of one load in a fixed amount of memory. It is not safe for concurrent use.
type Recorder struct {
	total    *hdrhistogram.Histogram
	counts   counts
	failures []view.Failures
	outage   outage

	// recent are started stride seconds apart and each gets every reply, so the oldest holds the window with no merging.
	recent         []*hdrhistogram.Histogram
	oldest, stride int
	// past is a ring of the counts at the end of each second of the window.
	past    []counts
	seconds int
	// inTime is the successes until the load stopped sending, and -1 before that.
	inTime int64
}

type counts struct{ successes, errors int64 }

// NewRecorder returns a recorder whose window is a whole number of seconds.
func NewRecorder(window time.Duration) *Recorder {
	seconds := max(1, int(window/time.Second))
	r := &Recorder{inTime: -1, total: newHistogram(), past: make([]counts, seconds), stride: (seconds + mostHistograms - 1) / mostHistograms}
	for covered := 0; covered < seconds; covered += r.stride {
		r.recent = append(r.recent, newHistogram())
	}
	return r
}

func newHistogram() *hdrhistogram.Histogram {
	return hdrhistogram.New(1, longestLatency.Microseconds(), significantDigits)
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
	// A value within the histograms' range cannot be refused.
	value := min(max(latency, 0), longestLatency).Microseconds()
	_ = r.total.RecordValue(value)
	for _, h := range r.recent {
		_ = h.RecordValue(value)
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
	within := counts{r.counts.successes - before.successes, r.counts.errors - before.errors}
	*before = r.counts
	load.Window = figures(r.recent[r.oldest], within, time.Duration(min(r.seconds, len(r.past)))*time.Second)
	if r.seconds%r.stride == 0 {
		r.recent[r.oldest].Reset()
		r.oldest = (r.oldest + 1) % len(r.recent)
	}
	r.writeTotal(load, time.Duration(r.seconds)*time.Second)
}

// StopSending leaves later replies out of the rate. They still count in the latencies and the errors.
func (r *Recorder) StopSending() { r.inTime = r.counts.successes }

// Finish writes the figures of a load that ended after elapsed. The window stays that of the last whole second.
func (r *Recorder) Finish(load *view.Load, elapsed time.Duration) {
	r.writeTotal(load, elapsed)
	if r.inTime >= 0 {
		load.Total.RPS = float64(r.inTime) / elapsed.Seconds()
	}
	if r.seconds == 0 {
		load.Window = load.Total
	}
	load.Done = true
}

func (r *Recorder) writeTotal(load *view.Load, elapsed time.Duration) {
	load.Total, load.Outage = figures(r.total, r.counts, elapsed), r.outage.longest
	load.Failures = append(load.Failures[:0], r.failures...)
}

func figures(latencies *hdrhistogram.Histogram, c counts, span time.Duration) view.LoadFigures {
	f := view.LoadFigures{
		P50:    time.Duration(latencies.ValueAtPercentile(50)) * time.Microsecond,
		P95:    time.Duration(latencies.ValueAtPercentile(95)) * time.Microsecond,
		P99:    time.Duration(latencies.ValueAtPercentile(99)) * time.Microsecond,
		Errors: c.errors,
	}
	if span > 0 {
		f.RPS = float64(c.successes) / span.Seconds()
	}
	if c.errors > 0 {
		f.ErrorShare = float64(c.errors) / float64(c.errors+c.successes)
	}
	return f
}
