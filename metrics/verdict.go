package metrics

import (
	"fmt"
	"strings"
)

// Status is the answer to "does it hold?".
type Status string

// Holds is exit 0, Fails, Unproven and Inconclusive are exit 1, and Incomplete is exit 3.
const (
	Holds Status = "holds"
	Fails Status = "fails"
	// Unproven means that the rate seen is within the limit, but the trials are too few to show it.
	Unproven Status = "unproven"
	// Inconclusive means that no number of trials would tell: the scenario leaves something open, or its faults strike nothing.
	Inconclusive Status = "undecided"
	// Incomplete means that the run was interrupted, a trial broke or none was judged, or that this is only a shard.
	Incomplete Status = "incomplete"
)

// Verdict is the flake gate's decision.
type Verdict struct {
	Status Status `json:"status"`
	Reason string `json:"reason"`
	// TrialsNeeded is how many trials would show the limit, at the rate seen.
	TrialsNeeded int `json:"trialsNeeded,omitempty"`
}

func judge(r *Result) Verdict {
	t, undecided := r.Trials, map[Outcome]int{}
	for _, cause := range r.Causes {
		if cause.Undecided {
			undecided[cause.Outcome] += cause.Count
		}
	}
	decided := NewTrials(t.Failed-undecided[Failed], t.Total)
	decided.Skipped, decided.Broken = t.Skipped, t.Broken
	verdict := gate(decided, r.Run)
	switch {
	case r.Interrupted:
		return Verdict{Status: Incomplete, Reason: "the run was interrupted"}
	case r.Shard != nil:
		return Verdict{Status: Incomplete, Reason: "a shard is not judged by itself: give all of them to `raysim report`"}
	case verdict.Status == Fails:
		return verdict
	case t.Broken > 0:
		return Verdict{Status: Incomplete, Reason: fmt.Sprintf("%d of the trials broke", t.Broken)}
	case len(r.Unanswered) > 0:
		return Verdict{Status: Inconclusive, Reason: strings.Join(r.Unanswered, "; ")}
	case t.Total == 0 && undecided[Skipped] > 0:
		return Verdict{Status: Inconclusive, Reason: "a fault struck nothing, so no trial shows that it is survived"}
	case t.Total == 0:
		return Verdict{Status: Incomplete, Reason: "no trial was judged"}
	}
	return verdict
}

func gate(t Trials, run Run) Verdict {
	limit := run.MaxFlakeRate
	if t.Total+t.Skipped+t.Broken == 1 {
		switch {
		case t.Failed > 0:
			return Verdict{Status: Fails, Reason: "the trial failed"}
		case limit == nil:
			return Verdict{Status: Holds, Reason: "the trial passed"}
		case run.Replay || *limit == 0:
			return Verdict{Status: Holds, Reason: "the trial passed; one trial does not test the flake limit of " + Percent(*limit)}
		}
	}
	if limit == nil || *limit == 0 {
		if t.Failed > 0 {
			return Verdict{Status: Fails, Reason: "no failure is allowed"}
		}
		return Verdict{Status: Holds, Reason: "no trial failed"}
	}
	switch allowed := Percent(*limit); {
	case t.Interval[1] <= *limit:
		return Verdict{Status: Holds, Reason: "the flake rate is within the limit of " + allowed}
	case t.Rate >= *limit:
		return Verdict{Status: Fails, Reason: "the flake rate is not below the limit of " + allowed}
	default:
		needed := TrialsToShow(t.Rate, *limit)
		trials := fmt.Sprintf("%d trials are", t.Total)
		if t.Total == 1 {
			trials = "one trial is"
		}
		reason := fmt.Sprintf("%s too few to show a flake rate within %s; at this rate it takes %d", trials, allowed, needed)
		return Verdict{Status: Unproven, Reason: reason, TrialsNeeded: needed}
	}
}
