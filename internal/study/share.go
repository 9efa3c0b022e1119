package study

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/metrics"
)

// KindShare is that of a Share.
const KindShare = "TuningShard"

// Share is what one process has played of a tuning: all of it, or a shard's candidates.
type Share struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	metrics.Run

	Varied   []string          `json:"varied"`
	Current  map[string]string `json:"current"`
	Minimize string            `json:"minimize,omitempty"`
	// Listed counts the candidates of all shares.
	Listed int     `json:"listed"`
	Tried  []tried `json:"tried"`
}

// tried is a candidate on the shared seeds.
type tried struct {
	played
	Place int `json:"place"`
	// Outcomes has the first letter of each trial's. Objectives are by seed.
	Outcomes   string  `json:"outcomes"`
	Objectives samples `json:"objectives,omitempty"`
	// Fresh is set for the candidates that hold, in order of preference, up to the first that holds again.
	Fresh *played `json:"fresh,omitempty"`
}

// played is what a tuning keeps of a batch.
type played struct {
	remarks
	Candidate metrics.Candidate `json:"candidate"`
	Shown     string            `json:"shown"`
}

// Try plays the candidates of tuning.Run.Shard, and confirms the best of them. So whichever Choose will prefer has been confirmed.
func Try(ctx context.Context, tuning Tuning, runner Runner) (*Share, error) {
	s := &Share{APIVersion: metrics.APIVersion, Kind: KindShare, Run: tuning.Run, Current: map[string]string{}, Minimize: tuning.Minimize}
	batches, candidates, err := s.list(tuning)
	if err != nil {
		return nil, err
	}
	for place, batch := range batches {
		if !s.Shard.Owns(place) {
			continue
		}
		result, err := runner(ctx, batch)
		if err != nil {
			return nil, err
		}
		t := newTried(result, candidates[place], place)
		s.Tried = append(s.Tried, t)
		if t.cutShort() {
			return s, nil
		}
		if t.unranked(s.Minimize) {
			return nil, input.Errorf("--minimize %q has no value at the end of the trials of %s", s.Minimize, batch.Label).
				WithMend("refer only to what exists by then")
		}
	}
	for _, i := range ranking(s.Tried, s.Minimize) {
		t := &s.Tried[i]
		// All get the same fresh seeds, as a shard cannot know how many candidates are preferred to its own.
		result, err := runner(ctx, batches[t.Place].afresh(tuning.Seed, 1))
		if err != nil {
			return nil, err
		}
		t.Fresh = new(newPlayed(result, t.Candidate))
		if t.Fresh.holds() || t.Fresh.cutShort() {
			break
		}
	}
	return s, nil
}

// list compiles every candidate, so that a value which the scenario cannot take is bad input before anything runs.
func (s *Share) list(tuning Tuning) (batches []Batch, candidates []metrics.Candidate, err error) {
	current, err := tuning.Compile(nil)
	if err != nil {
		return nil, nil, err
	}
	for _, axis := range tuning.Axes {
		s.Varied = append(s.Varied, axis.Name)
	}
	choices, digest := combinations(tuning.Axes), sha256.New()
	scenarios, err := compileAll(tuning.Compile, choices)
	if err != nil {
		return nil, nil, err
	}
	for i, scenario := range scenarios {
		params := choices[i]
		batches = append(batches, Batch{Scenario: scenario, Seed: tuning.Seed, Label: label(s.Varied, params), Objective: s.Minimize})
		candidates = append(candidates, metrics.Candidate{Params: params, Current: noteCurrent(s.Current, params, scenario, current)})
		fmt.Fprint(digest, scenario.Digest)
	}
	// A candidate may name a file that the scenario as it is does not.
	if s.Shard != nil {
		s.Shard.Settings["digest of the candidates' files"] = fmt.Sprintf("%x", digest.Sum(nil))
	}
	s.Listed, s.Tried = len(batches), []tried{}
	return batches, candidates, nil
}

func newPlayed(result *metrics.Result, of metrics.Candidate) played {
	c := newCandidate(result)
	c.Params, c.Current, c.Objective = maps.Clone(of.Params), of.Current, highestMedian(result, objectiveMetric.Scope, objectiveMetric.Name)
	return played{remarks: remarksOf(result), Candidate: c, Shown: shown(result)}
}

func newTried(result *metrics.Result, of metrics.Candidate, place int) tried {
	letters := make([]byte, len(result.Outcomes))
	for i, trial := range result.Outcomes {
		letters[i] = trial.Outcome[0]
	}
	t := tried{played: newPlayed(result, of), Place: place, Outcomes: string(letters)}
	if objective := figureOf(result, objectiveMetric); objective != nil {
		t.Objectives = objective.Samples
	}
	return t
}

func (p *played) holds() bool { return p.Candidate.Verdict.Status == metrics.Holds }

func (t *tried) unranked(minimize string) bool {
	return minimize != "" && t.holds() && t.Candidate.Objective == nil
}

// failures has 1 for each trial that failed, and 0 for each that passed.
func (t *tried) failures() samples {
	failures := samples{}
	for i, letter := range []byte(t.Outcomes) {
		switch letter {
		case metrics.Failed[0]:
			failures[uint64(i)] = 1
		case metrics.Passed[0]:
			failures[uint64(i)] = 0
		}
	}
	return failures
}

// Incomplete says why the share was cut short, or is "".
func (s *Share) Incomplete() string {
	for _, t := range s.Tried {
		if t.cutShort() {
			return t.incomplete(label(s.Varied, t.Candidate.Params))
		}
		if t.Fresh != nil && t.Fresh.cutShort() {
			return t.Fresh.incomplete(label(s.Varied, t.Candidate.Params) + onFreshSeeds)
		}
	}
	return ""
}

// Check says what is wrong with a share that was read from a file.
func (s *Share) Check() error {
	next := s.Shard.Index - 1
	for _, t := range s.Tried {
		if t.Place != next || t.Place >= s.Listed || t.unranked(s.Minimize) {
			return fmt.Errorf("candidate %d is out of place, or lacks its objective", t.Place+1)
		}
		next += s.Shard.Count
	}
	if slices.ContainsFunc(s.Tried, func(t tried) bool { return t.cutShort() }) {
		return nil
	}
	if next < s.Listed {
		return fmt.Errorf("candidate %d is missing", next+1)
	}
	for _, i := range ranking(s.Tried, s.Minimize) {
		if s.Tried[i].Fresh == nil {
			return errors.New("its best candidate was not played on fresh seeds")
		}
		if s.Tried[i].Fresh.holds() || s.Tried[i].Fresh.cutShort() {
			break
		}
	}
	return nil
}

// ranking has the indexes of the candidates that hold, in order of preference.
func ranking(all []tried, minimize string) (order []int) {
	for i, t := range all {
		switch {
		case !t.holds():
		case t.Candidate.Current:
			order = slices.Insert(order, 0, i)
		default:
			order = append(order, i)
		}
	}
	if minimize != "" {
		slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(*all[a].Candidate.Objective, *all[b].Candidate.Objective) })
	}
	return order
}
