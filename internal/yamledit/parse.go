package yamledit

import (
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

// node is a value, and the bytes that it is written in. Those leave out its anchor and its tag.
type node struct {
	*yaml.Node
	start, end int
	// keys is empty for a list.
	keys, items []*node
}

func (n *node) inFlow() bool { return n.Style&yaml.FlowStyle != 0 }

// indexOf finds the key that counts, which of two is the later.
func (n *node) indexOf(key string) int {
	for i, own := range slices.Backward(n.keys) {
		if own.Value == key {
			return i
		}
	}
	return -1
}

// document is one of a text's documents.
type document struct {
	text string
	root *node
	json bool
	// eol is how the text ends its lines.
	eol string
}

var (
	lineBreak = regexp.MustCompile("\r\n|[\r\n\u0085\u2028\u2029]")
	// notYAML is what JSON has and the YAML parser refuses.
	notYAML = regexp.MustCompile(`\t|\\\\|\\/|\\u[dD]`)
	// gap is what may lie between two tokens, and properties what may come before a value.
	gap        = regexp.MustCompile(`^(\s|#[^\r\n]*)*`)
	properties = regexp.MustCompile(`^((&[\w-]+|!\S*)(\s|#[^\r\n]*)*)*`)
	quoted     = regexp.MustCompile(`(?s)^("([^"\\]|\\.)*"|'([^']|'')*')`)

	errNoDocument = errors.New("the file has no such document")
	errUneditable = errors.New("the value is written in a way that cannot be edited")
)

// parse reads the document of an index, which does not count the empty ones.
func parse(text string, index int) (*document, error) {
	d := &document{text: text, eol: eolOf(text)}
	if !utf8.ValidString(text) || strings.Count(text, "\r") != strings.Count(text, "\r\n") {
		return nil, errUneditable
	}
	source, from := text, 0
	if values := jsonValues(text); len(values) > 0 {
		if index >= len(values) {
			return nil, errNoDocument
		}
		from, d.json = values[index][0], true
		source = notYAML.ReplaceAllStringFunc(text[from:values[index][1]],
			func(found string) string { return strings.Repeat(" ", len(found)) })
		index = 0
	}
	for decoder := yaml.NewDecoder(strings.NewReader(source)); index >= 0; {
		var raw yaml.Node
		err := decoder.Decode(&raw)
		switch {
		case errors.Is(err, io.EOF):
			return nil, errNoDocument
		case err != nil:
			return nil, err
		case isNull(raw.Content[0]):
			continue
		case index == 0:
			if holdsItself(&raw, nil) {
				return nil, errUneditable
			}
			l := &locator{document: d, lines: []int{from}}
			for _, found := range lineBreak.FindAllStringIndex(source, -1) {
				l.lines = append(l.lines, from+found[1])
			}
			d.root = l.locate(raw.Content[0])
			if l.oddKey {
				return nil, errUneditable
			}
		}
		index--
	}
	return d, nil
}

// holdsItself reports whether an alias lies within its own anchor.
func holdsItself(v *yaml.Node, within []*yaml.Node) bool {
	if v.Anchor != "" {
		within = append(within, v)
	}
	return slices.Contains(within, v.Alias) ||
		slices.ContainsFunc(v.Content, func(item *yaml.Node) bool { return holdsItself(item, within) })
}

func eolOf(text string) string {
	if first, _, _ := strings.Cut(text, "\n"); strings.HasSuffix(first, "\r") {
		return "\r\n"
	}
	return "\n"
}

// jsonValues gives the start and the end of each value of a text that is JSON throughout.
func jsonValues(text string) (values [][2]int) {
	for decoder := json.NewDecoder(strings.NewReader(text)); ; {
		var value json.RawMessage
		err := decoder.Decode(&value)
		if errors.Is(err, io.EOF) {
			return values
		}
		if err != nil {
			return nil
		}
		end := int(decoder.InputOffset())
		values = append(values, [2]int{end - len(value), end})
	}
}

// locator finds the bytes of nodes, of which the parser gives only the first line and column.
type locator struct {
	*document
	lines []int
	// The last place that was found spares a long line from being counted through for each of its nodes.
	line, column, offset int
	// oddKey means that some key is written after a question mark, a tag or an anchor, or is no word.
	oddKey bool
}

func (l *locator) offsetOf(raw *yaml.Node) int {
	if raw.Line != l.line || raw.Column < l.column {
		l.line, l.column, l.offset = raw.Line, 1, l.lines[min(raw.Line, len(l.lines))-1]
	}
	for ; l.column < raw.Column; l.column++ {
		_, size := utf8.DecodeRuneInString(l.text[l.offset:])
		l.offset += size
	}
	return l.offset
}

func (d *document) past(pattern *regexp.Regexp, at int) int {
	return at + len(pattern.FindString(d.text[at:]))
}

func (l *locator) locate(raw *yaml.Node) *node {
	n := &node{Node: raw, start: l.offsetOf(raw)}
	if isEmpty(raw) {
		n.end = n.start
		return n
	}
	n.start = l.past(properties, n.start)
	n.end = n.start + 1
	for i, content := range raw.Content {
		begins := l.offsetOf(content)
		item := l.locate(content)
		if raw.Kind == yaml.MappingNode && i%2 == 0 {
			n.keys = append(n.keys, item)
			l.oddKey = l.oddKey || isEmpty(content) || content.Kind != yaml.ScalarNode || item.start != begins ||
				l.pastColon(item) == item.end && !n.inFlow() ||
				strings.HasSuffix(strings.TrimRight(l.text[:item.start], " \t"), "?")
		} else {
			n.items = append(n.items, item)
		}
		// The parser may put a value that is left out at the token that follows.
		if isEmpty(content) && raw.Kind == yaml.MappingNode && i%2 == 1 {
			item.start = l.pastColon(n.keys[i/2])
			item.end = item.start
		}
		n.end = item.end
	}
	switch {
	case raw.Kind == yaml.AliasNode:
		n.end += len(raw.Value)
	case raw.Kind == yaml.ScalarNode:
		n.end = l.endOfScalar(n)
	case n.inFlow() && strings.ContainsAny(l.text[n.start:n.start+1], "[{"):
		n.end = l.past(gap, n.end)
		if strings.HasPrefix(l.text[n.end:], ",") {
			n.end = l.past(gap, n.end+1)
		}
		n.end++
	}
	return n
}

func (d *document) pastColon(key *node) int {
	if at := d.past(gap, key.end); strings.HasPrefix(d.text[at:], ":") {
		return at + 1
	}
	return key.end
}

func (d *document) endOfScalar(n *node) int {
	if n.Style&quotes != 0 {
		end := d.past(quoted, n.start)
		if d.json {
			_ = json.Unmarshal([]byte(d.text[n.start:end]), &n.Value) // The text is JSON.
		}
		return end
	}
	// Other scalars have no escapes, so their words stand in the text as they are.
	end := n.start
	if n.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 {
		end = d.endOfLine(end)
	}
	for word := range strings.FieldsSeq(n.Value) {
		end += strings.Index(d.text[end:], word) + len(word)
	}
	return end
}

func (d *document) startOfLine(at int) int { return strings.LastIndexByte(d.text[:at], '\n') + 1 }

// endOfLine is before the line's break, and nextLine after it.
func (d *document) endOfLine(at int) int { return at + strings.IndexAny(d.text[at:], "\r\n") }

func (d *document) nextLine(at int) int { return at + strings.IndexByte(d.text[at:], '\n') + 1 }

func (d *document) column(at int) int { return at - d.startOfLine(at) }

func (d *document) beginsLine(at int) bool {
	return strings.TrimSpace(d.text[d.startOfLine(at):at]) == ""
}

// startOfEntry is at the key of an entry, at its dash, or at its anchor.
func (d *document) startOfEntry(parent *node, i int) int {
	switch {
	case parent.Kind == yaml.MappingNode:
		return parent.keys[i].start
	case i > 0 && parent.inFlow():
		return d.past(gap, d.past(gap, parent.items[i-1].end)+1)
	case i > 0:
		return d.past(gap, parent.items[i-1].end)
	case parent.inFlow():
		return d.past(gap, parent.start+1)
	}
	return parent.start
}
