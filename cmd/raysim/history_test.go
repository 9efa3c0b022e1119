package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/raysim/raysim/metrics"
)

// madeUpCluster admits jobs onto some GPUs as soon as they fit, in order or not. It shares no code with the simulator.
type madeUpCluster struct {
	gpus    int
	inOrder bool
	// queues are only labels: all share the GPUs.
	queues []string
}

// jobs is a table with a row for each of 300.
func (c madeUpCluster) jobs(seed uint64) (rows string) {
	type job struct{ submit, runtime, gpus, end int }
	draw := rand.New(rand.NewPCG(seed, 0))
	var coming, waiting, running []job
	for at := 0; len(coming) < 300; at += int(draw.ExpFloat64() * 8400 / float64(c.gpus)) {
		coming = append(coming, job{submit: at, runtime: 600 + draw.IntN(4000), gpus: 1 << draw.IntN(4)})
	}
	for now, free := 0, c.gpus; len(coming)+len(waiting) > 0; now++ {
		running = slices.DeleteFunc(running, func(j job) bool {
			if j.end == now {
				free += j.gpus
			}
			return j.end == now
		})
		for ; len(coming) > 0 && coming[0].submit == now; coming = coming[1:] {
			waiting = append(waiting, coming[0])
		}
		for i := 0; i < len(waiting) && (i == 0 || !c.inOrder); {
			j := waiting[i]
			if j.gpus > free {
				i++
				continue
			}
			j.end, free = now+j.runtime, free-j.gpus
			running, waiting = append(running, j), slices.Delete(waiting, i, i+1)
			rows += fmt.Sprintf("%d,%d,%d,%s,%d,%d\n", j.submit, now, j.runtime, c.queues[draw.IntN(len(c.queues))], j.gpus, 1+draw.IntN(8))
		}
	}
	return rows
}

const jobsHeader = "submit,start,runtime,queue,gpus,cpus\n"

// replayed runs what init wrote, and gives the recorded figures by name.
func replayed(t *testing.T, args string) (figures map[string]metrics.Recorded, scenario string) {
	t.Helper()
	_ = os.Remove("replay.yaml") // It is there only after an earlier call.
	mustExit(t, 0, "", "init --out replay.yaml "+args)
	out, _ := mustExit(t, 0, "", "run replay.yaml --trials 3 -o json")
	figures = map[string]metrics.Recorded{}
	for _, figure := range decoded[metrics.Result](t, out).Recorded {
		figures[figure.Name] = figure
	}
	return figures, contentOf(t, "replay.yaml")
}

func mustAgree(t *testing.T, figures map[string]metrics.Recorded, within float64, names ...string) {
	t.Helper()
	for _, name := range names {
		off, known := figures[name].Error()
		if !known || math.Abs(off) > within || figures[name].Real == 0 {
			t.Errorf("%s: recorded %v, and the replay is off by %.0f%% (known: %v)", name, figures[name].Real, 100*off, known)
		}
	}
}

