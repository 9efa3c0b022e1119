// Package yamledit changes values in the text of YAML or JSON, and leaves every other byte as it is.
//
// What is within an anchor is changed there, and so for its aliases too. What is behind an alias or a merge key is first copied.
package yamledit

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Place is where a value is, or is to be.
type Place struct {
	// Document counts from 0, and without the empty ones.
	Document int
	// Path has a list's items by index. It may go on into text that is YAML itself.
	Path []string
}

// Set gives a place a value, which is YAML. Null removes what is there, and the index past a list's end appends.
func Set(text string, at Place, value string) (string, error) {
	want, err := parseValue(value)
	if err != nil {
		return "", err
	}
	set := func(d *document, parent *node, key string) (splice, error) { return d.set(parent, key, want) }
	edited, err := edit(text, at, want, set)
	if err != nil || isNull(want) {
		return edited, err
	}
	// YAML has more forms than the splices know. Where the value is in its place, a second edit adds nothing.
	again, err := edit(edited, at, want, set)
	if err != nil || len(again) > len(edited) {
		return "", errUneditable
	}
	return edited, nil
}

// Insert puts a value before an item of a list or, without a path, before a document.
func Insert(text string, at Place, value string) (string, error) {
	want, err := parseValue(value)
	if err != nil {
		return "", err
	}
	return edit(text, at, nil, func(d *document, list *node, index string) (splice, error) {
		if list == nil {
			return d.insertDocument(want), nil
		}
		i, err := list.item(index)
		if err != nil {
			return splice{}, err
		}
		return d.insertItem(list, i, want), nil
	})
}

// Move gives a mapping's entry another key, or has a list's item change places with that of another index.
func Move(text string, at Place, to string) (string, error) {
	return edit(text, at, nil, func(d *document, parent *node, from string) (splice, error) {
		if i := parent.indexOf(from); i >= 0 {
			key := parent.keys[i]
			return splice{from: key.start, to: key.end, text: d.scalar(stringValue(to), key.Style)}, nil
		}
		i, err := parent.item(from)
		j, otherErr := parent.item(to)
		if err != nil || otherErr != nil || i == j {
			return splice{}, errors.Join(err, otherErr)
		}
		return d.swap(parent, min(i, j), max(i, j)), nil
	})
}

func (n *node) item(index string) (int, error) {
	i, err := strconv.Atoi(index)
	if err != nil || n.Kind != yaml.SequenceNode || i < 0 || i >= len(n.items) {
		return 0, fmt.Errorf("line %d has no %q", n.Line, index)
	}
	return i, nil
}

// splice replaces some bytes. The zero splice changes nothing.
type splice struct {
	from, to int
	text     string
	// again means that the edit takes more than this.
	again bool
}

func (s splice) andAgain() splice {
	s.again = s != splice{}
	return s
}

// operation gives the next splice of an edit, for the last key of its path.
type operation func(d *document, parent *node, key string) (splice, error)

// edit makes one splice at a time, and parses the text anew for each. Want is nil unless a value is set.
func edit(text string, at Place, want *yaml.Node, op operation) (string, error) {
	const byteOrderMark, mostSplices = "\ufeff", 200
	body := strings.TrimPrefix(text, byteOrderMark)
	mark, added := text[:len(text)-len(body)], ""
	if !strings.HasSuffix(body, "\n") {
		added = eolOf(body)
	}
	if strings.HasSuffix(body, "\r") {
		return "", errUneditable
	}
	body += added
	next := splice{again: true}
	for range mostSplices {
		d, err := parse(body, at.Document)
		if err != nil {
			return "", err
		}
		if !next.again {
			return mark + strings.TrimSuffix(body, added), nil
		}
		if len(at.Path) == 0 {
			next, err = op(d, nil, "")
		} else {
			next, err = d.descend(d.root, at.Path, want, op)
		}
		if err != nil {
			return "", err
		}
		body = body[:next.from] + next.text + body[next.to:]
	}
	return "", errUneditable
}

