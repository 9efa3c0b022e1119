package spec

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"regexp"
	"slices"

	"github.com/raysim/raysim/internal/input"
)

// yamlCutter cuts a text, by its lines, into pieces that can be parsed alone, as the parser only gives whole documents.
// A piece is a document or, of a List, one item or the fields before or after the items. A cut in a wrong place,
// such as within quotes, leaves a piece that does not parse.
type yamlCutter struct {
	reader *yamlReader
	stock  *stock
	docs   []*node

	// piece begins at start. It is written if it has more than comments and directives.
	piece   []byte
	start   input.Position
	lines   int
	written bool
	// awaitsItem means that the piece ends in the key of the items.
	awaitsItem bool

	// list is the List that is being read, and fields its keys and values so far.
	list   *node
	fields []*node
	// items is set while they last. Each begins with a dash at indent.
	items  *node
	indent int
}

var (
	itemsKey = regexp.MustCompile(`^items:\s*(\s#.*\s*)?$`)
	outerKey = regexp.MustCompile(`^["']?\w+["']?[ \t]*:`)
)

func cutYAML(start input.Position, text io.Reader, into *stock) ([]*node, error) {
	c := &yamlCutter{reader: newYAMLReader(start.File), stock: into, start: start}
	lines := bufio.NewReaderSize(text, 64<<10)
	for atStart := true; ; {
		// A long line comes in parts, of which the first tells what it is.
		line, readErr := lines.ReadSlice('\n')
		partial, last := errors.Is(readErr, bufio.ErrBufferFull), errors.Is(readErr, io.EOF)
		switch {
		case readErr != nil && !partial && !last:
			return nil, readErr
		case len(c.piece) > input.MaxBytes-len(line), c.lines > maxPieceLines:
			return nil, tooLong(c.start)
		case atStart:
			err := c.cutBefore(line)
			if err != nil {
				return nil, err
			}
		}
		c.add(line)
		atStart = !partial
		if last {
			err := c.end()
			return c.docs, err
		}
	}
}

func (c *yamlCutter) add(line []byte) {
	// In the small steps of append, copying would take most of the time in which too long a piece is refused.
	if len(line) > cap(c.piece)-len(c.piece) {
		c.piece = slices.Grow(c.piece, min(8*(len(c.piece)+len(line)), input.MaxBytes-len(c.piece)))
	}
	c.piece = append(c.piece, line...)
	c.lines++
}

// lineBreaks counts them as the parser does.
func lineBreaks(text []byte) int {
	breaks := -bytes.Count(text, []byte("\r\n"))
	for _, each := range []string{"\n", "\r", "\u0085", "\u2028", "\u2029"} {
		breaks += bytes.Count(text, []byte(each))
	}
	return breaks
}

// cutBefore parses the piece if a line begins another.
func (c *yamlCutter) cutBefore(line []byte) (err error) {
	content := bytes.TrimLeft(line, " ")
	indent, isItem := len(line)-len(content), beginsWith(content, "-")
	switch rest := bytes.TrimLeft(content, "\t\r\n"); {
	case len(rest) == 0, rest[0] == '#', line[0] == '%' && !c.written:
		return nil
	case c.written && (line[0] == '%' || beginsWith(line, "---")):
		err = c.endDocument()
	case c.awaitsItem && isItem:
		err = c.takeFields()
		if err == nil {
			c.items, c.indent = &node{Position: c.start, kind: listNode}, indent
			c.fields[len(c.fields)-1] = c.items
		}
	case c.items != nil && isItem && indent == c.indent:
		err = c.takeItem()
	case c.items != nil && indent == 0 && outerKey.Match(line):
		err = c.takeItem()
		c.items = nil
	}
	c.written, c.awaitsItem = line[0] != '%', line[0] == 'i' && itemsKey.Match(line)
	return err
}

func beginsWith(line []byte, word string) bool {
	rest, found := bytes.CutPrefix(line, []byte(word))
	return found && (len(rest) == 0 || rest[0] <= ' ')
}

// parse reads the piece, and begins the next.
func (c *yamlCutter) parse(depth int) ([]*node, error) {
	docs, err := c.reader.documents(c.piece, c.start.Line, depth)
	c.start.Line += lineBreaks(c.piece)
	c.piece, c.lines = c.piece[:0], 0
	return docs, err
}

// part is parse for a piece of a List.
func (c *yamlCutter) part(kind nodeKind, depth int) (*node, error) {
	start := c.start
	docs, err := c.parse(depth)
	if err != nil {
		return nil, err
	}
	if len(docs) != 1 || docs[0].kind != kind {
		return nil, start.Errorf("not valid YAML: this part of the List is not %s", kind).WithMend(checkNearby)
	}
	return docs[0], nil
}

func (c *yamlCutter) takeFields() error {
	part, err := c.part(mapNode, 1)
	if err != nil {
		return err
	}
	c.list = cmp.Or(c.list, &node{Position: part.Position})
	c.list.repeated = cmp.Or(part.repeated, c.list.repeated)
	for i, key := range part.keys {
		c.fields = append(c.fields, key, part.items[i])
	}
	return nil
}

func (c *yamlCutter) takeItem() error {
	part, err := c.part(listNode, 2)
	if err != nil {
		return err
	}
	return c.keep(&c.items.items, part.items)
}

func (c *yamlCutter) keep(into *[]*node, objects []*node) error {
	for _, object := range objects {
		stub, err := c.stock.take(object)
		if err != nil {
			return err
		}
		*into = append(*into, stub)
	}
	return nil
}

func (c *yamlCutter) endDocument() (err error) {
	switch {
	case c.list == nil:
		docs, err := c.parse(1)
		if err != nil {
			return err
		}
		return c.keep(&c.docs, docs)
	case c.items != nil:
		err = c.takeItem()
	default:
		err = c.takeFields()
	}
	if err == nil {
		err = c.list.pairUp(c.fields)
	}
	c.docs, c.list, c.fields, c.items = append(c.docs, c.list), nil, nil, nil
	return err
}

// end takes a fault in the last item of a List without a kind for the place where the file was cut.
func (c *yamlCutter) end() error {
	lacksKind := c.items != nil && !hasText(c.fields, "kind")
	at := c.start
	at.Line += lineBreaks(bytes.TrimRight(c.piece, " \t\r\n"))
	err := c.endDocument()
	if err != nil && lacksKind {
		return cutShort(at)
	}
	return err
}
