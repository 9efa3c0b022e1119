package main

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/metrics"
)

const scenarioHead = "apiVersion: raysim/v1\nkind: Scenario\n"

// enter unpacks an archive into a fresh working directory. A file without a dot in its name is a scenario.
func enter(t *testing.T, archive string) []txtar.File {
	t.Helper()
	parsed, err := txtar.ParseFile(filepath.Join("testdata", archive))
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	for _, file := range parsed.Files {
		if text := string(file.Data); strings.Contains(file.Name, ".") {
			save(t, file.Name, text)
		} else {
			save(t, file.Name, scenarioHead+text)
		}
	}
	return parsed.Files
}

func save(t *testing.T, path, text string) {
	t.Helper()
	err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644))
	if err != nil {
		t.Fatal(err)
	}
}

// directives are the lines of a file that begin with a prefix, without it.
func directives(file txtar.File, prefix string) []string {
	var found []string
	for line := range strings.Lines(string(file.Data)) {
		if rest, ok := strings.CutPrefix(strings.TrimSpace(line), prefix); ok {
			found = append(found, rest)
		}
	}
	return found
}

func decoded[T any](t *testing.T, text string) T {
	t.Helper()
	var value T
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in:\n%s", err, text)
	}
	return value
}

func TestBadInputGetsItsPlaceCauseAndMend(t *testing.T) {
	for _, file := range enter(t, "bad-input.txtar") {
		if wanted := directives(file, "# want: "); len(wanted) > 0 {
			t.Run(file.Name, func(t *testing.T) {
				stdout, stderr := mustExit(t, exitBadInput, "", "run "+file.Name+" --state state.json")
				mustHold(t, stderr, wanted...)
				if _, err := os.Stat("state.json"); stdout != "" || err == nil {
					t.Errorf("a refused run left output: %s", stdout)
				}
			})
		}
	}
}

// TestLimitsHoldUnderACap gives all the bad input again, to a process that is killed if it takes much memory or CPU time.
func TestLimitsHoldUnderACap(t *testing.T) {
	const capped = `ulimit -d 1048576 && ulimit -t 20 && exec "$0" -test.run '^(TestBadInputGetsItsPlaceCauseAndMend|TestAnOversizedFileIsRefusedUnread)$' -test.v`
	out, err := exec.CommandContext(t.Context(), "sh", "-c", capped, os.Args[0]).CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	mustHold(t, string(out), "--- PASS: TestBadInputGetsItsPlaceCauseAndMend/alias-bomb", "--- PASS: TestAnOversizedFileIsRefusedUnread")
}

func TestAnOversizedFileIsRefusedUnread(t *testing.T) {
	path := filepath.Join(t.TempDir(), "huge.yaml")
	save(t, path, "")
	if err := os.Truncate(path, input.MaxBytes+1); err != nil {
		t.Fatal(err)
	}
	for _, command := range []string{"run", "lint", "explain", "flakes", "report"} {
		_, stderr := mustExit(t, exitBadInput, "", command+" "+path)
		mustHold(t, stderr, "limit of 256 MiB")
	}
	if err := os.Truncate(path, input.MaxStreamed+1); err != nil {
		t.Fatal(err)
	}
	_, stderr := mustExit(t, exitBadInput, "", "explain "+path)
	mustHold(t, stderr, "limit of 4 GiB")
}

func TestUsage(t *testing.T) {
	const shipped = "run scenarios/gang-scale-down.yaml "
	for line, want := range map[string]string{
		"rnu":                              "Did you mean this?",
		"run":                              "accepts 1 arg",
		shipped + "--trails 3":             "unknown flag",
		shipped + "--trials 0":             "run at least 1",
		shipped + "--set mendde=true":      `no parameter "mendde"; did you mean "mended"?`,
		shipped + "--set mended":           "write --set NAME=VALUE",
		shipped + "--set mended=perhaps":   "must be true or false",
		shipped + "-o jsno":                `did you mean "json"?`,
		shipped + "-o json -o junit":       "only one format",
		shipped + "--max-flake-rate 200%":  "not a rate",
		shipped + "--state no/such/folder": "does not exist",
	} {
		_, stderr := mustExit(t, exitBadInput, "", line)
		mustHold(t, stderr, want)
	}
}

