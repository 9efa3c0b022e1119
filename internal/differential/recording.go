package main

import (
	"context"
	"slices"
	"strings"

	"github.com/raysim/raysim/internal/check"
)

// recording is a scenario, and what the lab came to after each step that it played.
type recording struct {
	Seed        uint64
	Parts       []string `yaml:",flow"`
	Environment string
	Objects     []string `yaml:",omitempty"`
	// Steps begin with the one that applies the Objects.
	Steps []recordedStep
	// Unplayed are those after a disagreement.
	Unplayed []string `yaml:",omitempty"`
}

// recordedStep has the facts that went, each after "- ", and then those that came, after "+ ".
type recordedStep struct {
	Do   string `yaml:",omitempty"`
	Then string `yaml:",omitempty"`
}

func newRecording(s check.Scenario, seen []check.Lines) recording {
	r, steps := recording{Parts: s.Parts, Environment: s.Environment, Objects: s.Objects}, append([]string{""}, s.Steps...)
	var before check.Lines
	for i, lines := range seen {
		r.Steps = append(r.Steps, recordedStep{steps[i], prefixed("- ", before.Minus(lines)) + prefixed("+ ", lines.Minus(before))})
		before = lines
	}
	r.Unplayed = steps[len(seen):]
	return r
}

// scenario has only the steps that were played.
func (r *recording) scenario() check.Scenario {
	s := check.Scenario{Parts: r.Parts, Environment: r.Environment, Objects: r.Objects}
	for _, step := range r.Steps[1:] {
		s.Steps = append(s.Steps, step.Do)
	}
	return s
}

func (s recordedStep) applyTo(before check.Lines) check.Lines {
	changes := map[string]check.Lines{}
	for line := range strings.Lines(s.Then) {
		sign, fact, _ := strings.Cut(strings.TrimSpace(line), " ")
		changes[sign] = append(changes[sign], fact)
	}
	return slices.Sorted(slices.Values(append(before.Minus(changes["-"]), changes["+"]...)))
}

// judge is nil if one seed of the simulator goes through all that was recorded.
func (r *recording) judge(ctx context.Context) (*gap, error) {
	f, err := newForecast(r.scenario())
	if err != nil {
		return nil, err
	}
	var lines check.Lines
	for _, step := range r.Steps {
		lines = step.applyTo(lines)
		found, err := f.find(ctx, lines)
		if err != nil || !found {
			return f.gapTo(lines), err
		}
		f.accept(lines)
	}
	return nil, nil
}
