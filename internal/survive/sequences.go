package survive

import (
	"fmt"
	"slices"
	"time"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/random"
)

// plays reports whether this process tries a family's sequences of some length.
func (s *Search) plays(length, family int) bool { return length < s.Depth || s.Shard.Owns(family) }

// countOwn is deferred by what plays the sequences of one length.
func (s *Search) countOwn(length int, playedBefore int64) {
	if length == s.Depth {
		s.own = int(s.played.Load() - playedBefore)
	}
}

func (s *Search) trySingles() (goesOn bool, err error) {
	defer s.countOwn(1, s.played.Load())
	var (
		singles []sequence
		places  []int
	)
	for place := range s.faults {
		if s.plays(1, place) {
			singles, places = append(singles, sequence{{Fault: &s.faults[place]}}), append(places, place)
		}
	}
	s.places = len(s.faults)
	for i, ends := range s.onEverySeed("single faults", singles) {
		name, place := singles[i].describe(true), places[i]
		r := s.newRow(name, origin{place, place}, ends)
		if r != nil {
			s.rows = append(s.rows, r)
		} else if s.ctx.Err() == nil && s.Shard.Owns(place) {
			s.misses = append(s.misses, missed{place, fmt.Sprintf("%s, which did not strike: %s.", diagnose.Capitalised(name), ends[0].missed)})
		}
	}
	return len(s.rows) > 0, nil
}

func (s *Search) onEverySeed(what string, sequences []sequence) [][]outcome {
	ends, tries := make([][]outcome, len(sequences)), make([]func(uint64) outcome, len(sequences))
	for i, q := range sequences {
		ends[i], tries[i] = make([]outcome, len(s.seeds)), s.trier(q)
	}
	s.each(what, len(sequences)*len(s.seeds), func(i int) {
		q, seed := i/len(s.seeds), i%len(s.seeds)
		ends[q][seed] = tries[q](s.seeds[seed])
	})
	return ends
}

// trier plays a sequence on a seed. One whose steps cannot be read does not strike.
func (s *Search) trier(q sequence) func(seed uint64) outcome {
	p, err := s.newProbe(q, 0, false)
	if err != nil {
		return func(uint64) outcome { return outcome{probe: p, missed: err.Error()} }
	}
	return func(seed uint64) outcome { return s.try(p, seed) }
}

// candidate is a sequence at each of the moments that it is tried at.
type candidate struct {
	origin
	// follows is the row whose sequence it begins with. Last is nil where that one's fault is only taken back early.
	follows, last *row
	timings       []sequence
	// known is the worst that its parts do by themselves. Only what is worse is a finding.
	known harm
	ends  []outcome
}

func (c *candidate) worse() bool {
	return len(c.ends) > 0 && c.ends[len(c.ends)-1].missed == "" && c.ends[len(c.ends)-1].harm > c.known
}

// trySequences follows each sequence that is survived, or that passes, with each fault that is.
func (s *Search) trySequences() (goesOn bool, err error) {
	mild := slices.DeleteFunc(slices.Clone(s.rows), func(r *row) bool { return r.harm == lasting })
	prefixes := mild
	for length := 2; length <= s.Depth && len(prefixes) > 0; length++ {
		rows := s.tryLength(length, prefixes, mild)
		s.rows = append(s.rows, rows...)
		prefixes = slices.DeleteFunc(rows, func(r *row) bool { return r.harm == lasting || len(r.sequence) < length })
	}
	return true, nil
}

func (s *Search) tryLength(length int, prefixes, mild []*row) []*row {
	defer s.countOwn(length, s.played.Load())
	allowed := s.affordable(0.5 / float64(s.Depth-1))
	candidates, possible := s.extend(prefixes, mild, allowed)
	if length == 2 {
		early := undoneEarly(mild)
		candidates, possible = append(early, candidates...), possible+len(early)
	}
	// Each candidate brings its family an equal part of the trials.
	credit := map[int]int{}
	for i, c := range candidates {
		c.origin = origin{s.places + i, c.follows.place}
		credit[c.family] += allowed*(i+1)/len(candidates) - allowed*i/len(candidates)
	}
	s.places += len(candidates)
	candidates = slices.DeleteFunc(candidates, func(c *candidate) bool { return !s.plays(length, c.family) })
	s.findMoments(candidates)
	reached := s.screen(sequencesOf(length), candidates, credit)
	reached.Possible = possible
	s.levels = append(s.levels, reached)
	return s.confirm(candidates)
}

