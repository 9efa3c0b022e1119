package traffic

import (
	"math"
	"time"

	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/vllm"
)

// Schedule lists the times at which the requests of a load without users are to be sent.
type Schedule struct {
	load   *spec.Load
	stream random.Stream
	listed int
	// drawn is the area under a Poisson rate up to the last request.
	drawn float64
}

// NewSchedule starts at the beginning of the load. Only a Poisson rate draws from the stream.
func NewSchedule(load *spec.Load, stream random.Stream) Schedule {
	return Schedule{load: load, stream: stream}
}

// Next is the time since the load began at which the next request is due, and false if none ever is.
func (s *Schedule) Next() (time.Duration, bool) {
	if most := s.load.MostRequests(); most > 0 && s.listed == most {
		return 0, false
	}
	s.listed++
	switch {
	case s.load.Requests != nil:
		return s.load.Requests.Rows[s.listed-1].At, true
	case s.load.Rate.Poisson:
		s.drawn -= math.Log(s.stream.Float64())
		return s.load.Rate.Due(s.drawn)
	}
	return s.load.Rate.Due(float64(s.listed - 1))
}

// Lengths are the tokens of a load's nth request, counted from 0, whatever became of the others. They are 0 for a load without tokens.
func Lengths(load *spec.Load, nth int, stream random.Stream) vllm.Lengths {
	switch {
	case load.Tokens != nil:
		return load.Tokens.Draw(stream.Nth(nth))
	case load.Requests != nil:
		return load.Requests.Rows[nth].Lengths
	}
	return vllm.Lengths{}
}
