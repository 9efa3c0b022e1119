package pair

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/metrics"
)

// match finds each step of A again in B, by the closest likeness that there is. An empty likeness matches nothing.
func match(a, b []*spec.Step) map[*spec.Step]*spec.Step {
	ofExpect := func(part func(*spec.Expect) string) func(*spec.Step) string {
		return func(step *spec.Step) string {
			if e, ok := step.Action.(*spec.Expect); ok {
				return part(e)
			}
			return ""
		}
	}
	likenesses := []func(*spec.Step) string{
		(*spec.Step).Written,
		ofExpect(func(e *spec.Expect) string { return e.That.Text }),
		ofExpect(func(e *spec.Expect) string { return e.Name }),
		ofExpect(func(e *spec.Expect) string { return boundOf(e.That.Text).subject }),
		func(step *spec.Step) string { return step.Action.Verb() },
	}
	matched, taken := map[*spec.Step]*spec.Step{}, map[*spec.Step]bool{}
	for _, likeness := range likenesses {
		free := map[string][]*spec.Step{}
		for _, step := range b {
			if like := likeness(step); !taken[step] && like != "" {
				free[like] = append(free[like], step)
			}
		}
		for _, step := range a {
			if like := likeness(step); matched[step] == nil && len(free[like]) > 0 {
				matched[step], taken[free[like][0]], free[like] = free[like][0], true, free[like][1:]
			}
		}
	}
	return matched
}

// edits lists where b surely asks for less than a, and where else it is another test. What is applied is no part of the test.
func edits(a, b *spec.Scenario) (weakened, edited []string) {
	weakened, edited = []string{}, []string{}
	if before, now := limitOf(a), limitOf(b); now > before {
		weakened = append(weakened, fmt.Sprintf("the flake limit was %s, and is %s", metrics.Percent(before), metrics.Percent(now)))
	}
	matched, kept := match(a.Steps, b.Steps), map[*spec.Step]bool{}
	for _, before := range a.Steps {
		now, verb := matched[before], before.Action.Verb()
		kept[now] = true
		old, expects := before.Action.(*spec.Expect)
		switch {
		case now == nil && expects:
			weakened = append(weakened, fmt.Sprintf("%s in A: the expectation %s is gone", before.Position, describe(old)))
		case verb == "apply":
		case now == nil:
			edited = append(edited, fmt.Sprintf("%s in A: the step %s is gone", before.Position, verb))
		case expects:
			e := now.Action.(*spec.Expect)
			edit := fmt.Sprintf("%s: the expectation was %s, and is %s", now.Position, describe(old), describe(e))
			switch {
			case implies(e, old):
			case implies(old, e):
				weakened = append(weakened, edit)
			default:
				edited = append(edited, edit)
			}
		case now.Written() != before.Written():
			edited = append(edited, fmt.Sprintf("%s: the step %s has changed", now.Position, verb))
		}
	}
	for _, now := range b.Steps {
		switch verb := now.Action.Verb(); {
		case kept[now] || verb == "apply" || verb == "expect":
		case verb == "require":
			weakened = append(weakened, fmt.Sprintf("%s: a new require skips the trials that do not meet it", now.Position))
		default:
			edited = append(edited, fmt.Sprintf("%s: the step %s is new", now.Position, verb))
		}
	}
	for _, key := range []string{"timing", "serve", "images"} {
		if a.Environment.Stated(key) != b.Environment.Stated(key) {
			edited = append(edited, "environment."+key+" has changed")
		}
	}
	return weakened, edited
}

func limitOf(s *spec.Scenario) float64 {
	if s.MaxFlakeRate == nil {
		return 0
	}
	return float64(*s.MaxFlakeRate)
}

func describe(e *spec.Expect) string {
	text := e.That.Text
	if e.For > 0 {
		text += " for " + diagnose.Duration(e.For)
	}
	if e.Within > 0 {
		text += " within " + diagnose.Duration(e.Within)
	}
	return text
}

// implies reports whether y is known to be met wherever x is.
func implies(x, y *spec.Expect) bool {
	begins := func(e *spec.Expect) time.Duration { return max(0, e.Within-e.For) }
	if x.For < y.For || begins(x) > begins(y) {
		return false
	}
	strict, loose := boundOf(x.That.Text), boundOf(y.That.Text)
	if strict.subject == "" || strict.subject != loose.subject {
		return slices.Equal(strings.Fields(x.That.Text), strings.Fields(y.That.Text))
	}
	return strict.least > loose.least || strict.least == loose.least && (strict.open || !loose.open)
}

// bound is a condition that is one comparison with a constant. An upper bound is a lower one on the subject's negative.
type bound struct {
	subject string
	least   float64
	open    bool
}

var comparison = regexp.MustCompile(`^\s*([^<>=!&|?]+?)\s*([<>])(=?)\s*(?:duration\(['"](.+?)['"]\)|([\d.]+))\s*$`)

func boundOf(condition string) bound {
	parts := comparison.FindStringSubmatch(condition)
	if parts == nil {
		return bound{}
	}
	value, err := strconv.ParseFloat(parts[5], 64)
	if parts[4] != "" {
		var duration time.Duration
		duration, err = time.ParseDuration(parts[4])
		value = duration.Seconds()
	}
	if err != nil {
		return bound{}
	}
	if parts[2] == "<" {
		value = -value
	}
	return bound{subject: parts[1] + parts[2], least: value, open: parts[3] == ""}
}