// extend returns at most so many candidates, and how many there are.
func (s *Search) extend(prefixes, faults []*row, most int) (candidates []*candidate, possible int) {
	fatal := slices.DeleteFunc(slices.Clone(s.rows), func(r *row) bool { return r.harm != lasting || len(r.sequence) == 1 })
	for _, prefix := range prefixes {
		for _, last := range faults {
			next := last.sequence[0].Fault
			whole := append(slices.Clip(prefix.sequence), move{Fault: next})
			idle := slices.ContainsFunc(prefix.sequence, func(m move) bool { return m.TakesNode && next.TakesNode || m.Fault == next && m.Once })
			if !idle && !slices.ContainsFunc(fatal, func(r *row) bool { return whole.holds(r.sequence) }) {
				candidates = append(candidates, &candidate{follows: prefix, last: last, known: max(prefix.harm, last.harm)})
			}
		}
	}
	possible = len(candidates)
	if possible > most {
		draws := random.New(s.Seed, "survive", "sequences")
		candidates = random.Pick(&draws, candidates, most)
	}
	return candidates, possible
}

// undoneEarly has each fault that is taken back, to do that at every moment of what it set off.
func undoneEarly(faults []*row) (candidates []*candidate) {
	for _, r := range faults {
		if r.sequence[0].Undo != nil {
			candidates = append(candidates, &candidate{follows: r, known: r.harm})
		}
	}
	return candidates
}

// findMoments gives the candidates their timings.
func (s *Search) findMoments(candidates []*candidate) {
	type start struct {
		*row
		undone bool
	}
	var starts []sequence
	index := map[start]int{}
	for _, c := range candidates {
		key, q := start{c.follows, c.last == nil}, c.follows.sequence
		if _, known := index[key]; known {
			continue
		}
		if key.undone {
			begun := *q[0].Fault
			begun.Undo, q = nil, sequence{{Fault: &begun}}
		}
		index[key], starts = len(starts), append(starts, q)
	}
	moments := make([][]time.Duration, len(starts))
	s.each("moments", len(starts), func(i int) { moments[i] = s.momentsAfter(starts[i]) })
	for _, c := range candidates {
		for _, moment := range moments[index[start{c.follows, c.last == nil}]] {
			if c.last == nil {
				c.timings = append(c.timings, sequence{{Fault: c.follows.sequence[0].Fault, lasts: moment}})
			} else {
				c.timings = append(c.timings, append(slices.Clip(c.follows.sequence), move{Fault: c.last.sequence[0].Fault, after: moment}))
			}
		}
	}
}

// screen plays each candidate at its first moment, then each at its second and so on, until it has done harm or its family has
// no credit left.
func (s *Search) screen(what string, candidates []*candidate, credit map[int]int) (reached level) {
	for round := range mostMoments + 1 {
		var paid []*candidate
		for _, c := range candidates {
			if c.worse() || round >= len(c.timings) {
				continue
			}
			credit[c.family]--
			if credit[c.family] >= 0 {
				paid = append(paid, c)
			}
			if s.Shard.Owns(c.family) {
				reached.count(round, credit[c.family] >= 0)
			}
		}
		s.each(what, len(paid), func(i int) {
			// The moments are those of the first seed. Once all has settled, any will do.
			c, seed := paid[i], s.seeds[0]
			if round == 0 {
				seed = s.seeds[(c.place-len(s.faults))%len(s.seeds)]
			}
			c.ends = append(c.ends, s.trier(c.timings[round])(seed))
		})
	}
	return reached
}

func (l *level) count(round int, played bool) {
	if !played {
		l.Skipped++
		return
	}
	l.Moments++
	if round == 0 {
		l.Reached++
	}
}

// confirm returns a row for each candidate that was survived, or that did more harm than its parts.
func (s *Search) confirm(candidates []*candidate) (rows []*row) {
	var (
		harmful []sequence
		of      []*candidate
	)
	for _, c := range candidates {
		if c.worse() {
			harmful, of = append(harmful, c.timings[len(c.ends)-1]), append(of, c)
		} else if r := s.mildRow(c); r != nil {
			rows = append(rows, r)
		}
	}
	for i, ends := range s.onEverySeed("confirming", harmful) {
		r := s.newRow(harmful[i].describe(true), of[i].origin, ends)
		if r != nil && (r.harm > of[i].known || r.harm == unharmed) {
			rows = append(rows, r)
		}
	}
	return rows
}

// mildRow is nil for a candidate that only repeats what is known of its parts.
func (s *Search) mildRow(c *candidate) *row {
	if c.known > unharmed || len(c.ends) == 0 || len(c.timings[0]) == 1 {
		return nil
	}
	return s.newRow(c.timings[0].describe(false), c.origin, c.ends)
}
