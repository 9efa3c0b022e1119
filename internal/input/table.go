package input

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
)

// Table is a CSV file as spreadsheets save it: with any of the usual separators, a title above the header, and empty rows.
type Table struct {
	// Header is the row that names the columns.
	Header Row
	Rows   []Row
	// Remarks tell the user of what was left out.
	Remarks []*Error
	// anchor is the column by which the header was found. It holds times.
	anchor int
	// decimalComma means that the separator is not a comma, so that a comma may be a decimal mark.
	decimalComma bool
}

// Row has a cell for every column, without surrounding space.
type Row struct {
	Position
	Cells []string
}

// ReadTable takes as the header the first row that has a column of times with one of the given names.
func ReadTable(file string, text []byte, anchors ...string) (*Table, error) {
	t, err := FindTable(file, text, func(t *Table) int {
		anchor, _ := t.Column(anchors...)
		return anchor
	})
	if t == nil {
		return nil, Position{File: file, Line: 1}.Errorf("no row names the columns").WithMend("add a header with a column %q", anchors[0])
	}
	return t, err
}

// FindTable takes as the header the first row in which anchor finds a column, best one of times. Without such a row it gives nil.
func FindTable(file string, text []byte, anchor func(*Table) int) (*Table, error) {
	if bytes.IndexByte(text, '\r') >= 0 {
		text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	}
	var readers []*rowReader
	for _, separator := range ",;\t|" {
		readers = append(readers, newRowReader(file, text, separator))
	}
	var best *Table
	var bestReader *rowReader
	for _, reader := range append(readers, newRowReader(file, withTabs(text), '\t')) {
		t := findHeader(reader, anchor)
		if t != nil && (best == nil || len(t.Header.Cells) > len(best.Header.Cells)) {
			best, bestReader = t, reader
		}
	}
	if best == nil {
		return nil, nil
	}
	return best, best.readRows(bestReader)
}

func findHeader(reader *rowReader, anchor func(*Table) int) *Table {
	const longestPreamble = 50
	var above []Row
	for range longestPreamble {
		row, err := reader.read()
		if err != nil {
			break
		}
		t := &Table{Header: row, decimalComma: reader.csv.Comma != ','}
		t.anchor = anchor(t)
		if t.anchor < 0 {
			above = append(above, row)
			continue
		}
		above = slices.DeleteFunc(above, func(title Row) bool { return len(title.Cells) < len(row.Cells) || !t.hasTime(title.Cells) })
		t.RemarkOn(above, "left out, above the header", "move the header to the top")
		return t
	}
	return nil
}

var (
	timeLike = regexp.MustCompile(`^[\s"]*(?:[A-Z][a-z]{2,8} |[.,])?\d`)
	// decoration is a line under a header, a Markdown fence, or the count with which psql ends.
	decoration = regexp.MustCompile(`^(?:[\s|+:=-]*[-=]{3}[\s|+:=-]*|\x60{3}|\(\d+ rows?\))$`)
	// cellError is what a spreadsheet shows for a value that it cannot.
	cellError = regexp.MustCompile(`^#(?:N/A|[A-Z/0]+[!?]|#{4,})$`)
)

func (t *Table) hasTime(cells []string) bool {
	return t.anchor < len(cells) && timeLike.MatchString(cells[t.anchor])
}

func (t *Table) readRows(reader *rowReader) error {
	width := len(t.Header.Cells)
	named := make(map[string]bool, width)
	for _, name := range t.Header.Cells {
		key := ColumnKey(name)
		if name != "" && named[key] {
			return t.Header.Errorf("two columns are named %q", name).WithMend("keep one")
		}
		named[key] = true
	}
	const mostForeseen = 1 << 20
	t.Rows = make([]Row, 0, min(bytes.Count(reader.text, []byte("\n")), mostForeseen))
	var comments, marked []Row
	for {
		row, err := reader.read()
		hashed := len(row.Cells) > 0 && strings.HasPrefix(row.Cells[0], "#")
		switch {
		case errors.Is(err, io.EOF) && len(t.Rows) == 0:
			return t.Header.Errorf("the table has no rows below its header")
		case errors.Is(err, io.EOF):
			t.RemarkOn(comments, "left out, as a comment", "take away the # of any row that should count")
			t.RemarkOn(marked, "read in spite of a leading #", "remove any row that should not count")
			return nil
		case err != nil:
			return t.Header.Errorf("not valid CSV: %v", err)
		case reader.strayQuote(t):
			return row.Errorf("a quote opens a cell here, and is not closed at its end").
				WithMend(`close it or remove it; within quotes, write a quote as ""`)
		case len(row.Cells) == 0, slices.Equal(row.Cells, t.Header.Cells), decoration.Match(reader.written):
		case hashed && !t.hasTime(row.Cells) && (len(row.Cells) == 1 || !cellError.MatchString(row.Cells[0])):
			comments = append(comments, row)
		case len(row.Cells) > width:
			return row.Errorf("the row has %d cells, but the header has %d", len(row.Cells), width).
				WithMend("put a cell that holds %q in quotes", reader.csv.Comma)
		default:
			if hashed {
				marked = append(marked, row)
			}
			row.Cells = append(row.Cells, make([]string, width-len(row.Cells))...)
			t.Rows = append(t.Rows, row)
		}
	}
}

// Remark adds one for the user.
func (t *Table) Remark(remark *Error) { t.Remarks = append(t.Remarks, remark) }

// RemarkOn says what became of some rows, if there are any.
func (t *Table) RemarkOn(rows []Row, fate, mend string) {
	if len(rows) == 0 {
		return
	}
	which := "this row is"
	if len(rows) > 1 {
		which = fmt.Sprintf("%d rows from here to line %d are", len(rows), rows[len(rows)-1].Line)
	}
	t.Remark(rows[0].Errorf("%s %s", which, fate).WithMend("%s", mend))
}

const unitsOfTime = `ns|nanos|us|µs|micros|ms|millis|(?:nano|micro|milli)?seconds|s|secs?|m|mins?|minutes|h|hrs?|hours|d|days`

var (
	notInKey   = regexp.MustCompile(`[^\pL\pN]+`)
	unitSuffix = regexp.MustCompile(`(?i)^(.+?)[\s_(\[/-]+(` + unitsOfTime + `)[)\]]?$`)
)

// ColumnKey is equal for names that differ only in case, spaces and punctuation.
func ColumnKey(name string) string { return notInKey.ReplaceAllString(strings.ToLower(name), "") }

// CutUnit takes a unit of time off the end of a column's name, if it has one.
func CutUnit(name string) (base, unit string) {
	parts := unitSuffix.FindStringSubmatch(name)
	if parts == nil {
		return name, ""
	}
	return parts[1], strings.ToLower(parts[2])
}

// Column finds the first of the names that the table has, or returns -1. A name may be followed by a unit of time, as in "runtime (min)".
func (t *Table) Column(names ...string) (index int, unit string) {
	places := make(map[string]Field, len(t.Header.Cells))
	for i, written := range slices.Backward(t.Header.Cells) {
		base, unit := CutUnit(written)
		places[ColumnKey(base)] = Field{i, unit}
		places[ColumnKey(written)] = Field{Index: i}
	}
	for _, name := range names {
		if place, found := places[ColumnKey(name)]; found {
			return place.Index, place.Unit
		}
	}
	return -1, ""
}
