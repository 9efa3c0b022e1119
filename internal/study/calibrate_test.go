package study

import (
	"context"
	"errors"
	"maps"
	"math"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/output"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/saved"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/sim"
)

const timedScenario = `
apiVersion: raysim/v1
kind: Scenario
name: timed
params: {timing: default, within: 1h}
environment:
  timing: ${timing}
  nodePools: [{name: node, resources: {cpu: 8, memory: 32Gi}}]
  serve: {handlers: {Echo: {wait: 5ms}}}
steps:
  - apply: {apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: c, image: "ray:2.52.1"}]}}
  - expect: {name: pod, that: pods.running == 1, within: "${within}"}
`

const servedSteps = `
  - apply:
      apiVersion: ray.io/v1
      kind: RayService
      metadata: {name: web}
      spec:
        serveConfigV2: "applications: [{name: app, import_path: 'a:b', deployments: [{name: Echo, max_ongoing_requests: 20}]}]"
        rayClusterConfig: {headGroupSpec: {template: {spec: {containers: [{name: c, image: "ray:2.52.1", resources: {limits: {cpu: 4, memory: 8Gi}}}]}}}}
  - expect: {that: "services['web'].ready", within: 1h}
  - load: {service: web, users: 10, duration: 1s}
`

func compilerOf(text string, overrides map[string]string) func(map[string]string) (*spec.Scenario, error) {
	return func(ran map[string]string) (*spec.Scenario, error) {
		params := map[string]string{}
		maps.Copy(params, ran)
		maps.Copy(params, overrides)
		return spec.LoadScenario(all.Kinds, input.Source{Stdin: strings.NewReader(text)}, input.Stdin, params)
	}
}

func inSimulator(ctx context.Context, batch Batch) (*metrics.Result, error) {
	target, err := sim.NewTarget(batch.Scenario)
	if err != nil {
		return nil, err
	}
	return Play(ctx, batch, target, trial.Options{Target: "sim"})
}