func TestTheFlakeGate(t *testing.T) {
	const passes, fails = scenarioHead + "steps: [{expect: 'true'}]", scenarioHead + "steps: [{expect: 'false'}]"
	const flaky = scenarioHead + "steps: [{wait: {uniform: [0s, 100s]}}, {expect: elapsed > duration('5s')}]"
	for _, c := range []struct {
		scenario, flags string
		exit            exitCode
		status          metrics.Status
		needed          int
	}{
		{passes, "--max-flake-rate 2%", exitHolds, metrics.Holds, 0},
		{passes, "--max-flake-rate 2% --trials 1", exitFails, metrics.Unproven, 189},
		{flaky, "--max-flake-rate 2%", exitFails, metrics.Fails, 0},
		{passes, "--max-flake-rate 2% --trials 188", exitFails, metrics.Unproven, 189},
		{passes, "--max-flake-rate 2% --trials 189", exitHolds, metrics.Holds, 0},
		{fails, "--max-flake-rate 100%", exitFails, metrics.Fails, 0},
		{flaky, "--trials 500", exitFails, metrics.Fails, 0},
		{flaky, "--trials 500 --max-flake-rate 10%", exitHolds, metrics.Holds, 0},
		{flaky, "--trials 500 --max-flake-rate 0.02", exitFails, metrics.Fails, 0},
		{scenarioHead + "steps: [{require: 'false'}]", "--trials 5", exitBroken, metrics.Incomplete, 0},
	} {
		stdout, _ := mustExit(t, c.exit, c.scenario, "run - -o json "+c.flags)
		if got := decoded[metrics.Result](t, stdout).Verdict; got.Status != c.status || got.TrialsNeeded != c.needed {
			t.Errorf("%s with %s: got %+v", c.scenario, c.flags, got)
		}
	}
}

func TestARejectedObjectFailsItsStepUnlessThatIsTolerated(t *testing.T) {
	const step = scenarioHead + "steps:\n- apply: {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: c, image: i}], priorityClassName: gone}}\n"
	for text, exit := range map[string]exitCode{step: exitFails, step + "  continueOnError: true\n": exitHolds} {
		stdout, _ := mustExit(t, exit, text, "run - -o json")
		if got := decoded[metrics.Result](t, stdout).Rejected; len(got) != 1 || got[0].Object != "Pod p" || !strings.Contains(got[0].Message, "no PriorityClass with name gone") {
			t.Errorf("rejected: %+v", got)
		}
	}
}

func TestAnInterruptedRunStillReports(t *testing.T) {
	t.Chdir(t.TempDir())
	save(t, "long.yaml", scenarioHead+"trials: 1000000\nsteps: [{wait: 1s}]")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var stdout, stderr strings.Builder
	got := execute(ctx, []string{"run", "long.yaml", "-o", "json"}, nil, &stdout, &stderr)
	if got != exitBroken || !decoded[metrics.Result](t, stdout.String()).Interrupted {
		t.Fatalf("%v: %s%s", got, &stdout, &stderr)
	}
}

func TestStateAndTimeline(t *testing.T) {
	t.Chdir(t.TempDir())
	const scenario = scenarioHead + `
environment: {timing: instant, nodePools: [{name: node, resources: {cpu: 1}}]}
steps:
  - apply:
      - {apiVersion: v1, kind: Secret, metadata: {name: s}, stringData: {password: hunter2}}
      - {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: c, image: i, env: [{name: TOKEN, value: hunter2}]}]}}
  - wait: 1s
  - expect: pods.running == 2
`
	stdout, stderr := mustExit(t, exitFails, scenario, "run - --timeline --state state.json")
	state := contentOf(t, "state.json")
	mustHold(t, stdout, "Timeline of seed 1 (failed)", "Scheduled: on node-0", "expected 2 Running pods, saw 1")
	mustHold(t, stderr, "note: (standard input):7: Secret s: this kind is not modelled and is skipped")
	mustHold(t, state, `"kind": "List"`, `"phase": "Running"`, `"name": "TOKEN"`)
	if strings.Contains(stdout+stderr+state, "hunter2") {
		t.Error("a secret reached the output")
	}
}

func TestWhatIsNotModelledIsSaid(t *testing.T) {
	const pod = "{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: c, image: i}], volumes: [{name: v, persistentVolumeClaim: {claimName: c}}]}}"
	for scenario, want := range map[string]string{
		"environment: {kubernetes: {version: 1.20}}\nsteps: []":                         "version 1.20.0 is not modelled: the rules of 1.28 apply",
		"steps: [{apply: {apiVersion: apps/v1, kind: DaemonSet, metadata: {name: d}}}]": "warning: (standard input):3: DaemonSet d: this kind is not modelled",
		"steps: [{apply: " + pod + "}]":                                                 "spec.volumes[0].persistentVolumeClaim is not modelled",
	} {
		_, stderr := mustExit(t, exitHolds, scenarioHead+scenario, "run -")
		mustHold(t, stderr, want)
	}
	stdout, _ := mustExit(t, exitHolds, scenarioHead+"environment: {kuberay: {batchScheduler: yunikorn}}\nsteps: []", "run -")
	mustHold(t, stdout, "YuniKorn is modelled from its source alone")
}
