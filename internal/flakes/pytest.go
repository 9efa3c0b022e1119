package flakes

import (
	"regexp"
	"strings"

	"github.com/raysim/raysim/metrics"
)

const (
	pytestID      = `([^\s:]+\.py::[^\s\[]+(?:\[.*?\])?)`
	pytestVerdict = `(PASSED|FAILED|ERROR|SKIPPED|XFAIL|XPASS|RERUN|SUB(?:PASSED|FAILED|SKIPPED))(?:\[.*?\])?(?: ?\(.*?\))?`
)

var (
	pytestStart = regexp.MustCompile(`^` + pytestID + `(?: <- \S+)?(?: (.*))?$`)
	// With -s, the verdict follows whatever the test printed last.
	pytestEnd = regexp.MustCompile(pytestVerdict + `(?:\s*\[ *\d+(?:%|/\d+)\])?$`)
	// pytestListed is a line of pytest-xdist or, without the worker, of the summary at the end.
	pytestListed  = regexp.MustCompile(`^(\[gw\d+\] (?:\[ *\d+%\] )?)?` + pytestVerdict + ` ` + pytestID + `(?: - (.*))?$`)
	pytestCollect = regexp.MustCompile(`^ERROR (\S+\.py)(?: - (.*))?$`)
	pytestHeading = regexp.MustCompile(`^_+ (?:ERROR at \w+ of )?(.+?) _+$`)
	pytestSection = regexp.MustCompile(`^=+ (?:FAILURES|ERRORS|warnings summary|short test summary info) =+$`)
	pytestTotals  = regexp.MustCompile(`^(?:=+ )?(?:\d+ \w+, )*\d+ (?:passed|failed)(?:, \d+ \w+)* in [\d.]+s`)
	pytestError   = regexp.MustCompile(`(?m)^\s*E +(\S.*)$`)
)

// pytestLog reads what `pytest -v` prints, with or without -s.
type pytestLog struct {
	attempts []*attempt
	byID     map[testID][]*attempt
	// running awaits its verdict. A word at the end of its own output may be one, unless a surer one follows.
	running   *attempt
	tentative string
	// subFailed holds the tests that a subtest has failed, until their own verdict comes.
	subFailed map[testID]bool
	// heading names the failure whose traceback is being printed, and errors holds each one's first "E" line.
	heading string
	errors  map[string]string
	terse   bool
	// ended means that a test's name no longer starts it: the warnings at the end name tests too.
	ended bool
}

// pytestTest names a test as pytest's JUnit XML does, so that both count as one.
func pytestTest(nodeID string) testID {
	path, params, parameterised := strings.Cut(nodeID, "[")
	parts := strings.Split(path, "::")
	parts[0] = strings.ReplaceAll(strings.TrimSuffix(parts[0], ".py"), "/", ".")
	id := testID{strings.Join(parts[:len(parts)-1], "."), parts[len(parts)-1]}
	if parameterised {
		id.name += "[" + params
	}
	return id
}

func (r *pytestLog) read(line string) {
	if r.byID == nil {
		r.byID, r.subFailed, r.errors = map[testID][]*attempt{}, map[testID]bool{}, map[string]string{}
	}
	named := r.readNamed(line)
	if named {
		return
	}
	if pytestSection.MatchString(line) {
		r.settle()
		r.running = nil
	}
	switch {
	case strings.Contains(line, "= test session starts ="):
		r.heading, r.ended, r.byID = "", false, nil
	case strings.Contains(line, "= warnings summary ="):
		r.ended = true
	case pytestTotals.MatchString(line):
		r.settle()
		r.terse, r.ended, r.running = r.terse || len(r.attempts) == 0, true, nil
	case r.running != nil:
		r.readVerdict(line)
	case strings.HasPrefix(line, "_"):
		if m := pytestHeading.FindStringSubmatch(line); m != nil && strings.Trim(m[1], "_ ") != "" {
			r.heading = m[1]
		}
	case r.heading != "" && r.errors[r.heading] == "" && strings.HasPrefix(line, "E "):
		r.errors[r.heading] = shorten(line[1:])
	}
}

