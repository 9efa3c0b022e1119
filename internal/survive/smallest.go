package survive

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/shrink"
)

// Smallest returns the smallest scenario that shows each of the shard's faults which is not survived, for files in dir.
// From then on, the rows name those files.
func (s *Search) Smallest(dir string) ([]*shrink.Shrunk, error) {
	const seedsOfARace = 4
	fatal := slices.DeleteFunc(s.fatal(), func(r *row) bool { return !s.Shard.Owns(r.family) })
	shrunk, errs := make([]*shrink.Shrunk, len(fatal)), make([]error, len(fatal))
	s.each("smallest scenarios", len(fatal), func(i int) {
		r := fatal[i]
		subject := r.example.shrinking()
		for _, end := range r.ends {
			if end.harm == r.harm && end.Seed != r.example.Seed && len(subject.Seeds) < seedsOfARace {
				subject.Seeds = append(subject.Seeds, end.Seed)
			}
		}
		subject.Simulator, subject.Budget = s.Simulator, s.toShrink(r, fatal)
		path := filepath.Join(dir, fmt.Sprintf("%02d-%s.yaml", r.place+1, r.example.root))
		shrunk[i], errs[i] = shrink.Scenario(s.ctx, subject, path,
			diagnose.Capitalised(r.name)+".\nThe setup does not survive that, so this exits 1.")
	})
	for i, err := range errs {
		if err != nil {
			return nil, fmt.Errorf("the scenario of %q: %w", fatal[i].name, err)
		}
		if shrunk[i] != nil {
			fatal[i].file = shrunk[i].File
		}
	}
	return shrunk, nil
}

// toShrink is a row's part of its family's budget.
func (s *Search) toShrink(r *row, fatal []*row) uint64 {
	family := slices.DeleteFunc(slices.Clone(fatal), func(other *row) bool { return other.family != r.family })
	part := uint64(s.Effort*budget/8) / uint64(len(family))
	// The first with each cause is the one that people read.
	if family[slices.IndexFunc(family, func(other *row) bool { return other.example.root == r.example.root })] == r {
		return max(part, budget/20)
	}
	return part
}

// Survived reports whether all that this process has played was.
func (s *Search) Survived() bool { return len(s.fatal()) == 0 }

func (s *Search) fatal() []*row {
	return slices.DeleteFunc(slices.Clone(s.rows), func(r *row) bool { return r.harm == unharmed })
}

// shrinking keeps the steps which show that the workload was ready, was struck and had its time.
func (o outcome) shrinking() shrink.Subject {
	subject := shrink.Subject{Scenario: o.probe.plan.Scenario, Cause: o.Why, Seeds: []uint64{o.Seed}}
	for i, step := range o.probe.steps {
		awaits := step.part == preparation && step.workload != "" && o.failed != nil && step.workload == o.failed.workload
		switch {
		case step.part == strike:
			subject.Faults = append(subject.Faults, o.probe.first+i)
		case step.part == window, step.part == pause, awaits:
			subject.Pinned = append(subject.Pinned, o.probe.first+i)
		}
	}
	return subject
}
