package spec

import (
	"maps"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"
)

// withActions leaves the steps that use variables as they are. Change returns nil for an action that stays.
func (s *Scenario) withActions(change func(Action) Action) *Scenario {
	changed := *s
	changed.Steps = slices.Clone(s.Steps)
	for i, step := range s.Steps {
		if step.UsesVariables() {
			continue
		}
		action := change(step.Action)
		if action != nil {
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
			row := &next.Rows[i]
			row.Manifests, row.resized = set(row.Manifests), row.resized.withFields(fields)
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

// WithFields returns a copy of the scenario in which fields of its snapshot and of the objects that it applies are set to
// some text, by path. A step that uses variables stays as it is.
func (s *Scenario) WithFields(fields func(*Manifest) map[string]string) (*Scenario, error) {
	changed := *s
	var err error
	changed.Environment.Snapshot, err = s.Environment.Snapshot.withFields(fields)
	if err != nil {
		return nil, err
	}
	changed.Steps = slices.Clone(s.Steps)
	for i, step := range s.Steps {
		if apply, ok := step.Action.(*Apply); ok && len(step.uses) == 0 {
			next := *apply
			next.Manifests, err = apply.Manifests.withFields(fields)
			if err != nil {
				return nil, err
			}
			changed.Steps[i] = step.with(&next)
		}
	}
	return &changed, nil
}

func (ms Manifests) withFields(fields func(*Manifest) map[string]string) (Manifests, error) {
	changed := slices.Clone(ms)
	for i, m := range ms {
		values := fields(m)
		for _, path := range slices.Sorted(maps.Keys(values)) {
			var err error
			changed[i], err = changed[i].assign(&assignment{key: textNode(m.Position, path), value: textNode(m.Position, values[path])})
			if err != nil {
				return nil, err
			}
		}
	}
	return changed, nil
}

// EndingWith returns the scenario up to its first load, and then another in the place of its own. What follows a load may wait for it,
// or judge it.
func (s *Scenario) EndingWith(own, other *Load) *Scenario {
	changed := *s
	changed.Steps = nil
	first := slices.IndexFunc(s.Steps, isLoad)
	for i, step := range s.Steps[:first] {
		// Of a meanwhile that is cut short, the steps that are left come in turn.
		if i+step.Beside < first {
			changed.Steps = append(changed.Steps, step)
		}
	}
	at := slices.IndexFunc(s.Steps, func(step *Step) bool { return step.Action == own })
	changed.Steps = append(changed.Steps, s.Steps[at].with(other))
	return &changed
}
