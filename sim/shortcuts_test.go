package sim

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/raysim/raysim/internal/check"
	"github.com/raysim/raysim/internal/expect"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// These tests hold the cheaper roads of a large trial against the plain ones.

func trialOf(t *testing.T, text string) trial.Trial {
	t.Helper()
	plan, simulator := compileText(t, text)
	return trial.Trial{Plan: plan, Target: digesting{simulator}, Seed: 7}
}

var followedExpressions = []string{
	"size(jobs)", "jobs.size() + size(clusters) + size(nodes)",
	"jobs.all(j, jobs[j].status != 'Running')", "jobs.exists(j, jobs[j].status == 'Complete')", "jobs.exists_one(j, jobs[j].admitted)",
	"size(jobs.filter(j, jobs[j].status in ['Suspended', 'Initializing', 'Failed']))", "size(jobs.filter(j, jobs[j].admitted))",
	"size(jobs.filter(j, (jobs[j].preemptions + jobs[j].restarts) % 2 == 1 || jobs[j].lost > duration('5s')))",
	"size(jobs.filter(j, jobs[j].wait > duration('8s')))", "jobs.all(j, 1 / jobs[j].restarts > 0 || jobs[j].status == 'Running')",
	"size(clusters.filter(c, clusters[c].headReady))",
	"size(clusters.filter(c, (clusters[c].readyWorkers + clusters[c].workerPods + clusters[c].desiredWorkers + clusters[c].peakWorkers) % 2 == 0))",
	"size(nodes.filter(n, nodes[n].free.cpu >= 2))",
	"queues.all(q, queues[q].pending == 0)", "jobs.exists(j, jobs[j].restarts < pods.pending)",
	"objects('Pod').exists(p, has(p.metadata.deletionTimestamp)) || jobs.all(a, jobs.all(b, jobs[a].status == jobs[b].status))",
}

// compareFollowed makes a trial evaluate each expression both ways after every change. It counts the values that each has had.
func compareFollowed(t *testing.T, play *trial.Trial, texts []string, seen map[string]map[string]bool) {
	t.Helper()
	var plain, followed []*expect.Expression
	play.Watch = func(state *view.State) {
		for _, text := range texts[len(plain):] {
			e, err := play.Plan.Compile(spec.Expression{Text: text})
			if err != nil {
				t.Fatal(err)
			}
			f, _ := e.Follow(state)
			if f == e {
				t.Fatalf("%s is not followed", text)
			}
			plain, followed = append(plain, e), append(followed, f)
		}
		for i, text := range texts {
			want, got := fmt.Sprint(plain[i].Value(state)), fmt.Sprint(followed[i].Value(state))
			if got != want && !t.Failed() {
				t.Errorf("at %v, %s is %s when followed, and otherwise %s", state.Now, text, got, want)
			}
			if seen[text] == nil {
				seen[text] = map[string]bool{}
			}
			seen[text][want] = true
		}
	}
}

func TestAFollowedExpressionHasThePlainOnesValue(t *testing.T) {
	seen := map[string]map[string]bool{}
	for seed := range uint64(*generated) {
		text := check.Generate(seed).String()
		play := trialOf(t, text)
		// Exporting pods takes most of the time.
		texts := followedExpressions[:len(followedExpressions)-int(min(seed%8, 1))]
		compareFollowed(t, &play, texts, seen)
		result, err := play.Play(t.Context())
		if err != nil || result.Outcome == metrics.Broken || t.Failed() {
			t.Fatalf("%v %v\n%s", err, result.Why, text)
		}
	}
	for text, values := range seen {
		if len(values) < 2 {
			t.Errorf("%s never changed", text)
		}
	}
}

const (
	queueOfEight = `apply: [
      {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}},
      {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q}, spec: {clusterQueue: q}},
      {apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q}, spec: {namespaceSelector: {},
        resourceGroups: [{coveredResources: [cpu, memory],
          flavors: [{name: any, resources: [{name: cpu, nominalQuota: 8}, {name: memory, nominalQuota: 1Ti}]}]}]}}]`
	queuedJob = `{apiVersion: batch/v1, kind: Job, metadata: {name: %s, labels: {kueue.x-k8s.io/queue-name: q}, annotations: {raysim/outcome: %s}},
      spec: {backoffLimit: 0, template: {spec: {restartPolicy: Never, containers: [{name: c, image: x, resources: {requests: {cpu: 1}}}]}}}}`
	queuedRayJob = `{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: ray, labels: {kueue.x-k8s.io/queue-name: q}}, spec: {entrypoint: x,
      shutdownAfterJobFinishes: true, rayClusterSpec: {headGroupSpec: {rayStartParams: {},
        template: {spec: {containers: [{name: ray, image: "rayproject/ray:2.52.1"}]}}}}}}`
)

