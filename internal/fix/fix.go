// Package fix describes changes that a user could make to mend a cause. They are guesses, which `explain` and --mend try.
package fix

import (
	"encoding/json"
	"slices"
	"strconv"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// Change is something that a user could do to the input.
type Change struct {
	Words string
	// Target is edited. Added are new objects, as YAML, which are applied before it.
	Target *spec.Manifest
	Edits  []spec.Edit
	Added  []string
	// Settings are edits of the environment.
	Settings []spec.Edit
	Toll     Toll

	// amounts is what the words are made of, if the change sets numbers.
	amounts Amounts
}

// Toll is what a change asks of its user. Of the changes that hold, the one with the least is best.
type Toll int

// The tolls, from the least.
const (
	// Slight is a setting, or a slip put right.
	Slight Toll = iota
	// Capacity is more pods, nodes or quota.
	Capacity
	// Drastic gives up something that the author wrote, or takes other software or other machines.
	Drastic
	// Unreleased is a setting that no release of the real program has.
	Unreleased
	// Evasive takes work away, so that it answers another question. It is never a patch.
	Evasive
)

// Offer lists changes, the smallest first. A wrong guess costs only a try.
type Offer func(Scene) []Change

// Scene is the state in which something is in the way.
type Scene struct {
	State *view.State
	Env   *spec.Environment
	// Manifests are those that have been applied.
	Manifests spec.Manifests
}

// Of is the manifest that an object, or its topmost owner, was made from. It is nil if there is none.
func (s Scene) Of(obj view.Object) *spec.Manifest {
	root := view.Root(obj)
	if m := s.Manifests.Find(root); m != nil {
		return m
	}
	// An arrival has a name of its own.
	i := slices.IndexFunc(s.Manifests, func(m *spec.Manifest) bool {
		return m.Object != nil && m.Object.Kind() == root.Kind() && m.Position == root.Metadata().Source && m.Line > 0
	})
	if i < 0 {
		return nil
	}
	return s.Manifests[i]
}

// Mender lists changes for one manifest.
type Mender func(Scene, *spec.Manifest) []Change

// On is the offer for the manifest behind an object, which may be nil.
func On(obj view.Object, menders ...Mender) Offer {
	return func(s Scene) (changes []Change) {
		if obj == nil {
			return nil
		}
		m := s.Of(obj)
		for i := 0; m != nil && i < len(menders); i++ {
			changes = append(changes, menders[i](s, m)...)
		}
		return changes
	}
}

// These is an offer that needs no look at the scene.
func These(changes ...Change) Offer { return func(Scene) []Change { return changes } }

// Set returns a change of one field. Value is YAML.
func Set(target *spec.Manifest, path, value, words string) Change {
	return Change{Words: words, Target: target, Edits: []spec.Edit{{Path: path, Value: value}}}
}

// Field is a mender that sets one field, in plain words.
func Field(path, value string, toll Toll) Mender {
	return func(_ Scene, m *spec.Manifest) []Change {
		words := "set " + path + " of " + m.String() + " to " + value
		if value == "null" {
			words = "remove " + path + " of " + m.String()
		}
		if now := m.Value(path); now == value || now == "" && value == "null" {
			return nil
		}
		return []Change{Set(m, path, value, words).Taking(toll)}
	}
}

// Setting returns a change of the environment.
func Setting(path, value, words string) Change {
	return Change{Words: words, Settings: []spec.Edit{{Path: path, Value: value}}}
}

// Taking gives the change a toll.
func (c Change) Taking(toll Toll) Change {
	c.Toll = toll
	return c
}

// And joins changes of one target into one.
func (c Change) And(other Change) Change {
	return Change{
		Words: WordsOf([]Change{c, other}), Target: c.Target, Toll: max(c.Toll, other.Toll),
		Edits: slices.Concat(c.Edits, other.Edits), Added: slices.Concat(c.Added, other.Added),
		Settings: slices.Concat(c.Settings, other.Settings),
	}
}

// Nearest returns the name of an object that a name may be a misspelling of, or "".
func (s Scene) Nearest(kind view.Kind, namespace, name string) string {
	var names []string
	for obj := range s.State.OfKind(kind) {
		if m := obj.Metadata(); m.Namespace == "" || m.Namespace == namespace {
			names = append(names, m.Name)
		}
	}
	return input.Nearest(name, names)
}

// JSON is YAML too.
func JSON[T any](value T) string {
	text, _ := json.Marshal(value) // API types always encode.
	return string(text)
}

// Respell is a mender that puts one name in the place of another, wherever the manifest refers to it.
func Respell(slip, name string) Mender {
	return func(_ Scene, m *spec.Manifest) []Change {
		c := Change{Words: "change " + slip + " to " + name + " in " + m.String(), Target: m}
		for _, path := range m.Naming(slip) {
			c.Edits = append(c.Edits, spec.Edit{Path: path, Value: strconv.Quote(name)})
		}
		return []Change{c}
	}
}
