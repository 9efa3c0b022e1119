package main

import (
	"bytes"
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"runtime"
	"runtime/pprof"
	"strconv"
	"strings"
	"syscall"
	"testing/fstest"
	"text/template"
	"time"

	"github.com/raysim/raysim/internal/cluster"
	"github.com/raysim/raysim/internal/cluster/lab/realray"
	"github.com/raysim/raysim/internal/httpload"
	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/scenarios"
	"github.com/raysim/raysim/sim"
)

//go:embed workloads
var workloads embed.FS

// job is one timed run. Each has a process of its own, so that its memory is its own.
type job struct {
	// Scenario is a shipped one or, if there is a Size, a template in workloads.
	Scenario      string
	Size          int
	Trials, Cores int
	Lab, RealRay  bool
}

// timing is what a job took. Reading the scenario is not in it.
type timing struct {
	// Wall is that of all trials. In the lab it runs from the first step to the verdict, and Startup comes before it.
	Wall, Startup time.Duration
	// RPS is that of the scenario's load, if it has one.
	RPS      float64
	PeakMiB  float64 `json:"-"`
	perTrial time.Duration
}

// best runs a job in the simulator a few times and takes the quickest, since other work on the machine only ever adds time.
func (j job) best() (timing, error) {
	var best timing
	for began, round := time.Now(), 0; round < 5 && (round < 2 && best.Wall < 20*time.Second || time.Since(began) < 6*time.Second); round++ {
		t, err := j.spawn()
		if err != nil || j.Lab {
			return t, err
		}
		if round == 0 || t.Wall < best.Wall {
			best = t
		}
	}
	return best, nil
}

func (j job) spawn() (timing, error) {
	self, err := os.Executable()
	if err != nil {
		return timing{}, err
	}
	j.Trials, j.Cores = max(j.Trials, 1), max(j.Cores, 1)
	text, _ := json.Marshal(j) // A job always encodes.
	child := exec.Command(self, "-job", string(text))
	child.Stderr, child.Env = os.Stderr, append(os.Environ(), "GOMAXPROCS="+strconv.Itoa(j.Cores))
	out, err := child.Output()
	if err != nil {
		return timing{}, fmt.Errorf("%s: %w", text, err)
	}
	var t timing
	err = json.Unmarshal(out, &t)
	if t.PeakMiB = float64(child.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1024; runtime.GOOS == "darwin" {
		t.PeakMiB /= 1024
	}
	t.perTrial = t.Wall / time.Duration(j.Trials)
	return t, err
}

func (j job) compile() (*trial.Plan, error) {
	path, files := scenarios.Dir+"/"+j.Scenario+".yaml", scenarios.FS()
	if j.Size > 0 {
		arithmetic := template.FuncMap{"add": func(a, b int) int { return a + b }, "mul": func(a, b int) int { return a * b }, "div": func(a, b int) int { return a / b }}
		text := bytes.NewBufferString("apiVersion: raysim/v1\nkind: Scenario")
		if err := template.Must(template.New("").Funcs(arithmetic).ParseFS(workloads, "workloads/*")).ExecuteTemplate(text, j.Scenario+".yaml", j); err != nil {
			return nil, err
		}
		files = fs.FS(fstest.MapFS{path: {Data: text.Bytes()}})
	}
	scenario, err := spec.LoadScenario(all.Kinds, input.Source{FS: files}, path, nil)
	if err != nil {
		return nil, err
	}
	return trial.NewPlan(scenario)
}

// run is the child's side of spawn.
func (j job) run(ctx context.Context, profile string) (timing, error) {
	plan, err := j.compile()
	if err != nil {
		return timing{}, err
	}
	if j.Lab {
		return j.runInLab(ctx, plan)
	}
	target, err := sim.NewTarget(plan.Scenario)
	if err != nil {
		return timing{}, err
	}
	if profile != "" {
		file, err := os.Create(profile)
		if err != nil || pprof.StartCPUProfile(file) != nil {
			return timing{}, fmt.Errorf("cannot profile: %w", err)
		}
		defer pprof.StopCPUProfile()
	}
	began := time.Now()
	result, err := trial.Run(ctx, plan, target, trial.Options{Seed: 1, Trials: max(j.Trials, 1)})
	if err != nil {
		return timing{}, err
	}
	t := timing{Wall: time.Since(began), RPS: result.Loads["main"].RPS}
	if len(result.Causes) > 0 && (j.Size > 0 || result.Trials.Broken > 0) {
		err = fmt.Errorf("the work was not done: %s", result.Causes[0].Cause)
	}
	return t, err
}

func (j job) runInLab(ctx context.Context, plan *trial.Plan) (t timing, err error) {
	// Once the deadlock is there, the lab need not sit out the rest of the scenario's patience.
	if last, ok := plan.Steps[len(plan.Steps)-1].Action.(*spec.Expect); ok && j.Size == 0 {
		last.Within = 0
	}
	began := time.Now()
	access := cluster.Access{RequestTimeout: time.Minute, CleanTimeout: 30 * time.Minute}
	options := cluster.Options{Access: access, Unthrottled: true, Loads: httpload.DefaultLimits(), Notices: os.Stderr}
	if j.RealRay {
		options.Runtime = realray.New(os.Stderr)
	}
	target, err := cluster.NewLab(ctx, plan.Scenario, options)
	if err != nil {
		return t, err
	}
	// Deleting thousands of objects one by one would take longer than the work. The lab's processes end with this one.
	verdict := make(chan metrics.Trial, 2)
	go func() {
		result, _ := trial.Trial{Plan: plan, Target: target, Seed: 1, AtEnd: func(world trial.World, result *metrics.Trial) error {
			var usage syscall.Rusage
			err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
			// raysim's own watching kept one of the cores from the real programs, and must not count against them.
			watching := time.Duration(usage.Utime.Nano()+usage.Stime.Nano()) / time.Duration(runtime.NumCPU())
			t.Wall, t.Startup = world.View().Now-watching, time.Since(began)-world.View().Now
			if load := world.View().Loads["main"]; load != nil {
				t.RPS = load.Total.RPS
			}
			verdict <- *result
			return err
		}}.Play(ctx)
		verdict <- result
	}()
	result := <-verdict
	cause := strings.Join(result.Why.Chain, "; ")
	if t.Wall == 0 || j.Size > 0 && result.Outcome != metrics.Passed || j.Size == 0 && !strings.Contains(cause, "minMember is stale") {
		err = fmt.Errorf("the lab did not do the same work: %s %s", result.Outcome, cause)
	}
	return t, err
}
