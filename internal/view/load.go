package view

import "time"

// Load is the traffic of one load step.
type Load struct {
	// Window covers the last window, and Total all of the load so far. Both are updated each second.
	Window, Total LoadFigures
	Done          bool
}

// LoadFigures sums up replies. Rates and latencies count successes.
type LoadFigures struct {
	RPS        float64
	P50, P99   time.Duration
	Errors     int64
	ErrorShare float64
}
