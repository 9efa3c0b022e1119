package mend

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/raysim/raysim/internal/fix"
	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/metrics"
)

// The bounds of a search. They count, and read no clock, so that the same input gets the same answer.
const (
	mostPlayed = 500
	// mostRounds is how many edits in a row may be combined without getting any nearer.
	mostRounds = 4
	// beam is how many of a round's candidates the next one goes on from.
	beam = 6
)

// reading is a draft that was compiled.
type reading interface {
	writings() *spec.Writings
	// judge plays the user's own seeds, and may end at the first failures. Confirm plays others in full.
	// Lucky counts the candidates that have passed the one and failed the other.
	judge(ctx context.Context) (outcome, error)
	confirm(ctx context.Context, seed uint64, lucky int) (outcome, error)
}

// outcome is how a draft fared.
type outcome struct {
	holds  bool
	trials metrics.Trials
	cost   *metrics.Spend
	// caveat is what is still amiss although it holds.
	caveat string

	// The rest is for one that does not hold. Distance is less for one that is nearer to it.
	distance float64
	// words say how it went, and effect is equal for two drafts between which nothing that matters has changed.
	words, effect string
	// key is equal for those that fail for one reason.
	key string
	// changes is nil where there is nothing to go on from.
	changes func(context.Context) []fix.Change
}

type candidate struct {
	draft
	reading
	outcome
	steps []step
	// idle counts the last steps, which left the reason the same and brought it no nearer.
	idle int
}

func (c *candidate) toll() (most fix.Toll) {
	for _, s := range c.steps {
		most = max(most, s.Toll)
	}
	return most
}

// rank is the toll, and worse than any that is released where the fix leaves something stuck.
func (c *candidate) rank() fix.Toll {
	if c.caveat != "" {
		return c.toll() + fix.Unreleased
	}
	return c.toll()
}

func summaryOf(steps []step) string {
	var changes []fix.Change
	for i, s := range steps {
		if !slices.ContainsFunc(steps[i+1:], func(later step) bool { return later.Knob() == s.Knob() && len(s.Added) == 0 }) {
			if s.Target != nil {
				s.Words = strings.Replace(s.Words, "its pods", "the pods of "+s.Target.String(), 1)
			}
			changes = append(changes, s.Change)
		}
	}
	return fix.WordsOf(changes)
}

func (c *candidate) summary() string {
	if c.caveat != "" {
		return summaryOf(c.steps) + " (" + c.caveat + ")"
	}
	return summaryOf(c.steps)
}

type search struct {
	read     func(draft) (reading, error)
	seed     uint64
	progress func()

	root *candidate
	// test is what the root asks, which no candidate may change.
	test                 string
	seen                 map[string]bool
	played, fresh, lucky int
	// trials is how many more may be played.
	trials int
	found  []*candidate
	tried  []attempt
}

// run goes on from the candidates that came nearest, a round for each further edit, until some hold at a toll that is worth paying.
func (s *search) run(ctx context.Context, root *candidate) metrics.Mends {
	s.root, s.test, s.seen = root, root.writings().Test(), map[string]bool{root.id(): true}
	nearest := root.distance
	for from, rounds := []*candidate{root}, mostRounds; len(from) > 0 && rounds > 0; rounds-- {
		var next []*candidate
		for _, parent := range from {
			next = append(next, s.expand(ctx, parent)...)
		}
		from = mostPromising(next)
		switch {
		case slices.ContainsFunc(s.found, func(c *candidate) bool { return c.rank() < fix.Drastic && maps.Equal(c.set, root.set) }):
			return s.report(ctx)
		case len(s.found) > 0:
			rounds = min(rounds, 2)
		case len(from) > 0 && from[0].distance <= max(nearest-1, nearest*3/4):
			nearest, rounds = from[0].distance, mostRounds+1
		}
	}
	return s.report(ctx)
}

// expand tries each change that a candidate's cause offers, and returns those that changed something and do not hold yet.
func (s *search) expand(ctx context.Context, parent *candidate) (next []*candidate) {
	if s.ended(ctx) {
		return nil
	}
	sizes, held := map[string][]fix.Change{}, map[string]bool{}
	for _, change := range parent.changes(ctx) {
		knob := change.Knob()
		if change.Toll == fix.Evasive || held[knob] || s.ended(ctx) || s.hasBetter(parent, change) {
			continue
		}
		last := step{change, slices.Index(versionsOf(change.Target, parent.writings().Manifests), change.Target), sizes[knob]}
		sizes[knob] = append(slices.Clip(sizes[knob]), change)
		c, err := s.try(ctx, parent, last)
		switch {
		case errors.Is(err, errSeen) || ctx.Err() != nil:
		case err != nil:
			s.note(append(slices.Clip(parent.steps), last), parent.distance, "it cannot be made: "+causeOf(err))
		case c.holds:
			held[knob] = true
			s.keep(ctx, c)
		case c.effect == parent.effect:
			s.note(c.steps, math.MaxFloat32, "it changes nothing")
		default:
			s.note(c.steps, c.distance, c.words)
			if c.key == parent.key && c.distance >= parent.distance {
				c.idle = parent.idle + 1
			}
			next = append(next, c)
		}
	}
	return slices.DeleteFunc(next, func(c *candidate) bool { return c.changes == nil || c.idle > 1 || held[c.steps[len(c.steps)-1].Knob()] })
}

