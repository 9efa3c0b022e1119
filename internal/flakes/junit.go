package flakes

import (
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/metrics"
)

// rerunKey is the cause of an attempt of which a rerun left only the fact that it failed.
const rerunKey = "failed and was rerun; the report does not keep the message"

const deepestNesting = 100

var (
	// escapeEntity is how some writers spell the start of a colour code, which XML forbids in any form.
	escapeEntity  = strings.NewReplacer("&#27;", "\x1b", "&#x1B;", "\x1b", "&#x1b;", "\x1b", "#x1B", "\x1b")
	ginkgoRetry   = regexp.MustCompile(`Attempt #\d+ Failed\.\s+Retrying`)
	ginkgoFailure = regexp.MustCompile(`(?s)\[(?:FAILED|PANICKED|TIMEDOUT)\] (.*?)\n\s*In \[`)
	ginkgoSuite   = regexp.MustCompile(`^\[(?:\w*(?:Before|After)Suite|DeferCleanup \(Suite\))\]`)
)

type junitCase struct {
	Name      string         `xml:"name,attr"`
	Class     string         `xml:"classname,attr"`
	Time      string         `xml:"time,attr"`
	Status    string         `xml:"status,attr"`
	Failures  []junitProblem `xml:"failure"`
	Errors    []junitProblem `xml:"error"`
	Skipped   []struct{}     `xml:"skipped"`
	SystemErr string         `xml:"system-err"`
	// Surefire and nextest list the other attempts of a test inside it.
	FlakyFailures []junitProblem `xml:"flakyFailure"`
	FlakyErrors   []junitProblem `xml:"flakyError"`
	RerunFailures []junitProblem `xml:"rerunFailure"`
	RerunErrors   []junitProblem `xml:"rerunError"`
}

type junitProblem struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// junitSuite is an element that is open around a testcase.
type junitSuite struct {
	name   string
	pytest bool
	latest map[testID]*attempt
}

// readJUnit counts testcase elements, since a suite's own totals often disagree with them.
func readJUnit(file, text string) (*job, error) {
	decoder := xml.NewDecoder(strings.NewReader(withoutEscapes(escapeEntity.Replace(text))))
	// The text is UTF-8 by now, whatever its declaration says.
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	j := &job{format: junitXML}
	open := []*junitSuite{{}}
	for {
		token, err := decoder.Token()
		switch element := token.(type) {
		case xml.StartElement:
			around := open[len(open)-1]
			if element.Name.Local != "testcase" {
				open = append(open, around.inner(element))
				break
			}
			var c junitCase
			err = decoder.DecodeElement(&c, &element)
			if err == nil {
				around.add(j, &c)
			}
		case xml.EndElement:
			open = open[:len(open)-1]
		}
		line, _ := decoder.InputPos()
		at := input.Position{File: file, Line: line}
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			return nil, at.Errorf("the XML is cut off or malformed: %s", syntax.Msg).
				WithMend("fetch the whole report again, or leave it out")
		}
		switch {
		case errors.Is(err, io.EOF):
			return j, nil
		case err != nil:
			return nil, at.Errorf("%v", err)
		case len(open) > deepestNesting+1:
			return nil, at.Errorf("the XML is nested beyond the limit of %d", deepestNesting)
		}
	}
}

func (s *junitSuite) inner(element xml.StartElement) *junitSuite {
	inner := &junitSuite{name: s.name, pytest: s.pytest}
	for _, attr := range element.Attr {
		if attr.Name.Local == "name" && strings.HasPrefix(element.Name.Local, "testsuite") {
			inner.name, inner.pytest = attr.Value, s.pytest || strings.HasPrefix(attr.Value, "pytest")
		}
	}
	return inner
}

func (s *junitSuite) add(j *job, c *junitCase) {
	a := &attempt{testID: testID{cmp.Or(c.Class, s.name), cmp.Or(c.Name, "(unnamed)")}, outcome: c.outcome()}
	a.seconds, _ = strconv.ParseFloat(c.Time, 64)
	// gotestsum makes up a TestMain for a package that failed outside its tests.
	a.scaffold = c.Name == "TestMain" && a.outcome == metrics.Failed || ginkgoSuite.MatchString(c.Name)
	for _, problem := range slices.Concat(c.Failures, c.Errors) {
		a.messages = append(a.messages, problem.messages(c.Name)...)
	}
	if before := s.latest[a.testID]; before != nil && s.pytest {
		switch {
		case before.outcome == metrics.Passed:
			// pytest-rerunfailures leaves each failed attempt as an empty testcase.
			before.outcome, before.key, before.messages = metrics.Failed, rerunKey, []string{rerunKey}
		case len(c.Errors) > 0 && strings.Contains(c.Errors[0].Message, "teardown"):
			// A failed teardown repeats the testcase of a failed call.
			before.outcome, before.messages = metrics.Failed, append(before.messages, a.messages...)
			return
		}
	}
	if s.latest == nil {
		s.latest = map[testID]*attempt{}
	}
	s.latest[a.testID] = a
	for _, messages := range c.otherFailures() {
		j.attempts = append(j.attempts, &attempt{testID: a.testID, outcome: metrics.Failed, messages: messages})
	}
	j.attempts = append(j.attempts, a)
}

func (c *junitCase) outcome() metrics.Outcome {
	switch {
	case len(c.Failures)+len(c.Errors) > 0:
		return metrics.Failed
	case len(c.Skipped) > 0 || slices.Contains([]string{"skipped", "pending", "notrun", "disabled"}, c.Status):
		return metrics.Skipped
	}
	return metrics.Passed
}

// otherFailures returns the messages of each failed attempt that has no testcase of its own.
func (c *junitCase) otherFailures() [][]string {
	var failures [][]string
	for _, problem := range slices.Concat(c.FlakyFailures, c.FlakyErrors, c.RerunFailures, c.RerunErrors) {
		failures = append(failures, problem.messages(c.Name))
	}
	timelines := ginkgoRetry.Split(c.SystemErr, -1)
	for _, timeline := range timelines[:max(0, len(timelines)-1)] {
		message := rerunKey
		if m := ginkgoFailure.FindStringSubmatch(timeline); m != nil {
			message = m[1]
		}
		failures = append(failures, []string{message})
	}
	return failures
}

func (p junitProblem) messages(test string) []string {
	if p.Message != "" && p.Message != "Failed" {
		// Old versions of pytest put the whole traceback here.
		if m := pytestError.FindStringSubmatch(p.Message); m != nil {
			return []string{m[1]}
		}
		return []string{p.Message}
	}
	if !goTestName.MatchString(test) {
		return slices.DeleteFunc([]string{shorten(p.Text)}, func(m string) bool { return m == "" })
	}
	// Go's writers always say "Failed", and keep the test's output as the text.
	var output goOutput
	for line := range logLines(p.Text) {
		if goCrash.MatchString(line) {
			return []string{crashMessage(line)}
		}
		output.add(line)
	}
	return output.likeliest()
}
