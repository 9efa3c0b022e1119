package reports

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/raysim/raysim/metrics"
)

// hostile is a name that means something in HTML, XML, Markdown, a spreadsheet and a metric label.
const hostile = "<script>alert(1)</script> a|b =1+1 *x* [y](z) `q` \"]]> &amp; \\ @me www.example.com"

func render[R Report](t testing.TB, format Format, report R) string {
	t.Helper()
	var out bytes.Buffer
	if err := Write(&out, format, report); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// resultWith has name wherever a user's text can stand. Every tenth trial fails.
func resultWith(name string, trials, nodes int) *metrics.Result {
	var tally metrics.Tally
	for i := range trials {
		trial := metrics.Trial{
			Seed: uint64(i), Outcome: metrics.Passed,
			Rejected:     []metrics.Rejection{{Object: name, Message: name}},
			Findings:     []metrics.Finding{{Severity: metrics.Warning, Object: name, Message: name, Mend: name, File: name, Line: 1}},
			Measurements: []metrics.Measurement{{Metric: metrics.Metric{Scope: metrics.ScopeLoad, Subject: name, Name: metrics.LoadRPS, Unit: metrics.PerSecond}, Value: 500}},
		}
		if i%10 == 0 {
			trial.Outcome, trial.Why = metrics.Failed, metrics.Explanation{Key: fmt.Sprint(i % 10_000), Chain: []string{"expected 400 RPS", name}, Quote: name, Step: name}
		}
		if i < 2 {
			trial.Detail = detailWith(name, trial, nodes)
		}
		tally.Add(trial)
	}
	return tally.Result(metrics.Run{
		Version: "v1.0.0", Scenario: name, Target: "sim", Command: "raysim run " + name, MaxFlakeRate: new(0.02),
		Params: map[string]string{name: name}, Assumptions: []metrics.Assumption{{Name: name, Value: name, Message: name}, {Name: metrics.DelayPrefix + name, Value: name}},
		Overrides: []metrics.Override{{Object: name, Path: name, Manifest: name, Played: name, File: name}},
	})
}

func detailWith(name string, trial metrics.Trial, nodes int) *metrics.Detail {
	d := &metrics.Detail{
		Seed: trial.Seed, Outcome: trial.Outcome, Elapsed: 300,
		Events: []metrics.Event{
			{At: 1, Object: name, Reason: name, Message: name},
			{At: 2, Object: "Pod own", Owner: name}, {At: 3, Object: "Pod other", Owner: "Job other"},
		},
		Faults: []metrics.FaultMark{{At: 110, Fault: name, Struck: name}, {At: 110.1, Fault: "reclaim", Struck: "Node n"}},
		Spans: []metrics.Span{
			{Object: "RayService " + name, Role: metrics.RoleService, State: metrics.StateRunning, To: 100},
			{Object: "RayService " + name, Role: metrics.RoleService, State: metrics.StateUpgrading, From: 100, To: 300},
		},
		Series: []metrics.Series{{
			Metric: metrics.Metric{Scope: metrics.ScopeLoad, Subject: name, Name: "rps", Unit: metrics.PerSecond},
			At:     []float64{0, 120, 150}, Values: []float64{500, 350 + 100*float64(trial.Seed), 490}, Thresholds: []float64{400, 401},
		}, {
			Metric: metrics.Metric{Scope: metrics.ScopeQueue, Subject: name, Name: name, Unit: metrics.Seconds},
			At:     []float64{0, 200}, Values: []float64{0, 90}, Thresholds: []float64{60},
		}, {
			Metric: metrics.Bill, At: []float64{0, 300}, Values: []float64{0, 123456},
		}},
	}
	if trial.Outcome == metrics.Failed {
		d.About = []string{name}
	}
	for i := range nodes {
		d.Spans = append(d.Spans, metrics.Span{
			Object: fmt.Sprint("Pod ", name, i), Role: metrics.RoleRayPod, Node: fmt.Sprint(name, i), State: metrics.StateRunning, From: float64(i % 50), To: 300,
		})
	}
	return d
}

func studyWith(name, kind string) *metrics.Study {
	s := &metrics.Study{
		Kind: kind, Run: metrics.Run{Scenario: name, Target: "sim", MaxFlakeRate: new(0.05)}, Varied: []string{name},
		Verdict: metrics.Verdict{Status: metrics.Holds, Reason: name}, Limits: []metrics.Limit{{Message: name}},
	}
	for i, failed := range []int{200, 80, 2, 0, 30} {
		c := metrics.Candidate{Trials: metrics.NewTrials(failed, 200), Verdict: metrics.Verdict{Status: metrics.Fails}, Cause: name}
		if failed < 5 {
			c.Verdict.Status = metrics.Holds
		}
		n := float64(i + 1)
		c.Figures = []metrics.NamedFigure{{
			Name: "of " + name, Unit: metrics.Seconds, Median: 9000 / n / n, P5: 8000 / n / n, P95: 10800 / n / n,
			AtMost: new(1300.0), Frontier: true,
		}}
		if kind == metrics.KindPlan {
			c.Cost, c.CostRange, c.Budget = new(120*n), &[2]float64{110 * n, 130 * n}, new(500.0)
			c.NodePools, c.PricePerHour, c.WaitP95, c.Frontier = map[string]int{name: i}, new(12*n), new(9000/n/n), true
		} else {
			s.StandIn, c.StandIn = name, new(float64(int(1)<<i))
			c.Params, c.Loads = map[string]string{name: fmt.Sprint(1 << i)}, map[string]metrics.Load{name: {RPS: 500 - 300/n, P99Ms: 40 * n}}
		}
		s.Candidates = append(s.Candidates, c)
	}
	s.Best = &s.Candidates[2]
	return s
}

// crowdedPlan has more candidates than there is room to label, many of them at one place.
func crowdedPlan() *metrics.Study {
	s := studyWith("pool", metrics.KindPlan)
	s.Varied = []string{"policy", "pool"}
	for i := range 1000 {
		c := s.Candidates[i%5]
		c.Params, c.Cost = map[string]string{"policy": fmt.Sprint("方針-", i)}, new(*c.Cost+float64(i%23))
		s.Candidates = append(s.Candidates, c)
	}
	s.Best = &s.Candidates[7]
	return s
}

func flakesWith(name string) *metrics.FlakeReport {
	return &metrics.FlakeReport{
		Jobs: metrics.NewTrials(2, 25), Failures: 2,
		Causes: []metrics.TestCause{{Cause: name, Count: 2, Share: 1, Tests: []string{name}, Files: []string{name}}},
		Tests: []metrics.Test{
			{Name: name, Suite: "shop", Health: metrics.Flaky, Trials: metrics.NewTrials(2, 25)},
			{Name: name, Suite: "till", Health: metrics.Passes, Trials: metrics.NewTrials(0, 25)},
		},
	}
}

// pagesWith renders every kind of report that holds names.
func pagesWith(t testing.TB, name string, format Format) map[string]string {
	t.Helper()
	return map[string]string{
		"result":   render(t, format, resultWith(name, 20, 3)),
		"tuning":   render(t, format, studyWith(name, metrics.KindTuning)),
		"plan":     render(t, format, studyWith(name, metrics.KindPlan)),
		"survival": render(t, format, survivalWith(name)),
		"flakes":   render(t, format, flakesWith(name)),
	}
}

func survivalWith(name string) *metrics.Survival {
	result := resultWith(name, 1, 1)
	return &metrics.Survival{
		Run: result.Run, Verdict: metrics.Verdict{Status: metrics.Fails, Reason: name}, WithinSeconds: 900, MaxOutageSeconds: 10,
		Causes: result.Causes, Findings: result.Findings, Tried: []string{name}, Untried: []string{name},
		Faults: []metrics.Fault{
			{Fault: name, Length: 2, Failed: 20, Total: 20, Lasting: true, Chain: []string{name}, Root: "stale-podgroup", Quote: name, Scenario: "a/01.yaml"},
			{Fault: name, Length: 1, Failed: 3, Total: 20, Chain: []string{name}, Root: "no-replica-left", OutageSeconds: 30, RecoverySeconds: new(45.0)},
			{Fault: name, Length: 1, Survived: true, Total: 20, Remark: name, RecoverySeconds: new(0.0)},
			{Fault: name, Length: 2, Survived: true, Total: 4, RecoverySeconds: new(20.0)},
		},
	}
}
