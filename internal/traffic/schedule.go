package traffic

import (
	"math"
	"time"

	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/spec"
)

// Schedule lists the times at which a rate's requests are to be sent.
type Schedule struct {
	rate     *spec.Level
	stream   random.Stream
	requests float64
}

// NewSchedule starts at the beginning of the load. Only a Poisson rate draws from the stream.
func NewSchedule(rate *spec.Level, stream random.Stream) Schedule {
	return Schedule{rate: rate, stream: stream}
}

// Next is the time since the load began at which the next request is due, and false if none ever is.
func (s *Schedule) Next() (time.Duration, bool) {
	if s.rate.Poisson {
		s.requests -= math.Log(s.stream.Float64())
		return s.rate.Due(s.requests)
	}
	s.requests++
	return s.rate.Due(s.requests - 1)
}
