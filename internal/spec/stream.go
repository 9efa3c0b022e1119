package spec

import (
	"bytes"
	"io"

	"github.com/raysim/raysim/internal/input"
)

// largestParsedWhole is the size up to which a file's nodes are simply kept.
const largestParsedWhole = 1 << 20

// parseStream is parse for a text of any size. Of a large one it holds one object at a time, and returns stubs in their places.
func parseStream(file string, text io.Reader) ([]*node, error) {
	head, err := io.ReadAll(io.LimitReader(text, largestParsedWhole+1))
	if err != nil {
		return nil, err
	}
	if len(head) <= largestParsedWhole {
		return parse(file, head)
	}
	return parseInPieces(file, io.MultiReader(bytes.NewReader(head), text), jsonStart.Match(head))
}

func parseInPieces(file string, text io.Reader, beginsAsJSON bool) ([]*node, error) {
	var docs []*node
	into := &stock{shelf: newShelf()}
	r := newJSONReader(file, text, into)
	for beginsAsJSON && (r.decoder.PeekKind() == '{' || r.decoder.PeekKind() == '[') {
		doc, err := r.value(1, true)
		if err == nil {
			doc, err = r.shelve(doc)
		}
		if err != nil {
			return nil, err
		}
		docs = append(docs, doc)
	}
	// Documents in JSON may have YAML's --- between them.
	more, err := cutYAML(r.here(), io.MultiReader(bytes.NewReader(r.decoder.UnreadBuffer()), text), into)
	return append(docs, more...), err
}

// stock counts what goes onto the shelf of a file.
type stock struct {
	*shelf
	objects int
}

func (s *stock) take(object *node) (*node, error) {
	s.objects++
	if s.objects > maxObjects {
		return nil, object.Errorf("the file is past the limit of 1 million objects").WithMend("dump fewer kinds, or fewer namespaces")
	}
	return s.put(object), nil
}

func tooLong(at input.Position) error {
	return at.Errorf("what begins here is over the limit of %d MiB, or of 10 million lines, for one object", input.MaxBytes>>20).
		WithMend("only documents between ---, and the items of a List, are read one at a time")
}