func (r *pytestLog) readNamed(line string) bool {
	if !strings.Contains(line, ".py") {
		return false
	}
	if m := pytestStart.FindStringSubmatch(line); m != nil && r.heading == "" && !r.ended {
		r.settle()
		r.running = r.open(pytestTest(m[1]))
		r.readVerdict(m[2])
		return true
	}
	if m := pytestListed.FindStringSubmatch(line); m != nil {
		if id := pytestTest(m[3]); m[1] != "" {
			r.judge(r.open(id), m[2])
		} else if strings.HasSuffix(m[2], "FAILED") || m[2] == "ERROR" {
			r.explain(id, m[4])
		}
		r.running = nil
		return true
	}
	if m := pytestCollect.FindStringSubmatch(line); m != nil {
		messages := []string{shorten("cannot collect " + m[1] + " " + m[2])}
		r.attempts = append(r.attempts, &attempt{testID: testID{suite: m[1]}, outcome: metrics.Failed, messages: messages, scaffold: true})
		return true
	}
	return false
}

// open returns the test's attempt that has no verdict yet, or a new one.
func (r *pytestLog) open(id testID) *attempt {
	if known := r.byID[id]; len(known) > 0 && known[len(known)-1].outcome == metrics.Broken {
		return known[len(known)-1]
	}
	a := &attempt{testID: id, outcome: metrics.Broken}
	r.attempts, r.byID[id] = append(r.attempts, a), append(r.byID[id], a)
	return a
}

func (r *pytestLog) readVerdict(text string) {
	switch m := pytestEnd.FindStringSubmatch(text); {
	case m == nil:
	case m[0] == text:
		r.judge(r.running, m[1])
	default:
		r.tentative = m[1]
	}
}

// settle takes the tentative verdict, now that no other can come.
func (r *pytestLog) settle() {
	if r.running != nil && r.tentative != "" {
		r.judge(r.running, r.tentative)
	}
	r.tentative = ""
}

func (r *pytestLog) judge(a *attempt, verdict string) {
	if strings.HasPrefix(verdict, "SUB") {
		r.subFailed[a.testID] = r.subFailed[a.testID] || verdict == "SUBFAILED"
		return
	}
	known := r.byID[a.testID]
	switch {
	case verdict == "ERROR" && len(known) > 1 && known[len(known)-2].key != rerunKey:
		// A failed teardown gives the attempt before it a second verdict.
		known[len(known)-2].outcome, a.outcome = metrics.Failed, ""
		r.byID[a.testID] = known[:len(known)-1]
	case verdict == "RERUN":
		a.outcome, a.key, a.messages = metrics.Failed, rerunKey, []string{rerunKey}
	case verdict == "FAILED" || verdict == "ERROR" || r.subFailed[a.testID]:
		a.outcome = metrics.Failed
	case verdict == "PASSED" || verdict == "XPASS":
		a.outcome = metrics.Passed
	default:
		a.outcome = metrics.Skipped
	}
	r.running, r.tentative = nil, ""
	delete(r.subFailed, a.testID)
}

// explain takes a line of the summary, which repeats a failure and, without -v, is the only trace of it.
func (r *pytestLog) explain(id testID, message string) {
	if len(r.byID[id]) == 0 {
		r.terse = true
	}
	if known := r.byID[id]; len(known) == 0 || known[len(known)-1].outcome == metrics.Broken {
		r.open(id)
	}
	last := r.byID[id][len(r.byID[id])-1]
	last.outcome = metrics.Failed
	// The summary is cut to the terminal's width, and the traceback is not.
	class := id.suite[strings.LastIndex(id.suite, ".")+1:]
	for _, whole := range []string{r.errors[class+"."+id.name], r.errors[id.name]} {
		if whole != "" && strings.HasPrefix(whole, strings.TrimSuffix(message, "...")) {
			message = whole
			break
		}
	}
	if message != "" {
		last.messages = append(last.messages, message)
	}
}

func (r *pytestLog) finish(j *job) {
	r.settle()
	for _, a := range r.attempts {
		if a.outcome != "" {
			j.attempts = append(j.attempts, a)
		}
	}
	if r.running != nil {
		j.attempts = append(j.attempts, cutOff())
	}
	j.terse = j.terse || r.terse
}