func TestATableOfJobsGivesItsQuotaAndItsWaits(t *testing.T) {
	one := []string{"gpu"}
	for name, test := range map[string]struct {
		rows, args string
		says       []string
	}{
		"out of order": {madeUpCluster{16, false, one}.jobs(1), "", []string{"quota-gpu: 16"}},
		"in order":     {madeUpCluster{24, true, one}.jobs(2), "", []string{"quota-gpu: 24", "queueingStrategy: StrictFIFO"}},
		"two clusters": {
			madeUpCluster{16, false, []string{"A"}}.jobs(3) + madeUpCluster{24, false, []string{"no"}}.jobs(4), "",
			[]string{"quota-a-gpu: 16", "quota-q-no-gpu: 24", "queues.a.waitP95"},
		},
		"one cluster for two teams": {madeUpCluster{16, false, []string{"a", "b"}}.jobs(5), "", []string{"quota-gpu: 16", "kind: Cohort"}},
		"copies of a RayJob": {madeUpCluster{16, false, one}.jobs(6), "rayjob.yaml",
			[]string{`apply: "rayjob.yaml"`, `"pool": "gpu"`}},
		"the user's own queue": {madeUpCluster{16, false, one}.jobs(7), "all-in-one.yaml", []string{"go to the queue research"}},
		"nodes that are smaller": {madeUpCluster{16, true, one}.jobs(8), "--from nodes.csv",
			[]string{"count: 4", "spread over the fewest"}},
	} {
		t.Run(name, func(t *testing.T) {
			enter(t, "history.txtar")
			save(t, "jobs.csv", jobsHeader+test.rows)
			figures, scenario := replayed(t, test.args+" --from jobs.csv")
			mustHold(t, scenario, test.says...)
			// The made-up cluster has one line for all teams and no nodes, where Kueue takes turns and nodes fragment.
			within := 0.1
			if strings.Contains(scenario, "Cohort") || strings.Contains(test.args, "nodes") {
				within = 0.4
			}
			mustAgree(t, figures, within, "waitP50", "waitP95")
			if strings.Contains(scenario, "quota-cpu") || strings.Contains(scenario, "hunter2") {
				t.Errorf("CPUs were never short, and a secret stays where it was:\n%s", scenario)
			}
		})
	}
}

func TestAReplayAnswersWhatIf(t *testing.T) {
	enter(t, "history.txtar")
	save(t, "jobs.csv", jobsHeader+madeUpCluster{16, false, []string{"gpu"}}.jobs(1))
	replayed(t, "--from jobs.csv")
	out, _ := mustExit(t, 0, "", "run replay.yaml --trials 1 --set quota-gpu=200 -o json")
	if wait := decoded[metrics.Result](t, out).Recorded[1]; *wait.Simulated > 5 || wait.Real < 600 {
		t.Errorf("with room for all: %+v, simulated %v", wait, *wait.Simulated)
	}
	save(t, "result.json", out)
	out, _ = mustExit(t, 0, "", "report result.json")
	mustHold(t, out, "This is not as it was recorded", "Beside what really happened")
	out, _ = mustExit(t, 1, "", "run replay.yaml --trials 1 --set quota-gpu=4")
	mustHold(t, out, "nvidia.com/gpu")
	mustExit(t, 1, "", "diff result.json jobs.csv")
}

// The simulator stands for the cluster here. The lab's own jobs are in internal/backtest.
func TestADumpOfFinishedJobsReplays(t *testing.T) {
	enter(t, "history.txtar")
	mustExit(t, 0, "", "run queueing --state dump.json")
	figures, scenario := replayed(t, "--from dump.json")
	mustHold(t, scenario, "90 Jobs", "60 RayJobs", "rayHeadStart: ", `nodeSelector`)
	mustAgree(t, figures, 0.05, "waitP50", "waitP95")
	_, errs := mustExit(t, 2, "", "init dump.json --from dump.json")
	mustHold(t, errs, "this is a dump")
}

// measure writes what Locust would have, had the handler of `serving` taken about 200 ms.
func measure(t *testing.T, name string, users int) {
	t.Helper()
	const wait = `{"lognormal":{"median":"200ms","p95":"260ms"}}`
	out, _ := mustExit(t, 0, "", fmt.Sprintf("run serving --seed 99 --set users=%d --set wait=%s -o json", users, wait))
	load := decoded[metrics.Result](t, out).Loads["main"]
	history := "Timestamp,User Count,Name,Total Request Count,Total Failure Count\n"
	for second := range 31 {
		history += fmt.Sprintf("%d,%d,Aggregated,%.0f,0\n", 1772442000+second, users, load.RPS*float64(second))
	}
	save(t, name+"_stats_history.csv", history)
	save(t, name+"_stats.csv", "Name,Request Count,Failure Count,Average Response Time,Requests/s,50%,99%\n"+
		fmt.Sprintf("Aggregated,%.0f,0,%f,%f,%.0f,%.0f\n", 30*load.RPS, load.MeanMs, load.RPS, load.P50Ms, load.P99Ms))
}

