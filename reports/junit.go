package reports

import (
	"encoding/xml"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/raysim/raysim/metrics"
)

type junitSuites struct {
	XMLName xml.Name   `xml:"testsuites"`
	Suite   junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name       string          `xml:"name,attr"`
	Tests      int             `xml:"tests,attr"`
	Failures   int             `xml:"failures,attr"`
	Errors     int             `xml:"errors,attr"`
	Properties []junitProperty `xml:"properties>property"`
	Cases      []junitCase     `xml:"testcase"`
}

type junitProperty struct {
	Name  string `xml:"name,attr"`
	Value string `xml:"value,attr"`
}

type junitCase struct {
	Class   string        `xml:"classname,attr"`
	Name    string        `xml:"name,attr"`
	Failure *junitProblem `xml:"failure"`
	Error   *junitProblem `xml:"error"`
	Output  string        `xml:"system-out"`
}

type junitProblem struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr"`
	Text    string `xml:",chardata"`
}

// writeJUnit makes the scenario one testcase that follows the verdict. A testcase for each trial would turn
// CI red for a run that is within its flake limit, and give it no stable name to keep a history under.
func writeJUnit(w io.Writer, r *metrics.Result) error {
	var summary strings.Builder
	p := resultPage(r)
	if err := p.Text(&summary); err != nil {
		return err
	}
	test := junitCase{Class: "raysim." + r.Target, Name: r.Scenario, Output: summary.String()}
	problem := &junitProblem{
		Message: rateOf(r.Trials, "trial") + ": " + r.Verdict.Reason, Type: string(r.Verdict.Status), Text: summary.String(),
	}
	if len(r.Causes) > 0 {
		problem.Message += fmt.Sprintf("; most often: %s", r.Causes[0].Cause)
	}
	suite := junitSuite{Name: r.Scenario, Tests: 1, Properties: []junitProperty{
		{"raysim.version", r.Version},
		{"raysim.inputDigest", r.InputDigest},
		{"trials.total", strconv.Itoa(r.Trials.Total)},
		{"trials.failed", strconv.Itoa(r.Trials.Failed)},
	}}
	switch r.Verdict.Status {
	case metrics.Holds:
	case metrics.Incomplete:
		test.Error, test.Output, suite.Errors = problem, "", 1
	default:
		test.Failure, test.Output, suite.Failures = problem, "", 1
	}
	suite.Cases = []junitCase{test}
	text, err := xml.MarshalIndent(junitSuites{Suite: suite}, "", "  ")
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, text)
	return err
}
