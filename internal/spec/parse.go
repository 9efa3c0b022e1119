package spec

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/raysim/raysim/internal/input"
)

// parse reads YAML or JSON, and leaves out empty documents.
func parse(file string, text []byte) ([]*node, error) {
	if !looksLikeJSON(text) {
		return newYAMLReader(file).documents(text, 1, 1)
	}
	// JSON is nearly YAML, but not in tabs and surrogate pairs, and it reads much faster this way.
	docs, jsonErr := parseJSON(file, text)
	if jsonErr == nil {
		return docs, nil
	}
	r := newYAMLReader(file)
	docs, err := r.documents(text, 1, 1)
	if r.malformed {
		return nil, jsonErr
	}
	return docs, err
}

var (
	syntaxMessage   = regexp.MustCompile(`(?s)^yaml: (?:line (\d+): )?(.*)`)
	helmAction      = regexp.MustCompile(`(?m)^[^#"'\n]*\{\{[-\s.a-z$].*\}\}`)
	markdownFence   = regexp.MustCompile("(?m)^```")
	listStart       = regexp.MustCompile(`(?m)^items:\s*\n- `)
	listEnd         = regexp.MustCompile(`(?m)^kind: \w*List`)
	unknownAnchor   = regexp.MustCompile(`unknown anchor '(.*)'`)
	referenceInFlow = regexp.MustCompile(`(?m)^[^#\n]*[\[{][^"'\n]*\$\{\w+\}`)
)

func lineAt(file string, text []byte, offset int) input.Position {
	return input.Position{File: file, Line: 1 + bytes.Count(text[:max(0, min(offset, len(text)))], []byte("\n"))}
}

const checkNearby = "check the indentation, quotes and brackets on this line and the ones near it"

func syntaxError(file string, text []byte, err error) *input.Error {
	lineOf := func(offset int) input.Position { return lineAt(file, text, offset) }
	if len(listStart.FindAllIndex(text, -1)) > len(listEnd.FindAllIndex(text, -1)) {
		return cutShort(lineOf(len(bytes.TrimSpace(text))))
	}
	// The name is not quoted, since it may be a password that begins with *.
	if anchor := unknownAnchor.FindStringSubmatch(err.Error()); anchor != nil {
		return lineOf(bytes.Index(text, []byte("*"+anchor[1]))).
			Errorf("not valid YAML: a value that begins with * is an alias, and no anchor has its name").
			WithMend("put the value in quotes, or define the anchor above it")
	}
	if found := helmAction.FindIndex(text); found != nil {
		return unrendered(lineOf(found[0]))
	}
	at, cause := input.Position{File: file}, err.Error()
	if parts := syntaxMessage.FindStringSubmatch(cause); parts != nil {
		at.Line, _ = strconv.Atoi(parts[1])
		at.Line, cause = max(at.Line, 1), parts[2]
	}
	fence, oddSpace := markdownFence.FindIndex(text), bytes.IndexRune(text, '\u00a0')
	switch found := referenceInFlow.FindIndex(text); {
	case strings.Contains(cause, "exceeded max depth"):
		return tooDeep(at)
	case fence != nil:
		return lineOf(fence[0]).Errorf("not valid YAML: ``` is a Markdown fence").WithMend("remove that line, and the one that closes it")
	case oddSpace >= 0:
		return lineOf(oddSpace).Errorf("not valid YAML: the line has a no-break space, as text from a web page may").
			WithMend("replace it with a plain space")
	case found != nil && strings.Contains(cause, "expected ','"):
		return lineOf(found[0]).Errorf("not valid YAML: a ${...} inside { } or [ ] reads as a mapping").WithMend("put it in quotes")
	case strings.Contains(cause, "cannot start any token") || strings.Contains(cause, "tab character"):
		return at.Errorf("not valid YAML: %s", cause).WithMend("indent with spaces rather than tabs, and quote text that begins with @, %% or `")
	}
	return at.Errorf("not valid YAML: %s", cause).WithMend(checkNearby)
}

func unrendered(at input.Position) *input.Error {
	return at.Errorf("{{ ... }} is an unrendered Helm template").WithMend("pass the output of `helm template` instead")
}

