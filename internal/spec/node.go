package spec

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/raysim/raysim/internal/input"
)

type nodeKind uint8

const (
	nullNode nodeKind = iota
	boolNode
	intNode
	floatNode
	stringNode
	listNode
	mapNode
)

func (k nodeKind) String() string {
	return [...]string{"empty", "true or false", "a whole number", "a number", "text", "a list", "a mapping"}[k]
}

// node is a parsed value with its place. Nodes are shared, by aliases and between trials, and never change.
type node struct {
	input.Position
	kind nodeKind
	// literal means that text is a | block, whose lines follow the node's own.
	literal bool
	// text is a scalar as it was written, so that 1.30 stays 1.30.
	text string
	// items are a list's items, or a mapping's values in the order of keys.
	keys, items []*node
	// repeated is a key that the mapping had twice. The later one stands.
	repeated *node
	// shelved is set in the stub of an object of a large file.
	shelved *slot
}

func (n *node) isScalar() bool { return n.kind < listNode }

func (n *node) indexOf(key string) int {
	if n == nil {
		return -1
	}
	return slices.IndexFunc(n.keys, func(k *node) bool { return k.text == key })
}

// get returns a mapping's value, or nil if n is no mapping or lacks the key.
func (n *node) get(key string) *node {
	if i := n.indexOf(key); i >= 0 {
		return n.items[i]
	}
	return nil
}

// scalar is the text of a scalar, and "" for anything else.
func (n *node) scalar() string {
	if n == nil || n.kind == nullNode {
		return ""
	}
	return n.text
}

// at is the place of a mapping's key, or else of the mapping.
func (n *node) at(key string) input.Position {
	if i := n.indexOf(key); i >= 0 {
		return n.keys[i].Position
	}
	return n.Position
}

// with returns a copy of a mapping with one key set or, for a nil value, removed.
func (n *node) with(key, value *node) *node {
	changed := *n
	changed.keys, changed.items = slices.Clone(n.keys), slices.Clone(n.items)
	switch i := n.indexOf(key.text); {
	case i >= 0 && value == nil:
		changed.keys, changed.items = slices.Delete(changed.keys, i, i+1), slices.Delete(changed.items, i, i+1)
	case i >= 0:
		changed.keys[i], changed.items[i] = key, value
	case value != nil:
		changed.keys, changed.items = append(changed.keys, key), append(changed.items, value)
	}
	return &changed
}

// withItems replaces the items of a list, or the values of a mapping. It returns n itself if none changes.
func (n *node) withItems(replace func(i int, item *node) *node) *node {
	result := n
	for i, item := range n.items {
		replaced := replace(i, item)
		if replaced == item {
			continue
		}
		if result == n {
			result = new(*n)
			result.items = slices.Clone(n.items)
		}
		result.items[i] = replaced
	}
	return result
}

func textNode(at input.Position, text string) *node {
	return &node{Position: at, kind: stringNode, text: text}
}

// oldBooleans are YAML 1.1's, which kubectl still reads.
var oldBooleans = map[string]bool{
	"y": true, "Y": true, "yes": true, "Yes": true, "YES": true, "on": true, "On": true, "ON": true, "true": true, "True": true, "TRUE": true,
	"n": false, "N": false, "no": false, "No": false, "NO": false, "off": false, "Off": false, "OFF": false,
	"false": false, "False": false, "FALSE": false,
}

// number is the value of a numeric scalar, or of text that holds one. It is NaN for anything else.
func (n *node) number() float64 {
	text := strings.ReplaceAll(n.text, "_", "")
	if whole, err := strconv.ParseInt(text, 0, 64); err == nil && n.kind == intNode {
		return float64(whole)
	}
	if value, err := strconv.ParseFloat(text, 64); err == nil && !math.IsInf(value, 0) {
		return value
	}
	return math.NaN()
}

// set is with, for a key that a program names.
func (n *node) set(key string, value *node) *node { return n.with(textNode(n.at(key), key), value) }

func (n *node) without(key string) *node { return n.set(key, nil) }

// list is the items of a list or the values of a mapping. The node may be nil.
func (n *node) list() []*node {
	if n == nil {
		return nil
	}
	return n.items
}

func listOf(items []*node) *node { return &node{kind: listNode, items: items} }

// find follows a path as far as it exists. It returns the node and the place reached, and what is left of the path.
func (n *node) find(path []string) (found *node, at *node, rest []string) {
	found, at = n, n
	for len(path) > 0 {
		i, err := strconv.Atoi(path[0])
		switch key := found.indexOf(path[0]); {
		case key >= 0:
			at, found = found.keys[key], found.items[key]
		case err == nil && found.kind == listNode && i >= 0 && i < len(found.items):
			at, found = found.items[i], found.items[i]
		default:
			return found, at, path
		}
		path = path[1:]
	}
	return found, at, nil
}

// relocated returns a copy with each part at another place.
func (n *node) relocated(to func(input.Position) input.Position) *node {
	moved := &node{Position: to(n.Position), kind: n.kind, text: n.text}
	for _, key := range n.keys {
		moved.keys = append(moved.keys, key.relocated(to))
	}
	for _, item := range n.items {
		moved.items = append(moved.items, item.relocated(to))
	}
	return moved
}

// movedTo returns a copy whose every part is reported at one place.
func (n *node) movedTo(at input.Position) *node {
	return n.relocated(func(input.Position) input.Position { return at })
}

// end is the place of the last thing within n.
func (n *node) end() input.Position {
	for n = n.whole(); len(n.items) > 0; {
		n = n.items[len(n.items)-1].whole()
	}
	return n.Position
}

// isEmpty is true of nil too.
func (n *node) isEmpty() bool { return n.scalar() == "" && len(n.list()) == 0 }
