package spec

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/input"
)

// Composed and Inserted stand for a file in the positions of what a program wrote.
const Composed, Inserted = "(composed)", "(inserted)"

// Compose is Open for a scenario that a program wrote. Its paths start from the working directory.
func Compose(kinds *convert.Catalog, source input.Source, text []byte) (*File, error) {
	docs, err := parse(Composed, text)
	if err != nil {
		return nil, err
	}
	return &File{kinds: kinds, path: Composed, source: source, root: docs[0]}, nil
}

// Under returns the scenario with what another file states in its environment. That is a scenario, or only an environment.
func (f *File) Under(path string) (*File, error) {
	docs, err := newLoader(f.source, "", nil).documents(path)
	if err != nil || len(docs) == 0 {
		return f, err
	}
	params, stated := splitEnvironment(docs[0])
	env := f.root.get("environment")
	if env == nil {
		env = &node{Position: docs[0].Position, kind: mapNode}
	}
	changed := *f
	if stated != nil {
		stated = stated.withPaths("environment", func(named string) string { return filepath.Join(filepath.Dir(path), named) })
		for i, key := range stated.keys {
			value := stated.items[i]
			if own := env.get(key.text); own != nil && key.text == "snapshot" {
				value = &node{Position: value.Position, kind: listNode, items: []*node{value, own}}
			}
			env = env.with(key, value)
		}
	}
	changed.root = f.root.set("params", params).set("environment", env)
	return &changed, nil
}

// withPaths changes each relative path within a part of a scenario, which stands under key.
func (n *node) withPaths(key string, change func(string) string) *node {
	isPath := slices.Contains([]string{"apply", "snapshot", "trace", "csv"}, key) || key == "timing" && strings.ContainsAny(n.text, "./") ||
		n.kind == stringNode && (key == "requests" || key == "measurements" && !isTableText(n))
	switch {
	case n.kind == stringNode && isPath && !filepath.IsAbs(n.text) && n.text != input.Stdin:
		return textNode(n.Position, filepath.ToSlash(change(strings.ReplaceAll(n.text, `\`, "/"))))
	case n.isScalar(), n.kind == mapNode && isPath, key == "set", key == "params", key == "let", key == "headers", key == "labels":
		return n
	}
	changed := *n
	changed.items = slices.Clone(n.items)
	for i, item := range n.items {
		if n.kind == mapNode {
			key = n.keys[i].text
		}
		changed.items[i] = item.withPaths(key, change)
	}
	return &changed
}

// Inserting returns the scenario with more steps before the one at an index, as if its file had them. Each is YAML on one line,
// and the nth is at line n of Inserted. With beside they are those of a meanwhile. No file is read again.
func (s *Scenario) Inserting(at int, beside bool, steps []string) (*Scenario, error) {
	list := &node{Position: input.Position{File: Inserted}, kind: listNode}
	for i, text := range steps {
		list.items = append(list.items, parseValue(input.Position{File: Inserted, Line: i + 1}, "{"+text+"}"))
	}
	if beside {
		list = &node{kind: listNode, items: []*node{(&node{Position: list.Position, kind: mapNode}).set("meanwhile", list)}}
	}
	inserted, err := s.decoder.withVariables(nil).sequence(list.items, nil, false)
	if err != nil {
		return nil, err
	}
	changed := *s
	changed.Steps = nil
	for _, step := range s.Steps {
		changed.Steps = append(changed.Steps, step.with(step.Action))
	}
	changed.Steps = slices.Insert(changed.Steps, at, inserted...)
	return &changed, identify(changed.Steps)
}
