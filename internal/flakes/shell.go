package flakes

import (
	"regexp"
	"strings"

	"github.com/raysim/raysim/metrics"
)

var (
	shellCase    = regexp.MustCompile(`^=+ Test case: (.+?) =+$`)
	shellTimeout = regexp.MustCompile(`^Did not become true(?: \(.*?\))?: (.*)`)
)

// shellLog reads a shell suite that heads each case, ticks it off with ✔, and stops at the first failure.
type shellLog struct {
	attempts []*attempt
	current  *attempt
	// lastWords is what the current case printed last.
	lastWords string
}

func (r *shellLog) read(line string) {
	line = strings.TrimSpace(line)
	if m := shellCase.FindStringSubmatch(line); m != nil {
		if r.current != nil && r.current.outcome == metrics.Broken {
			r.current.outcome = metrics.Passed
		}
		r.current, r.lastWords = &attempt{testID: testID{name: m[1]}, outcome: metrics.Broken}, ""
		r.attempts = append(r.attempts, r.current)
		return
	}
	if r.current == nil || r.current.outcome == metrics.Failed || line == "" {
		return
	}
	if m := shellTimeout.FindStringSubmatch(line); m != nil {
		r.current.outcome, r.current.messages = metrics.Failed, []string{"Did not become true: " + m[1]}
	} else if strings.HasPrefix(line, "✔") {
		r.current.outcome = metrics.Passed
	} else if !strings.HasPrefix(line, "+") && !strings.HasPrefix(line, "##[") {
		r.lastWords = line
	}
}

func (r *shellLog) finish(j *job) {
	if r.current != nil && r.current.outcome == metrics.Broken {
		r.current.outcome, r.current.messages = metrics.Failed, []string{"the suite stopped after: " + r.lastWords}
	}
	j.attempts = append(j.attempts, r.attempts...)
}
