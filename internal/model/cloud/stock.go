package cloud

import (
	"time"

	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// stock draws a pool's stock-outs as they are asked about, so that they need no timer.
type stock struct {
	written *spec.StockOut
	stream  random.Stream
	// from and until bound the current stock-out, or the next.
	from, until time.Duration
}

func newStock(written *spec.StockOut, stream random.Stream) stock {
	s := stock{written: written, stream: stream, from: view.Never, until: view.Never}
	switch {
	case written == nil:
	case written.After.IsZero():
		s.begin(written.Every.Draw(&s.stream))
	default:
		s.begin(written.After.Draw(&s.stream))
	}
	return s
}

func (s *stock) begin(at time.Duration) {
	s.from, s.until = at, view.Never
	if !s.written.For.IsZero() {
		s.until = at + max(s.written.For.Draw(&s.stream), time.Second)
	}
}

// backAt is the first time from now on at which there is stock. Now must not go back.
func (s *stock) backAt(now time.Duration) time.Duration {
	for s.until <= now && !s.written.Every.IsZero() {
		s.begin(s.until + s.written.Every.Draw(&s.stream))
	}
	if now < s.from {
		return now
	}
	return max(now, s.until)
}
