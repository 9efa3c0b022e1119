package traffic

import (
	"time"

	"github.com/HdrHistogram/hdrhistogram-go"

	"github.com/raysim/raysim/internal/view"
)

const (
	// Times are kept to within 1%, from a microsecond to longestLatency.
	longestLatency    = 24 * time.Hour
	significantDigits = 2
)

// spread sums up durations in a fixed amount of memory, which it takes only for the first of them.
type spread struct {
	histogram *hdrhistogram.Histogram
	// sum is in seconds.
	sum float64
}

func (s *spread) add(value time.Duration) {
	if s.histogram == nil {
		s.histogram = hdrhistogram.New(1, longestLatency.Microseconds(), significantDigits)
	}
	value = min(max(value, 0), longestLatency)
	s.sum += value.Seconds()
	_ = s.histogram.RecordValue(value.Microseconds()) // A value within the range cannot be refused.
}

func (s *spread) reset() {
	if s.histogram != nil {
		s.histogram.Reset()
	}
	s.sum = 0
}

func (s *spread) figures() view.Spread {
	if s.histogram == nil || s.histogram.TotalCount() == 0 {
		return view.Spread{}
	}
	at := func(percentile float64) time.Duration {
		return time.Duration(s.histogram.ValueAtPercentile(percentile)) * time.Microsecond
	}
	count := s.histogram.TotalCount()
	mean := time.Duration(s.sum / float64(count) * float64(time.Second)).Round(time.Microsecond)
	return view.Spread{Count: count, Mean: mean, P50: at(50), P95: at(95), P99: at(99)}
}

// spreads are those of the successful replies in some stretch of time.
type spreads struct{ latency, ttft, tpot spread }

func (s *spreads) reset() {
	s.latency.reset()
	s.ttft.reset()
	s.tpot.reset()
}
