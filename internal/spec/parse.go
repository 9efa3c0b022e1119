package spec

import (
	"bytes"
	"errors"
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
	values, jsonErr := countJSON(file, text)
	if values > 0 && jsonErr == nil {
		// JSON is nearly YAML, but not in tabs and surrogate pairs, and a large dump reads much faster this way.
		return parseJSON(file, text, values)
	}
	var docs []*node
	r := &yamlReader{file: file, anchors: map[*yaml.Node]anchor{}}
	for decoder := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var raw yaml.Node
		err := decoder.Decode(&raw)
		switch {
		case errors.Is(err, io.EOF):
			return docs, nil
		case err != nil && jsonErr != nil:
			return nil, jsonErr
		case err != nil:
			return nil, syntaxError(file, text, err)
		}
		doc, _, err := r.value(raw.Content[0], 1)
		if err != nil {
			return nil, err
		}
		if doc.kind != nullNode {
			docs = append(docs, doc)
		}
	}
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

func syntaxError(file string, text []byte, err error) error {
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
		return lineOf(oddSpace).Errorf("not valid YAML: the line has a no-break space, as text from a web page may").WithMend("replace it with a plain space")
	case found != nil && strings.Contains(cause, "expected ','"):
		return lineOf(found[0]).Errorf("not valid YAML: a ${...} inside { } or [ ] reads as a mapping").WithMend("put it in quotes")
	case strings.Contains(cause, "cannot start any token") || strings.Contains(cause, "tab character"):
		return at.Errorf("not valid YAML: %s", cause).WithMend("indent with spaces rather than tabs, and quote text that begins with @, %% or `")
	}
	return at.Errorf("not valid YAML: %s", cause).WithMend("check the indentation, quotes and brackets on this line and the ones near it")
}

func unrendered(at input.Position) error {
	return at.Errorf("{{ ... }} is an unrendered Helm template").WithMend("pass the output of `helm template` instead")
}

func tooDeep(at input.Position) error {
	return at.Errorf("nesting is past the limit of %d levels", maxDepth).WithMend("flatten the document")
}

type yamlReader struct {
	file    string
	anchors map[*yaml.Node]anchor
	aliased int
}

// extent is the size of a value with its aliases expanded.
type extent struct{ nodes, height int }

type anchor struct {
	value *node
	extent
}

func (r *yamlReader) value(raw *yaml.Node, depth int) (*node, extent, error) {
	at := input.Position{File: r.file, Line: raw.Line}
	if raw.Kind == yaml.AliasNode {
		return r.alias(raw, at, depth)
	}
	if depth > maxDepth {
		return nil, extent{}, tooDeep(at)
	}
	n, size := &node{Position: at, kind: listNode}, extent{1, 1}
	for _, rawItem := range raw.Content {
		item, itemSize, err := r.value(rawItem, depth+1)
		if err != nil {
			return nil, size, err
		}
		n.items, size = append(n.items, item), extent{size.nodes + itemSize.nodes, max(size.height, itemSize.height+1)}
	}
	switch raw.Kind {
	case yaml.ScalarNode:
		n.kind, n.text, n.literal = scalarKind(raw), raw.Value, raw.Style == yaml.LiteralStyle
	case yaml.MappingNode:
		if err := n.pairUp(); err != nil {
			return nil, size, err
		}
	}
	if raw.Anchor != "" {
		r.anchors[raw] = anchor{n, size}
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

// pairUp turns alternating keys and values into a mapping, and resolves merge keys.
func (n *node) pairUp() error {
	flat := n.items
	n.kind, n.items = mapNode, nil
	indexes := make(map[string]int, len(flat)/2)
	var merged []*node
	for pair := range slices.Chunk(flat, 2) {
		key, value := pair[0], pair[1]
		earlier, repeated := indexes[key.text]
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
			indexes[key.text] = len(n.keys)
			n.keys, n.items = append(n.keys, key), append(n.items, value)
		}
	}
	for _, source := range merged {
		for i, key := range source.keys {
			if _, own := indexes[key.text]; !own {
				indexes[key.text] = len(n.keys)
				n.keys, n.items = append(n.keys, key), append(n.items, source.items[i])
			}
		}
	}
	return nil
}

// beginsObject reports whether a key, if a mapping has it twice, shows that one object was appended to another.
func beginsObject(key string, keysAndValues []*node) bool {
	return (key == "apiVersion" || key == "kind" || key == "items") &&
		slices.ContainsFunc(keysAndValues, func(n *node) bool { return n.text == "apiVersion" })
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

// movedTo returns a copy whose every part is reported at one place.
func (n *node) movedTo(at input.Position) *node {
	return n.relocated(func(input.Position) input.Position { return at })
}
