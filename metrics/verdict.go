package metrics

import "fmt"

// Status is the answer to "does it hold?".
type Status string

// Holds is exit 0, Fails and Unproven are exit 1, and Incomplete is exit 3.
const (
	Holds Status = "holds"
	Fails Status = "fails"
	// Unproven means that the rate seen is within the limit, but the trials are too few to show it.
	Unproven Status = "unproven"
	// Incomplete means that the run was interrupted, a trial broke or none was judged.
	Incomplete Status = "incomplete"
)

// Verdict is the flake gate's decision.
type Verdict struct {
	Status Status `json:"status"`
	Reason string `json:"reason"`
	// TrialsNeeded is how many trials would show the limit, at the rate seen.
	TrialsNeeded int `json:"trialsNeeded,omitempty"`
}

func judge(t Trials, run Run) Verdict {
	verdict := gate(t, run.MaxFlakeRate)
	switch {
	case run.Interrupted:
		return Verdict{Status: Incomplete, Reason: "the run was interrupted"}
	case verdict.Status == Fails:
		return verdict
	case t.Broken > 0:
		return Verdict{Status: Incomplete, Reason: fmt.Sprintf("%d of the trials broke", t.Broken)}
	case t.Total == 0:
		return Verdict{Status: Incomplete, Reason: "no trial was judged"}
	}
	return verdict
}

func gate(t Trials, limit *float64) Verdict {
	if t.Total+t.Skipped+t.Broken == 1 {
		if t.Failed > 0 {
			return Verdict{Status: Fails, Reason: "the trial failed"}
		}
		return Verdict{Status: Holds, Reason: "the trial passed"}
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
		needed := trialsToShow(t.Rate, *limit)
		reason := fmt.Sprintf("%d trials are too few to show a flake rate within %s; at this rate it takes %d", t.Total, allowed, needed)
		return Verdict{Status: Unproven, Reason: reason, TrialsNeeded: needed}
	}
}
