package replay

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/past"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/study"
	"github.com/raysim/raysim/metrics"
)

// timeJobs makes a simulated job start as long after its admission as the real ones did, and hold its quota for as long.
// The controllers add delays of their own, so it plays a job alone to learn those.
func (r *replay) timeJobs(ctx context.Context) error {
	observed := slices.DeleteFunc(slices.Clone(r.streams), func(s *stream) bool {
		return !slices.ContainsFunc(s.jobs, func(job *past.Job) bool { return job.Runtime == 0 || !job.Started.IsZero() })
	})
	for _, kind := range []struct {
		ray   bool
		delay string
	}{{false, "containerStart"}, {true, "rayHeadStart"}} {
		i := slices.IndexFunc(observed, func(s *stream) bool { return s.ray == kind.ray })
		if i < 0 {
			continue
		}
		start, _, err := r.probe(ctx, observed[i])
		if err != nil {
			return err
		}
		if more := (r.startOf(kind.ray) - start).Round(100 * time.Millisecond); more > 0 {
			r.timing = append(r.timing, fmt.Sprintf("%s: %v", kind.delay, more))
		}
	}
	for _, s := range observed {
		var err error
		_, s.overhead, err = r.probe(ctx, s)
		if err != nil {
			return err
		}
	}
	return nil
}

// probe gives a lone job's wait, and the time that it takes beyond its run time. Both are 0 if it never runs, which the replay
// will explain.
func (r *replay) probe(ctx context.Context, s *stream) (start, overhead time.Duration, err error) {
	// KubeRay looks at a job every 3 s, so its end is seen later or sooner with its length.
	runtimes := []time.Duration{60500 * time.Millisecond, 61500 * time.Millisecond, 62500 * time.Millisecond}
	for _, runtime := range runtimes {
		job := *s.jobs[0]
		job.Submitted, job.Started, job.Runtime = r.began, time.Time{}, runtime
		steps := append(r.arrivals(s, []*past.Job{&job}), "- expect: {name: end, within: 1h, that: "+allComplete+"}")
		scenario, err := r.compile(steps)
		if err != nil {
			return 0, 0, err
		}
		result, err := r.play(ctx, scenario)
		if err != nil || result.Verdict.Status != metrics.Holds {
			return 0, 0, err
		}
		for _, figure := range result.Figures {
			took := time.Duration(figure.Median * float64(time.Second))
			switch {
			case figure.Scope == metrics.ScopeStep && figure.Subject == "end":
				overhead += (took - runtime) / time.Duration(len(runtimes))
			case figure.Path() == metrics.WaitP50:
				start += took / time.Duration(len(runtimes))
			}
		}
	}
	return start, overhead.Round(10 * time.Millisecond), nil
}

func (r *replay) play(ctx context.Context, scenario *spec.Scenario) (*metrics.Result, error) {
	scenario.Trials = 1
	result, err := r.Simulate(ctx, study.Batch{Scenario: scenario, Seed: scenario.Seed, Label: "timing a job"})
	if err == nil && result.Interrupted {
		return nil, input.ErrInterrupted
	}
	return result, err
}
