package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"
	"testing/fstest"
	"time"

	"github.com/raysim/raysim/internal/check"
	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/metrics"
)

type player struct {
	simulator func(*spec.Scenario) (trial.Target, error)
	patience  time.Duration
}

// ending is how a scenario fared. Whether its own expectations held is no matter.
type ending struct {
	scenario check.Scenario
	metrics.Trial
	// written is the trial, with its timeline, and the objects at its end.
	written []byte
	twice   bool
	fault   string
	// runsOn means that it hangs, and did not heed the call to stop.
	runsOn bool
}

func (p player) play(seed uint64, twice bool) ending {
	end := p.bounded(check.Generate(seed), seed)
	// The generator does not know what its steps will find. One that is refused would keep the rest from being played.
	for i := end.stoppedAt(); i >= 0; i = end.stoppedAt() {
		end.scenario.Steps = slices.Delete(end.scenario.Steps, i, i+1)
		end = p.bounded(end.scenario, seed)
	}
	if !twice || end.fault != "" {
		return end
	}
	again := p.bounded(end.scenario, seed)
	again.twice = true
	if again.fault == "" && !bytes.Equal(end.written, again.written) {
		again.fault = "played twice, it gave other bytes: " + firstDifference(string(end.written), string(again.written))
	}
	return again
}

// stoppedAt is the index of the step that ended the trial before its last, or -1.
func (e ending) stoppedAt() int {
	if e.fault != "" || e.Outcome == metrics.Passed {
		return -1
	}
	lines := strings.Count(e.scenario.String(), "\n")
	for i := range len(e.scenario.Steps) - 1 {
		if at := (input.Position{File: fileName, Line: lines - len(e.scenario.Steps) + i + 1}); e.Why.Step == at.String() {
			return i
		}
	}
	return -1
}

func (p player) bounded(scenario check.Scenario, seed uint64) ending {
	ctx, cancel := context.WithTimeout(context.Background(), p.patience)
	defer cancel()
	ended := make(chan ending, 1)
	go func() { ended <- p.once(ctx, scenario, seed) }()
	hang := fmt.Sprintf("it did not end within %v", p.patience)
	select {
	case end := <-ended:
		if ctx.Err() != nil {
			return ending{scenario: scenario, fault: hang}
		}
		return end
	case <-time.After(2 * p.patience):
		return ending{scenario: scenario, fault: hang + ", and cannot be interrupted", runsOn: true}
	}
}

func (p player) once(ctx context.Context, generated check.Scenario, seed uint64) (end ending) {
	// A trial catches its own panics. These are of reading and of lint.
	defer func() {
		if fault := recover(); fault != nil {
			end.fault = fmt.Sprintf("panic: %v\n%s", fault, debug.Stack())
		}
	}()
	end.scenario = generated
	var written bytes.Buffer
	t, err := p.trialOf(generated)
	if err == nil {
		t.Seed, t.AtEnd = seed, func(world trial.World, _ *metrics.Trial) error { return world.Export(&written) }
		end.Trial, err = t.Play(ctx)
	}
	if err == nil {
		err = json.NewEncoder(&written).Encode(end.Trial)
	}
	end.written = written.Bytes()
	if err != nil {
		end.fault = err.Error()
	} else if end.Outcome == metrics.Broken {
		end.fault = end.Why.Chain[0] + "\n" + end.Why.Quote
	}
	return end
}

const fileName = "generated.yaml"

func (p player) trialOf(generated check.Scenario) (t trial.Trial, err error) {
	files := fstest.MapFS{fileName: {Data: []byte(generated.String())}}
	scenario, err := spec.LoadScenario(all.Kinds, input.Source{FS: files}, fileName, nil)
	if err != nil {
		return t, err
	}
	plan, err := trial.NewPlan(scenario)
	if err != nil {
		return t, err
	}
	target, err := p.simulator(scenario)
	// To sample the pictures at every change would take most of the time.
	return trial.Trial{Plan: plan, Target: check.Target(target), Detailed: true, SampleGap: time.Minute}, err
}

func firstDifference(a, b string) string {
	const around = 100
	at := 0
	for at < min(len(a), len(b)) && a[at] == b[at] {
		at++
	}
	from := max(0, at-around)
	return fmt.Sprintf("%q, and then %q", a[from:min(len(a), at+around)], b[from:min(len(b), at+around)])
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}

var lineStart = regexp.MustCompile(`(?m)^`)

func commented(text string) string {
	return lineStart.ReplaceAllString(strings.TrimSpace(text), "# ") + "\n"
}
