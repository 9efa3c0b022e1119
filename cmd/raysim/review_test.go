package main

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/raysim/raysim/metrics"
)

// review runs lint or explain, and wants the exit code that goes with the findings.
func review(t *testing.T, line string) metrics.Review {
	t.Helper()
	var stdout, stderr strings.Builder
	exit := execute(t.Context(), strings.Fields(line+" -o json"), nil, &stdout, &stderr)
	got := decoded[metrics.Review](t, stdout.String()+stderr.String())
	hasError := slices.ContainsFunc(got.Findings, func(f metrics.Finding) bool { return f.Severity == metrics.Error })
	if hasError != (exit == exitFails) || exit > exitFails {
		t.Fatalf("raysim %s: %v with %+v", line, exit, got.Findings)
	}
	return got
}

// TestFieldCases holds inputs that restate public bug reports against their true causes.
func TestFieldCases(t *testing.T) {
	for _, c := range decoded[[]struct {
		File, Command, Truth string
		Exit                 *int
		Mentions             []string
		Clean                bool
	}](t, contentOf(t, "testdata/field/expected.json")) {
		got := review(t, c.Command+" testdata/field/"+c.File)
		mustFail := c.Exit != nil && *c.Exit == 1
		namesCause := slices.ContainsFunc(got.Findings, func(f metrics.Finding) bool {
			return (f.Severity == metrics.Error || !mustFail && f.Severity == metrics.Warning) &&
				!slices.ContainsFunc(c.Mentions, func(pattern string) bool {
					return !regexp.MustCompile("(?is)" + pattern).MatchString(f.Object + " " + f.Message)
				})
		})
		if c.Clean && got.Verdict.Status != metrics.Holds || !c.Clean && !namesCause {
			t.Errorf("%s: %s\ngot %+v", c.File, c.Truth, got.Findings)
		}
	}
}

// TestReviews plays the files of testdata/reviews.txtar that begin with a command. Each "# want:" line
// is a pattern for one finding, written "severity rule:line object: message => mend". No other error or warning may be given.
func TestReviews(t *testing.T) {
	for _, file := range enter(t, "reviews.txtar") {
		for _, line := range directives(file, "# raysim ") {
			t.Run(file.Name, func(t *testing.T) {
				var findings []string
				for _, f := range review(t, line+" "+file.Name).Findings {
					findings = append(findings, describeFinding(f))
				}
				for _, pattern := range directives(file, "# want: ") {
					i := slices.IndexFunc(findings, regexp.MustCompile(pattern).MatchString)
					if i < 0 {
						t.Errorf("no finding matches %s", pattern)
						continue
					}
					findings = slices.Delete(findings, i, i+1)
				}
				for _, finding := range findings {
					if !strings.HasPrefix(finding, "note ") {
						t.Errorf("unwanted: %s", finding)
					}
				}
			})
		}
	}
}

func describeFinding(f metrics.Finding) string {
	return fmt.Sprintf("%s %s:%d %s: %s => %s", f.Severity, f.Rule, f.Line, f.Object, f.Message, f.Mend)
}

func TestSARIF(t *testing.T) {
	type log struct {
		Version string
		Runs    []struct {
			Results []struct {
				RuleID, Level string
				Message       struct{ Text string }
			}
		}
	}
	stdout, _ := mustExit(t, exitFails, "apiVersion: v1\nkind: Namespace\nmetadata:\n  nmae: a\n  name: a", "lint - -o sarif")
	got := decoded[log](t, stdout)
	if r := got.Runs[0].Results[0]; got.Version != "2.1.0" || r.RuleID != "unknown-field" || r.Level != "error" ||
		!strings.Contains(r.Message.Text, "input):4: ") {
		t.Error(stdout)
	}
	stdout, _ = mustExit(t, exitHolds, "{apiVersion: v1, kind: Namespace, metadata: {name: a}}", "lint - -o sarif")
	mustHold(t, stdout, `"results": []`)
}

// TestADumpOfTheSimulatorExplainsAlike goes round: a state that `run` wrote is a dump for `explain`, and a snapshot for `run`.
func TestADumpOfTheSimulatorExplainsAlike(t *testing.T) {
	enter(t, "dumps.txtar")
	findings := func(line string) (all string) {
		for _, f := range review(t, line).Findings {
			all += describeFinding(f) + "\n"
		}
		return all
	}
	mustExit(t, exitFails, "", "run scenarios/gang-scale-down.yaml --state deadlock.json")
	mustHold(t, findings("explain deadlock.json"), "error stale-podgroup", "minMember is stale", "set minMember of PodGroup gang to 2",
		"(tried in the simulator)")

	mustExit(t, exitHolds, "", "run shrink --state shrunk.json")
	mustHold(t, findings("explain shrunk.json"), "warning stale-podgroup", "will deadlock at the next eviction",
		"set minMember of PodGroup gang to 2")
	stdout, _ := mustExit(t, exitFails, "", "run evict-from-snapshot")
	mustHold(t, stdout, "minMember is stale")

	mustExit(t, exitHolds, "", "run fill-queue --state full.json")
	if got := review(t, "explain full.json"); got.Verdict.Status != metrics.Holds || len(got.Fates) != 1 || got.Fates[0].State != "runs" {
		t.Errorf("a healthy dump: %+v", got)
	}
	mustHold(t, findings("explain full.json urgent.yaml"), "Job urgent: it is admitted by evicting Job running")
	mustHold(t, findings("explain full.json patient.yaml"), "error", "Job patient: ", "Job running", "raise the nominalQuota of cpu to 4")
}
