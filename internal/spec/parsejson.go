package spec

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/raysim/raysim/internal/input"
)

var jsonStart = regexp.MustCompile(`^\s*(//.*\s+)*(\[\s*)?\{\s*("|//|/\*)`)

func looksLikeJSON(text []byte) bool { return jsonStart.Match(text) || json.Valid(text) }

// parseJSON reads several values, one after another, as kubectl does.
func parseJSON(file string, text []byte) ([]*node, error) {
	var docs []*node
	for r := newJSONReader(file, bytes.NewReader(text), nil); ; {
		doc, err := r.value(1, false)
		switch {
		case errors.Is(err, io.EOF):
			return docs, nil
		case err != nil:
			return nil, err
		case doc.kind != nullNode:
			docs = append(docs, doc)
		}
	}
}

type jsonReader struct {
	decoder *jsontext.Decoder
	lines   *lineCounter
	// stock, if set, takes the items of a List.
	stock *stock
	texts *interner
	// begun has the items so far of the collections that have not ended.
	begun []*node
	// spare are the nodes of objects that have been shelved.
	spare []*node
}

func newJSONReader(file string, text io.Reader, into *stock) *jsonReader {
	r := &jsonReader{lines: &lineCounter{text: text, at: input.Position{File: file, Line: 1}}, stock: into}
	r.decoder = jsontext.NewDecoder(r.lines, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	if into != nil {
		r.texts = &into.texts
	}
	return r
}

func (r *jsonReader) here() input.Position { return r.lines.upTo(r.decoder.InputOffset()) }

// value gives io.EOF between documents. With ofObjects, the items of a list go into the stock.
func (r *jsonReader) value(depth int, ofObjects bool) (*node, error) {
	kind := r.decoder.PeekKind()
	if kind == '{' || kind == '[' {
		return r.collection(kind, depth, ofObjects)
	}
	written, err := r.decoder.ReadValue()
	if err != nil {
		return nil, r.fault(err)
	}
	n := r.newNode()
	switch {
	case kind == '"' && bytes.IndexByte(written, '\\') < 0:
		n.kind, written = stringNode, written[1:len(written)-1]
	case kind == '"':
		n.kind = stringNode
		written, _ = jsontext.AppendUnquote(nil, written) // What is no character becomes U+FFFD.
	case kind == 'n':
		written = nil
	case kind != '0':
		n.kind = boolNode
	case bytes.ContainsAny(written, ".eE") || !fits64Bits(written):
		n.kind = floatNode
	default:
		n.kind = intNode
	}
	n.text = r.texts.of(written)
	return n, nil
}

func (r *jsonReader) collection(opener jsontext.Kind, depth int, ofObjects bool) (*node, error) {
	_, err := r.decoder.ReadToken()
	if err != nil {
		return nil, r.fault(err)
	}
	n, first := r.newNode(), len(r.begun)
	if depth > maxDepth {
		return nil, tooDeep(n.Position)
	}
	for next := r.decoder.PeekKind(); next != '}' && next != ']'; next = r.decoder.PeekKind() {
		underItems := ofObjects && opener == '{' && depth == 1 && len(r.begun)%2 == 1 && r.begun[len(r.begun)-1].text == "items"
		item, err := r.value(depth+1, underItems)
		if err == nil && ofObjects && opener == '[' {
			item, err = r.shelve(item)
		}
		if err != nil {
			return nil, err
		}
		r.begun = append(r.begun, item)
	}
	_, err = r.decoder.ReadToken()
	if err != nil {
		return nil, r.fault(err)
	}
	items := r.begun[first:]
	r.begun = r.begun[:first]
	if opener == '{' {
		return n, n.pairUp(items)
	}
	n.kind, n.items = listNode, slices.Clone(items)
	return n, nil
}

func (r *jsonReader) shelve(object *node) (*node, error) {
	r.lines.beginPiece()
	stub, err := r.stock.take(object)
	if stub != object {
		r.recycle(object)
	}
	return stub, err
}

func (r *jsonReader) recycle(n *node) {
	r.spare = append(append(r.spare, n), n.keys...)
	for _, item := range n.items {
		r.recycle(item)
	}
}

func (r *jsonReader) newNode() *node {
	last := len(r.spare) - 1
	if last < 0 {
		return &node{Position: r.here()}
	}
	n := r.spare[last]
	*n, r.spare = node{Position: r.here()}, r.spare[:last]
	return n
}

func (r *jsonReader) fault(err error) error {
	if bad, ok := errors.AsType[*input.Error](err); ok {
		return bad
	}
	syntax, malformed := errors.AsType[*jsontext.SyntacticError](err)
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return r.here().Errorf("the file is cut short: it ends within its JSON").WithMend("save it again, whole")
	case malformed:
		return r.lines.upTo(syntax.ByteOffset).Errorf("not valid JSON: %v", syntax.Err).
			WithMend("check the commas, quotes and brackets here, and that the file holds no comment or other text")
	}
	return err
}

// lineCounter tells the lines of offsets, in their order, in the text that is read through it.
type lineCounter struct {
	text io.Reader
	read int64
	// at is the line that was last asked for, and ends are the offsets of the line ends that were read after it.
	at   input.Position
	ends []int64
	// piece is where the text began that has yet to be shelved.
	piece       int64
	linesBefore int
}

func (c *lineCounter) Read(into []byte) (int, error) {
	if c.read-c.piece > input.MaxBytes {
		return 0, tooLong(input.Position{File: c.at.File, Line: c.linesBefore + 1})
	}
	size, err := c.text.Read(into)
	for line := range bytes.Lines(into[:size]) {
		c.read += int64(len(line))
		if line[len(line)-1] == '\n' {
			c.ends = append(c.ends, c.read-1)
		}
	}
	return size, err
}

func (c *lineCounter) beginPiece() { c.piece, c.linesBefore = c.read, c.at.Line-1 }

func (c *lineCounter) upTo(offset int64) input.Position {
	for len(c.ends) > 0 && c.ends[0] < offset {
		c.ends = c.ends[1:]
		c.at.Line++
	}
	return c.at
}

// fits64Bits is what YAML asks of a whole number, too.
func fits64Bits(digits []byte) bool {
	_, signedErr := strconv.ParseInt(string(digits), 10, 64)
	if signedErr == nil {
		return true
	}
	_, err := strconv.ParseUint(string(digits), 10, 64)
	return err == nil
}
