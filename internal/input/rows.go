package input

import (
	"bytes"
	"encoding/csv"
	"errors"
	"regexp"
	"strings"
)

// rowReader reads CSV with one separator.
type rowReader struct {
	file string
	text []byte
	csv  *csv.Reader
	// written is the text of the last row, and cells their number with the empty ones.
	written []byte
	cells   int
}

func newRowReader(file string, text []byte, separator rune) *rowReader {
	reader := csv.NewReader(bytes.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes, reader.TrimLeadingSpace = separator, -1, true, separator != '\t'
	return &rowReader{file: file, text: text, csv: reader}
}

// read drops empty cells from the end.
func (r *rowReader) read() (Row, error) {
	start := r.csv.InputOffset()
	cells, err := r.csv.Read()
	if err != nil {
		return Row{}, err
	}
	r.written, r.cells = bytes.Trim(r.text[start:r.csv.InputOffset()], "\n"), len(cells)
	line, _ := r.csv.FieldPos(0)
	for i := range cells {
		cells[i] = strings.TrimSpace(cells[i])
	}
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return Row{Position{r.file, line}, cells}, nil
}

// strayQuote reports whether a quote in the last row has swallowed cells or rows. One within a cell, as in 12" disk, does no harm.
func (r *rowReader) strayQuote(t *Table) bool {
	quotes := bytes.Count(r.written, []byte(`"`))
	if quotes == 0 {
		return false
	}
	lines := strings.Split(string(r.written), "\n")
	if len(lines) == 1 && quotes%2 == 0 && r.cells >= len(t.Header.Cells) {
		return false
	}
	strict := newRowReader(r.file, r.written, r.csv.Comma)
	strict.csv.LazyQuotes = false
	_, err := strict.read()
	if len(lines) == 1 {
		return errors.Is(err, csv.ErrQuote)
	}
	// Two stray quotes make valid CSV of the rows between them.
	rows := 0
	for _, line := range lines {
		if cells := strings.Split(line, string(r.csv.Comma)); len(cells) == len(t.Header.Cells) && t.hasTime(cells) {
			rows++
		}
	}
	return err != nil || rows > 1
}

// SureRows counts the lines that begin with a digit or an object, outside quotes. That takes no time, and so lets a table which is
// too long be refused unread.
func SureRows(text []byte) (rows int) {
	quoted := false
	for line := range bytes.Lines(text) {
		first := bytes.TrimPrefix(line, []byte(`"`))
		if !quoted && len(first) > 0 && (line[0] == '{' || '0' <= first[0] && first[0] <= '9') {
			rows++
		}
		quoted = quoted != (line[0] != '{' && bytes.Count(line, []byte(`"`))%2 == 1)
	}
	return rows
}

var dashedColumns = regexp.MustCompile(`(?m)^-+(?: +-+)+ *$`)

// withTabs rewrites a table whose columns are marked only by dashes under the header, as sacct prints it without -P.
func withTabs(text []byte) []byte {
	ruler := dashedColumns.Find(text[:min(len(text), 64<<10)])
	if ruler == nil {
		return nil
	}
	var tabbed bytes.Buffer
	for line := range strings.Lines(string(text)) {
		for i, letter := range []rune(line) {
			if letter == ' ' && i+1 < len(ruler) && ruler[i] == ' ' && ruler[i+1] == '-' {
				letter = '\t'
			}
			tabbed.WriteRune(letter)
		}
	}
	return tabbed.Bytes()
}
