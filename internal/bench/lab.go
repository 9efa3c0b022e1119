package main

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"strings"
	"time"

	"github.com/raysim/raysim/internal/cluster"
	"github.com/raysim/raysim/internal/cluster/lab/realray"
	"github.com/raysim/raysim/internal/httpload"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/metrics"
)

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
	timed := &timedLab{Target: target}
	verdict := make(chan metrics.Trial, 2)
	go func() {
		result, _ := trial.Trial{Plan: plan, Target: timed, Seed: 1, AtEnd: func(world trial.World, result *metrics.Trial) error {
			// raysim's own watching kept one of the cores from the real programs, and must not count against them.
			watching := ownCPU() / time.Duration(runtime.NumCPU())
			t.Wall, t.Startup = world.View().Now-watching, time.Since(began)-world.View().Now
			t.Scheduler = timed.schedulerCPU()
			if load := world.View().Loads["main"]; load != nil {
				t.RPS = load.Total.RPS
			}
			verdict <- *result
			return nil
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

// timedLab leaves out what kube-scheduler does before the first step: its start, and hearing of the nodes.
type timedLab struct {
	*cluster.Target
	before time.Duration
}

func (l *timedLab) Open(ctx context.Context, seed uint64, record trial.Recorder) (trial.World, error) {
	world, err := l.Target.Open(ctx, seed, record)
	l.before += l.schedulerCPU()
	return world, err
}

func (l *timedLab) schedulerCPU() time.Duration {
	used, err := l.SchedulerCPU()
	if err != nil {
		return 0
	}
	return used - l.before
}
