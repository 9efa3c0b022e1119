package vllm

import "time"

// Lengths are a request's tokens.
type Lengths struct{ Input, Output int }

// MaxTokens is the length of the longest prompt, and of the longest output.
const MaxTokens = 10_000_000

// Measurements are what one real engine did. They are either Benchmarks or Samples.
type Measurements struct {
	Benchmarks []Benchmark
	// Samples are in order of time.
	Samples []Sample
}

// Benchmark is a run of `vllm bench serve` or the like, on an engine that was idle.
type Benchmark struct {
	// Concurrency is the most requests in flight, or 0 for no limit.
	Concurrency int
	// Rate is in requests a second, at random times. With 0, all of the users start at once, and each sends again when answered.
	Rate     float64
	Requests int
	// Input and Output are the mean tokens of a request. Lengths were uniform within ±RangeRatio of them.
	Input, Output, RangeRatio float64
	// TTFT and TPOT are means. With one token of output there is no TPOT.
	TTFT, TPOT time.Duration
}

// Sample is one request. Where its TTFT or TPOT is 0, that was not measured, but the request loaded the engine all the same.
type Sample struct {
	At time.Duration
	Lengths
	TTFT, TPOT time.Duration
}
