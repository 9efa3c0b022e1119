package spec

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/raysim/raysim/internal/input"
)

var jsonStart = regexp.MustCompile(`^\s*(//.*\s+)*(\[\s*)?\{\s*("|//|/\*)`)

// countJSON counts the values in a text that begins as JSON does. Kubectl reads several, one after another.
func countJSON(file string, text []byte) (int, error) {
	if json.Valid(text) {
		return 1, nil
	}
	if !jsonStart.Match(text) {
		return 0, nil
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	for values := 0; ; values++ {
		err := decoder.Decode(new(json.RawMessage))
		switch syntax, malformed := errors.AsType[*json.SyntaxError](err); {
		case errors.Is(err, io.EOF):
			return values, nil
		case malformed && strings.Contains(syntax.Error(), "exceeded max depth"):
			return values, tooDeep(lineAt(file, text, int(syntax.Offset)))
		case malformed:
			return values, lineAt(file, text, int(syntax.Offset)).Errorf("not valid JSON: %v", err).
				WithMend("check the commas, quotes and brackets here, and that the file holds no comment or other text")
		case err != nil:
			return values, lineAt(file, text, len(bytes.TrimSpace(text))).Errorf("the file is cut short: it ends within its JSON").
				WithMend("save it again, whole")
		}
	}
}

func parseJSON(file string, text []byte, values int) ([]*node, error) {
	r := &jsonReader{decoder: json.NewDecoder(bytes.NewReader(text)), text: text, at: input.Position{File: file, Line: 1}}
	r.decoder.UseNumber()
	var docs []*node
	for range values {
		doc, err := r.value(1)
		if err != nil {
			return nil, err
		}
		if doc.kind != nullNode {
			docs = append(docs, doc)
		}
	}
	return docs, nil
}

type jsonReader struct {
	decoder *json.Decoder
	text    []byte
	// at is the line at offset.
	at     input.Position
	offset int64
}

func (r *jsonReader) value(depth int) (*node, error) {
	token, err := r.decoder.Token()
	if err != nil {
		return nil, r.at.Errorf("not valid JSON: %v", err)
	}
	end := r.decoder.InputOffset()
	r.at.Line, r.offset = r.at.Line+bytes.Count(r.text[r.offset:end], []byte("\n")), end
	n := &node{Position: r.at}
	switch token := token.(type) {
	case string:
		n.kind, n.text = stringNode, token
	case bool:
		n.kind, n.text = boolNode, strconv.FormatBool(token)
	case json.Number:
		n.kind, n.text = intNode, string(token)
		if strings.ContainsAny(n.text, ".eE") {
			n.kind = floatNode
		}
	case json.Delim:
		return n, r.fill(n, token, depth)
	}
	return n, nil
}

func (r *jsonReader) fill(n *node, opener json.Delim, depth int) error {
	if depth > maxDepth {
		return tooDeep(r.at)
	}
	for n.kind = listNode; r.decoder.More(); {
		item, err := r.value(depth + 1)
		if err != nil {
			return err
		}
		n.items = append(n.items, item)
	}
	_, err := r.decoder.Token()
	if err != nil || opener == '[' {
		return err
	}
	return n.pairUp()
}
