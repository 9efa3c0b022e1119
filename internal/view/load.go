package view

import (
	"fmt"
	"time"
)

// Load is the traffic of one load step.
type Load struct {
	// Window covers the last window, and Total all of the load so far. Both are updated each second.
	Window, Total LoadFigures
	Done          bool
	// Failures counts the failed replies so far by status, in order of first appearance.
	Failures []Failures
}

// LoadFigures sums up replies. Rates and latencies count successes.
type LoadFigures struct {
	RPS        float64
	P50, P99   time.Duration
	Errors     int64
	ErrorShare float64
}

// Failures is a number of requests that ended alike.
type Failures struct {
	Status ReplyStatus
	Count  int64
}

// ReplyStatus is an HTTP status, or what came in place of one.
type ReplyStatus int

// The ways in which a request gets no reply.
const (
	// TimedOut means that the client gave up.
	TimedOut ReplyStatus = -1
	// NoConnection means that the connection was refused or broke.
	NoConnection ReplyStatus = -2
)

// Succeeded reports whether the status is 2xx or 3xx.
func (s ReplyStatus) Succeeded() bool { return s >= 200 && s < 400 }

func (s ReplyStatus) String() string {
	switch s {
	case TimedOut:
		return "client timeout"
	case NoConnection:
		return "connection error"
	}
	return fmt.Sprintf("HTTP %d", int(s))
}
