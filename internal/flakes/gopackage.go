package flakes

import (
	"regexp"
	"slices"
	"strings"

	"github.com/raysim/raysim/metrics"
)

var goOutcomes = map[string]metrics.Outcome{"pass": metrics.Passed, "fail": metrics.Failed, "skip": metrics.Skipped}

var (
	goCrash   = regexp.MustCompile(`^(?:panic: |fatal error: |\*\*\* Test killed)`)
	goRunning = regexp.MustCompile(`^\s+(\S+) \([\d.hmsµn]+\)$`)
	goSummary = regexp.MustCompile(`^(?:(?:FAIL|PASS|ok)(?:\s|$)|exit status |coverage: |# |=== |\s*--- )`)
)

func crashMessage(line string) string {
	message, _, _ := strings.Cut(line, " [recovered")
	return message
}

// goPackage follows one run of one package's tests, whether it is told as events or as text.
type goPackage struct {
	tests  []*goTest
	byName map[string]*goTest
	// active is the test that last started or resumed.
	active string
	// crash is the panic that ended the run, and timedOut the tests that a timeout lists as running.
	crash    string
	listing  bool
	timedOut map[string]bool
	// remark is the last thing said outside any test.
	remark string
	// cached means that the summary line calls the run a replay.
	cached bool
}

type goTest struct {
	attempt
	output goOutput
}

func (p *goPackage) start(name string) *goTest {
	if p.byName == nil {
		p.byName = map[string]*goTest{}
	}
	test := &goTest{attempt: attempt{testID: testID{name: name}, outcome: metrics.Broken}}
	p.tests, p.byName[name], p.active = append(p.tests, test), test, name
	return test
}

func (p *goPackage) end(name string, outcome metrics.Outcome, seconds float64) {
	test := p.byName[name]
	if test == nil || test.outcome != metrics.Broken {
		test = p.start(name)
	}
	test.outcome, test.seconds = outcome, seconds
}

// print takes a line of output from the named test, or from none.
func (p *goPackage) print(name, line string) {
	if p.listing {
		if m := goRunning.FindStringSubmatch(line); m != nil {
			p.timedOut[m[1]] = true
			return
		}
		p.listing = false
	}
	switch test := p.byName[name]; {
	case p.crash != "":
		if strings.TrimSpace(line) == "running tests:" {
			p.listing, p.timedOut = true, map[string]bool{}
		}
	case goCrash.MatchString(line):
		p.crash = crashMessage(line)
	case test != nil:
		test.output.add(line)
	case strings.TrimSpace(line) != "" && !goSummary.MatchString(line):
		p.remark = line
	}
}

// finish moves the attempts to j. The outcome is the package's, and Broken if the log never gives one.
func (p *goPackage) finish(j *job, name string, outcome metrics.Outcome) {
	died := outcome == metrics.Failed || outcome == metrics.Broken && p.crash != ""
	var failed, unfinished bool
	for _, test := range p.tests {
		test.suite, test.messages, test.cached = name, test.output.likeliest(), p.cached
		if test.outcome == metrics.Broken && died && p.wasRunning(test.name) {
			test.outcome = metrics.Failed
			if p.crash != "" {
				test.messages = nil
			}
		}
		failed = failed || test.outcome == metrics.Failed
		unfinished = unfinished || test.outcome == metrics.Broken
		attempt := test.attempt
		if attempt.outcome == metrics.Failed && p.crash != "" &&
			(len(attempt.messages) == 0 || p.timedOut == nil && test.name == p.active) {
			attempt.messages = []string{p.crash}
		}
		j.attempts = append(j.attempts, &attempt)
	}
	switch {
	case died && !failed:
		messages := slices.DeleteFunc([]string{p.crash, p.remark}, func(m string) bool { return m == "" })
		j.attempts = append(j.attempts, &attempt{testID: testID{suite: name}, outcome: metrics.Failed, messages: messages, scaffold: true})
	case p.cached && len(p.tests) == 0:
		j.attempts = append(j.attempts, &attempt{testID: testID{suite: name}, outcome: metrics.Passed, scaffold: true, cached: true})
	case outcome == metrics.Broken && unfinished:
		j.attempts = append(j.attempts, cutOff())
	}
	*p = goPackage{}
}

// wasRunning tells the tests that a crash caught from those that were paused, or had ended with their result not yet printed.
func (p *goPackage) wasRunning(name string) bool {
	if p.timedOut == nil {
		return name == p.active || strings.HasPrefix(p.active, name+"/")
	}
	if p.timedOut[name] {
		return true
	}
	for running := range p.timedOut {
		if strings.HasPrefix(running, name+"/") {
			return true
		}
	}
	return false
}
