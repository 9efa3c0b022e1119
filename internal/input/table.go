package input

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Table is a CSV file as spreadsheets save it: with any of the usual separators, a title above the header, and empty rows.
type Table struct {
	// Header is the row that names the columns.
	Header Row
	Rows   []Row
	// decimalComma means that the separator is not a comma, so that a comma may be a decimal mark.
	decimalComma bool
}

// Row has a cell for every column, without surrounding space.
type Row struct {
	Position
	Cells []string
}

// ReadTable takes as the header the first row that has a column of one of the given names.
func ReadTable(file string, text []byte, anchors ...string) (*Table, error) {
	text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	var best *Table
	var bestReader *csv.Reader
	for _, separator := range ",;\t|" {
		reader := csv.NewReader(bytes.NewReader(text))
		reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes, reader.TrimLeadingSpace = separator, -1, true, separator != '\t'
		if t := findHeader(file, reader, anchors); t != nil && (best == nil || len(t.Header.Cells) > len(best.Header.Cells)) {
			best, bestReader = t, reader
		}
	}
	if best == nil {
		return nil, Position{File: file, Line: 1}.Errorf("no row names the columns").WithMend("add a header with a column %q", anchors[0])
	}
	return best, best.readRows(bestReader)
}

func findHeader(file string, reader *csv.Reader, anchors []string) *Table {
	const longestPreamble = 50
	for range longestPreamble {
		row, err := readRow(file, reader)
		if err != nil {
			break
		}
		t := &Table{Header: row, decimalComma: reader.Comma != ','}
		if column, _ := t.Column(anchors...); column >= 0 {
			return t
		}
	}
	return nil
}

// readRow drops empty cells from the end.
func readRow(file string, reader *csv.Reader) (Row, error) {
	cells, err := reader.Read()
	if err != nil {
		return Row{}, err
	}
	line, _ := reader.FieldPos(0)
	for i := range cells {
		cells[i] = strings.TrimSpace(cells[i])
	}
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return Row{Position{file, line}, cells}, nil
}

func (t *Table) readRows(reader *csv.Reader) error {
	width := len(t.Header.Cells)
	for i, name := range t.Header.Cells {
		if name != "" && slices.ContainsFunc(t.Header.Cells[:i], func(other string) bool { return ColumnKey(other) == ColumnKey(name) }) {
			return t.Header.Errorf("two columns are named %q", name).WithMend("keep one")
		}
	}
	for {
		row, err := readRow(t.Header.File, reader)
		switch {
		case errors.Is(err, io.EOF) && len(t.Rows) == 0:
			return t.Header.Errorf("the table has no rows below its header")
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return t.Header.Errorf("not valid CSV: %v", err)
		case len(row.Cells) == 0, strings.HasPrefix(row.Cells[0], "#"), slices.Equal(row.Cells, t.Header.Cells):
		case len(row.Cells) > width:
			return row.Errorf("the row has %d cells, but the header has %d", len(row.Cells), width).WithMend("put a cell that holds %q in quotes", reader.Comma)
		default:
			row.Cells = append(row.Cells, make([]string, width-len(row.Cells))...)
			t.Rows = append(t.Rows, row)
		}
	}
}

var (
	notInKey   = regexp.MustCompile(`[^\pL\pN]+`)
	unitSuffix = regexp.MustCompile(`(?i)^(.+?)[\s_(\[/-]+(ms|s|sec|secs|seconds|m|min|mins|minutes|h|hr|hrs|hours|d|days)[)\]]?$`)
)

// ColumnKey is equal for names that differ only in case, spaces and punctuation.
func ColumnKey(name string) string { return notInKey.ReplaceAllString(strings.ToLower(name), "") }

// Column finds the first of the names that the table has, or returns -1. A name may be followed by a unit of time, as in "runtime (min)".
func (t *Table) Column(names ...string) (index int, unit string) {
	for _, name := range names {
		for i, written := range t.Header.Cells {
			if ColumnKey(written) == ColumnKey(name) {
				return i, ""
			}
			if parts := unitSuffix.FindStringSubmatch(written); parts != nil && ColumnKey(parts[1]) == ColumnKey(name) {
				return i, strings.ToLower(parts[2])
			}
		}
	}
	return -1, ""
}

var (
	numeral   = regexp.MustCompile(`^[-+]?[\d.,]*\d[\d.,]*([eE][-+]?\d+)?$`)
	oneGroup  = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}[.,]\d{3}$`)
	grouping  = strings.NewReplacer(" ", "", "\u00a0", "", "\u202f", "", "'", "", "’", "")
	wellGroup = regexp.MustCompile(`^[-+]?\d{1,3}([.,]\d{3})+$`)
)

// IsNumber reports whether a cell is written as a number, in any of the forms that Number reads.
func IsNumber(cell string) bool { return numeral.MatchString(grouping.Replace(cell)) }

// Number reads a cell with either decimal mark, and with or without groups of thousands.
func (t *Table) Number(row Row, column int) (float64, error) {
	cell, name := row.Cells[column], t.Header.Cells[column]
	digits := grouping.Replace(cell)
	if oneGroup.MatchString(digits) && (t.decimalComma || strings.Contains(digits, ",")) {
		return 0, row.Errorf("%s is %q, which may be a fraction or thousands", name, cell).WithMend("write it without a thousands mark, or with other than three decimals")
	}
	if mark := strings.LastIndexAny(digits, ".,"); mark >= 0 {
		whole, fraction := digits[:mark], "."+digits[mark+1:]
		if strings.Contains(whole, digits[mark:mark+1]) {
			whole, fraction = digits, ""
		}
		if wellGroup.MatchString(whole) {
			whole = strings.NewReplacer(".", "", ",", "").Replace(whole)
		}
		digits = whole + fraction
	}
	value, err := strconv.ParseFloat(digits, 64)
	if err != nil || !IsNumber(cell) || math.IsInf(value, 0) {
		return 0, row.Errorf("%s is %q, which is not a number", name, cell).WithMend("write a number, or remove the row")
	}
	if value < 0 {
		return 0, row.Errorf("%s is %s, and cannot be negative", name, cell).WithMend("write 0 or more")
	}
	return value, nil
}
