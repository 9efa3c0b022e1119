package spec

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/yamledit"
)

// Write is an edit, at the place in the user's files or flags from which its field takes its value.
type Write struct {
	// File is "" where a --set gives the value, and Flag is then its name.
	File, Flag string
	// Value is what is set there, or inserted before it, or the key or index to which it moves.
	Value string

	at yamledit.Place
	do func(text string, at yamledit.Place, value string) (string, error)
}

// Apply makes the write in the text of its file.
func (w Write) Apply(text string) (string, error) { return w.do(text, w.at, w.Value) }

// Same reports whether two writes have one place.
func (w Write) Same(other Write) bool {
	return w.File == other.File && w.Flag == other.Flag && w.at.Document == other.at.Document && slices.Equal(w.at.Path, other.at.Path)
}

// Writings finds where the fields of compiled input were written.
type Writings struct {
	Source input.Source
	// File has the params and the environment, if any file does. Set is what --set gave.
	File string
	Set  map[string]string

	Env       *Environment
	Steps     []*Step
	Manifests Manifests
}

// spot is a value as it stands in a file, before parameters are replaced.
type spot struct {
	file  string
	at    yamledit.Place
	value *node
}

// down gives a spot without a value for what is not written.
func (s spot) down(key string) spot {
	next := spot{s.file, yamledit.Place{Document: s.at.Document, Path: append(slices.Clip(s.at.Path), key)}, nil}
	if s.value == nil {
		return next
	}
	if found, _, rest := s.value.opened().find([]string{key}); len(rest) == 0 {
		next.value = found
	}
	return next
}

// opened is the YAML that a text holds, or else n.
func (n *node) opened() *node {
	if n.kind != stringNode {
		return n
	}
	return append(n.parseText(), n)[0]
}

func (s spot) children() (children []spot) {
	for i := range s.value.list() {
		if s.value.kind == mapNode {
			children = append(children, s.down(s.value.keys[i].text))
		} else {
			children = append(children, s.down(strconv.Itoa(i)))
		}
	}
	return children
}

func (w *Writings) documents(file string) ([]spot, error) {
	path := file
	if file == input.Name(input.Stdin) {
		path = input.Stdin
	}
	text, err := w.Source.Read(path)
	if err != nil {
		return nil, errors.New("it is written in no file")
	}
	docs, err := parse(file, text)
	spots := make([]spot, len(docs))
	for i, doc := range docs {
		spots[i] = spot{path, yamledit.Place{Document: i}, doc}
	}
	return spots, err
}

// scenario has no value if there is no such file.
func (w *Writings) scenario() spot {
	docs, _ := w.documents(w.File)
	return append(docs, spot{})[0]
}

// stepOf gives the step that applies a manifest, or nil, and the place of the manifest among that step's.
func (w *Writings) stepOf(m *Manifest) (*Step, int) {
	for _, step := range w.Steps {
		if i := slices.Index(step.applied(), m); i >= 0 {
			return step, i
		}
		if arrivals, ok := step.Action.(*Arrivals); ok && slices.Contains(arrivals.Manifests(), m) {
			return step, 0
		}
	}
	return nil, 0
}

// step has no value for one that a program made.
func (w *Writings) step(step *Step) spot {
	var steps []spot
	for _, written := range w.scenario().down("steps").children() {
		steps = slices.Concat(steps, []spot{written}, written.down("meanwhile").children())
	}
	isIt := func(s spot) bool { return s.value.Position == step.Position }
	if i := slices.Index(w.Steps, step); i < len(steps) && isIt(steps[i]) {
		return steps[i]
	}
	if i := slices.IndexFunc(steps, isIt); i >= 0 {
		return steps[i]
	}
	return spot{}
}

// indexed is a path with its lists' items by index.
func indexed(doc *node, path string) ([]string, error) {
	probe := assignment{key: textNode(doc.Position, path), value: textNode(doc.Position, "")}
	_, err := probe.applyTo(doc)
	return probe.resolved, err
}

func hasPrefix(path, prefix []string) bool {
	return len(prefix) <= len(path) && slices.Equal(prefix, path[:len(prefix)])
}

// Fields finds where to make edits of a manifest: in a --set, in a step's set, in a parameter, in a patch or in the object itself.
func (w *Writings) Fields(m *Manifest, edits []Edit) (writes []Write, err error) {
	// An edit may go on from what an earlier one adds.
	doc := m.doc()
	for _, edit := range edits {
		if edit.From != "" {
			moves, err := w.move(m, edit)
			if err != nil {
				return nil, err
			}
			writes = append(writes, moves...)
			continue
		}
		one := assignment{key: textNode(m.Position, edit.Path), value: parseValue(m.Position, edit.Value)}
		doc, err = one.applyTo(doc)
		if err != nil {
			return nil, err
		}
		write, err := w.field(m, one.resolved, edit.Value)
		if err != nil {
			return nil, err
		}
		writes = append(writes, write)
	}
	return writes, nil
}

