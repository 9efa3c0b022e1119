package sim_test

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/raysim/raysim/internal/check/checktest"
	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/sim"
)

// serveCase is a scenario around testdata/serve/service.yaml. Its texts may use the words of shorthand.
type serveCase struct {
	set, steps string
}

var shorthand = strings.NewReplacer(
	"$D", "spec.serveConfigV2.applications.app.deployments.D",
	"$READY", "expect: {that: services.web.ready, within: 10m}",
	"$UPGRADE", "patch: {kind: RayService, name: web, set: {spec.rayClusterConfig.rayVersion: 2.52.2}}",
	"$REVERT", "patch: {kind: RayService, name: web, set: {spec.rayClusterConfig.rayVersion: 2.52.1}}",
	"$STEPS", "spec.upgradeStrategy: {type: NewClusterWithIncrementalUpgrade, clusterUpgradeOptions: {gatewayClassName: g, maxSurgePercent: 50, stepSizePercent: 25, intervalSeconds: 5}}",
)

func (c serveCase) write(t testing.TB) string {
	t.Helper()
	manifest, _ := filepath.Abs("testdata/serve/service.yaml")
	text := fmt.Sprintf("apiVersion: raysim/v1\nkind: Scenario\nenvironment: {%s}\nsteps:\n- {apply: %q, set: {%s}}",
		"nodePools: [{name: n, resources: {cpu: 64, memory: 256Gi}}]", manifest, c.set)
	for step := range strings.Lines(strings.TrimSpace(c.steps)) {
		text += "\n- " + strings.TrimSpace(step)
	}
	path := filepath.Join(t.TempDir(), "scenario.yaml")
	if err := os.WriteFile(path, []byte(shorthand.Replace(text)), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// recorded hands a trial's events to a test.
type recorded struct {
	trial.Target
	events []metrics.Event
}

func (r *recorded) Open(ctx context.Context, seed uint64, _ trial.Recorder) (trial.World, error) {
	r.events = nil
	return r.Target.Open(ctx, seed, func(event metrics.Event) { r.events = append(r.events, event) })
}

func (c serveCase) record(t *testing.T) (events []metrics.Event, state string) {
	t.Helper()
	scenario, err := spec.LoadScenario(all.Kinds, input.Source{}, c.write(t), nil)
	if err != nil {
		t.Fatal(err)
	}
	plan, _ := trial.NewPlan(scenario)
	target, _ := sim.NewTarget(scenario)
	var dump bytes.Buffer
	listener := &recorded{Target: target}
	result, err := trial.Run(t.Context(), plan, listener, trial.Options{Seed: 1, State: &dump})
	if err != nil {
		t.Fatal(err)
	}
	checktest.WantWords(t, result)
	return listener.events, dump.String()
}

func TestTheStepsOfAnIncrementalUpgrade(t *testing.T) {
	const begin, end = "$READY\n$UPGRADE\nexpect: {that: services.web.newTrafficPercent == 75, within: 5m}\n", "\nwait: 10m"
	for steps, want := range map[string]string{
		begin + "wait: 1s" + end: "P50 W25 W50 A50 P100 W75 W100 A0 Promoted",
		begin + "$REVERT" + end:  "P50 W25 W50 A50 P100 W75 RollbackStarted W50 P50 A100 W25 W0 P0 RolledBack",
		begin + "$REVERT\nexpect: {that: services.web.newTrafficPercent == 25, within: 5m}\n$UPGRADE" + end: "P50 W25 W50 A50 P100 W75 RollbackStarted W50 P50 A100 W25 " +
			"RollbackCancelled W50 A50 P100 W75 W100 A0 Promoted",
	} {
		events, _ := serveCase{set: "$STEPS, $D.num_replicas: 4", steps: steps}.record(t)
		var got []string
		first := ""
		for _, e := range events {
			percent, _, _ := strings.Cut(e.Message, "%")
			switch {
			case e.Reason == "Promoted" && first == "":
				first = e.Message
			case e.Reason == "UpdatedTargetCapacity" && strings.HasSuffix(e.Message, first):
				got = append(got, "A"+percent)
			case e.Reason == "UpdatedTargetCapacity":
				got = append(got, "P"+percent)
			case e.Reason == "UpdatedHTTPRoute":
				got = append(got, "W"+percent)
			case e.Reason == "Promoted" || strings.HasPrefix(e.Reason, "Roll"):
				got = append(got, e.Reason)
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s\ngot  %s\nwant %s", steps, strings.Join(got, " "), want)
		}
	}
}

func TestADumpInMidUpgradeGoesOn(t *testing.T) {
	_, state := serveCase{set: "$STEPS", steps: "$READY\n$UPGRADE\nexpect: {that: services.web.newTrafficPercent == 50, within: 5m}"}.record(t)
	dir := t.TempDir()
	const after = `{apiVersion: raysim/v1, kind: Scenario, environment: {snapshot: dump.json}, steps: [
		{expect: {that: "services.web.upgrading && services.web.newTrafficPercent == 50"}},
		{expect: {that: "services.web.upgrades == 1 && size(clusters) == 1 && services.web.replicas == 1", for: 5m, within: 10m}}]}`
	for file, content := range map[string]string{"dump.json": state, "after.yaml": after} {
		if err := os.WriteFile(filepath.Join(dir, file), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	checktest.WantWords(t, checktest.Play(t, filepath.Join(dir, "after.yaml"), sim.Options{Trials: 3}))
}

func TestShippedServeScenarios(t *testing.T) {
	play := func(name string, trials int, params map[string]string) *metrics.Result {
		return checktest.Play(t, "../scenarios/"+name+".yaml", sim.Options{Trials: trials, Params: params})
	}
	checktest.WantWords(t, play("upgrade-rollback", 1, nil))
	checktest.WantWords(t, play("serve-spike", 3, nil), "max_queued_requests", "a replica of Ranker waiting for a pod", "in pool node")
	checktest.WantWords(t, play("serve-spike", 3, map[string]string{"minReplicas": "4", "nodes": "2"}))
	checktest.WantWords(t, play("tune-max-ongoing", 3, map[string]string{"maxOngoing": "4"}), "throughput: ", "the concurrency limit of Ranker")
	checktest.WantWords(t, play("tune-max-ongoing", 10, map[string]string{"maxOngoing": "8"}))
	if unlimited := play("tune-max-ongoing", 10, nil); unlimited.Trials.Failed < 2 || !strings.Contains(checktest.Account(unlimited), "tail: ") {
		t.Errorf("with a limit of 100, %d of 10 trials failed:\n%s", unlimited.Trials.Failed, checktest.Account(unlimited))
	}

	for _, upgrade := range [][3]string{{"100", "100", "1"}, {"25", "5", "10"}} {
		checktest.WantWords(t, play("upgrade-rps", 1, map[string]string{"surge": upgrade[0], "step": upgrade[1], "interval": upgrade[2]}))
	}
	starved := play("upgrade-rps", 2, map[string]string{"generatorLimit": "250m"})
	checktest.WantWords(t, starved, "warm-up: ", "the load generator's own CPU, at its container's CPU limit")
	if !slices.ContainsFunc(starved.Assumptions, func(a metrics.Assumption) bool { return a.Name == "serve.costs" }) {
		t.Errorf("the default costs are not among %q", starved.Assumptions)
	}
}

// BenchmarkServeLoad is the whole simulator under a closed loop on a trivial handler.
func BenchmarkServeLoad(b *testing.B) {
	for _, length := range []string{"5m", "50m"} {
		b.Run(length, func(b *testing.B) {
			path := serveCase{set: "$D.max_ongoing_requests: 20", steps: "$READY\nload: {service: web, users: 10, duration: " + length + "}"}.write(b)
			duration, _ := time.ParseDuration(length)
			requests := 0.0
			b.ReportAllocs()
			for b.Loop() {
				requests += checktest.Play(b, path, sim.Options{}).Loads["main"].RPS * duration.Seconds()
			}
			b.ReportMetric(requests/b.Elapsed().Seconds(), "requests/s")
		})
	}
}

func BenchmarkIdleService(b *testing.B) {
	for _, idle := range []string{"1m", "720h"} {
		b.Run(idle, func(b *testing.B) {
			path := serveCase{set: "$D.autoscaling_config.max_replicas: 3", steps: "$READY\nload: {service: web, users: 1, duration: 1s}\nwait: " + idle}.write(b)
			for b.Loop() {
				checktest.Play(b, path, sim.Options{})
			}
		})
	}
}
