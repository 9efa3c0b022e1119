package main

import (
	"context"
	"fmt"
	"io"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/raysim/raysim/metrics"
)

func survival(t *testing.T, want exitCode, line string) metrics.Survival {
	t.Helper()
	stdout, _ := mustExit(t, want, "", "survive -o json "+line)
	return decoded[metrics.Survival](t, stdout)
}

func faultLike(t *testing.T, s metrics.Survival, pattern string) metrics.Fault {
	t.Helper()
	i := slices.IndexFunc(s.Faults, func(f metrics.Fault) bool { return regexp.MustCompile(pattern).MatchString(f.Fault) })
	if i < 0 {
		t.Fatalf("no fault matches %q; not tried: %q", pattern, s.Untried)
	}
	return s.Faults[i]
}

// mustShow plays the scenario of each fault that is not survived.
func mustShow(t *testing.T, s metrics.Survival) {
	t.Helper()
	for _, f := range s.Faults {
		if !f.Survived {
			stdout, _ := mustExit(t, exitFails, "", "run -o json "+f.Scenario)
			mustHold(t, decoded[metrics.Result](t, stdout).Causes[0].Key, strings.TrimPrefix(f.Root, "expectation"))
		}
	}
}

func TestSurviveFindsADeadlockThatTakesTwoFaults(t *testing.T) {
	enter(t, "survive.txtar")
	mustExit(t, exitHolds, "", "scenarios gang-scale-down --copy scenarios")
	const line = "scenarios/manifests/gang-cluster.yaml --env env.yaml --trials 3 --effort 0.1"
	found := survival(t, exitFails, line+" --out found")
	worst := found.Faults[0]
	if worst.Length != 2 || !worst.Lasting || worst.Failed != worst.Total || worst.RecoverySeconds != nil {
		t.Errorf("the worst is %+v", worst)
	}
	mustHold(t, worst.Fault+worst.Cause, "scaled down", "minMember is stale")
	mustShow(t, found)
	text := contentOf(t, worst.Scenario)
	if steps := strings.Count(text, "\n  - "); steps > 8 {
		t.Errorf("%d steps in:\n%s", steps, text)
	}
	mustHold(t, text, "apply: ../scenarios/manifests/gang-cluster.yaml")
	mustExit(t, exitHolds, "", "run --set mended=true "+worst.Scenario)
	survival(t, exitHolds, line+" --set mended=true")
	survival(t, exitHolds, line+" --depth 1")
	for _, f := range survival(t, exitFails, line+" --depth 3 --effort 0.2").Faults {
		if f.Length == 3 && regexp.MustCompile(`scaled down.*head of RayCluster gang is deleted`).MatchString(f.Fault) {
			t.Errorf("%s: two of those faults are fatal already", f.Fault)
		}
	}
}

func TestFaultToleranceShortensTheOutageOfALostHead(t *testing.T) {
	enter(t, "survive.txtar")
	const head = "^the head .* is deleted$"
	found := survival(t, exitFails, "service.yaml --depth 1 --trials 3 --out found")
	mustShow(t, found)
	without, with := faultLike(t, found, head), faultLike(t, survival(t, exitHolds, "tolerant.yaml --depth 1 --trials 3"), head)
	if without.Survived || without.Lasting || without.OutageSeconds < 20 || !with.Survived || with.OutageSeconds > 2 {
		t.Errorf("without fault tolerance: %+v\nwith it: %+v", without, with)
	}
	mustHold(t, without.Cause, "without GCS fault tolerance")
	survival(t, exitHolds, "service.yaml --depth 1 --trials 3 --max-outage 10m")
}

func TestWhatSurviveFindsIsMended(t *testing.T) {
	enter(t, "survive.txtar")
	mustExit(t, exitHolds, "", "scenarios gang-scale-down --copy scenarios")
	for line, edit := range map[string]string{
		"scenarios/manifests/gang-cluster.yaml --env env.yaml --trials 3 --effort 0.1": "+  kuberay: {batchScheduler: volcano",
		"too-small --depth 1 --trials 3":                                               "requests: {cpu: 1}",
	} {
		found := survival(t, exitFails, line+" --mend")
		if len(found.Fixes) == 0 || found.Fixes[0].Trials.Failed > 0 || found.Fixes[0].Before.Trials.Failed == 0 {
			t.Fatalf("%s: %+v", line, found.Search)
		}
		mustHold(t, found.Fixes[0].Patch, edit)
	}
}

func TestWhatSurviveSaysOf(t *testing.T) {
	enter(t, "survive.txtar")
	for _, c := range []struct {
		name, line string
		exit       exitCode
		// says is looked for in the row that matches fault or, without one, in the whole report.
		fault, says string
	}{
		{"a cluster with room to spare", "cluster.yaml --depth 2 --effort 0.05", exitHolds, "", "nodePools = 5 nodes"},
		{"a preemption", "cluster.yaml", exitHolds, "^the node of a worker .* preempted", "Total:3"},
		{"a window that is too short", "cluster.yaml --within 20s", exitFails, "^the head .* deleted", "ready again"},
		{"a drain that never ends", "cluster.yaml budget.yaml", exitHolds, "is drained", "PodDisruptionBudget none keeps a pod"},
		{"a job that misses its deadline later", "job.yaml", exitFails, "^the node of a worker of RayJob train- is lost", "DeadlineExceeded"},
		{"a queued job", "queued.yaml", exitHolds, "preempted in Kueue", `Survived:true`},
		{"a setup that never comes up", "too-small", exitFails, "", "3 nodes lack cpu"},
		{"a scenario's own expectation", "busy", exitFails, "^a worker .* deleted", "no actor is lost"},
		{"what a scenario ends itself", "ends", exitHolds, "", "it was not judged whether RayCluster plain is ready again"},
	} {
		t.Run(c.name, func(t *testing.T) {
			found := survival(t, c.exit, "--depth 1 --trials 3 --out found "+c.line)
			mustShow(t, found)
			if c.fault == "" {
				mustHold(t, fmt.Sprintf("%+v", found), c.says)
				return
			}
			mustHold(t, fmt.Sprintf("%+v", faultLike(t, found, c.fault)), c.says)
		})
	}
}

