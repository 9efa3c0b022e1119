package sim_test

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/sim"
)

// serveCase is a scenario around testdata/serve/service.yaml. Its texts may use the words of shorthand.
type serveCase struct {
	environment, handlers, set, steps string
	// cause holds words of the failure; without any, the scenario must hold.
	cause []string
}

var shorthand = strings.NewReplacer(
	"$D", "spec.serveConfigV2.applications.app.deployments.D",
	"$WORKERS", "spec.rayClusterConfig.workerGroupSpecs.workers",
	"$PATCH", "patch: {kind: RayService, name: web, set",
	"$READY", "expect: {that: services.web.ready, within: 10m}",
	"$UPGRADE", "patch: {kind: RayService, name: web, set: {spec.rayClusterConfig.rayVersion: 2.52.2}}",
	"$REVERT", "patch: {kind: RayService, name: web, set: {spec.rayClusterConfig.rayVersion: 2.52.1}}",
	"$STEPS", "spec.upgradeStrategy: {type: NewClusterWithIncrementalUpgrade, clusterUpgradeOptions: {gatewayClassName: g, maxSurgePercent: 50, stepSizePercent: 25, intervalSeconds: 5}}",
)

func (c serveCase) write(t testing.TB) string {
	t.Helper()
	manifest, _ := filepath.Abs("testdata/serve/service.yaml")
	text := fmt.Sprintf("apiVersion: raysim/v1\nkind: Scenario\nenvironment: {serve: {handlers: {%s}}, %s}\nsteps:\n- {apply: %q, set: {%s}}",
		c.handlers, cmp.Or(c.environment, "nodePools: [{name: n, resources: {cpu: 64, memory: 256Gi}}]"), manifest, c.set)
	for step := range strings.Lines(strings.TrimSpace(c.steps)) {
		text += "\n- " + strings.TrimSpace(step)
	}
	path := filepath.Join(t.TempDir(), "scenario.yaml")
	if err := os.WriteFile(path, []byte(shorthand.Replace(text)), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func playServeCases(t *testing.T, cases map[string]serveCase) {
	for name, c := range cases {
		t.Run(name, func(t *testing.T) { wantWords(t, playQueues(t, c.write(t), sim.Options{Trials: 4}), c.cause...) })
	}
}

// The times of the first three are those of real Ray Serve, with room for the phase of its reports.
func TestReplicaAutoscaling(t *testing.T) {
	const instant = "timing: instant, nodePools: [{name: n, resources: {cpu: 64, memory: 256Gi}}]"
	playServeCases(t, map[string]serveCase{
		"the look-back and the delay come first": {
			environment: instant, handlers: "D: {wait: 500ms}",
			set: "$D.autoscaling_config: {max_replicas: 6, downscale_delay_s: 20}, $WORKERS.minReplicas: 3", steps: `
			$READY
			wait: 1m
			load: {service: web, users: 7, duration: 70s, background: true}
			expect: {that: services.web.replicas == 1, for: 38s}
			expect: {that: services.web.replicas == 4, within: 15s}
			await: main
			expect: {that: services.web.replicas == 4, for: 20s}
			expect: {that: services.web.replicas < 4, within: 20s}`},
		"a short delay does not make it quick": {
			environment: instant, handlers: "D: {wait: 500ms}", set: "$D.autoscaling_config: {max_replicas: 2, upscale_delay_s: 0.5}", steps: `
			$READY
			wait: 1m
			load: {service: web, users: 10, duration: 20s, background: true}
			expect: {that: services.web.replicas == 1, for: 6s}
			expect: {that: services.web.replicas == 2, within: 12s}`},
		"from zero and back": {
			handlers: "D: {wait: 500ms}",
			set:      "$D.autoscaling_config: {min_replicas: 0, max_replicas: 2, metrics_interval_s: 1, look_back_period_s: 2, upscale_delay_s: 5, downscale_delay_s: 5}", steps: `
			$READY
			expect: {that: services.web.replicas == 0, for: 20s}
			load: {service: web, users: 1, duration: 10s}
			expect: {that: "services.web.replicas == 1 && loads.main.total.errors == 0 && loads.main.total.p99 > duration('2.5s')", for: 6s}
			expect: {that: services.web.replicas == 0, within: 6s}`},
		"workers follow replicas, after their proxies have drained": {
			handlers: "D: {wait: 500ms}", set: "$D.ray_actor_options.num_cpus: 2, $D.autoscaling_config: {max_replicas: 3, downscale_delay_s: 10}", steps: `
			$READY
			load: {service: web, users: 12, background: true}
			expect: {that: services.web.replicas == 3 && clusters.web.readyWorkers == 3, within: 3m}
			stop: main
			expect: {that: services.web.replicas == 1, within: 2m}
			expect: {that: clusters.web.readyWorkers == 1, within: 10s}
			expect: {that: clusters.web.workerPods == 3, for: 75s}
			expect: {that: clusters.web.workerPods == 1, within: 40s}`},
		"target_capacity rounds half up": {set: "$D.num_replicas: 10, spec.serveConfigV2.target_capacity: 25", steps: `
			$READY
			expect: {that: services.web.replicas == 3, for: 1m}`},
		"at max_replicas": {
			handlers: "D: {wait: 500ms}", set: "$D.autoscaling_config: {max_replicas: 2}", cause: []string{"the concurrency limit of D", "at its max_replicas of 2"}, steps: `
			$READY
			load: {service: web, users: 30, duration: 3m}
			expect: {that: loads.main.rps > 50}`},
	})
}

func TestRayService(t *testing.T) {
	playServeCases(t, map[string]serveCase{
		"the config and replica counts change in place": {steps: `
			$READY
			$PATCH: {$D.num_replicas: 3, $WORKERS.maxReplicas: 9}}
			expect: {that: "!services.web.upgrading", for: 2m}
			expect: {that: services.web.replicas == 3 && services.web.upgrades == 0}`},
		"an appended group does too": {steps: `
			$READY
			$PATCH: {spec.rayClusterConfig.workerGroupSpecs.1: {groupName: more, minReplicas: 2, template: {spec: {containers: [{name: ray, image: ray, resources: {limits: {cpu: 1}}}]}}}}}
			expect: {that: "clusters.web.desiredWorkers == 3 && !services.web.upgrading", for: 1m, within: 61s}`},
		"new code restarts one replica in five at a time": {set: "$D.num_replicas: 5", handlers: "D: {startup: 10s}", steps: `
			$READY
			load: {service: web, rate: 10, background: true}
			$PATCH: {spec.serveConfigV2.applications.app.import_path: "web:next"}}
			expect: {that: services.web.replicas == 4, within: 15s}
			expect: {that: services.web.replicas == 4, for: 50s}
			expect: {that: services.web.replicas == 5 && loads.main.total.errors == 0, for: 20s, within: 1m}`},
		"a new cluster takes over, and the old one goes after a minute": {steps: `
			$READY
			load: {service: web, users: 3, think: 100ms, background: true, client: {newConnections: true}}
			$UPGRADE
			expect: {that: services.web.upgrades == 1, within: 3m}
			expect: {that: size(clusters) == 2, for: 59s}
			expect: {that: size(clusters) == 1, within: 7s}
			expect: {that: loads.main.total.errors == 0 && loads.main.rps > 15, for: 30s}`},
		"open connections stay with the old cluster": {handlers: "D: {wait: 200ms}", cause: []string{"when its cluster was deleted"}, steps: `
			$READY
			load: {service: web, users: 3, method: post, background: true}
			$UPGRADE
			expect: {that: loads.main.total.errors == 0, for: 5m}`},
		"a revert builds yet another cluster": {steps: `
			$READY
			$UPGRADE
			wait: 10s
			$REVERT
			expect: {that: "size(clusters) == 3 && !services.web.rollingBack", within: 10s}`},
		"strategy None": {set: "spec.upgradeStrategy.type: None", cause: []string{"strategy is None"}, steps: `
			$READY
			$UPGRADE
			expect: {that: services.web.upgrading, within: 1m}`},
		"the gate is off before 1.7": {
			environment: "kuberay: {version: 1.6.0}, nodePools: [{name: n, resources: {cpu: 64, memory: 256Gi}}]", set: "$STEPS", cause: []string{"feature gate"}, steps: `
			$READY
			$UPGRADE
			expect: {that: services.web.upgrading, within: 1m}`},
		"no room for both clusters": {
			environment: "nodePools: [{name: n, resources: {cpu: 8, memory: 64Gi}}]", cause: []string{"the upgrade waits for the new cluster", "Insufficient cpu"}, steps: `
			$READY
			$UPGRADE
			expect: {that: services.web.upgrades == 1, within: 1h}`},
		"a step of zero": {set: "$STEPS, spec.upgradeStrategy.clusterUpgradeOptions.stepSizePercent: 0", cause: []string{"stepSizePercent is 0"}, steps: `
			$READY
			$UPGRADE
			expect: {that: services.web.upgrades == 1, within: 1h}`},
		"steps without autoscaling": {set: "$STEPS, spec.rayClusterConfig.enableInTreeAutoscaling: false", steps: "$READY", cause: []string{"Ray Autoscaler is required"}},
		"a replica too large for any pod": {set: "$D.ray_actor_options.num_cpus: 6", steps: "$READY",
			cause: []string{"deployment D runs 0 of 1 replica", "{CPU: 6} in one pod", "the most CPU is 2"}},
		"a rejected config": {set: "$D.num_replicas: 0", steps: "$READY", cause: []string{"Serve rejects the whole serveConfigV2: num_replicas is 0"}},
		"a failed deploy":   {set: "$D.autoscaling_config.min_replicas: 2", steps: "$READY", cause: []string{"application app is DEPLOY_FAILED: min_replicas is 2"}},
		"a mended config": {set: "$D.num_replicas: 0", steps: `
			wait: 1h
			$PATCH: {$D.num_replicas: 1}}
			expect: {that: services.web.ready, within: 30s}`},
		"the initializing timeout is final": {set: "metadata.annotations: {ray.io/initializing-timeout: 5s}", steps: "$READY", cause: []string{"initializing-timeout of 5s"}},
		"suspend and resume": {steps: `
			$READY
			$PATCH: {spec.suspend: true}}
			expect: {that: "!services.web.ready && pods.running == 0", within: 1m}
			$PATCH: {spec.suspend: false}}
			$READY`},
		"a lost head comes back": {steps: `
			$READY
			load: {service: web, rate: 5, background: true}
			delete: {kind: Pod, selector: ray.io/group=headgroup}
			expect: {that: services.web.replicas == 0, within: 1m}
			expect: {that: services.web.replicas == 1 && loads.main.errors == 0 && loads.main.rps > 0, for: 1m, within: 20m}`},
	})
}

func TestWhyALoadFellShort(t *testing.T) {
	playServeCases(t, map[string]serveCase{
		"a misplaced limit": {
			handlers: "D: {wait: 200ms}", set: "$D.autoscaling_config: {max_replicas: 1, max_ongoing_requests: 20}",
			cause: []string{"at max_ongoing_requests 5; Serve ignores max_ongoing_requests inside the autoscaling_config of D"}, steps: `
			$READY
			load: {service: web, users: 20, duration: 10s}
			expect: {that: loads.main.total.rps >= 60}`},
		"a deployment behind the ingress": {handlers: "Front: {calls: [D]}, D: {cpu: 50ms}", cause: []string{"replica CPU in deployment D"}, steps: `
			$READY
			load: {service: web, users: 4, duration: 10s}
			expect: {that: "loads.main.total.p50 < duration('100ms')"}`},
		"a pod's limit": {
			handlers: "D: {cpu: 50ms}", set: "$WORKERS.template.spec.containers.ray.resources.limits.cpu: 500m", cause: []string{"its container's CPU limit"}, steps: `
			$READY
			load: {service: web, users: 4, duration: 10s}
			expect: {that: loads.main.total.rps > 12}`},
		"no route": {set: "spec.serveConfigV2.applications.app.route_prefix: /api", cause: []string{"HTTP 404"}, steps: `
			$READY
			load: {service: web, path: /v2, rate: 5, duration: 2s}
			expect: {that: loads.main.total.errors == 0}`},
		"too early": {cause: []string{"connection error, as no pod behind the service had a proxy"}, steps: `
			load: {service: web, users: 1, duration: 2s}
			expect: {that: loads.main.total.errors == 0}`},
		"a drain that is cut short": {handlers: "D: {wait: 25s}", set: "$D.num_replicas: 2", cause: []string{"HTTP 500", "graceful_shutdown_timeout_s of 20s"}, steps: `
			$READY
			load: {service: web, users: 10, duration: 1m, background: true}
			$PATCH: {$D.num_replicas: 1}}
			expect: {that: loads.main.total.errors == 0, for: 1m}`},
		"a deleted worker": {handlers: "D: {wait: 1s}", set: "spec.serveConfigV2.proxy_location: HeadOnly", cause: []string{"a replica of D had requests in hand when its pod ended"}, steps: `
			$READY
			load: {service: web, users: 3, duration: 1m, background: true}
			delete: {kind: Pod, selector: ray.io/group=workers}
			expect: {that: loads.main.total.errors == 0, for: 1m}`},
	})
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
	scenario, err := spec.LoadScenario(input.Source{}, c.write(t), nil)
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
	wantWords(t, result)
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
	wantWords(t, playQueues(t, filepath.Join(dir, "after.yaml"), sim.Options{Trials: 3}))
}

func TestShippedServeScenarios(t *testing.T) {
	play := func(name string, trials int, params map[string]string) *metrics.Result {
		return playQueues(t, "../scenarios/"+name+".yaml", sim.Options{Trials: trials, Params: params})
	}
	wantWords(t, play("upgrade-rollback", 1, nil))
	wantWords(t, play("serve-spike", 3, nil), "max_queued_requests", "a replica of Ranker waiting for a pod", "in pool node")
	wantWords(t, play("serve-spike", 3, map[string]string{"minReplicas": "4", "nodes": "2"}))
	wantWords(t, play("tune-max-ongoing", 3, map[string]string{"maxOngoing": "4"}), "throughput: ", "the concurrency limit of Ranker")
	wantWords(t, play("tune-max-ongoing", 10, map[string]string{"maxOngoing": "8"}))
	if unlimited := play("tune-max-ongoing", 10, nil); unlimited.Trials.Failed < 2 || !strings.Contains(accountOf(unlimited), "tail: ") {
		t.Errorf("with a limit of 100, %d of 10 trials failed:\n%s", unlimited.Trials.Failed, accountOf(unlimited))
	}

	for _, upgrade := range [][3]string{{"100", "100", "1"}, {"25", "5", "10"}} {
		wantWords(t, play("upgrade-rps", 1, map[string]string{"surge": upgrade[0], "step": upgrade[1], "interval": upgrade[2]}))
	}
	starved := play("upgrade-rps", 2, map[string]string{"generatorLimit": "250m"})
	wantWords(t, starved, "warm-up: ", "the load generator's own CPU, at its container's CPU limit")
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
				requests += playQueues(b, path, sim.Options{}).Loads["main"].RPS * duration.Seconds()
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
				playQueues(b, path, sim.Options{})
			}
		})
	}
}
