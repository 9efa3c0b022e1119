package spec

import (
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"
)

// withActions leaves the steps that use variables as they are. Change returns nil for an action that stays.
func (s *Scenario) withActions(change func(Action) Action) *Scenario {
	changed := *s
	changed.Steps = slices.Clone(s.Steps)
	for i, step := range s.Steps {
		if action := change(step.Action); action != nil && !step.UsesVariables() {
			changed.Steps[i] = step.with(action)
		}
	}
	return &changed
}

// WithFieldsOfAll is WithFields that also reaches what the copies of arrivals are made of.
func (s *Scenario) WithFieldsOfAll(fields func(*Manifest) map[string]string) (*Scenario, error) {
	applied, err := s.WithFields(fields)
	if err != nil {
		return nil, err
	}
	// The rows of a trace share their manifests.
	done := map[*Manifest]Manifests{}
	set := func(manifests Manifests) Manifests {
		if len(manifests) == 0 || err != nil {
			return manifests
		}
		if done[manifests[0]] == nil {
			done[manifests[0]], err = manifests.withFields(fields)
		}
		return done[manifests[0]]
	}
	changed := applied.withActions(func(action Action) Action {
		arrivals, ok := action.(*Arrivals)
		if !ok {
			return nil
		}
		next := *arrivals
		next.Template, next.Rows = set(next.Template), slices.Clone(next.Rows)
		for i := range next.Rows {
			next.Rows[i].Manifests = set(next.Rows[i].Manifests)
		}
		return &next
	})
	return changed, err
}

// WithNothingStored returns a copy in which tasks and actors keep nothing in the object store, unless they state what they do.
func (s *Scenario) WithNothingStored() *Scenario {
	stating := func(uses Uses) Uses {
		if uses.ObjectStore == nil {
			uses.ObjectStore = &resource.Quantity{}
		}
		return uses
	}
	return s.withActions(func(action Action) Action {
		switch work := action.(type) {
		case *Tasks:
			next := *work
			next.Uses = stating(work.Uses)
			return &next
		case *Actors:
			next := *work
			next.Uses = stating(work.Uses)
			return &next
		}
		return nil
	})
}

// WithLaterDeadlines returns the scenario with more time for each expectation that only has to become true.
func (s *Scenario) WithLaterDeadlines(factor int) *Scenario {
	return s.withActions(func(action Action) Action {
		e, ok := action.(*Expect)
		if !ok || e.For != 0 {
			return nil
		}
		later := *e
		later.Within = max(e.Within, min(time.Duration(factor)*min(e.Within, MaxElapsed), MaxElapsed/time.Duration(len(s.Steps))))
		return &later
	})
}