// descend follows a path. On its way it makes what is missing, and copies what is shared.
func (d *document) descend(n *node, path []string, want *yaml.Node, op operation) (splice, error) {
	key, rest := path[0], path[1:]
	if n.Kind == yaml.ScalarNode {
		return d.within(n, path, want, op)
	}
	i := n.find(key)
	shared := i < 0 || n.items[i].Kind == yaml.AliasNode
	switch {
	case len(rest) == 0:
		return op(d, n, key)
	case want != nil && (shared || isNull(n.items[i].Node)) && holds(expanded(n.Node), path, want):
		return splice{}, nil
	case shared && field(expanded(n.Node), key) != nil:
		copied, err := d.put(n, key, field(expanded(n.Node), key))
		return copied.andAgain(), err
	case !shared && !isNull(n.items[i].Node):
		return d.descend(n.items[i], rest, want, op)
	case want == nil:
		return splice{}, fmt.Errorf("line %d has no %q", n.Line, key)
	}
	return d.put(n, key, nested(rest, want))
}

// find is the index of a key or of an item, or -1.
func (n *node) find(key string) int {
	i, err := n.item(key)
	if err != nil {
		return n.indexOf(key)
	}
	return i
}

// within edits text that is YAML itself.
func (d *document) within(n *node, path []string, want *yaml.Node, op operation) (splice, error) {
	// A plain word is YAML that holds itself.
	inner, err := parse(n.Value+"\n", 0)
	if err == nil && inner.root.Kind == yaml.ScalarNode {
		return splice{}, fmt.Errorf("line %d has no %q", n.Line, path[0])
	}
	edited, err := edit(n.Value, Place{Path: path}, want, op)
	if err != nil || edited == n.Value {
		return splice{}, err
	}
	if n.Style&yaml.LiteralStyle == 0 {
		return splice{from: n.start, to: n.end, text: d.scalar(stringValue(edited), n.Style)}, nil
	}
	was, now := strings.Split(strings.TrimRight(n.Value, "\n"), "\n"), strings.Split(strings.TrimRight(edited, "\n"), "\n")
	s := splice{from: d.nextLine(n.start)}
	s.to = s.from
	written, indent := map[string]string{}, ""
	for _, line := range was {
		raw := d.text[s.to:d.nextLine(s.to)]
		if strings.TrimSpace(line) != "" {
			indent = strings.TrimSuffix(strings.TrimRight(raw, "\r\n"), line)
		}
		written[line], s.to = raw, s.to+len(raw)
	}
	for _, line := range now {
		raw, kept := written[line]
		if !kept {
			raw = indent + line + d.eol
		}
		s.text += raw
	}
	return s, nil
}

// set goes into a mapping or a list that stays one, so that only what differs is written anew.
func (d *document) set(parent *node, key string, want *yaml.Node) (splice, error) {
	i := parent.find(key)
	switch {
	case isNull(want) && i >= 0 && parent.Kind == yaml.SequenceNode:
		return d.remove(parent, i), nil
	case holds(expanded(parent.Node), []string{key}, want):
		return splice{}, nil
	case isNull(want) && i >= 0:
		return d.remove(parent, i).andAgain(), nil
	case i < 0 || len(want.Content) == 0 || len(parent.items[i].items) == 0 || parent.items[i].Kind != want.Kind:
		return d.put(parent, key, want)
	}
	n, now := parent.items[i], expanded(parent.items[i].Node)
	for _, key := range slices.Concat(keysOf(want), keysOf(now)) {
		value := field(want, key)
		if value != nil && holds(now, []string{key}, value) {
			continue
		}
		if value == nil || n.Kind == yaml.SequenceNode && len(now.Content) > len(want.Content) {
			value = &yaml.Node{Kind: yaml.ScalarNode}
		}
		next, err := d.set(n, key, value)
		if err != nil || next != (splice{}) {
			return next.andAgain(), err
		}
	}
	return splice{}, nil
}
