package metrics

// FlakeReport sums up the results of many CI jobs.
type FlakeReport struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	// Jobs counts a file, or one trial of a raysim result, as one job, since its tests tend to fail together.
	// A job has failed if anything in it did, even if a rerun passed. Broken jobs reached no verdict.
	Jobs Trials `json:"jobs"`
	// Failures counts a subtest's failure once, and not again for its parents.
	Failures int         `json:"failures"`
	Causes   []TestCause `json:"causes"`
	Tests    []Test      `json:"tests"`
	// Warnings name the files that were left out or counted apart, and why.
	Warnings []string `json:"warnings"`
}

// Health tells a flaky test from a broken one.
type Health string

// A test that ran once and failed has FailedOnce: it may be either.
const (
	Flaky       Health = "flaky"
	AlwaysFails Health = "always fails"
	FailedOnce  Health = "failed once"
	Passes      Health = "passes"
	NotRun      Health = "not run"
)

// Test counts the attempts of one test or subtest. Broken attempts started and never ended.
type Test struct {
	Name string `json:"name"`
	// Suite is the Go package or the JUnit class.
	Suite  string `json:"suite"`
	Health Health `json:"health"`
	Trials
	// InSubtests is how many of the failures are only those of a subtest.
	InSubtests int `json:"inSubtests"`
}

// TestCause is a group of failures whose messages differ only in what varies between runs.
type TestCause struct {
	// Cause is the first of those messages.
	Cause string `json:"cause"`
	Count int    `json:"count"`
	// Share is the fraction of all failures.
	Share float64  `json:"share"`
	Tests []string `json:"tests"`
	Files []string `json:"files"`
}
