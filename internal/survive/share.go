package survive

import (
	"cmp"
	"errors"
	"maps"
	"regexp"
	"slices"

	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/metrics"
)

// KindShare is that of a Share.
const KindShare = "SurvivalShard"

// Share is what one process has found: all of it, or a shard's part.
//
// Every shard plays what comes before the longest sequences, since that decides which of them are tried. Those are dealt out by
// family, which is a fault or a sequence with all that add one fault to it. What a family gets to play depends on no other's luck.
type Share struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	metrics.Run

	// Setup is the same in every shard.
	Setup setup `json:"setup"`
	// Rows, Missed and Levels cover only the shard's own families.
	Rows   []finding `json:"rows"`
	Missed []missed  `json:"missed,omitempty"`
	Levels []level   `json:"levels,omitempty"`
	// Played counts all the trials, and Own those that no other shard has played.
	Played int `json:"played"`
	Own    int `json:"own"`
	// Broke is the first, by the alphabet, of the trials that did.
	Broke string `json:"broke,omitempty"`
}

// setup is what a search knows before its first fault.
type setup struct {
	WithinSeconds    float64 `json:"withinSeconds"`
	MaxOutageSeconds float64 `json:"maxOutageSeconds"`
	Depth            int     `json:"depth"`
	// Seeds counts those on which faults are played. It is 0 if none was.
	Seeds    int  `json:"seeds"`
	Unsteady bool `json:"unsteady,omitempty"`
	// Undecided is set if the trials without a fault leave nothing to judge.
	Undecided  *metrics.Verdict  `json:"undecided,omitempty"`
	PassedOver []string          `json:"passedOver,omitempty"`
	Causes     []metrics.Cause   `json:"causes"`
	Untried    []string          `json:"untried"`
	Findings   []metrics.Finding `json:"findings"`
}

// finding is a row as the report has it, with what sorts it.
type finding struct {
	metrics.Fault
	Place int `json:"place"`
	// Single is false for a fault that is taken back early.
	Single bool `json:"single,omitempty"`
	// Size counts the steps that played it.
	Size int `json:"size"`
}

// missed is a fault that did not strike.
type missed struct {
	Place int    `json:"place"`
	Why   string `json:"why"`
}

// level says how far the sequences of one length were tried, from 2 on.
type level struct {
	// Possible counts the sequences of all shards.
	Possible int `json:"possible"`
	Reached  int `json:"reached"`
	Moments  int `json:"moments"`
	Skipped  int `json:"skipped"`
}

// madeUpPlace is a position in what no user has written.
var madeUpPlace = regexp.MustCompile(`(` + regexp.QuoteMeta(spec.Composed) + `|` + regexp.QuoteMeta(spec.Inserted) + `):\d+(: )?`)

// Share is for Report. MadeUp is what the setup itself assumes.
func (s *Search) Share(command string, madeUp []metrics.Assumption) *Share {
	s.assume(madeUp...)
	if assuming, ok := s.target.(trial.Assuming); ok {
		s.assume(assuming.Assumptions()...)
	}
	run := s.plan.Describe(trial.Options{Target: "sim", Command: command})
	run.Interrupted = s.ctx.Err() != nil
	calm := s.tally.Result(run)
	share := &Share{
		APIVersion: metrics.APIVersion, Kind: KindShare, Run: calm.Run, Setup: s.setup(calm),
		Rows: []finding{}, Missed: s.misses, Levels: s.levels, Played: int(s.played.Load()), Own: s.own,
	}
	share.Shard, share.Assumptions = s.Shard, slices.SortedFunc(maps.Keys(s.assumed), byNameAndValue)
	for _, r := range s.rows {
		if s.Shard.Owns(r.family) {
			share.Rows = append(share.Rows, r.finding())
		}
	}
	if len(s.broken) > 0 {
		share.Broke = slices.Min(s.broken)
	}
	return share
}

func byNameAndValue(a, b metrics.Assumption) int {
	return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Value, b.Value), cmp.Compare(a.Message, b.Message))
}

func (s *Search) setup(calm *metrics.Result) setup {
	found := setup{
		WithinSeconds: s.Within.Seconds(), MaxOutageSeconds: s.MaxOutage.Seconds(), Depth: s.Depth, Seeds: len(s.seeds),
		Unsteady: s.unsteady(), PassedOver: s.passedOver, Causes: append(calm.Causes, s.unready...), Untried: s.untried,
		Findings: append([]metrics.Finding{}, s.plan.Warnings()...),
	}
	if len(calm.Unanswered) > 0 || calm.Trials.Total == 0 && len(calm.Outcomes) > 0 {
		found.Undecided = &calm.Verdict
	}
	for i := range found.Causes {
		cause := &found.Causes[i]
		cause.Replay, cause.Cause = "", madeUpPlace.ReplaceAllString(cause.Cause, "")
		for j, link := range cause.Chain {
			cause.Chain[j] = madeUpPlace.ReplaceAllString(link, "")
		}
		if madeUpPlace.MatchString(cause.Step) {
			cause.Step = ""
		}
	}
	return found
}

// Incomplete says why the share cannot be relied on, or is "".
func (s *Share) Incomplete() string {
	switch {
	case s.Interrupted:
		return "the search was interrupted"
	case s.Broke != "":
		return "a trial broke: " + s.Broke
	}
	return ""
}

// Check says what is wrong with a share that was read from a file.
func (s *Share) Check() error {
	switch {
	case s.Setup.Depth < 1 || len(s.Levels) >= s.Setup.Depth || s.Rows == nil:
		return errors.New("it lacks its setup or its rows")
	case s.Setup.Undecided != nil && s.Setup.Undecided.Status == metrics.Holds:
		return errors.New("its setup is undecided, and yet holds")
	case slices.ContainsFunc(s.Rows, func(f finding) bool { return f.Survived == (len(f.Chain) > 0) }):
		return errors.New("the causes are not those of the faults that are not survived")
	}
	return nil
}
