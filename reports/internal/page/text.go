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
	for i, block := range p.Blocks {
		afterCause := i > 0 && p.Blocks[i-1].Template() == Cause{}.Template()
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
		case Patch:
			fmt.Fprintf(out, "\n%s\n", b.printable())
		case Cause:
			if afterCause {
				fmt.Fprintln(out)
			}
			line(2, b.Count+" ("+b.Share+")")
			for _, links := range filled(b.Chain) {
				line(4, links)
			}
			if b.Quote != "" {
				line(4, "> "+b.Quote)
			}
			line(4, b.Where)
			if b.Command != "" {
				line(4, "$ "+b.Command)
			}
		}
	}
	return out.Flush()
}

// filled joins the links of a chain into lines that fit a screen. It never breaks a link, so that each can be searched for.
func filled(links []string) []string {
	const width = 100
	var lines []string
	for _, link := range links {
		switch last := len(lines) - 1; {
		case last < 0:
			lines = append(lines, link)
		case len(lines[last])+len(link) < width:
			lines[last] += "; " + link
		default:
			lines[last] += ";"
			lines = append(lines, link)
		}
	}
	return lines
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
			cells[i] = padding + cell
			if i < t.Words {
				cells[i] = cell + padding
			}
		}
		lines[r] = strings.TrimRight(strings.Join(cells, "  "), " ")
	}
	return lines
}
