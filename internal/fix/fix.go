// Package fix describes changes that a user could make to free a stuck object. They are guesses, which `explain` tries.
package fix

import (
	"encoding/json"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// Change is something that a user could do to the input.
type Change struct {
	Words string
	// Target is edited. Added are new objects, as YAML.
	Target *spec.Manifest
	Edits  []spec.Edit
	Added  []string

	// amounts is what the words are made of, if the change sets numbers.
	amounts Amounts
}

// Offer lists changes, the smallest first. A wrong guess costs only a try.
type Offer func(Scene) []Change

// Scene is how a set of manifests has settled.
type Scene struct {
	State     *view.State
	Manifests spec.Manifests
	// Stuck is the manifest of the object to free.
	Stuck *spec.Manifest
}

// Set returns a change of one field. Value is YAML.
func Set(target *spec.Manifest, path, value, words string) Change {
	return Change{Words: words, Target: target, Edits: []spec.Edit{{Path: path, Value: value}}}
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