// observe stands in for real runs: it plays a scenario with timings that a calibration is not told.
func observe(t *testing.T, text string, trials int, params map[string]string) *metrics.Result {
	t.Helper()
	scenario, err := compilerOf(text, nil)(params)
	if err != nil {
		t.Fatal(err)
	}
	scenario.Trials = trials
	result, err := inSimulator(t.Context(), Batch{Scenario: scenario, Seed: 99})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func calibrate(t *testing.T, text string, observed *metrics.Result, overrides map[string]string) (*metrics.Calibration, *Profile, error) {
	task := Calibrating{Compile: compilerOf(text, overrides), Results: []saved.File{{Result: observed, Name: "real.json"}}, Seed: 1}
	return Calibrate(t.Context(), task, inSimulator)
}

const oldProfile = "testdata/profile-v1.yaml"

func readProfile(t *testing.T, path string) Profile {
	t.Helper()
	scenario, err := compilerOf(timedScenario, nil)(map[string]string{"timing": path})
	if err != nil {
		t.Fatal(err)
	}
	return profileOf(&scenario.Environment)
}

func TestAProfileOfTheFirstFormatOpens(t *testing.T) {
	p := readProfile(t, oldProfile)
	if !reflect.DeepEqual(p.Timing.ImagePull, random.Skewed(72*time.Second, 216*time.Second)) || p.ServeCosts.Replica != 660*time.Microsecond {
		t.Errorf("it reads as %+v", p)
	}
}

func TestAProfileReadsBackAsItWasWritten(t *testing.T) {
	for _, factor := range []float64{1, 1e-9, 0.0123, 456} {
		p, path := readProfile(t, oldProfile), filepath.Join(t.TempDir(), "profile.yaml")
		for _, s := range p.settings() {
			s.scale(factor)
		}
		if err := output.WriteFile(path, p.Write); err != nil {
			t.Fatal(err)
		}
		if got := readProfile(t, path); !reflect.DeepEqual(got, p) {
			t.Errorf("wrote %+v\nread %+v", p, got)
		}
	}
}

func TestCalibrateFindsHiddenTimingsAndCosts(t *testing.T) {
	observed := observe(t, timedScenario+servedSteps, 60, map[string]string{"timing": oldProfile})
	c, profile, err := calibrate(t, timedScenario+servedSteps, observed, map[string]string{"timing": "default"})
	if err != nil {
		t.Fatal(err)
	}
	if before, after := *c.Before.MeanError, *c.After.MeanError; c.Fitted != 30 || c.HeldOut != 30 || before < 0.5 || after > 0.15 {
		t.Errorf("fitted %d and held out %d; the error went from %.2f to %.2f: %+v", c.Fitted, c.HeldOut, before, after, c.Settings)
	}
	if ratio := profile.Timing.ImagePull.A.Seconds() / 72; math.Abs(ratio-1) > 0.4 {
		t.Errorf("imagePull is %v, want near 72s", profile.Timing.ImagePull.A)
	}
	if defaults := spec.DefaultEnvironment(all.Kinds).Timing; !reflect.DeepEqual(profile.Timing.NodeStart, defaults.NodeStart) {
		t.Errorf("nodeStart, on which no figure depends, became %v", profile.Timing.NodeStart)
	}
}

var podTime = metrics.Metric{Scope: metrics.ScopeStep, Subject: "pod", Name: "time", Unit: metrics.Seconds}

// withTimes is a result whose trials took these times, in this order.
func withTimes(t *testing.T, params map[string]string, seconds ...float64) *metrics.Result {
	result := observe(t, timedScenario, len(seconds), params)
	figure := metrics.Figure{Metric: podTime, Median: metrics.Median(seconds), Samples: map[uint64]float64{}}
	for i, trial := range result.Outcomes {
		figure.Samples[trial.Seed] = seconds[i]
	}
	result.Figures = []metrics.Figure{figure}
	return result
}

func TestHeldOutTrialsDoNotMoveTheFit(t *testing.T) {
	_, alike, err := calibrate(t, timedScenario, withTimes(t, nil, 60, 60, 60, 60), nil)
	if err != nil {
		t.Fatal(err)
	}
	c, unlike, err := calibrate(t, timedScenario, withTimes(t, nil, 60, 6, 60, 6), nil)
	if err != nil || !reflect.DeepEqual(alike, unlike) || *c.After.Figures[0].Real != 6 || *c.After.MeanError < 5 {
		t.Errorf("got %v and %+v", err, c)
	}
}

func TestCalibrateFromAnAwkwardStart(t *testing.T) {
	for name, params := range map[string]map[string]string{"instant": {"timing": "instant"}, "past a deadline": {"within": "4s"}} {
		c, _, err := calibrate(t, timedScenario, withTimes(t, params, 2, 2), nil)
		if err != nil || c.After.MeanError == nil || *c.After.MeanError > 0.25 {
			t.Errorf("%s: got %v and %+v", name, err, c)
		}
	}
}

func TestCalibrateRefuses(t *testing.T) {
	other, strange := withTimes(t, nil, 1, 1), withTimes(t, nil, 1, 1)
	other.Scenario, strange.Params = "other", map[string]string{"size": "3"}
	for want, observed := range map[string]*metrics.Result{
		"needs 2 real trials": withTimes(t, nil, 1), `scenario "other"`: other, "size": strange,
	} {
		_, _, err := calibrate(t, timedScenario, observed, nil)
		if bad, ok := errors.AsType[*input.Error](err); !ok || !strings.Contains(bad.Error(), want) {
			t.Errorf("got %v, want bad input that says %q", err, want)
		}
	}
}

func TestDiff(t *testing.T) {
	failing := func(key string) *metrics.Result {
		result := observe(t, timedScenario, 2, map[string]string{"within": "1ms"})
		result.Causes = []metrics.Cause{{Outcome: metrics.Failed, Explanation: metrics.Explanation{Key: key}}}
		return result
	}
	for name, c := range map[string]struct {
		sim, real *metrics.Result
		maxError  *float64
		differ    string
	}{
		"times alone":          {withTimes(t, nil, 30), withTimes(t, nil, 10, 20, 90), nil, ""},
		"within the error":     {withTimes(t, nil, 30), withTimes(t, nil, 10, 20, 90), new(0.5), ""},
		"past the error":       {withTimes(t, nil, 30), withTimes(t, nil, 10, 20, 90), new(0.4), "off by 50%"},
		"only one fails":       {withTimes(t, nil, 30), failing("step2/a"), nil, "0 of 1 simulated trials failed, and 2 of 2"},
		"a shorter real chain": {failing("step2/a/b"), failing("step2/a"), nil, ""},
		"another cause":        {failing("step2/ab"), failing("step2/a"), nil, "a cause"},
	} {
		verdict := Diff(c.sim, c.real, c.maxError).Verdict
		if (verdict.Status == metrics.Holds) != (c.differ == "") || !strings.Contains(verdict.Reason, c.differ) {
			t.Errorf("%s: got %+v", name, verdict)
		}
	}
}

func TestFittedTimesAreNotMadeUp(t *testing.T) {
	guess := random.Fixed(5 * time.Millisecond)
	p, path := readProfile(t, oldProfile), filepath.Join(t.TempDir(), "profile.yaml")
	p.Handlers = []FittedHandler{{"Echo", spec.FittedTimes{Wait: random.Fixed(time.Millisecond), Replaces: &spec.HandlerTimes{Wait: guess}}}}
	if err := output.WriteFile(path, p.Write); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		timing, wait string
		madeUp       bool
	}{{"default", "5ms", true}, {path, "5ms", false}, {path, "6ms", true}} {
		text := strings.Replace(timedScenario, "wait: 5ms", "madeUp: true, wait: "+c.wait, 1) + servedSteps
		result := observe(t, text, 1, map[string]string{"timing": c.timing})
		warned := slices.ContainsFunc(result.Findings, func(f metrics.Finding) bool { return f.Rule == "made-up" })
		assumed := slices.ContainsFunc(result.Assumptions, func(a metrics.Assumption) bool { return strings.HasSuffix(a.Name, ".madeUp") })
		if warned != c.madeUp || assumed != c.madeUp {
			t.Errorf("%+v: warned %v, assumed %v", c, warned, assumed)
		}
	}
}

func TestFitGivesAnInstantScenarioDelays(t *testing.T) {
	scenario, err := compilerOf(timedScenario, nil)(map[string]string{"timing": "instant"})
	if err != nil {
		t.Fatal(err)
	}
	runs := Case{Scenario: scenario, Runs: map[metrics.Metric][]float64{podTime: {20, 20}}}
	fitted, err := Fit(t.Context(), []Case{runs}, 8, inSimulator)
	if err != nil {
		t.Fatal(err)
	}
	fitted.applyTo(&scenario.Environment)
	gaps, err := Gaps(t.Context(), runs, 64, inSimulator)
	if err != nil || math.Abs(*gaps[0].Error) > 0.3 {
		t.Errorf("got %v, and a median of %vs for 20s", err, *gaps[0].Sim)
	}
}
