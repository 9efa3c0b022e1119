// Package flakes reads what CI jobs leave behind, and counts how often and why their tests fail.
//
// It reads `go test -json`, `go test -v`, `pytest -v` and shell suites' logs, JUnit XML, and raysim's own results.
package flakes

import (
	"regexp"
	"slices"
	"strings"

	"github.com/raysim/raysim/metrics"
)

type format int

const (
	textLog format = iota
	goJSON
	junitXML
	raysimResult
)

// job is one CI job: a file, or one trial of a raysim result.
type job struct {
	file     string
	format   format
	attempts []*attempt
	// terse marks a log that tells of passing tests without naming them.
	terse bool
	// damaged counts the events that could not be read.
	damaged int
}

type testID struct{ suite, name string }

// attempt is one run of one test. Its outcome is Broken if it started and never ended.
// One without a name is a failure outside any test, such as a package that does not compile.
type attempt struct {
	testID
	outcome metrics.Outcome
	seconds float64
	// messages are those that may say why it failed, the likeliest first.
	messages []string
	// key, if set, groups the failure in place of its message.
	key string
	// scaffold marks a suite's set-up or tear-down that is reported as if it were a test.
	scaffold bool
	// inherited marks a parent that failed because a subtest did.
	inherited bool
	// cached marks one that go test replayed, and did not run.
	cached bool
}

func (a *attempt) judged() bool { return a.outcome == metrics.Passed || a.outcome == metrics.Failed }

// outcome is Broken for a job that died in set-up, or whose log ends in mid-test with no failure before.
func (j *job) outcome() metrics.Outcome {
	has := func(test func(*attempt) bool) bool { return slices.ContainsFunc(j.attempts, test) }
	failed := has(func(a *attempt) bool { return a.outcome == metrics.Failed })
	tested := j.terse || has(func(a *attempt) bool { return a.judged() && !a.scaffold })
	switch {
	case tested && failed:
		return metrics.Failed
	case has(func(a *attempt) bool { return a.outcome == metrics.Broken && a.scaffold }):
		return metrics.Broken
	case tested:
		return metrics.Passed
	case !failed && has(func(a *attempt) bool { return a.outcome == metrics.Skipped }):
		return metrics.Skipped
	}
	return metrics.Broken
}

// cutOff stands for the end that a log lacks.
func cutOff() *attempt { return &attempt{outcome: metrics.Broken, scaffold: true} }

var goTestName = regexp.MustCompile(`^(Test|Example|Fuzz|Benchmark)\S*$`)

// markInherited lets each failed subtest account for one failure of each of its parents, and silent parents first.
// JUnit files do not say which attempts belong together, so the rule goes by counts.
func (j *job) markInherited() {
	failures := map[testID][]*attempt{}
	for _, a := range j.attempts {
		if a.outcome == metrics.Failed && goTestName.MatchString(a.name) {
			failures[a.testID] = append(failures[a.testID], a)
		}
	}
	below := map[testID]int{}
	for id, failed := range failures {
		// A subtest's own name may hold slashes, so its parent is the longest prefix that is a test.
		for cut := strings.LastIndex(id.name, "/"); cut > 0; cut = strings.LastIndex(id.name[:cut], "/") {
			if parent := (testID{id.suite, id.name[:cut]}); failures[parent] != nil {
				below[parent] += len(failed)
				break
			}
		}
	}
	for id, count := range below {
		failed := failures[id]
		slices.SortStableFunc(failed, func(a, b *attempt) int { return len(a.messages) - len(b.messages) })
		for _, a := range failed[:min(count, len(failed))] {
			a.inherited = true
		}
	}
}
