package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/raysim/raysim/internal/cluster"
	"github.com/raysim/raysim/internal/cluster/lab/realray"
	"github.com/raysim/raysim/internal/httpload"
	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/metrics"
)

const runsOfEach = 3

// record goes on after a setting that fails, which is then left without runs.
func record(ctx context.Context, folder string) (failures error) {
	settings, err := readSettings(folder, false)
	err = cmp.Or(err, realray.Check())
	if err != nil {
		return err
	}
	for _, s := range settings {
		if len(s.Runs) > 0 || ctx.Err() != nil {
			continue
		}
		err := s.record(ctx)
		fmt.Fprintf(os.Stderr, "%s: %v\n", s.name(), cmp.Or(err, errors.New("recorded")))
		failures = errors.Join(failures, err)
	}
	return failures
}

func (s *setting) record(ctx context.Context) error {
	plan, err := trial.NewPlan(s.scenario)
	if err != nil {
		return err
	}
	options := cluster.Options{
		Access: cluster.Access{RequestTimeout: time.Minute, CleanTimeout: 5 * time.Minute},
		Loads:  httpload.DefaultLimits(), Runtime: realray.New(os.Stderr),
	}
	// A cluster that starts takes both cores for a moment.
	options.Loads.Lag = time.Second
	target, err := cluster.NewLab(ctx, s.scenario, options)
	if err != nil {
		return err
	}
	defer target.Close()
	for seed := range uint64(runsOfEach) {
		result, err := trial.Trial{Plan: plan, Target: target, Seed: seed + 1, Serial: true}.Play(ctx)
		if err != nil || result.Outcome != metrics.Passed {
			return cmp.Or(err, fmt.Errorf("%s: %s", result.Outcome, strings.Join(result.Why.Chain, "; ")))
		}
		for _, m := range result.Measurements {
			s.add(m)
		}
	}
	return s.write()
}

func (s *setting) add(m metrics.Measurement) {
	if m.Subject == "warm-up" || m.Scope != metrics.ScopeLoad && m.Scope != metrics.ScopeStep {
		return
	}
	i := slices.IndexFunc(s.Runs, func(f figure) bool { return f.Metric == m.Metric })
	if i < 0 {
		i, s.Runs = len(s.Runs), append(s.Runs, figure{Metric: m.Metric})
	}
	s.Runs[i].Values = append(s.Runs[i].Values, math.Round(m.Value*1000)/1000)
}
