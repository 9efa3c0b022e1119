// Package study runs one scenario for many candidates, to find the parameters or the node counts that meet its expectations.
//
// Candidates share their seeds, so that they meet the same luck. The winner is chosen on those
// seeds and therefore flattered by them: it runs again on fresh ones, and that figure is reported.
package study

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/metrics"
)

// Batch is one candidate's trials.
type Batch struct {
	Scenario *spec.Scenario
	Seed     uint64
	// Label names the candidate for a progress display.
	Label string
	// Objective, if set, is an expression to measure at the end of each trial.
	Objective string
	// GiveUpAt, if above 0, ends the batch at that many failures.
	GiveUpAt int
}

// objectiveMetric is the value of a Batch's Objective.
var objectiveMetric = metrics.Metric{Scope: metrics.ScopeTrial, Name: "objective"}

// Runner runs as many trials as the batch's scenario says, and judges them by its flake limit.
type Runner func(context.Context, Batch) (*metrics.Result, error)

// errIncomplete ends a study whose last batch was interrupted or broke.
var errIncomplete = errors.New("a batch is incomplete")

// session is one study under way.
type session struct {
	*metrics.Study
	runner        Runner
	seed          uint64
	confirmations int
}

func newSession(kind string, runner Runner, seed uint64) *session {
	study := &metrics.Study{APIVersion: metrics.APIVersion, Kind: kind, Candidates: []metrics.Candidate{}, Findings: []metrics.Finding{}}
	study.Assumptions, study.Current = []metrics.Assumption{}, map[string]string{}
	return &session{Study: study, runner: runner, seed: seed}
}

// run plays a batch, and keeps what it has to say about the scenario as a whole.
func (s *session) run(ctx context.Context, batch Batch) (*metrics.Result, error) {
	result, err := s.runner(ctx, batch)
	if err != nil {
		return nil, err
	}
	err = s.heed(remarksOf(result), batch.Label)
	if err != nil {
		return nil, err
	}
	return result, nil
}

// remarks are what a batch has to say about the scenario as a whole.
type remarks struct {
	Assumptions []metrics.Assumption `json:"assumptions,omitempty"`
	Unanswered  []string             `json:"unanswered,omitempty"`
	Findings    []metrics.Finding    `json:"findings,omitempty"`
	Interrupted bool                 `json:"interrupted,omitempty"`
	// Broke is the commonest cause of the trials that did.
	Broke string `json:"broke,omitempty"`
}

func remarksOf(result *metrics.Result) remarks {
	return remarks{result.Assumptions, result.Unanswered, result.Findings, result.Interrupted, topCause(result, metrics.Broken)}
}

func (r remarks) cutShort() bool { return r.Interrupted || r.Broke != "" }

// incomplete says why the batch is, or is "".
func (r remarks) incomplete(label string) string {
	switch {
	case r.Interrupted:
		return "the search was interrupted"
	case r.Broke != "":
		return "a trial of " + label + " broke: " + r.Broke
	}
	return ""
}

func (s *session) heed(r remarks, label string) error {
	s.Assumptions = appendNew(s.Assumptions, r.Assumptions)
	s.Unanswered = appendNew(s.Unanswered, r.Unanswered)
	s.Findings = appendNew(s.Findings, r.Findings)
	reason := r.incomplete(label)
	if reason == "" {
		return nil
	}
	s.Interrupted, s.Verdict = r.Interrupted, metrics.Verdict{Status: metrics.Incomplete, Reason: reason}
	return errIncomplete
}

// confirm plays a batch again, on seeds that no other batch of its search has had.
func (s *session) confirm(ctx context.Context, batch Batch) (*metrics.Result, error) {
	s.confirmations++
	return s.run(ctx, batch.afresh(s.seed, s.confirmations))
}

const onFreshSeeds = " on fresh seeds"

// afresh is the batch on the nth set of seeds, from 1, that no candidate is chosen on.
func (b Batch) afresh(shared uint64, nth int) Batch {
	b.Seed, b.Label = random.TrialSeed(shared, spec.MaxTrials+nth), b.Label+onFreshSeeds
	return b
}

// finish hands out what is known so far if the study was cut short.
func (s *session) finish(err error) (*metrics.Study, error) {
	if err != nil && !errors.Is(err, errIncomplete) {
		return nil, err
	}
	chooseStandIn(s.Study)
	markFrontiers(s.Study)
	slices.SortStableFunc(s.Assumptions, func(a, b metrics.Assumption) int { return cmp.Compare(a.Name, b.Name) })
	if err == nil && s.Best == nil && len(s.Unanswered) > 0 {
		s.Verdict = metrics.Verdict{Status: metrics.Inconclusive, Reason: strings.Join(s.Unanswered, "; ")}
	}
	return s.Study, nil
}

func appendNew[T comparable](known, more []T) []T {
	const most = 200
	for _, item := range more {
		if len(known) < most && !slices.Contains(known, item) {
			known = append(known, item)
		}
	}
	return known
}

func holds(result *metrics.Result) bool { return result.Verdict.Status == metrics.Holds }

// shown says what a winner's fresh trials are worth, which is little if they are few.
func shown(result *metrics.Result) string {
	trials := fmt.Sprintf("%d fresh trials show", result.Trials.Total)
	if result.Trials.Total == 1 {
		trials = "one fresh trial shows"
	}
	if result.MaxFlakeRate == nil {
		return fmt.Sprintf("%s only that the failure rate is under %s; a maxFlakeRate would ask for less", trials,
			metrics.Percent(result.Trials.Interval[1]))
	}
	return fmt.Sprintf("%s a failure rate under %s", trials, metrics.Percent(result.Trials.Interval[1]))
}

// noteCurrent keeps the values that a scenario has for what is varied, and reports whether the candidate has just those.
func noteCurrent(kept, params map[string]string, candidate, current *spec.Scenario) bool {
	same := true
	for name := range params {
		value := cmp.Or(current.Params[name], candidate.Replaced[name])
		if value != "" {
			kept[name] = value
		}
		same = same && value == candidate.Params[name]
	}
	return same
}