// hasBetter reports whether a change could only give a longer fix at no lower toll than one that is known.
func (s *search) hasBetter(parent *candidate, change fix.Change) bool {
	return slices.ContainsFunc(s.found, func(c *candidate) bool {
		return len(c.steps) <= len(parent.steps) && c.rank() <= max(parent.toll(), change.Toll) && maps.Equal(c.set, s.root.set)
	})
}

func (s *search) ended(ctx context.Context) bool {
	return ctx.Err() != nil || s.played >= mostPlayed || s.trials <= 0
}

func causeOf(err error) string {
	if bad, ok := errors.AsType[*input.Error](err); ok {
		return bad.Cause
	}
	return err.Error()
}

// attempt is an edit that is no fix. Those that came nearest are told first.
type attempt struct {
	metrics.Attempt
	knobs    string
	distance float64
}

func (s *search) note(steps []step, distance float64, result string) {
	one := attempt{metrics.Attempt{Summary: summaryOf(steps), Result: result}, knobsOf(steps), distance}
	// Of the sizes of a change that fared alike, the largest says it all.
	if last := len(s.tried) - 1; last >= 0 && s.tried[last].knobs == one.knobs && s.tried[last].Result == result {
		s.tried = s.tried[:last]
	}
	s.tried = append(s.tried, one)
}

var errSeen = errors.New("it has been tried")

// edit gives a candidate that has not been played.
func (s *search) edit(parent *candidate, next step) (*candidate, error) {
	writes, err := next.writes(parent.writings())
	if err != nil {
		return nil, err
	}
	c := &candidate{steps: append(slices.Clip(parent.steps), next)}
	c.draft, err = parent.with(writes)
	if err != nil {
		return nil, err
	}
	c.reading, err = s.read(c.draft)
	if err == nil && c.writings().Test() != s.test {
		err = errors.New("through an anchor it would change what is tested")
	}
	return c, err
}

func (s *search) try(ctx context.Context, parent *candidate, next step) (*candidate, error) {
	c, err := s.edit(parent, next)
	if err != nil {
		return nil, err
	}
	if s.seen[c.id()] {
		return nil, errSeen
	}
	s.seen[c.id()] = true
	return c, s.play(ctx, c)
}

// play has a candidate hold only if it does on the user's seeds, and then on some that nothing has played.
func (s *search) play(ctx context.Context, c *candidate) (err error) {
	s.played++
	if s.progress != nil {
		s.progress()
	}
	c.outcome, err = c.judge(ctx)
	s.trials -= c.trials.Total + c.trials.Skipped
	if err != nil || !c.holds {
		return err
	}
	s.fresh++
	c.outcome, err = c.confirm(ctx, random.TrialSeed(^s.seed, s.fresh), s.lucky)
	if !c.holds {
		s.lucky++
	}
	s.trials -= c.trials.Total + c.trials.Skipped
	c.words = "on fresh seeds, " + c.words
	return err
}

func knobsOf(steps []step) (knobs string) {
	for _, s := range steps {
		knobs += s.Knob() + "\n"
	}
	return knobs
}

// mostPromising takes the nearest candidates, and no more than two sizes of one change: its best, and its largest.
func mostPromising(all []*candidate) (kept []*candidate) {
	largest := map[string]*candidate{}
	for _, c := range all {
		largest[knobsOf(c.steps)] = c
	}
	slices.SortStableFunc(all, func(a, b *candidate) int {
		return cmp.Or(cmp.Compare(a.distance, b.distance), a.idle-b.idle, cmp.Compare(a.toll(), b.toll()))
	})
	taken := map[string]bool{}
	for _, c := range all {
		if !taken[knobsOf(c.steps)] && len(taken) < beam {
			taken[knobsOf(c.steps)], kept = true, append(kept, c)
			if other := largest[knobsOf(c.steps)]; other != c {
				kept = append(kept, other)
			}
		}
	}
	return kept
}

// keep takes a candidate that holds, without the edits that it does not need, and with each of the others at its least.
func (s *search) keep(ctx context.Context, c *candidate) {
	for i := len(c.steps) - 2; i >= 0; i-- {
		lesser := [][]step{slices.Delete(slices.Clone(c.steps), i, i+1)}
		for _, smaller := range c.steps[i].smaller {
			steps := slices.Clone(c.steps)
			steps[i].Change = smaller
			lesser = append(lesser, steps)
		}
		for _, steps := range lesser {
			other := s.replay(ctx, steps)
			if other != nil && other.holds {
				c = other
				break
			}
		}
	}
	if !slices.ContainsFunc(s.found, func(known *candidate) bool { return known.id() == c.id() || known.isPartOf(c) }) {
		s.found = append(s.found, c)
	}
}

// isPartOf reports whether another candidate makes all of c's changes, in whatever size.
func (c *candidate) isPartOf(other *candidate) bool {
	return !slices.ContainsFunc(c.steps, func(own step) bool {
		return !slices.ContainsFunc(other.steps, func(s step) bool { return s.Knob() == own.Knob() })
	})
}

// replay is nil for steps that cannot be made without the others.
func (s *search) replay(ctx context.Context, steps []step) *candidate {
	c, err := s.root, ctx.Err()
	for i := 0; i < len(steps) && err == nil; i++ {
		c, err = s.edit(c, steps[i])
	}
	if err == nil && !s.ended(ctx) {
		err = s.play(ctx, c)
	}
	if err != nil {
		return nil
	}
	return c
}