func (w *Writings) field(m *Manifest, path []string, value string) (Write, error) {
	if step, object := w.stepOf(m); step != nil && step.written != nil {
		for _, set := range step.decoder.scope.settings {
			if set.object == object && hasPrefix(path, set.indexed) {
				value, err := edited(parseValue(m.Position, set.text), path[len(set.indexed):], value)
				return Write{Flag: set.name, Value: value}, err
			}
		}
		written, set := w.step(step), step.written.get("set")
		if arrivals := step.written.get("arrivals"); arrivals != nil {
			written, set = written.down("arrivals"), arrivals.get("set")
		}
		for i := len(set.list()) - 1; i >= 0; i-- {
			own, err := indexed(m.doc(), set.keys[i].text)
			if err != nil || !hasPrefix(path, own) {
				continue
			}
			if written.value == nil {
				return Write{}, errors.New("a step that is in no file sets it")
			}
			return w.follow(written.down("set").down(set.keys[i].text), m.doc(), path, len(own), value)
		}
	}
	for patch, depth := range w.patchesAt(m, path) {
		write, err := w.follow(patch, m.doc(), path, depth, value)
		if err == nil {
			return write, nil
		}
	}
	object, err := w.object(m)
	if err != nil {
		return Write{}, err
	}
	return w.follow(object, m.doc(), path, 0, value)
}

// move renames a key or swaps two items in place. Between other places it writes the value anew.
func (w *Writings) move(m *Manifest, edit Edit) ([]Write, error) {
	from, err := indexed(m.doc(), edit.From)
	to, toErr := indexed(m.doc(), edit.Path)
	if err != nil || toErr != nil {
		return nil, cmp.Or(err, toErr)
	}
	old, err := w.field(m, from, "null")
	if last := len(to) - 1; err == nil && old.File != "" && slices.Equal(from[:len(from)-1], to[:last]) {
		old.do, old.Value = yamledit.Move, to[last]
		return []Write{old}, nil
	}
	moved, toErr := w.field(m, to, string(m.field(edit.From).appendJSON(nil)))
	return []Write{moved, old}, cmp.Or(err, toErr)
}

// object finds a manifest in its file, whether that is a list, a scenario or has several documents.
func (w *Writings) object(m *Manifest) (spot, error) {
	m = m.asWritten()
	queue, err := w.documents(m.File)
	var found spot
	for ; len(queue) > 0; queue = queue[1:] {
		n := queue[0].value
		kind, namespace := n.get("kind").scalar(), cmp.Or(n.get("metadata").get("namespace").scalar(), m.Key.Namespace)
		switch {
		case n.Line > m.Line || n.end().Line < m.Line && n.get("metadata") != nil:
		case n.Line != m.Line || n.get("metadata") == nil && kind == "" || kind != "" && kind != m.GVK.Kind:
			queue = append(queue, queue[0].children()...)
		case found.value == nil || nameOf(n) == m.Key.Name && namespace == m.Key.Namespace:
			found = queue[0]
		}
	}
	if err == nil && found.value == nil {
		err = fmt.Errorf("%s does not hold %s as it is applied", m.File, m)
	}
	return found, err
}

// patchesAt lists those of a kustomization's patches that wrote the nearest field to a path, each with the depth at which it begins.
func (w *Writings) patchesAt(m *Manifest, path []string) iter.Seq2[spot, int] {
	return func(yield func(spot, int) bool) {
		_, at, _ := m.doc().find(path)
		if at.File == m.asWritten().File {
			return
		}
		queue, _ := w.documents(at.File) // What is in no file has no patch.
		for ; len(queue) > 0; queue = queue[1:] {
			s, depth := queue[0], 0
			switch n := s.value.opened(); {
			case n.get("patches") != nil:
				for _, entry := range s.down("patches").children() {
					if inline := entry.down("patch"); inline.value != nil {
						queue = append(queue, inline)
					}
				}
				continue
			case n.Line > at.Line || n.end().Line < at.Line:
				continue
			case n.kind == listNode:
				queue = append(queue, spot{s.file, s.at, n}.children()...)
				continue
			case n.get("op") != nil:
				s, depth = s.down("value"), strings.Count(n.get("path").scalar(), "/")
			case n.get("kind").scalar() != m.GVK.Kind:
				continue
			}
			if depth <= len(path) && !yield(s, depth) {
				return
			}
		}
	}
}

// valueAt goes on into text that is YAML. It is nil for what is not there.
func (n *node) valueAt(path []string) *node {
	s := spot{value: n}
	for _, key := range path {
		s = s.down(key)
	}
	return s.value
}