func tooDeep(at input.Position) *input.Error {
	return at.Errorf("nesting is past the limit of %d levels", maxDepth).WithMend("flatten the document")
}

// yamlReader reads the pieces of one file, in their order.
type yamlReader struct {
	file string
	// linesBefore is what the parser's lines are short of the file's.
	linesBefore int
	anchors     map[*yaml.Node]anchor
	// named has the last anchor of each name.
	named   map[string]anchor
	aliased int
	// malformed means that the parser has refused a piece.
	malformed bool
}

func newYAMLReader(file string) *yamlReader {
	return &yamlReader{file: file, anchors: map[*yaml.Node]anchor{}, named: map[string]anchor{}}
}

// documents reads a piece that begins at a line of the file, and lies at a depth. It leaves out empty documents.
func (r *yamlReader) documents(text []byte, line, depth int) ([]*node, error) {
	preamble := r.preambleFor(text)
	r.linesBefore = line - 1 - bytes.Count(preamble, []byte("\n"))
	if preamble != nil {
		text = append(preamble, text...)
	}
	var docs []*node
	for decoder := yaml.NewDecoder(bytes.NewReader(text)); ; preamble = nil {
		var raw yaml.Node
		err := decoder.Decode(&raw)
		switch {
		case errors.Is(err, io.EOF):
			return docs, nil
		case err != nil:
			bad := syntaxError(r.file, text, err)
			bad.Line, r.malformed = max(bad.Line+r.linesBefore, line), true
			return nil, bad
		case preamble != nil:
			for _, standIn := range raw.Content[0].Content {
				r.anchors[standIn] = r.named[standIn.Anchor]
			}
			continue
		}
		doc, _, err := r.value(raw.Content[0], depth)
		if err != nil {
			return nil, err
		}
		if doc.kind != nullNode {
			docs = append(docs, doc)
		}
	}
}

var aliasName = regexp.MustCompile(`\*([\w-]+)`)

// preambleFor is a document that shows the parser those anchors of earlier pieces which a text may use, or nil.
func (r *yamlReader) preambleFor(text []byte) (preamble []byte) {
	if len(r.named) == 0 {
		return nil
	}
	for _, alias := range aliasName.FindAllSubmatch(text, -1) {
		if r.named[string(alias[1])].value != nil {
			preamble = fmt.Appendf(preamble, "- &%s\n", alias[1])
		}
	}
	if preamble == nil {
		return nil
	}
	return append(preamble, "---\n"...)
}

// extent is the size of a value with its aliases expanded.
type extent struct{ nodes, height int }

type anchor struct {
	value *node
	extent
}

func (r *yamlReader) value(raw *yaml.Node, depth int) (*node, extent, error) {
	at := input.Position{File: r.file, Line: r.linesBefore + raw.Line}
	if raw.Kind == yaml.AliasNode {
		return r.alias(raw, at, depth)
	}
	if depth > maxDepth {
		return nil, extent{}, tooDeep(at)
	}
	n, size := &node{Position: at, kind: listNode}, extent{1, 1}
	items := make([]*node, len(raw.Content))
	for i, rawItem := range raw.Content {
		item, itemSize, err := r.value(rawItem, depth+1)
		if err != nil {
			return nil, size, err
		}
		items[i], size = item, extent{size.nodes + itemSize.nodes, max(size.height, itemSize.height+1)}
	}
	switch raw.Kind {
	case yaml.ScalarNode:
		n.kind, n.text, n.literal = scalarKind(raw), raw.Value, raw.Style == yaml.LiteralStyle
	case yaml.MappingNode:
		err := n.pairUp(items)
		if err != nil {
			return nil, size, err
		}
	default:
		n.items = items
	}
	if raw.Anchor != "" {
		r.anchors[raw], r.named[raw.Anchor] = anchor{n, size}, anchor{n, size}
	}
	return n, size, nil
}

