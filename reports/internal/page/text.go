package page

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/raysim/raysim/internal/output"
)

// Text writes the page for a terminal.
func (p *Page) Text(w io.Writer) error {
	out := bufio.NewWriter(w)
	line := func(indent int, text string) {
		if text != "" {
			fmt.Fprintln(out, strings.Repeat(" ", indent)+output.OneLine(text))
		}
	}
	line(0, strings.ToUpper(p.Verdict.Word)+"  "+p.Verdict.Headline)
	for _, text := range p.Verdict.Lines {
		line(0, text)
	}
	for _, block := range p.Blocks {
		switch b := block.(type) {
		case Heading:
			fmt.Fprintln(out)
			line(0, string(b))
		case Paragraph:
			line(2, string(b))
		case List:
			for _, item := range b {
				line(2, "- "+item)
			}
		case Table:
			for _, row := range b.aligned() {
				line(2, row)
			}
		case Cause:
			line(2, b.Count+" ("+b.Share+")  "+strings.Join(b.Chain, "; "))
			line(6, b.Quote)
			line(6, b.Where)
			line(6, b.Command)
		}
	}
	return out.Flush()
}

func (t Table) aligned() []string {
	rows := append([][]string{t.Header}, t.Rows...)
	widths := make([]int, len(t.Header))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	lines := make([]string, len(rows))
	for r, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			padding := strings.Repeat(" ", widths[i]-utf8.RuneCountInString(cell))
			if cells[i] = padding + cell; i < t.Words {
				cells[i] = cell + padding
			}
		}
		lines[r] = strings.TrimRight(strings.Join(cells, "  "), " ")
	}
	return lines
}
