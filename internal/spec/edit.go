package spec

import (
	"cmp"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/input"
)

// Edit is one field that a program sets in a manifest. Value is YAML; "null" removes the field.
type Edit struct {
	Path, Value string
	// From, in place of a value, is the field that moves to Path. Two items of a list change places.
	From string
}

// Edited returns a manifest with the edits made. It shares nothing that can change with m.
func (m *Manifest) Edited(edits ...Edit) (*Manifest, error) {
	doc := m.doc()
	for _, edit := range edits {
		at := m.PositionOf(edit.Path)
		all := []assignment{{key: textNode(at, edit.Path), value: parseValue(at, edit.Value)}}
		if edit.From != "" {
			all[0].value = m.field(edit.From)
			all = append(all, assignment{key: textNode(at, edit.From), value: m.field(edit.Path)})
		}
		for _, one := range all {
			var err error
			doc, err = one.applyTo(doc)
			if err != nil {
				return nil, err
			}
		}
	}
	return newManifest(doc, m.settings)
}

// field takes a path as an edit does. It is null for what is not there.
func (m *Manifest) field(path string) *node {
	keys, err := indexed(m.doc(), path)
	if err != nil {
		return &node{}
	}
	return cmp.Or(m.doc().valueAt(keys), &node{})
}

// Value is a field as an edit's path leads to it: a scalar's text, or else JSON. It is "" for what is not there.
func (m *Manifest) Value(path string) string {
	if n := m.field(path); n.kind != nullNode {
		return n.String()
	}
	return ""
}

// Text is the value of a scalar field as it was written, or "".
func (m *Manifest) Text(path string) string { return m.written(path).scalar() }

// Len is the number of items in a list or a mapping.
func (m *Manifest) Len(path string) int { return len(m.written(path).list()) }

// ParseManifest reads one object that a program wrote.
func ParseManifest(text string, settings convert.Settings) (*Manifest, error) {
	return newManifest(parseValue(input.Position{}, text), settings)
}