func (r *yamlReader) alias(raw *yaml.Node, at input.Position, depth int) (*node, extent, error) {
	target, complete := r.anchors[raw.Alias]
	r.aliased += target.nodes
	switch {
	case !complete:
		return nil, extent{}, at.Errorf("the alias *%s is inside its own anchor", raw.Value).WithMend("write the value out")
	case r.aliased > maxAliasNodes:
		return nil, extent{}, at.Errorf("aliases expand past the limit of 1 million nodes").WithMend("use fewer aliases of aliases")
	case depth+target.height-1 > maxDepth:
		return nil, extent{}, tooDeep(at)
	}
	return target.value, target.extent, nil
}

func scalarKind(raw *yaml.Node) nodeKind {
	switch raw.ShortTag() {
	case "!!null":
		return nullNode
	case "!!int":
		return intNode
	case "!!float":
		return floatNode
	case "!!bool":
		return boolNode
	}
	if _, isBoolean := oldBooleans[raw.Value]; isBoolean && raw.Style == 0 {
		return boolNode
	}
	return stringNode
}

// pairUp makes n the mapping of alternating keys and values, and resolves merge keys.
func (n *node) pairUp(flat []*node) error {
	// Up to this many keys are found sooner one by one than in a map.
	const few = 24
	size := len(flat) / 2
	room := make([]*node, 2*size)
	n.kind, n.keys, n.items = mapNode, room[:0:size], room[size:size]
	var indexes map[string]int
	if size > few {
		indexes = make(map[string]int, size)
	}
	find := func(key *node) (int, bool) {
		i, found := indexes[key.text]
		if indexes == nil {
			i = n.indexOf(key.text)
			found = i >= 0
		}
		return i, found
	}
	add := func(key, value *node) {
		if indexes != nil {
			indexes[key.text] = len(n.keys)
		}
		n.keys, n.items = append(n.keys, key), append(n.items, value)
	}
	var merged []*node
	for pair := range slices.Chunk(flat, 2) {
		key, value := pair[0], pair[1]
		earlier, repeated := find(key)
		switch {
		case key.kind == mapNode:
			return unrendered(key.Position)
		case key.kind == listNode:
			return key.Errorf("a list cannot be a key").WithMend("put it in quotes")
		case key.text == "<<" && value.kind == listNode:
			merged = append(merged, value.items...)
		case key.text == "<<":
			merged = append(merged, value)
		case repeated && beginsObject(key.text, flat):
			return key.Errorf("%s is there twice: another object seems to begin here, and would replace the one before", key.text).
				WithMend(`put a line with --- between objects, or in a list "- " before each`)
		case repeated:
			n.items[earlier], n.repeated = value, key
		default:
			add(key, value)
		}
	}
	for _, source := range merged {
		for i, key := range source.keys {
			if _, own := find(key); !own {
				add(key, source.items[i])
			}
		}
	}
	return nil
}

// beginsObject reports whether a key, if a mapping has it twice, shows that one object was appended to another.
func beginsObject(key string, keysAndValues []*node) bool {
	return (key == "apiVersion" || key == "kind" || key == "items") && hasText(keysAndValues, "apiVersion")
}

func hasText(nodes []*node, text string) bool {
	return slices.ContainsFunc(nodes, func(n *node) bool { return n.text == text })
}

// parseValue reads a value as it is typed on a command line or in a table's cell.
func parseValue(at input.Position, text string) *node {
	if text == "null" {
		return &node{Position: at, text: text}
	}
	docs, err := parse(at.File, []byte(text))
	collection := strings.HasPrefix(text, "{") || strings.HasPrefix(text, "[")
	if err != nil || len(docs) != 1 || !collection && docs[0].text != text && !strings.ContainsAny(text[:1], `"'`) {
		return textNode(at, text)
	}
	return docs[0].movedTo(at)
}

// parseText reads the YAML that a | block holds, with the lines that it has in the file. Text that is not YAML gives nothing.
func (n *node) parseText() []*node {
	docs, _ := parse(n.File, n.textInPlace())
	return docs
}

// textInPlace puts as many empty lines before a | block as give each of its lines its place in the file.
func (n *node) textInPlace() []byte { return []byte(strings.Repeat("\n", n.Line) + n.text) }

// nodeOf is a value's JSON, as a node.
func nodeOf(value any) (*node, error) {
	text, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	return newJSONReader("", bytes.NewReader(text), nil).value(1, false)
}
