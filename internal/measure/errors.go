package main

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"k8s.io/utils/ptr"

	"github.com/raysim/raysim/internal/study"
	"github.com/raysim/raysim/metrics"
)

// miss is how far the simulator is from the median of a figure's runs.
type miss struct {
	setting, row string
	metrics.Gap
	// noise is how far each run is from the mean of the others.
	noise []float64
}

type misses []miss

// The rows of the table.
const (
	rowRate                    = "Requests/s, where the load does not set it"
	rowClosedP50, rowClosedP99 = "p50 of users in a closed loop", "Their p99"
	rowOpenP50, rowOpenP99     = "p50 at an even rate", "Its p99"
	rowChanging                = "p50 and p99 while a service scales or upgrades"
	rowTimes                   = "Times to be ready, to scale, to upgrade and to roll back"
)

// errorsOf gives the misses with the fitted profiles, and the table's rows.
func errorsOf(ctx context.Context, folder string, heldOut bool) (fitted misses, table string, err error) {
	fitted, err = missesOf(ctx, folder, true, heldOut)
	if err != nil {
		return nil, "", err
	}
	unfitted, err := missesOf(ctx, folder, false, heldOut)
	return fitted, rows(fitted, unfitted), err
}

func missesOf(ctx context.Context, folder string, fitted, heldOut bool) (found misses, err error) {
	settings, err := readSettings(folder, fitted)
	if err != nil {
		return nil, err
	}
	for _, s := range settings {
		if s.HeldOut != heldOut || len(s.Runs) == 0 {
			continue
		}
		c := s.asCase()
		gaps, err := study.Gaps(ctx, c, trials, simulate)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", s.name(), err)
		}
		for _, gap := range gaps {
			found = append(found, miss{s.name(), rowOf(gap.Metric, c), gap, noiseOf(c.Runs[gap.Metric])})
		}
	}
	slices.SortFunc(found, func(a, b miss) int { return cmp.Compare(a.String(), b.String()) })
	return found, nil
}

// rowOf is empty for a figure that is only listed. An even rate that is served in full would flatter the simulator.
func rowOf(m metrics.Metric, c study.Case) string {
	refused := c.Runs[metrics.Metric{Scope: m.Scope, Subject: m.Subject, Name: metrics.LoadErrorShare, Unit: metrics.Fraction}]
	switch closed, open := m.Subject == "closed", m.Subject == "open"; {
	case !study.TellsSpeed(m, slices.Min(c.Runs[m])):
	case m.Scope == metrics.ScopeStep:
		return rowTimes
	case m.Name == metrics.LoadRPS && (closed || open && slices.Min(refused) > 0):
		return rowRate
	case m.Name == metrics.LoadP50 && closed:
		return rowClosedP50
	case m.Name == metrics.LoadP99 && closed:
		return rowClosedP99
	case m.Name == metrics.LoadP50 && open:
		return rowOpenP50
	case m.Name == metrics.LoadP99 && open:
		return rowOpenP99
	case m.Unit == metrics.Milliseconds:
		return rowChanging
	}
	return ""
}

func noiseOf(runs []float64) (noise []float64) {
	for _, run := range runs {
		others := (floats.Sum(runs) - run) / float64(len(runs)-1)
		noise = append(noise, math.Abs(run/others-1))
	}
	return noise
}

func (m miss) String() string {
	return fmt.Sprintf("%-22s %-15s %-11s real %9.2f (%.2f to %.2f), simulated %9.2f: %+.0f%%", m.setting, m.Subject, m.Name,
		*m.Real, m.RealRange[0], m.RealRange[1], ptr.Deref(m.Sim, math.NaN()), 100*ptr.Deref(m.Error, math.NaN()))
}

func (ms misses) list() (text string) {
	for _, m := range ms {
		text += m.String() + "\n"
	}
	return text
}

const tableHead = "| Figure | Count | Error at the median | At the worst | One real run against the other two | " +
	"Median error with no fit |\n|---|---|---|---|---|---|\n"

// rows sets the misses with the profile beside those with the defaults.
func rows(fitted, unfitted misses) (text string) {
	for _, row := range []string{rowRate, rowClosedP50, rowClosedP99, rowOpenP50, rowOpenP99, rowChanging, rowTimes} {
		sizes, noise := fitted.in(row)
		before, _ := unfitted.in(row)
		if len(sizes) > 0 {
			text += fmt.Sprintf("| %s | %d | %.1f%% | %.0f%% | %.1f%% | %.0f%% |\n",
				row, len(sizes), 100*metrics.Median(sizes), 100*slices.Max(sizes), 100*metrics.Median(noise), 100*metrics.Median(before))
		}
	}
	return text
}

// in takes a figure that the simulator lacks to be off by all of it.
func (ms misses) in(row string) (sizes, noise []float64) {
	for _, m := range ms {
		if m.row == row {
			sizes, noise = append(sizes, math.Abs(ptr.Deref(m.Error, 1))), append(noise, m.noise...)
		}
	}
	return sizes, noise
}
