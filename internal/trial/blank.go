package trial

import (
	"fmt"
	"slices"
	"time"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/expect"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// firstPass is the time that controllers get to act on an object, before it means anything that they have made nothing.
const firstPass = time.Second

// blank says what a true condition has had no chance to look at, or returns "". Early means that its deadline is yet to come.
func (p *player) blank(e *spec.Expect, condition *expect.Expression, early bool) string {
	blank, found := condition.Blank(p.world.View(), func(b expect.Blank) bool {
		switch b.Degree {
		case expect.Absent:
			// That there is none is an answer once there have been some, or once none is on its way.
			return !slices.ContainsFunc(b.Kinds, p.hasSeen) && (early || p.awaitsFirst())
		case expect.Partial:
			return e.Within > 0 && p.stillArriving(b.Kinds) != nil
		case expect.Unended:
			return e.Within > 0
		default:
			return true
		}
	})
	if !found {
		return ""
	}
	if blank.Degree == expect.Partial {
		s := p.stillArriving(blank.Kinds)
		return fmt.Sprintf("%s has more to come, after %d so far", s.name, s.sent)
	}
	return blank.Text
}

func (p *player) unearned(e *spec.Expect, condition *expect.Expression, blank string) error {
	question := condition.Shortfall(p.world.View()).Question
	question.TooHigh = false
	chain := p.diagnosis().Answer(question)
	if question.Variable == "pods" || question.Variable == "loads" {
		chain = diagnose.Chain{}
	}
	chain.Links = slices.Insert(chain.Links, 0, "that is true only because there is nothing to check yet: "+blank)
	return p.fail(p.step, "blank", expected(e, e.That.Text), chain)
}

// noteKinds keeps what a real target's view forgets.
func (p *player) noteKinds() {
	for kind := range p.world.View().Kinds() {
		if !p.hasSeen(kind) {
			p.seen = append(p.seen, kind)
		}
	}
}

func (p *player) hasSeen(kind view.Kind) bool { return slices.Contains(p.seen, kind) }

// noteApplied keeps the time of the first object for which a controller will make pods.
func (p *player) noteApplied(m *spec.Manifest) {
	if _, makesPods := m.Object.(view.PodOwner); makesPods && m.Object.Kind() != "Pod" {
		p.firstOwner = min(p.firstOwner, p.now())
	}
}

// awaitsFirst reports whether the first objects are still on their way.
func (p *player) awaitsFirst() bool {
	return p.firstOwner != view.Never && p.now() < p.firstOwner+firstPass ||
		slices.ContainsFunc(p.streams, func(s *stream) bool { return len(s.kinds) > 0 && s.sent == 0 && !s.over })
}

// stillArriving finds a stream that will end by itself, and has more objects of some kinds to bring.
func (p *player) stillArriving(kinds []view.Kind) *stream {
	for _, s := range p.streams {
		if !s.over && !s.endless() && slices.ContainsFunc(s.kinds, func(kind view.Kind) bool { return slices.Contains(kinds, kind) }) {
			return s
		}
	}
	return nil
}
