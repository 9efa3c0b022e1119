package spec

import (
	"maps"
	"slices"
)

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
