package spec

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/raysim/raysim/internal/input"
)

func scenarioWithLoad(environment, load, table string) (*Scenario, error) {
	text := "apiVersion: raysim/v1\nkind: Scenario\nenvironment: {" + environment + "}\nsteps:\n- load: {" + load + "}\n"
	return LoadScenario(TestKinds, sourceOf(map[string]string{"s.yaml": text, "rate.csv": table}), "s.yaml", nil)
}

var rateTables = []string{
	"time,rate\n0,10\n60,1500.5\n120,0\n",
	"\ufeffRequests by minute\r\n\r\nTime (min);RPS\r\n0;10\r\n2;0\r\n1;1.500,5\r\n;\r\n",
	"Timestamp\tUser Count\tRequests/s\n1767225600\t3\t10\n1767225660\t3\t1500.5\n1767225720\t3\t0\n",
	"date,qps\n2026-01-31 14:00,10\n2026-01-31 14:01,\"1,500.5\"\n2026-01-31 14:02,0\n",
}

func TestLevels(t *testing.T) {
	type sample struct {
		rate, table string
		// want holds the levels at 0, 30, 60 and 120 s.
		want    [4]float64
		poisson bool
	}
	samples := []sample{
		{rate: "400", want: [4]float64{400, 400, 400, 400}},
		{rate: "{poisson: 2.5}", want: [4]float64{2.5, 2.5, 2.5, 2.5}, poisson: true},
		{rate: "{poisson: {ramp: {from: 10, to: 30, over: 1m}}}", want: [4]float64{10, 20, 30, 30}, poisson: true},
		{rate: "{steps: [{level: 5, for: 20s}, {level: 25, over: 20s, for: 1m}, {level: 0}]}", want: [4]float64{5, 15, 25, 0}},
		{rate: "{wave: {low: 10, high: 30, period: 2m}}", want: [4]float64{10, 20, 30, 10}},
	}
	for _, table := range rateTables {
		samples = append(samples, sample{rate: "{csv: rate.csv}", table: table, want: [4]float64{10, 10, 1500.5, 0}})
	}
	for _, c := range samples {
		scenario, err := scenarioWithLoad("", "service: web, duration: 1h, rate: "+c.rate, c.table)
		if err != nil {
			t.Errorf("%s %q: %v", c.rate, c.table, err)
			continue
		}
		rate := scenario.Steps[0].Action.(*Load).Rate
		for i, at := range []time.Duration{0, 30, 60, 120} {
			if got := rate.At(at * time.Second); math.Abs(got-c.want[i]) > 1e-6 || rate.Poisson != c.poisson {
				t.Errorf("%s %q: got %v at %d s (Poisson: %t), want %v", c.rate, c.table, got, at, rate.Poisson, c.want[i])
			}
		}
	}
}

func TestBadLoads(t *testing.T) {
	const to = "service: web, duration: 1m, "
	for _, c := range []struct{ environment, load, table, want string }{
		{load: "users: 1, duration: 1m", want: "has no service"},
		{load: "service: web, users: 1", want: "has no duration"},
		{load: to, want: "neither users nor rate"},
		{load: to + "users: 1, rate: 1", want: "exclude each other"},
		{load: to + "users: 0", want: "never a whole user"},
		{load: to + "users: 1e9", want: "past the limit"},
		{load: to + "users: {poisson: 3}", want: "only a rate can be poisson"},
		{load: to + "rate: 0", want: "never above 0"},
		{load: to + "rate: -1", want: "cannot be negative"},
		{load: to + "rate: .nan", want: "not a finite number"},
		{load: to + "rate: 1, think: 1s", want: "only users think"},
		{load: to + "rate: {rmap: {}}", want: `did you mean "ramp"`},
		{load: to + "rate: {poisson: 1, wave: {high: 2}}", want: "one shape"},
		{load: to + "rate: {steps: [{level: 1}, {level: 2}]}", want: "takes no time"},
		{load: to + "rate: 1, window: 1500ms", want: "whole seconds"},
		{load: to + "rate: 1, path: predict", want: "is no path"},
		{load: to + "rate: 1, url: localhost", want: "no HTTP address"},
		{load: to + `rate: 1, headers: {A: "b\nc"}`, want: "HTTP does not allow"},
		{load: to + "rate: 1, client: {cpuLimit: 0}", want: "cannot be zero"},
		{load: to + "rate: {csv: rate.csv}", table: "time,speed\n0,1\n", want: "rate.csv:1: no column is called rate"},
		{load: to + "rate: {csv: rate.csv}", table: "time,rate\n0,1\n0,2\n", want: "rate.csv:3: the time 0 is also on line 2"},
		{load: to + "rate: {csv: rate.csv}", table: "time,rate\n0,1\n5,-2\n", want: "rate.csv:3"},
		{environment: "serve: {handlers: {A: {calls: [B]}, B: {calls: [A]}}}", load: to + "rate: 1", want: "A calls B calls A"},
	} {
		if _, err := scenarioWithLoad(c.environment, c.load, c.table); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.load, err, c.want)
		}
	}
}

func TestServeWarningsHaveTheirLines(t *testing.T) {
	const text = `apiVersion: raysim/v1
kind: Scenario
environment:
  serve:
    handlers:
      Ecco: {wait: 1s}
steps:
- apply:
    apiVersion: ray.io/v1
    kind: RayService
    metadata: {name: web}
    spec:
      rayClusterConfig: {headGroupSpec: {template: {spec: {containers: [{name: ray, image: ray}]}}}}
      serveConfigV2: |
        applications:
        - import_path: a:b
          deployments:
          - name: Echo
            num_cpus: 2
`
	scenario, err := LoadScenario(TestKinds, input.Source{FS: fstest.MapFS{"s.yaml": {Data: []byte(text)}}}, "s.yaml", nil)
	if err != nil {
		t.Fatal(err)
	}
	f := scenario.Findings
	if len(f) != 2 || f[0].Line != 19 || f[0].Rule != "serve-misplaced" || f[1].Line != 6 || !strings.Contains(f[1].Mend, `"Echo"`) {
		t.Errorf("got %+v", f)
	}
}

func FuzzRateTable(f *testing.F) {
	for _, table := range rateTables {
		f.Add(table)
	}
	f.Fuzz(func(t *testing.T, table string) {
		scenario, err := scenarioWithLoad("", "service: web, duration: 1h, rate: {csv: rate.csv}", table)
		if err != nil {
			return
		}
		rate := scenario.Steps[0].Action.(*Load).Rate
		if due, _ := rate.Due(3); due < 0 || !(rate.At(due) >= 0) {
			t.Errorf("the fourth request is due at %v, at a rate of %v", due, rate.At(due))
		}
	})
}

func TestAScenarioCanEndWithALoadOfAMeanwhile(t *testing.T) {
	s, err := withTrace("{meanwhile: [wait: 1s]}, {meanwhile: [wait: 2s, load: {service: a, rate: 1, count: 1}, wait: 3s]}, {wait: 4s}", "")
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, step := range s.EndingWith(s.Steps[4].Action.(*Load), &Load{}).Steps {
		got = append(got, fmt.Sprint(step.Action.Verb(), step.Beside))
	}
	if want := "meanwhile1 wait0 wait0 load0"; strings.Join(got, " ") != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
