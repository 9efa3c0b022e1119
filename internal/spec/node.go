package spec

import (
	"encoding/json"
	"hash"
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
	"n": false, "N": false, "no": false, "No": false, "NO": false, "off": false, "Off": false, "OFF": false, "false": false, "False": false, "FALSE": false,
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

// appendJSON leaves out null fields, as the API server does.
func (n *node) appendJSON(out []byte) []byte { return n.appendWith(out, (*node).appendJSON) }

// writeJSON is appendJSON for a document of any size, with stubs in it.
func (n *node) writeJSON(to hash.Hash) {
	var room arena
	var write func(n *node, out []byte) []byte
	write = func(n *node, out []byte) []byte {
		if n.shelved == nil {
			return n.appendWith(out, write)
		}
		out = n.wholeIn(&room).appendJSON(out)
		to.Write(out)
		return out[:0]
	}
	to.Write(write(n, nil))
}

func (n *node) appendWith(out []byte, appendItem func(*node, []byte) []byte) []byte {
	switch n.kind {
	case nullNode:
		return append(out, "null"...)
	case boolNode:
		return strconv.AppendBool(out, oldBooleans[n.text])
	case intNode, floatNode:
		if whole, err := strconv.ParseInt(n.text, 0, 64); err == nil {
			return strconv.AppendInt(out, whole, 10)
		}
		if value := n.number(); !math.IsNaN(value) {
			return strconv.AppendFloat(out, value, 'f', -1, 64)
		}
	case listNode:
		out = append(out, '[')
		for i, item := range n.items {
			if i > 0 {
				out = append(out, ',')
			}
			out = appendItem(item, out)
		}
		return append(out, ']')
	case mapNode:
		return n.appendFields(out, appendItem)
	}
	return appendQuoted(out, n.text)
}

func (n *node) appendFields(out []byte, appendItem func(*node, []byte) []byte) []byte {
	out = append(out, '{')
	first := true
	for i, value := range n.items {
		if value.kind == nullNode {
			continue
		}
		if !first {
			out = append(out, ',')
		}
		out, first = appendItem(value, append(appendQuoted(out, n.keys[i].text), ':')), false
	}
	return append(out, '}')
}

func appendQuoted(out []byte, text string) []byte {
	for _, c := range []byte(text) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' || c == '<' || c == '>' || c == '&' {
			quoted, _ := json.Marshal(text) // A string always encodes.
			return append(out, quoted...)
		}
	}
	return append(append(append(out, '"'), text...), '"')
}

// String is a scalar's text, or else the value as JSON.
func (n *node) String() string {
	if n.isScalar() {
		return n.text
	}
	return string(n.appendJSON(nil))
}