// follow goes down a path from a spot that stands for its first keys. Played is the document of the whole path.
func (w *Writings) follow(s spot, played *node, path []string, depth int, value string) (Write, error) {
	for ; ; depth++ {
		if name := s.value.refersTo(); name != "" && (depth < len(path) || value != "null") {
			return w.parameter(s, name, path[depth:], value)
		}
		if depth == len(path) {
			return Write{File: s.file, at: s.at, Value: value, do: yamledit.Set}, nil
		}
		key := path[depth]
		// A patch, or a step's set, may have a list's items in other places.
		if list := played.valueAt(path[:depth]); list != nil && list.kind == listNode {
			item := list.valueAt([]string{key})
			at := slices.IndexFunc(s.value.list(), func(own *node) bool { return item != nil && itemName(own) == itemName(item) })
			switch same := s.down(key).value; {
			case item == nil:
				index, _ := strconv.Atoi(key) // The path has items by index.
				key = strconv.Itoa(len(s.value.list()) + index - len(list.items))
			case same != nil && (itemName(same) == itemName(item) || reference.MatchString(cmp.Or(same.scalar(), itemName(same)))):
			case at >= 0:
				key = strconv.Itoa(at)
			default:
				return Write{}, fmt.Errorf("%s does not write %s", s.file, joinPath(path[:depth+1]))
			}
		}
		s = s.down(key)
	}
}

// refersTo is the name in a scalar that is only a ${...}, or "".
func (n *node) refersTo() string {
	if found := reference.FindStringSubmatch(n.scalar()); found != nil && found[0] == n.text {
		return found[1]
	}
	return ""
}

// parameter edits a default. If the test itself uses the parameter too, only this reference to it is replaced.
func (w *Writings) parameter(s spot, name string, rest []string, value string) (Write, error) {
	scenario := w.scenario()
	declared := scenario.down("params").down(name)
	if declared.value == nil {
		return Write{}, fmt.Errorf("it takes its value from ${%s}, which is no parameter", name)
	}
	given, isSet := w.Set[name]
	if isSet {
		declared.value = parseValue(declared.value.Position, given)
	}
	whole, err := edited(declared.value, rest, value)
	switch {
	case strings.Contains(testIn(scenario.value).String(), "${"+name+"}"):
		return Write{File: s.file, at: s.at, Value: whole, do: yamledit.Set}, err
	case isSet:
		return Write{Flag: name, Value: whole}, err
	}
	declared.at.Path = append(declared.at.Path, rest...)
	return Write{File: declared.file, at: declared.at, Value: value, do: yamledit.Set}, err
}

// edited is a whole value, after a part of it has been set.
func edited(whole *node, path []string, value string) (string, error) {
	if len(path) == 0 {
		return value, nil
	}
	one := assignment{key: textNode(whole.Position, ""), value: parseValue(whole.Position, value)}
	changed, err := one.within(whole, "", path)
	if err != nil {
		return "", err
	}
	return changed.String(), nil
}

// testIn is what of a scenario no edit may change: its timings, its handlers, and its steps but for the objects that they apply.
func testIn(root *node) *node {
	test := &node{kind: listNode}
	env := root.get("environment")
	for _, part := range []*node{root.get("trials"), root.get("maxFlakeRate"), env.get("timing"), env.get("serve"), env.get("images")} {
		test.items = append(test.items, cmp.Or(part, &node{}))
	}
	for steps := root.get("steps").list(); len(steps) > 0; steps = steps[1:] {
		step := steps[0]
		if beside := step.get("meanwhile"); beside != nil {
			steps = slices.Concat(steps, beside.items)
			continue
		}
		if arrivals := step.get("arrivals"); arrivals != nil {
			step = arrivals.without("apply").without("set")
		}
		if step.get("apply") == nil {
			test.items = append(test.items, step)
		}
	}
	return test
}

// Test is equal for scenarios that ask the same, whatever they ask it of. An edit within an anchor may change it.
func (w *Writings) Test() string { return testIn(w.scenario().value).String() }

// Addition finds a place for a new object, where it is applied before a manifest.
func (w *Writings) Addition(before *Manifest, object string) (Write, error) {
	at, err := w.object(before)
	step, _ := w.stepOf(before)
	if step != nil {
		_, applies := step.Action.(*Apply)
		// What is added to a file would get the step's set too, or be copied with each arrival.
		own := applies && err == nil && step.written.get("set") == nil && at.file != w.File
		if written := w.step(step); !own && written.value != nil {
			at, object, err = written, "{apply: "+object+"}", nil
		}
	}
	return Write{File: at.file, at: at.at, Value: object, do: yamledit.Insert}, err
}
