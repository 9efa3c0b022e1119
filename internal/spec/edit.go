package spec

import (
	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/input"
)

// Edit is one field that a program sets in a manifest. Value is YAML; "null" removes the field.
type Edit struct{ Path, Value string }

// Edited returns a manifest with the edits made. It shares nothing that can change with m.
func (m *Manifest) Edited(edits ...Edit) (*Manifest, error) {
	doc := m.doc
	for _, edit := range edits {
		at := m.PositionOf(edit.Path)
		one := assignment{key: textNode(at, edit.Path), value: parseValue(at, edit.Value)}
		var err error
		if doc, err = one.applyTo(doc); err != nil {
			return nil, err
		}
	}
	return newManifest(doc, m.settings)
}

// Text is the value of a scalar field as it was written, or "".
func (m *Manifest) Text(path string) string {
	if found, _, rest := m.doc.find(splitPath(path)); len(rest) == 0 {
		return found.scalar()
	}
	return ""
}

// Len is the number of items in a list or a mapping.
func (m *Manifest) Len(path string) int {
	if found, _, rest := m.doc.find(splitPath(path)); len(rest) == 0 {
		return len(found.items)
	}
	return 0
}

// ParseManifest reads one object that a program wrote.
func ParseManifest(text string, settings convert.Settings) (*Manifest, error) {
	return newManifest(parseValue(input.Position{}, text), settings)
}
