package expect

import (
	"testing"
	"time"

	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

func TestConditionsAndTheirShortfalls(t *testing.T) {
	state := &view.State{Now: time.Minute, Loads: map[string]*view.Load{
		"main": {Window: view.LoadFigures{RPS: 380.25, P99: 412 * time.Millisecond}},
		"down": {Window: view.LoadFigures{Errors: 9, ErrorShare: 1}},
	}}
	cluster := &view.RayCluster{Meta: view.Meta{Key: view.Key{Namespace: "ml", Name: "demo"}}}
	cluster.Status.Workers = view.WorkerCounts{Pods: 3, Ready: 1, Peak: 2}
	state.Add(cluster)

	// An empty shortfall means that the condition holds.
	for condition, want := range map[string]string{
		"clusters['demo'].peakWorkers == 2 && clusters['ml/demo'].workerPods == 3":            "",
		"loads.main.errorShare == 0 && loads.main.rps > 380 && cost == 0":                     "",
		"clusters['gone'].readyWorkers == 1 || elapsed == duration('1m')":                     "",
		"pods.pending == 0 && clusters['demo'].readyWorkers >= 2":                             "at least 2 ready workers for demo, saw 1",
		"3 <= clusters.demo.peakWorkers":                                                      "at least 3 ready workers at the peak for demo, saw 2",
		"clusters['demo'].workerPods == 0":                                                    "no worker pod for demo, saw 3",
		"clusters['gone'].readyWorkers != 1":                                                  "other than 1 ready worker for gone, saw ",
		"loads.main.rps >= 400":                                                               "RPS of at least 400, saw 380.2",
		"loads.main.p99 < duration('300ms')":                                                  "p99 latency of under 300ms, saw 412ms",
		"loads.down.p99 < duration('300ms')":                                                  "p99 latency of under 300ms, saw ",
		"!(clusters['gone'].readyWorkers == 1)":                                               `!(clusters["gone"].readyWorkers == 1), saw `,
		"loads.all(n, loads[n].errors == 0) && clusters.all(n, clusters[n].readyWorkers > 1)": "no failed request, saw 9",
		"clusters.all(n, clusters[n].readyWorkers > 1)":                                       "over 1 ready worker for ml/demo, saw 1",
		"clusters.all(n, loads.all(m, m == n))":                                               "clusters.all(n, loads.all(m, m == n)), saw ",
		"pods.running + pods.pending > 0":                                                     "pods.running + pods.pending > 0, saw 0",
	} {
		e, err := Compile(spec.Expression{Text: condition}, []string{"main", "down"})
		if err != nil {
			t.Fatal(err)
		}
		got := ""
		if holds, err := e.Holds(state); err != nil {
			t.Fatal(err)
		} else if !holds {
			shortfall := e.Shortfall(state)
			got = shortfall.Wanted + ", saw " + shortfall.Saw
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", condition, got, want)
		}
	}
}
