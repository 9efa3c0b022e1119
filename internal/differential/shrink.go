package main

import (
	"context"
	"regexp"
	"slices"

	"github.com/raysim/raysim/internal/check"
)

// shrinker drops the steps and objects without which the two sides still disagree.
type shrinker struct {
	*bench
	// found has the disagreements so far, each smaller than the one before.
	found []*entry
}

// shrink keeps the smallest scenario that disagrees twice.
func (b *bench) shrink(ctx context.Context, e *entry) error {
	if e.Shrunk != nil {
		standing, err := e.Shrunk.judge(ctx)
		if err != nil || standing != nil {
			return err
		}
	}
	whole := *e
	whole.Steps = e.Steps[:e.Gap.Step+1]
	s := &shrinker{b, []*entry{&whole}}
	// A play takes a minute, so the first drops at once all that the simulator can do without.
	guess, err := s.reduce(ctx, func(check.Scenario) (bool, error) { return true, nil })
	try := func(smaller check.Scenario) (bool, error) { return s.try(ctx, smaller) }
	if err == nil {
		_, err = try(guess)
	}
	if err == nil {
		_, err = s.reduce(ctx, try)
	}
	for ; len(s.found) > 0 && err == nil; s.found = s.found[:len(s.found)-1] {
		var again bool
		again, err = try(s.smallest().scenario())
		if again {
			e.Shrunk = &s.smallest().recording
			e.Shrunk.Seed, e.Shrunk.Unplayed = e.Seed, nil
			return nil
		}
	}
	e.Noise = err == nil
	return err
}

func (s *shrinker) smallest() *entry { return s.found[len(s.found)-1] }

func (s *shrinker) try(ctx context.Context, smaller check.Scenario) (bool, error) {
	played, err := s.play(ctx, smaller)
	if err != nil || played.Gap == nil {
		return false, err
	}
	s.found = append(s.found, played)
	return true, nil
}

// reduce drops one piece after another, the last first, as those rest on the earlier. Still says whether a drop is to be kept.
func (s *shrinker) reduce(ctx context.Context, still func(check.Scenario) (bool, error)) (check.Scenario, error) {
	kept, wrong := s.smallest().scenario(), s.smallest().Gap.Simulated
	var err error
	for i := len(kept.Objects) + len(kept.Steps) - 2; i >= 0 && err == nil; i-- {
		smaller := kept
		if i < len(kept.Objects) {
			smaller.Objects = without(kept.Objects, i)
		} else {
			smaller.Steps = without(kept.Steps, i-len(kept.Objects))
		}
		var dispensable bool
		dispensable, err = endsWithAny(ctx, smaller, wrong)
		if dispensable {
			dispensable, err = still(smaller)
		}
		if dispensable {
			kept = smaller
		}
	}
	return kept, err
}

var onNode = regexp.MustCompile(` on=\S+`)

// endsWithAny reports whether the simulator still comes to one of the facts that were wrong, on whichever node. If it lacked a fact
// and had none too many, there is no telling.
func endsWithAny(ctx context.Context, s check.Scenario, wrong check.Lines) (bool, error) {
	_, f, err := forecastSettling(ctx, s)
	if err != nil {
		return false, err
	}
	for _, course := range f.alive {
		for _, line := range course[len(course)-1].lines {
			if slices.ContainsFunc(wrong, func(w string) bool { return onNode.ReplaceAllString(w, "") == onNode.ReplaceAllString(line, "") }) {
				return true, nil
			}
		}
	}
	return len(wrong) == 0, nil
}