func TestALoadGivesTheHandlersTimeBehindItsQueue(t *testing.T) {
	enter(t, "history.txtar")
	measure(t, "run", 12)
	figures, scenario := replayed(t, "service.yaml --from run_stats.csv --from run_stats_history.csv")
	mustAgree(t, figures, 0.1, "loads.main.rps", "loads.main.p50Ms", "loads.main.meanMs")
	if !figures["loads.main.p50Ms"].Fitted || figures["loads.main.rps"].Fitted {
		t.Errorf("the fit is to the latencies alone: %+v", figures)
	}
	// The latency is three times the handler's time, as 12 users share 4 places.
	_, after, _ := strings.Cut(scenario, "median: ")
	var median float64
	_, err := fmt.Sscanf(after, "%fms", &median)
	if err != nil || math.Abs(median/200-1) > 0.15 {
		t.Errorf("got a median of %v ms (%v):\n%s", median, err, scenario)
	}
	figures, _ = replayed(t, "--from run_stats.csv")
	mustAgree(t, figures, 0.1, "loads.main.p50Ms")
}

func TestRefusalsGiveTheHandlersTimeToo(t *testing.T) {
	enter(t, "history.txtar")
	save(t, "run_stats.csv", "Name,Request Count,Failure Count,Average Response Time,Requests/s,50%\nAggregated,3000,2400,300,50,5\n")
	figures, _ := replayed(t, "service.yaml --from run_stats.csv")
	mustAgree(t, figures, 0.1, "loads.main.rps", "loads.main.errorShare")
}

func TestCalibrateAndDiffTakeAnotherProgramsResults(t *testing.T) {
	enter(t, "history.txtar")
	measure(t, "few", 2)
	measure(t, "many", 8)
	diff := func(want exitCode, scenario string) {
		t.Helper()
		out, _ := mustExit(t, 0, "", "run "+scenario+" -o json")
		mustExit(t, want, out, "diff - many_stats.csv")
	}
	diff(1, "serving")
	out, _ := mustExit(t, 0, "", "calibrate serving few_stats.csv many_stats.csv --out fitted.yaml -o json")
	c := decoded[metrics.Calibration](t, out)
	i := slices.IndexFunc(c.Settings, func(s metrics.Setting) bool { return s.Name == "handlers.Model.wait" })
	if i < 0 || c.Settings[i].Before != 0.05 || math.Abs(c.Settings[i].After/0.2-1) > 0.05 || c.HeldOut != 1 || *c.After.MeanError > 0.1 {
		t.Errorf("got %s", out)
	}
	save(t, "tuned", strings.Replace(contentOf(t, "serving"), "timing: instant", "timing: fitted.yaml", 1))
	diff(0, "tuned")
	out, _ = mustExit(t, 0, "", "run tuned --set wait=10ms -o json")
	if result := decoded[metrics.Result](t, out); result.Loads["main"].P50Ms > 100 || !strings.Contains(out, "not those that the profile") {
		t.Errorf("an edit of the handler must count, and be named: %s", out)
	}
	out, _ = mustExit(t, 0, "", "calibrate serving many_stats.csv --out lone.yaml")
	mustHold(t, out, "figures of the same run that the fit did not see")
}

func TestCalibrateMovesAHandlerOnlyIfCostsCannotExplainARun(t *testing.T) {
	enter(t, "history.txtar")
	for wait, moved := range map[string]bool{"50ms": false, "300ms": true} {
		save(t, "other", strings.Replace(contentOf(t, "serving"), "params: {wait: 50ms, users: 8}", "name: serving\nparams: {users: 8}", 1))
		save(t, "other", strings.Replace(contentOf(t, "other"), "${wait}", wait, 1))
		out, _ := mustExit(t, 0, "", "run other --trials 2 --seed 7 -o json")
		out, _ = mustExit(t, 0, out, "calibrate serving - --trials 2 --out fitted.yaml")
		if strings.Contains(out, "handlers.Model.wait") != moved {
			t.Errorf("with a real handler of %s:\n%s", wait, out)
		}
	}
}

