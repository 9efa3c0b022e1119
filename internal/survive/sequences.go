package survive

import (
	"fmt"
	"slices"
	"time"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/random"
)

func (s *Search) trySingles() (goesOn bool, err error) {
	var singles []sequence
	for i := range s.faults {
		singles = append(singles, sequence{{Fault: &s.faults[i]}})
	}
	for i, ends := range s.onEverySeed("single faults", singles) {
		r := s.newRow(singles[i].describe(true), ends)
		if r != nil {
			s.rows = append(s.rows, r)
		} else if s.ctx.Err() == nil {
			s.omit("%s, which did not strike: %s.", capitalised(singles[i].describe(true)), ends[0].missed)
		}
	}
	s.tried = append(s.tried, fmt.Sprintf("%s, each on %s.", diagnose.Counted(len(s.rows), "single fault"), diagnose.Counted(len(s.seeds), "seed")))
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
	timings []sequence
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
	if s.Depth > 2 || s.Depth > 1 && len(mild) < len(s.rows) {
		s.omit("Sequences with a part from which the setup does not come back.")
	}
	if s.Depth > 1 {
		s.omit("Sequences that take two nodes away for good.")
	}
	s.omit("Sequences of more than %s; see --depth.", diagnose.Counted(s.Depth, "fault"))
	prefixes := mild
	for length := 2; length <= s.Depth && len(prefixes) > 0; length++ {
		allowed := s.affordable(0.5 / float64(s.Depth-1))
		candidates, possible := s.extend(prefixes, mild, allowed)
		if length == 2 {
			early := s.undoneEarly(mild)
			candidates, possible = append(early, candidates...), possible+len(early)
		}
		s.screen(fmt.Sprint("sequences of ", length), candidates, allowed, possible)
		rows := s.confirm(candidates)
		s.rows = append(s.rows, rows...)
		prefixes = slices.DeleteFunc(rows, func(r *row) bool { return r.harm == lasting || len(r.sequence) < length })
	}
	return true, nil
}

// extend returns at most so many candidates, and how many there are.
func (s *Search) extend(prefixes, faults []*row, most int) (candidates []*candidate, possible int) {
	type pair struct{ prefix, last *row }
	var pairs []pair
	fatal := slices.DeleteFunc(slices.Clone(s.rows), func(r *row) bool { return r.harm != lasting || len(r.sequence) == 1 })
	for _, prefix := range prefixes {
		for _, last := range faults {
			next := last.sequence[0].Fault
			whole := append(slices.Clip(prefix.sequence), move{Fault: next})
			idle := slices.ContainsFunc(prefix.sequence, func(m move) bool { return m.TakesNode && next.TakesNode || m.Fault == next && m.Once })
			if !idle && !slices.ContainsFunc(fatal, func(r *row) bool { return whole.holds(r.sequence) }) {
				pairs = append(pairs, pair{prefix, last})
			}
		}
	}
	possible = len(pairs)
	if possible > most {
		draws := random.New(s.Seed, "survive", "sequences")
		pairs = random.Pick(&draws, pairs, most)
	}
	var needed []*row
	for _, p := range pairs {
		if !slices.Contains(needed, p.prefix) {
			needed = append(needed, p.prefix)
		}
	}
	moments := make([][]time.Duration, len(needed))
	s.each("moments", len(needed), func(i int) { moments[i] = s.momentsAfter(needed[i].sequence) })
	for _, p := range pairs {
		c := &candidate{known: max(p.prefix.harm, p.last.harm)}
		for _, after := range moments[slices.Index(needed, p.prefix)] {
			c.timings = append(c.timings, append(slices.Clip(p.prefix.sequence), move{Fault: p.last.sequence[0].Fault, after: after}))
		}
		candidates = append(candidates, c)
	}
	return candidates, possible
}

// undoneEarly has each fault that is taken back, with that at every moment of what it set off.
func (s *Search) undoneEarly(faults []*row) (candidates []*candidate) {
	for _, r := range faults {
		fault := r.sequence[0].Fault
		if fault.Undo == nil {
			continue
		}
		begun, c := *fault, &candidate{known: r.harm}
		begun.Undo = nil
		for _, lasts := range s.momentsAfter(sequence{{Fault: &begun}}) {
			c.timings = append(c.timings, sequence{{Fault: fault, lasts: lasts}})
		}
		candidates = append(candidates, c)
	}
	return candidates
}

// screen plays each candidate at its first moment, then each at its second and so on, until it has done harm or no trial is left.
func (s *Search) screen(what string, candidates []*candidate, allowed, possible int) {
	played, skipped, reached := 0, 0, 0
	for round := range mostMoments + 1 {
		open := slices.DeleteFunc(slices.Clone(candidates), func(c *candidate) bool { return c.worse() || round >= len(c.timings) })
		paid := open[:min(len(open), max(0, allowed-played))]
		played, skipped, reached = played+len(paid), skipped+len(open)-len(paid), max(reached, len(paid))
		s.each(what, len(paid), func(i int) {
			// The moments are those of the first seed. Once all has settled, any will do.
			seed := s.seeds[0]
			if round == 0 {
				seed = s.seeds[i%len(s.seeds)]
			}
			paid[i].ends = append(paid[i].ends, s.trier(paid[i].timings[round])(seed))
		})
	}
	s.tried = append(s.tried, fmt.Sprintf("%d %s, at %s in all: once a fault has settled, and between the decisions that it sets off. "+
		"One that did more harm than its parts was then played on every seed.", reached, what, diagnose.Counted(played, "moment")))
	if reached < possible {
		s.omit("%d of the %d %s, as that would take long; see --effort.", possible-reached, possible, what)
	}
	if skipped > 0 {
		s.omit("%s in the %s that were tried, as that would take long; see --effort.", diagnose.Counted(skipped, "further moment"), what)
	}
}

// confirm returns a row for each candidate that was survived, or that did more harm than its parts.
func (s *Search) confirm(candidates []*candidate) (rows []*row) {
	var (
		harmful []sequence
		known   []harm
	)
	for _, c := range candidates {
		if c.worse() {
			harmful, known = append(harmful, c.timings[len(c.ends)-1]), append(known, c.known)
		} else if r := s.mildRow(c); r != nil {
			rows = append(rows, r)
		}
	}
	for i, ends := range s.onEverySeed("confirming", harmful) {
		r := s.newRow(harmful[i].describe(true), ends)
		if r != nil && (r.harm > known[i] || r.harm == unharmed) {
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
	return s.newRow(c.timings[0].describe(false), c.ends)
}
