package spec

import (
	"iter"
	"maps"
	"slices"
)

// Foresee lists what the step's action may be, given the variables whose values are known before a trial.
// The others get stand-ins, so what all the actions have in common does not depend on them.
func (s *Step) Foresee(known map[string]Value) iter.Seq[Action] {
	unknown := slices.DeleteFunc(slices.Clone(s.uses), func(name string) bool { _, ok := known[name]; return ok })
	return func(yield func(Action) bool) {
		for values := range standIns(unknown) {
			maps.Copy(values, known)
			action, err := s.Bind(values)
			if err == nil && !yield(action) {
				return
			}
		}
	}
}