func TestInitFromReplacesNoFileAndLeavesNoneBehind(t *testing.T) {
	enter(t, "history.txtar")
	save(t, "replay-jobs.csv", "mine")
	scenario, errs := mustExit(t, 0, "submit,runtime\n0,60\n5,never\n", "init --from -")
	mustHold(t, errs, "Wrote replay-jobs-2.csv", "rows whose runtime cannot be read: 1 (first: line 3)")
	mustExit(t, 0, scenario, "run -")
	before, _ := os.ReadDir(".")
	for line, says := range map[string]string{
		"init --from nodes.csv --out new.yaml":                        "no job that ended",
		"init --from replay-jobs-2.csv --out missing/new.yaml":        "missing",
		"init rayjob.yaml all-in-one.yaml --from replay-jobs-2.csv":   "copies of one",
		"init --from replay-jobs-2.csv --since 7d":                    "is for a Prometheus",
		"init --from http://127.0.0.1:1 --until yesterday":            "is no time",
		"init service.yaml --column runtime=x":                        "is for a table",
		"calibrate serving replay-jobs-2.csv --out fitted.yaml":       "holds no requests",
		"init --from replay-jobs-2.csv --column input_tokens=at_(s)x": "no such column",
	} {
		_, errs := mustExit(t, 2, "", line)
		mustHold(t, errs, says)
	}
	if after, _ := os.ReadDir("."); len(after) != len(before) || contentOf(t, "replay-jobs.csv") != "mine" {
		t.Errorf("there were %d files, and there are %d", len(before), len(after))
	}
}

func TestALogOfTokensIsPlayedOnTheEngineOfABenchmark(t *testing.T) {
	enter(t, "history.txtar")
	const benchmark = `{"request_rate": "inf", "max_concurrency": %d, "completed": %d0, "total_input_tokens": %[2]d0000,
		"total_output_tokens": %[2]d2000, "mean_ttft_ms": %d, "mean_tpot_ms": %d}` + "\n"
	save(t, "bench.json", fmt.Sprintf(benchmark, 1, 1, 60, 10)+fmt.Sprintf(benchmark, 16, 16, 200, 14))
	figures, _ := replayed(t, "--from bench.json")
	mustAgree(t, figures, 0.1, "loads.load1.tpotMeanMs", "loads.load2.tpotMeanMs")
	save(t, "log.csv", "timestamp,prompt_tokens,completion_tokens\n0,1000,100\n10,1000,100\n")
	replayed(t, "--from log.csv --from bench.json")
	out, _ := mustExit(t, 0, "", "run replay.yaml -o json")
	if loads := decoded[metrics.Result](t, out).Loads; len(loads) != 1 || math.Abs(loads["main"].TPOTMeanMs-10) > 1.5 {
		t.Errorf("a lone request takes 10 ms for each token, and the benchmarks are not played: %+v", loads)
	}
}

func TestWhatASourceLeavesOutStillReplays(t *testing.T) {
	enter(t, "history.txtar")
	for name, text := range map[string]string{
		"users without latencies": "time,users\n0,3\n10,5\n",
		"queues with odd names":   "submit,runtime,queue\n0,10,\"a\"\"b ${x} #: y\"\n0,10,=cmd()\n0,10,true\n0,10,1e3\n0,10,日本\n0,10,中国\n",
		"a toleration that admission added": `
apiVersion: batch/v1
kind: Job
metadata: {name: a, uid: a, creationTimestamp: "2026-03-02T09:00:00Z"}
spec: {template: {spec: {restartPolicy: Never, containers: [{name: c, image: i, resources: {limits: {nvidia.com/gpu: 1}}}]}}}
status: {startTime: "2026-03-02T09:00:00Z", completionTime: "2026-03-02T09:05:00Z"}
---
apiVersion: v1
kind: Node
metadata: {name: gpu-0}
spec: {taints: [{key: nvidia.com/gpu, effect: NoSchedule}]}
status: {allocatable: {cpu: 8, nvidia.com/gpu: 1}}
`,
	} {
		t.Run(name, func(t *testing.T) {
			save(t, "source.txt", text)
			replayed(t, "--from source.txt")
		})
	}
}
