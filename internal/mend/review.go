package mend

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/explain"
	"github.com/raysim/raysim/internal/fix"
	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/metrics"
)

// Review is the input of `explain`.
type Review struct {
	Source input.Source
	// Read reads it anew, through the given source.
	Read func(input.Source) (spec.Manifests, explain.Options, error)
	// File holds the environment, if any does.
	File string
	// Progress, if set, is called for each edit that is tried.
	Progress func()

	// first is the review of the files as they are, and severity that of the findings which are to go.
	first    *metrics.Review
	severity metrics.Severity
}

// freshReviews is the number of seeds on which a fix of manifests is confirmed. They settle alike on nearly all.
const freshReviews = 3

// Manifests looks for fixes after which `explain` finds no error. Where it finds none, they are for the warnings that have an edit.
func Manifests(ctx context.Context, review Review) (metrics.Mends, error) {
	root := &candidate{draft: newDraft(review.Source, nil)}
	first, err := review.read(root.draft)
	if err != nil {
		return metrics.Mends{}, err
	}
	var offers map[subjectOfFinding][]fix.Change
	review.first, offers, err = first.explain(ctx, 1)
	if err != nil {
		return metrics.Mends{}, err
	}
	review.severity = metrics.Error
	if review.first.Verdict.Status == metrics.Holds {
		review.severity = metrics.Warning
	}
	root.reading, root.outcome = first, first.outcomeOf(review.first, offers)
	if root.holds {
		return Nothing("It holds, so there is nothing to mend."), nil
	}
	s := &search{read: func(d draft) (reading, error) { return review.read(d) }, seed: 1, progress: review.Progress}
	// A try costs about as much as the input is large.
	s.trials = max(200_000/(len(first.given)+1), 4*freshReviews)
	mends := s.run(ctx, root)
	if review.severity == metrics.Warning {
		mends.Search.Notes = append(mends.Search.Notes, "There is no error, so the edits are for warnings.")
	}
	return mends, nil
}

// manifests is a reading of some.
type manifests struct {
	*Review
	written spec.Writings
	given   spec.Manifests
	options explain.Options
}

func (r *Review) read(d draft) (*manifests, error) {
	given, options, err := r.Read(d.source)
	if err != nil {
		return nil, err
	}
	written := spec.Writings{Source: d.source, File: r.File, Env: options.Env, Manifests: slices.Concat(options.Env.Snapshot, given)}
	return &manifests{r, written, given, options}, nil
}

func (m *manifests) writings() *spec.Writings { return &m.written }

// subjectOfFinding stays the same where `explain` rewords a finding of lint's.
type subjectOfFinding struct{ object, rule string }

func (m *manifests) explain(ctx context.Context, seed uint64) (*metrics.Review, map[subjectOfFinding][]fix.Change, error) {
	options, offers := m.options, map[subjectOfFinding][]fix.Change{}
	options.Seed, options.Offered = seed, func(f metrics.Finding, changes []fix.Change) {
		about := subjectOfFinding{object: f.Object}
		if f.Severity != metrics.Error {
			about.rule = f.Rule
		}
		offers[about] = append(offers[about], changes...)
	}
	review, err := explain.Explain(ctx, m.given, options)
	return review, offers, err
}

func (m *manifests) judge(ctx context.Context) (outcome, error) { return m.settle(ctx, 1) }

func (m *manifests) settle(ctx context.Context, seed uint64) (outcome, error) {
	review, offers, err := m.explain(ctx, seed)
	if err != nil {
		return outcome{}, err
	}
	return m.outcomeOf(review, offers), nil
}

func (m *manifests) confirm(ctx context.Context, seed uint64, _ int) (outcome, error) {
	for i := range freshReviews {
		o, err := m.settle(ctx, random.TrialSeed(seed, i))
		if err != nil || !o.holds {
			return o, err
		}
	}
	return outcome{holds: true, trials: metrics.NewTrials(0, freshReviews)}, nil
}

func (m *manifests) outcomeOf(review *metrics.Review, offers map[subjectOfFinding][]fix.Change) outcome {
	var left, rules []string
	var changes []fix.Change
	for _, f := range review.Findings {
		own := offers[subjectOfFinding{f.Object, f.Rule}]
		if f.Severity == metrics.Error {
			own = slices.Concat(offers[subjectOfFinding{object: f.Object}], own)
		} else {
			// A warning may be a false alarm, which is not worth giving anything up for.
			own = slices.DeleteFunc(slices.Clone(own), func(c fix.Change) bool { return c.Toll >= fix.Drastic || len(c.Settings) > 0 })
		}
		if f.Severity != metrics.Error && (f.Severity != m.severity || len(own) == 0) {
			continue
		}
		left, rules = append(left, f.Object+": "+f.Message), append(rules, f.Rule)
		// One object's findings at a time, as the edits for several could be made in any order.
		if len(changes) == 0 {
			changes = own
		}
	}
	o := outcome{trials: metrics.NewTrials(1, 1), distance: float64(len(left)), effect: fmt.Sprint(left), key: fmt.Sprint(rules)}
	switch stuck := stuckAnew(m.first, review); {
	case len(left) > 0:
		o.words = fmt.Sprintf("%s left: %s", diagnose.Are(len(left), "finding"), left[0])
		o.changes = func(context.Context) []fix.Change { return changes }
	case stuck != nil:
		o.words = stuck.Object + " is still " + stuck.State + ": " + cmp.Or(stuck.Detail, "it does not run")
	default:
		o.holds = true
	}
	return o
}

// stuckAnew finds a workload that does not run, and for which the first review had no excuse: an edit may only turn an error into a doubt.
func stuckAnew(first, now *metrics.Review) *metrics.Fate {
	faulted, before := map[string]bool{}, map[metrics.Fate]bool{}
	for _, f := range first.Findings {
		faulted[f.Object] = faulted[f.Object] || f.Severity == metrics.Error
	}
	for _, fate := range first.Fates {
		before[metrics.Fate{Object: fate.Object, State: fate.State}] = true
	}
	for _, fate := range now.Fates {
		wasSo := before[metrics.Fate{Object: fate.Object, State: fate.State}]
		if (fate.State == "stuck" || fate.State == "rejected") && (faulted[fate.Object] || !wasSo) {
			return &fate
		}
	}
	return nil
}
