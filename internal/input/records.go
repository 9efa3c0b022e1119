package input

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// maxColumns bounds a table of records, whose keys may be data.
const maxColumns = 500

// ReadRecords reads JSON Lines, or an array of objects, as a table. A nested object gives columns such as "resources.gpus".
// Broken are the lines of JSON Lines that hold no object, such as a last one that was cut short.
func ReadRecords(file string, text []byte) (t *Table, broken []Position, err error) {
	r := &recordReader{Table: &Table{Header: Row{Position: Position{File: file, Line: 1}}}, columns: map[string]int{}}
	if jsonLines.Match(text) {
		broken = r.readLines(text)
	} else {
		err = r.readValues(text)
	}
	switch {
	case err != nil:
		return nil, nil, err
	case len(r.columns) > maxColumns:
		return nil, nil, r.Header.Errorf("the records have over %d different keys", maxColumns).
			WithMend("export only the fields that matter")
	case len(r.Rows) == 0:
		return nil, nil, r.Header.Errorf("the file holds no record").WithMend("write one JSON object on each line")
	}
	for i, row := range r.Rows {
		r.Rows[i].Cells = append(row.Cells, make([]string, len(r.columns)-len(row.Cells))...)
	}
	return r.Table, broken, nil
}

var (
	// jsonLines matches a text whose first line, but for comments, is a whole object.
	jsonLines = regexp.MustCompile(`^(?:\s*(?:#|//|\x60{3}).*\n)*\s*\{.*\},?[ \r]*(?:\n|$)`)
	// notANumber is how Python writes a missing value into JSON.
	notANumber = regexp.MustCompile(`(": ?)(?:NaN|-?Infinity)\b`)
)

// IsRecords reports whether a text begins as JSON Lines, or as JSON with objects.
func IsRecords(text []byte) bool {
	start := bytes.TrimLeft(text, "[ \t\r\n")
	return bytes.HasPrefix(start, []byte("{")) || jsonLines.Match(text)
}

type recordReader struct {
	*Table
	columns map[string]int
}

type record map[string]json.RawMessage

func (r *recordReader) readLines(text []byte) (broken []Position) {
	at := Position{File: r.Header.File}
	for line := range bytes.Lines(text) {
		at.Line++
		var fields record
		err := json.Unmarshal(line, &fields)
		if err != nil {
			err = json.Unmarshal(notANumber.ReplaceAll(bytes.TrimRight(line, ", \r\n"), []byte("${1}null")), &fields)
		}
		if err == nil {
			r.add(at, fields)
		} else if len(bytes.TrimSpace(line)) > 0 {
			broken = append(broken, at)
		}
	}
	return broken
}

// readValues reads an array, or objects that take several lines each.
func (r *recordReader) readValues(text []byte) error {
	decoder, at, counted := json.NewDecoder(bytes.NewReader(text)), r.Header.Position, int64(0)
	moveTo := func(offset int64) {
		at.Line, counted = at.Line+bytes.Count(text[counted:offset], []byte("\n")), offset
	}
	inArray := bytes.HasPrefix(bytes.TrimSpace(text), []byte("["))
	if inArray {
		_, _ = decoder.Token() // It is the bracket.
	}
	for decoder.More() {
		moveTo(decoder.InputOffset())
		var fields record
		err := decoder.Decode(&fields)
		if _, other := errors.AsType[*json.UnmarshalTypeError](err); other {
			return at.Errorf("this is no JSON object").WithMend("write one object for each record")
		}
		if err != nil {
			return at.Errorf("not valid JSON from here on: %v", err).
				WithMend("check the commas, quotes and brackets, and that it was saved whole")
		}
		r.add(at, fields)
	}
	_, err := decoder.Token()
	if inArray == errors.Is(err, io.EOF) {
		return at.Errorf("the brackets after this record do not match").WithMend("save the file again, whole")
	}
	return nil
}

func (r *recordReader) add(at Position, fields record) {
	row := Row{Position: at, Cells: make([]string, len(r.columns))}
	r.fill(&row, "", fields)
	r.Rows = append(r.Rows, row)
}

func (r *recordReader) fill(row *Row, prefix string, fields record) {
	const deepest = 4
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		value, name := fields[key], prefix+key
		var cell string
		switch value[0] {
		case '{':
			var inner record
			if strings.Count(name, ".") < deepest {
				_ = json.Unmarshal(value, &inner) // It was read as JSON a moment ago.
			}
			r.fill(row, name+".", inner)
			continue
		case '"':
			_ = json.Unmarshal(value, &cell)
		case '[', 'n':
		default:
			cell = string(value)
		}
		column, known := r.columns[name]
		if !known && len(r.columns) > maxColumns {
			continue
		}
		if !known {
			column, r.columns[name] = len(r.columns), len(r.columns)
			r.Header.Cells, row.Cells = append(r.Header.Cells, name), append(row.Cells, "")
		}
		row.Cells[column] = strings.TrimSpace(cell)
	}
}
