package spec

import (
	"encoding/json"
	"hash"
	"math"
	"strconv"

	"go.yaml.in/yaml/v3"
)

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

// asYAML keeps the order of keys, so that the text stays the user's as far as it can.
func (n *node) asYAML() *yaml.Node {
	raw := &yaml.Node{Kind: yaml.ScalarNode, Value: n.text}
	switch n.kind {
	case stringNode:
		raw.SetString(n.text)
		if _, isBoolean := oldBooleans[n.text]; isBoolean {
			raw.Style = yaml.DoubleQuotedStyle
		}
	case listNode:
		raw.Kind = yaml.SequenceNode
	case mapNode:
		raw.Kind = yaml.MappingNode
	}
	for i, item := range n.items {
		if n.kind == mapNode {
			raw.Content = append(raw.Content, n.keys[i].asYAML())
		}
		raw.Content = append(raw.Content, item.asYAML())
	}
	return raw
}
