package metrics

import (
	"fmt"
	"regexp"
	"slices"
)

// moving matches what changes in a message when other things are written before its subject: a line, or a place in a list.
var moving = regexp.MustCompile(`\S+\.\w+:\d+\b|\bline \d+|\[\d+\]`)

// NewFindings leaves out of now one finding for each that before has too, wherever that has moved.
func NewFindings(before, now []Finding) (fresh, old []Finding) {
	gist := func(f Finding) Finding {
		return Finding{Severity: f.Severity, Rule: f.Rule, Object: f.Object, Message: moving.ReplaceAllString(f.Message, "")}
	}
	// The closest likeness goes first, so that of two like findings it is the added one that stays.
	likenesses := []func(Finding) Finding{
		func(f Finding) Finding { return f },
		func(f Finding) Finding { f.Line = 0; return f },
		func(f Finding) Finding { like := gist(f); like.File = f.File; return like },
		gist,
	}
	fresh, before = slices.Clone(now), slices.Clone(before)
	for _, likeness := range likenesses {
		var matched []Finding
		fresh, matched = without(fresh, before, likeness)
		before, _ = without(before, matched, likeness)
		old = append(old, matched...)
	}
	return orEmpty(fresh), old
}

// without takes one finding out of a list for each like one among the others.
func without(list, others []Finding, likeness func(Finding) Finding) (kept, taken []Finding) {
	left := map[Finding]int{}
	for _, f := range others {
		left[likeness(f)]++
	}
	for _, f := range list {
		if like := likeness(f); left[like] > 0 {
			left[like]--
			taken = append(taken, f)
		} else {
			kept = append(kept, f)
		}
	}
	return kept, taken
}

// Since is the review without the findings that a revision had already, and judged by the rest.
func (r *Review) Since(revision string, before []Finding) *Review {
	since := *r
	fresh, old := NewFindings(before, r.Findings)
	since.Findings, since.Verdict.Status = fresh, statusOf(fresh)
	since.Verdict.Reason = fmt.Sprintf("%s since %s; left out are %s",
		errorsAndWarnings(fresh, "new "), revision, errorsAndWarnings(old, "old "))
	return &since
}