func TestRetiringJobsChangesNoResult(t *testing.T) {
	stream := func(count int, manifest string) string {
		return fmt.Sprintf("arrivals: {count: %d, every: {exponential: 4s}, runtime: {exponential: 20s}, apply: %s}", count, manifest)
	}
	good := fmt.Sprintf(queuedJob, "good", "succeeded")
	start := []string{
		queueOfEight, stream(1100, good), "await: good", stream(130, fmt.Sprintf(queuedJob, "bad", "failed")), stream(60, queuedRayJob), "await: bad", "await: ray",
	}
	for name, c := range map[string]struct {
		step    string
		outcome metrics.Outcome
		// plays is more than 1 where a retired job is missed, and whole means that in the end none is retired.
		plays int
		whole bool
	}{
		"summaries":      {"expect: size(jobs) == 1290 && size(jobs.filter(j, jobs[j].status == 'Failed')) == 130", metrics.Passed, 1, false},
		"one summary":    {"expect: jobs['good-1050'].admitted && jobs['ray-2'].wait > duration('1s')", metrics.Passed, 1, false},
		"a queue's wait": {"expect: queues.q.waitP95 < duration('1s')", metrics.Failed, 1, false},
		"a job's cause":  {"expect: jobs['bad-105'].status == 'Complete'", metrics.Failed, 2, false},
		"a deletion":     {"delete: {kind: Job, name: good-1050}", metrics.Passed, 2, false},
		"the same name":  {"apply: " + strings.Replace(good, "good", "good-1050", 1), metrics.Passed, 2, false},
		"an object":      {"expect: object('Job', 'good-1050').status.succeeded == 1", metrics.Passed, 2, true},
		"all pods":       {"expect: size(objects('Pod')) == 1290", metrics.Passed, 2, true},
		"a selector":     {"delete: {kind: Pod, selector: job-name=good-1050}", metrics.Passed, 2, true},
		"a lost node": {"fail: {node: pool-0, for: 20m}\n  - " + stream(40, fmt.Sprintf(queuedJob, "late", "succeeded")) +
			"\n  - wait: 1m\n  - fail: {node: pool-1, for: 20m}\n  - await: late", metrics.Passed, 1, false},
		"a drain":  {"drain: {node: pool-0}\n  - " + stream(40, fmt.Sprintf(queuedJob, "late", "succeeded")) + "\n  - await: late", metrics.Passed, 1, false},
		"an order": {"expect: jobs.filter(j, j.startsWith('good'))[1050] == 'good-1050'", metrics.Passed, 2, true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			play := trialOf(t, "apiVersion: raysim/v1\nkind: Scenario\nenvironment: {nodePools: [{name: pool, count: 2, resources: {cpu: 8, memory: 64Gi}}]}\n"+
				"steps:\n  - "+strings.Join(slices.Concat(start, []string{c.step}), "\n  - "))
			// The end of a spent pod is an event of its own.
			play.Target = play.Target.(digesting).Target
			resultOf := func() string {
				result, err := play.Play(t.Context())
				text, _ := json.Marshal(result)
				if err != nil || result.Outcome != c.outcome {
					t.Fatalf("%v %s %v", err, result.Outcome, result.Why)
				}
				return string(text)
			}
			want := resultOf()
			var states []*view.State
			play.Retires, play.AfterStep = true, func(world trial.World, step int) error {
				if step == 0 {
					states = append(states, world.View())
				}
				return nil
			}
			if got := resultOf(); got != want {
				t.Errorf("with jobs retired:\n%s\nwithout:\n%s", got, want)
			}
			retired := slices.Collect(states[len(states)-1].RetiredJobs())
			if len(states) != c.plays || (len(retired) == 0) != c.whole || !c.whole && !slices.Contains(retired, "ray-2") {
				t.Errorf("%d plays, and %d jobs retired in the last", len(states), len(retired))
			}
		})
	}
}

func TestATallyCountsARetiredJobOnce(t *testing.T) {
	play := trialOf(t, fmt.Sprintf(`{apiVersion: raysim/v1, kind: Scenario, environment: {nodePools: [{name: pool, count: 2, resources: {cpu: 8, memory: 64Gi}}]},
    steps: [{%s}, {arrivals: {count: 1100, every: 4s, runtime: 20s, apply: %s}},
      {expect: {that: "size(jobs.filter(j, jobs[j].status == 'Complete')) == 1100", within: 2h}}, {wait: 1m}, {expect: size(jobs) == 1100}]}`,
		queueOfEight, fmt.Sprintf(queuedJob, "good", "succeeded")))
	play.Retires, play.AfterStep = true, func(world trial.World, step int) error {
		if state := world.View(); step == 2 && (state.Pods.Running > 0 || view.Count[*view.Job](state) > 1050) {
			t.Errorf("the count was reached with %d pods running and %d Jobs whole", state.Pods.Running, view.Count[*view.Job](state))
		}
		return nil
	}
	result, err := play.Play(t.Context())
	if err != nil || result.Outcome != metrics.Passed {
		t.Errorf("%v %v", err, result.Why)
	}
}

func TestARehearsalThatMissesARetiredJobIsPlayedAgain(t *testing.T) {
	const held = `{apiVersion: batch/v1, kind: Job, metadata: {name: held, annotations: {raysim/runtime: 1m}},
      spec: {suspend: true, template: {spec: {restartPolicy: Never, containers: [{name: c, image: x}]}}}}`
	play := trialOf(t, fmt.Sprintf(`{apiVersion: raysim/v1, kind: Scenario,
    environment: {nodePools: [{name: pool, count: 2, resources: {cpu: 8, memory: 64Gi}}]},
    steps: [{%s}, {arrivals: {count: 1100, every: 4s, runtime: 20s, apply: %s}}, {await: good}, {arrivals: {count: 1, apply: %s}},
      {meanwhile: [{wait: 10h}, {delete: {kind: Job, name: good-1050}}, {patch: {kind: Job, name: held-0, set: {spec.suspend: false}}}]},
      {arrivals: {every: 10m, runtime: 20s, apply: %s}}, {await: held}]}`,
		queueOfEight, fmt.Sprintf(queuedJob, "good", "succeeded"), held, fmt.Sprintf(queuedJob, "endless", "succeeded")))
	play.Retires = true
	result, err := play.Play(t.Context())
	if err != nil || result.Outcome != metrics.Passed {
		t.Errorf("%v %s %v", err, result.Outcome, result.Why)
	}
}
