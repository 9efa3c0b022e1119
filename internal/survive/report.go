package survive

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/metrics"
)

// madeUpPlace is a position in what no user has written.
var madeUpPlace = regexp.MustCompile(`(` + regexp.QuoteMeta(spec.Composed) + `|` + regexp.QuoteMeta(spec.Inserted) + `):\d+(: )?`)

// Report has the faults worst first. MadeUp is what the setup itself assumes.
func (s *Search) Report(command string, madeUp []metrics.Assumption) *metrics.Survival {
	s.assume(madeUp...)
	if assuming, ok := s.target.(trial.Assuming); ok {
		s.assume(assuming.Assumptions()...)
	}
	run := s.plan.Describe(trial.Options{Target: "sim", Command: command})
	run.Interrupted = s.ctx.Err() != nil
	run.Assumptions = slices.SortedFunc(maps.Keys(s.assumed), func(a, b metrics.Assumption) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Value, b.Value), cmp.Compare(a.Message, b.Message))
	})
	calm := s.tally.Result(run)
	report := &metrics.Survival{
		APIVersion: metrics.APIVersion, Kind: "Survival", Run: calm.Run, WithinSeconds: s.Within.Seconds(), MaxOutageSeconds: s.MaxOutage.Seconds(),
		Faults: []metrics.Fault{}, Causes: append(calm.Causes, s.unready...), Played: int(s.played.Load()),
		Tried: append([]string{}, s.tried...), Findings: append([]metrics.Finding{}, s.plan.Warnings()...),
		Untried: append(s.untried, "Whatever raysim does not model, such as a fault of the network, of storage or of the control plane."),
	}
	for i := range report.Causes {
		cause := &report.Causes[i]
		cause.Replay, cause.Cause = "", madeUpPlace.ReplaceAllString(cause.Cause, "")
		for j, link := range cause.Chain {
			cause.Chain[j] = madeUpPlace.ReplaceAllString(link, "")
		}
		if madeUpPlace.MatchString(cause.Step) {
			cause.Step = ""
		}
	}
	for _, r := range s.rows {
		report.Faults = append(report.Faults, r.fault())
	}
	report.Verdict = s.verdict(calm)
	return report
}

func (s *Search) verdict(calm *metrics.Result) metrics.Verdict {
	singles, fatalSingles, fatalSequences := 0, 0, 0
	for _, r := range s.rows {
		single := len(r.sequence) == 1 && r.sequence[0].lasts == 0
		if single {
			singles++
		}
		if r.harm > unharmed && single {
			fatalSingles++
		} else if r.harm > unharmed {
			fatalSequences++
		}
	}
	found := fmt.Sprintf("%d of %s %s it down", fatalSingles, diagnose.Counted(singles, "fault"), diagnose.Agree(fatalSingles, "takes", "take"))
	switch sequences := diagnose.Counted(fatalSequences, "sequence"); {
	case fatalSequences > 0 && fatalSingles == 0:
		found = fmt.Sprintf("%s of faults %s it down, though no single fault does", sequences, diagnose.Agree(fatalSequences, "takes", "take"))
	case fatalSequences > 0:
		found += fmt.Sprintf(", and %s %s", sequences, diagnose.Agree(fatalSequences, "does more harm than its parts", "do more harm than their parts"))
	}
	unsteady := s.unsteady()
	switch {
	case calm.Interrupted:
		return metrics.Verdict{Status: metrics.Incomplete, Reason: "the search was interrupted"}
	case unsteady && singles == 0:
		return metrics.Verdict{Status: metrics.Fails, Reason: "the setup fails without any fault, so none was tried"}
	case unsteady:
		return metrics.Verdict{Status: metrics.Fails, Reason: "a part of the setup fails without any fault; beside that, " + found}
	case fatalSingles+fatalSequences > 0:
		return metrics.Verdict{Status: metrics.Fails, Reason: found}
	case len(s.broken) > 0:
		return metrics.Verdict{Status: metrics.Incomplete, Reason: "a trial broke: " + slices.Min(s.broken)}
	case len(calm.Unanswered) > 0, calm.Trials.Total == 0 && len(calm.Outcomes) > 0:
		return calm.Verdict
	case singles == 0:
		return metrics.Verdict{Status: metrics.Inconclusive, Reason: "no RayCluster, RayJob, RayService, Job or Deployment was up for a fault to strike"}
	}
	reason := fmt.Sprintf("it survives all that was tried: %s and %s",
		diagnose.Counted(singles, "single fault"), diagnose.Counted(len(s.rows)-singles, "sequence"))
	if len(s.passedOver) > 0 {
		reason += "; it was not judged whether " + diagnose.ListOf(s.passedOver) + ", as that fails without any fault"
	}
	return metrics.Verdict{Status: metrics.Holds, Reason: reason}
}

func capitalised(text string) string { return strings.ToUpper(text[:1]) + text[1:] }
