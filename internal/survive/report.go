package survive

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"k8s.io/utils/ptr"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/metrics"
)

// Report judges all the shares of a search, in order, and has the faults worst first.
func Report(shares ...*Share) *metrics.Survival {
	whole := join(shares)
	report := &metrics.Survival{
		APIVersion: metrics.APIVersion, Kind: "Survival", Run: whole.Run, Verdict: whole.verdict(),
		WithinSeconds: whole.Setup.WithinSeconds, MaxOutageSeconds: whole.Setup.MaxOutageSeconds,
		Faults: []metrics.Fault{}, Causes: whole.Setup.Causes, Played: whole.Played, Findings: whole.Setup.Findings,
		Tried: whole.tried(), Untried: whole.untried(),
	}
	for _, row := range whole.Rows {
		report.Faults = append(report.Faults, row.Fault)
	}
	return report
}

func join(shares []*Share) *Share {
	first := shares[0]
	whole := &Share{Run: first.Run, Setup: first.Setup, Played: first.Played - first.Own}
	whole.Shard, whole.Assumptions = nil, nil
	for _, share := range shares {
		whole.Rows, whole.Missed = append(whole.Rows, share.Rows...), append(whole.Missed, share.Missed...)
		whole.Assumptions = append(whole.Assumptions, share.Assumptions...)
		whole.Played += share.Own
		whole.Interrupted = whole.Interrupted || share.Interrupted
		if share.Broke != "" {
			whole.Broke = min(cmp.Or(whole.Broke, share.Broke), share.Broke)
		}
		for i, l := range share.Levels {
			if i == len(whole.Levels) {
				whole.Levels = append(whole.Levels, level{Possible: l.Possible})
			}
			sum := &whole.Levels[i]
			sum.Reached, sum.Moments, sum.Skipped = sum.Reached+l.Reached, sum.Moments+l.Moments, sum.Skipped+l.Skipped
		}
	}
	slices.SortFunc(whole.Rows, worstFirst)
	slices.SortFunc(whole.Missed, func(a, b missed) int { return a.Place - b.Place })
	slices.SortFunc(whole.Assumptions, byNameAndValue)
	whole.Assumptions = append([]metrics.Assumption{}, slices.Compact(whole.Assumptions)...)
	return whole
}

// worstFirst goes by the harm, and then by how few faults it takes and how often.
func worstFirst(a, b finding) int {
	recovery := func(f finding) float64 { return ptr.Deref(f.RecoverySeconds, math.Inf(1)) }
	return cmp.Or(
		cmp.Compare(b.harm(), a.harm()), a.Length-b.Length, b.Failed*a.Total-a.Failed*b.Total,
		cmp.Compare(b.OutageSeconds, a.OutageSeconds), cmp.Compare(recovery(b), recovery(a)), a.Size-b.Size, a.Place-b.Place,
	)
}

func (f finding) harm() harm {
	switch {
	case f.Survived:
		return unharmed
	case f.Lasting:
		return lasting
	}
	return passing
}

func (s *Share) count(matches func(finding) bool) (n int) {
	for _, row := range s.Rows {
		if matches(row) {
			n++
		}
	}
	return n
}

func (s *Share) singles() int { return s.count(func(f finding) bool { return f.Single }) }

func (s *Share) tried() []string {
	if s.Setup.Seeds == 0 {
		return []string{}
	}
	tried := []string{diagnose.Counted(s.singles(), "single fault") + ", each on " + diagnose.Counted(s.Setup.Seeds, "seed") + "."}
	for i, l := range s.Levels {
		tried = append(tried, fmt.Sprintf("%d %s, at %s in all: once a fault has settled, and between the decisions that it sets off. "+
			"One that did more harm than its parts was then played on every seed.", l.Reached, sequencesOf(i+2),
			diagnose.Counted(l.Moments, "moment")))
	}
	return tried
}

func sequencesOf(length int) string { return fmt.Sprint("sequences of ", length) }

func (s *Share) untried() []string {
	untried := slices.Clone(s.Setup.Untried)
	omit := func(applies bool, format string, args ...any) {
		if applies {
			untried = append(untried, fmt.Sprintf(format, args...))
		}
	}
	for _, m := range s.Missed {
		omit(!slices.Contains(untried, m.Why), "%s", m.Why)
	}
	depth, struck := s.Setup.Depth, s.singles() > 0
	anyLasting := s.count(func(f finding) bool { return f.Single && f.Lasting }) > 0
	omit(struck && (depth > 2 || depth > 1 && anyLasting), "Sequences with a part from which the setup does not come back.")
	omit(struck && depth > 1, "Sequences that take two nodes away for good.")
	omit(struck, "Sequences of more than %s; see --depth.", diagnose.Counted(depth, "fault"))
	for i, l := range s.Levels {
		const why, what = "as that would take long; see --effort.", "further moment"
		omit(l.Reached < l.Possible, "%d of the %d %s, %s", l.Possible-l.Reached, l.Possible, sequencesOf(i+2), why)
		omit(l.Skipped > 0, "%s in the %s that were tried, %s", diagnose.Counted(l.Skipped, what), sequencesOf(i+2), why)
	}
	return append(untried, "Whatever raysim does not model, such as a fault of the network, of storage or of the control plane.")
}

func (s *Share) verdict() metrics.Verdict {
	singles := s.singles()
	fatalSingles := s.count(func(f finding) bool { return f.Single && !f.Survived })
	fatalSequences := s.count(func(f finding) bool { return !f.Single && !f.Survived })
	found := fmt.Sprintf("%d of %s %s it down", fatalSingles, diagnose.Counted(singles, "fault"),
		diagnose.Agree(fatalSingles, "takes", "take"))
	switch sequences := diagnose.Counted(fatalSequences, "sequence"); {
	case fatalSequences > 0 && fatalSingles == 0:
		found = fmt.Sprintf("%s of faults %s it down, though no single fault does", sequences, diagnose.Agree(fatalSequences, "takes", "take"))
	case fatalSequences > 0:
		found += fmt.Sprintf(", and %s %s", sequences,
			diagnose.Agree(fatalSequences, "does more harm than its parts", "do more harm than their parts"))
	}
	switch {
	case s.Interrupted:
		return metrics.Verdict{Status: metrics.Incomplete, Reason: s.Incomplete()}
	case s.Setup.Unsteady && singles == 0:
		return metrics.Verdict{Status: metrics.Fails, Reason: "the setup fails without any fault, so none was tried"}
	case s.Setup.Unsteady:
		return metrics.Verdict{Status: metrics.Fails, Reason: "a part of the setup fails without any fault; beside that, " + found}
	case fatalSingles+fatalSequences > 0:
		return metrics.Verdict{Status: metrics.Fails, Reason: found}
	case s.Broke != "":
		return metrics.Verdict{Status: metrics.Incomplete, Reason: s.Incomplete()}
	case s.Setup.Undecided != nil:
		return *s.Setup.Undecided
	case singles == 0:
		return metrics.Verdict{
			Status: metrics.Inconclusive, Reason: "no RayCluster, RayJob, RayService, Job or Deployment was up for a fault to strike",
		}
	}
	reason := fmt.Sprintf("it survives all that was tried: %s and %s",
		diagnose.Counted(singles, "single fault"), diagnose.Counted(len(s.Rows)-singles, "sequence"))
	if len(s.Setup.PassedOver) > 0 {
		reason += "; it was not judged whether " + diagnose.ListOf(s.Setup.PassedOver) + ", as that fails without any fault"
	}
	return metrics.Verdict{Status: metrics.Holds, Reason: reason}
}
