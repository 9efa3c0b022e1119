package yamledit

import (
	"fmt"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// put writes an entry's value anew, or adds the entry.
func (d *document) put(parent *node, key string, value *yaml.Node) (splice, error) {
	switch i := parent.find(key); {
	case i >= 0:
		return d.replace(parent, i, value), nil
	case parent.Kind == yaml.MappingNode:
		return d.add(parent, &yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{stringValue(key), value}}), nil
	case key == strconv.Itoa(len(parent.items)):
		return d.add(parent, &yaml.Node{Kind: yaml.SequenceNode, Content: []*yaml.Node{value}}), nil
	}
	return splice{}, fmt.Errorf("the list at line %d has no item %s", parent.Line, key)
}

func (d *document) replace(parent *node, i int, value *yaml.Node) splice {
	old := parent.items[i]
	s := splice{from: old.start, to: old.end, text: d.flow(value)}
	if value.Kind == yaml.ScalarNode && old.Kind == yaml.ScalarNode {
		// A quantity that is written in quotes stays so.
		if old.Style&quotes != 0 && isNumber(old.Value) && isNumber(value.Value) && old.Value != value.Value {
			value = stringValue(value.Value)
		}
		s.text = d.scalar(value, old.Style)
	}
	underKey := parent.Kind == yaml.MappingNode && !parent.inFlow()
	switch {
	case underKey && len(value.Content) > 0 && len(old.items) == 0 && old.Anchor == "":
		key, end := parent.keys[i], d.nextLine(old.end)
		return splice{from: d.pastColon(key), to: end, text: d.text[old.end:end] + d.block(value, d.column(key.start)+d.step(value.Kind))}
	case underKey && len(old.items) > 0 && !old.inFlow():
		// The value goes onto its key's line, before any comment there.
		s.from = d.pastColon(parent.keys[i])
		anchor, comment, commented := strings.Cut(d.text[s.from:d.endOfLine(s.from)], " #")
		s.text = strings.TrimRight(anchor, " ") + " " + s.text
		if commented {
			s.text += " #" + comment
		}
	case isEmpty(old.Node) && d.text[old.start-1] != ' ':
		s.text = " " + s.text
	}
	return s
}

// add takes a mapping or a list of one entry.
func (d *document) add(parent *node, entry *yaml.Node) splice {
	last := len(parent.items) - 1
	if last < 0 {
		return splice{from: parent.start + 1, to: parent.start + 1, text: d.entries(entry)}
	}
	start, end := d.startOfEntry(parent, last), parent.items[last].end
	if parent.inFlow() {
		return splice{from: end, to: end, text: "," + d.separator(start) + d.entries(entry)}
	}
	// A setting is easier to find among the others than below all that is nested.
	for i := 0; parent.Kind == yaml.MappingNode && len(entry.Content[1].Content) == 0 && i <= last; i++ {
		if item := parent.items[i]; item.Kind == yaml.ScalarNode && item.end <= d.endOfLine(parent.keys[i].start) {
			end = item.end
		}
	}
	return splice{from: d.nextLine(end), to: d.nextLine(end), text: d.block(entry, d.column(start))}
}

// separator is what follows a comma, for an entry like the one at a place.
func (d *document) separator(at int) string {
	if d.beginsLine(at) {
		return d.eol + d.text[d.startOfLine(at):at]
	}
	return " "
}

func (d *document) insertItem(list *node, i int, value *yaml.Node) splice {
	at := d.startOfEntry(list, i)
	if list.inFlow() {
		return splice{from: at, to: at, text: d.flow(value) + "," + d.separator(at)}
	}
	indent := d.column(at)
	lines := d.block(&yaml.Node{Kind: yaml.SequenceNode, Content: []*yaml.Node{value}}, indent)
	return splice{from: at, to: at, text: lines[indent:] + strings.Repeat(" ", indent)}
}

func (d *document) insertDocument(value *yaml.Node) splice {
	at := d.startOfLine(d.root.start)
	if d.json {
		return splice{from: d.root.start, to: d.root.start, text: d.flow(value) + d.eol}
	}
	// The comments above a document are about it.
	for at > 0 && d.text[d.startOfLine(at-1)] == '#' {
		at = d.startOfLine(at - 1)
	}
	text := d.block(value, 0) + "---" + d.eol
	if strings.HasPrefix(d.text[at:], "---") {
		text = "---" + d.eol + d.block(value, 0)
	}
	return splice{from: at, to: at, text: text}
}

func (d *document) remove(parent *node, i int) splice {
	from, to, last := d.startOfEntry(parent, i), parent.items[i].end, len(parent.items)-1
	switch {
	case last == 0 && parent.inFlow():
		return splice{from: parent.start + 1, to: parent.end - 1}
	case last == 0:
		// Without an entry it would read as null. A list may stand level with its key, where brackets may not.
		return splice{from: from, to: to, text: d.deeper(parent) + d.flow(&yaml.Node{Kind: parent.Kind})}
	case !parent.inFlow() && d.beginsLine(from):
		return splice{from: d.startOfLine(from), to: d.nextLine(to)}
	case i < last:
		return splice{from: from, to: d.startOfEntry(parent, i+1)}
	case !strings.Contains(d.text[parent.items[i-1].end:from], "#"):
		return splice{from: parent.items[i-1].end, to: to}
	}
	if next := d.past(gap, to); d.text[next] == ',' {
		to = next + 1
	}
	return splice{from: from, to: to}
}

func (d *document) deeper(n *node) string {
	if n.Kind == yaml.SequenceNode && d.beginsLine(n.start) {
		return "  "
	}
	return ""
}

// swap takes the comment at the end of an item along.
func (d *document) swap(list *node, i, j int) splice {
	span := func(i int) (int, int) {
		if list.inFlow() {
			return d.startOfEntry(list, i), list.items[i].end
		}
		return d.startOfEntry(list, i), d.endOfLine(list.items[i].end)
	}
	from, firstEnd := span(i)
	second, to := span(j)
	return splice{from: from, to: to, text: d.text[second:to] + d.text[firstEnd:second] + d.text[from:firstEnd]}
}