func TestSurviveTakesADumpAndAPipe(t *testing.T) {
	enter(t, "survive.txtar")
	mustExit(t, exitHolds, "", "run busy --state dump.json")
	dumped := survival(t, exitFails, "dump.json --depth 1 --trials 2 --within 20s --out found")
	mustShow(t, dumped)
	mustHold(t, survival(t, exitFails, "crashing.yaml").Causes[0].Cause, "fails in the dump", "CrashLoopBackOff")
	stdout, _ := mustExit(t, exitFails, contentOf(t, "service.yaml"), "survive - --depth 1 --trials 2 --out piped -o json")
	mustShow(t, decoded[metrics.Survival](t, stdout))
}

func TestSurviveGivesTheSameBytesOnAnyCores(t *testing.T) {
	enter(t, "survive.txtar")
	const line = "survive service.yaml --effort 0.05 -o json"
	many, _ := mustExit(t, exitFails, "", line)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one, _ := mustExit(t, exitFails, "", line)
	if one != many {
		t.Error("the reports differ")
	}
}

func TestSurviveRefuses(t *testing.T) {
	enter(t, "survive.txtar")
	save(t, "misspelt.yaml", strings.Replace(contentOf(t, "cluster.yaml"), "RayCluster", "RayClustr", 1))
	for line, want := range map[string]string{
		"misspelt.yaml":          "did you mean RayCluster?",
		"cluster.yaml --depth 0": "--depth is 0", "cluster.yaml --depth 9": "from 1 to 4", "cluster.yaml --within 15": "has no unit",
		"cluster.yaml --within 99d": "from 1s to 30d", "cluster.yaml --effort NaN": "--effort is NaN", "cluster.yaml --out job.yaml": "names a file",
		"cluster.yaml busy": "this is a scenario already", "busy --env env.yaml": "remove --env", "budget.yaml": "nothing that makes pods",
		"clustr.yaml": `did you mean "cluster.yaml"`, "cluster.yaml -o json=cluster.yaml": "this is an input",
		"cluster.yaml --env job.yaml": "job.yaml:1",
	} {
		_, stderr := mustExit(t, exitBadInput, "", "survive "+line)
		mustHold(t, stderr, want)
	}
}

func TestAnInterruptedSearchIsNoGreen(t *testing.T) {
	enter(t, "survive.txtar")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var stdout strings.Builder
	if got := execute(ctx, []string{"survive", "cluster.yaml"}, nil, &stdout, io.Discard); got != exitBroken {
		t.Errorf("got %v:\n%s", got, &stdout)
	}
}

func TestShrinkLeavesOnlyWhatTheCauseNeeds(t *testing.T) {
	enter(t, "survive.txtar")
	save(t, "out/none", "")
	stdout, _ := mustExit(t, exitFails, "", "run cluttered --set cpu=5 --seed 7 --shrink out/small.yaml -o json")
	whole := decoded[metrics.Result](t, stdout)
	if want := (metrics.Size{Steps: 2, Objects: 1, Nodes: 1}); whole.Shrunk.To != want || whole.Shrunk.Cut {
		t.Errorf("got %+v, want %+v:\n%s", whole.Shrunk, want, contentOf(t, "out/small.yaml"))
	}
	stdout, _ = mustExit(t, exitFails, "", "run out/small.yaml -o json")
	small := decoded[metrics.Result](t, stdout)
	if small.Causes[0].Key != whole.Causes[0].Key || small.Outcomes[0].Seed != 7 || small.Trials.Total != 1 {
		t.Errorf("got %+v on %v, want %s", small.Causes[0], small.Outcomes, whole.Causes[0].Key)
	}
	_, stderr := mustExit(t, exitHolds, "", "run cluttered --shrink out/other.yaml")
	mustHold(t, stderr, "nothing to shrink")
}

// A shipped scenario's manifests are in no file, and its failure is rare.
func TestAFlakeShrinksToOneSeed(t *testing.T) {
	t.Chdir(t.TempDir())
	stdout, _ := mustExit(t, exitHolds, "", "run scenarios/scale-down.yaml --shrink small.yaml -o json")
	whole := decoded[metrics.Result](t, stdout)
	if from, to := whole.Shrunk.From, whole.Shrunk.To; to.Steps >= from.Steps || to.Nodes >= from.Nodes {
		t.Errorf("from %+v to %+v", from, to)
	}
	stdout, _ = mustExit(t, exitFails, "", "run small.yaml")
	mustHold(t, stdout, "lack", "memory")
}
