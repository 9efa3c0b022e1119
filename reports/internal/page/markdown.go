package page

import (
	"bufio"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/raysim/raysim/internal/output"
)

var (
	// markup matches what would start emphasis, a link, a tag, a cell, a formula or a mention, or a block at the start of a line.
	markup    = regexp.MustCompile("[\\\\`*_\\[\\]<>|~&$#@]|^[-+=]|://|www\\.|^\\d+[.)](?: |$)")
	backticks = regexp.MustCompile("`+")
)

func escape(text string) string {
	return markup.ReplaceAllStringFunc(strings.TrimSpace(output.OneLine(text)), func(found string) string {
		switch found {
		case "<":
			return "&lt;"
		case ">":
			return "&gt;"
		case "&":
			return "&amp;"
		}
		at := max(0, strings.IndexAny(found, ".)"))
		return found[:at] + `\` + found[at:]
	})
}

// Markdown writes the page in GitHub's flavour, for a CI summary or a comment.
func (p *Page) Markdown(w io.Writer) error {
	out := bufio.NewWriter(w)
	mark := map[Tone]string{Good: "✅", Bad: "❌", Unclear: "⚠️"}[p.Verdict.Tone]
	fmt.Fprintf(out, "## %s %s\n\n**%s:** %s\n", mark, escape(p.Title), escape(p.Verdict.Word), escape(p.Verdict.Headline))
	for _, line := range p.Verdict.Lines {
		fmt.Fprintf(out, "\n%s\n", escape(line))
	}
	for _, block := range p.Blocks {
		switch b := block.(type) {
		case Heading:
			fmt.Fprintf(out, "\n### %s\n", escape(string(b)))
		case Paragraph:
			fmt.Fprintf(out, "\n%s\n", escape(string(b)))
		case List:
			fmt.Fprintln(out)
			for _, item := range b {
				fmt.Fprintf(out, "- %s\n", escape(item))
			}
		case Table:
			b.markdown(out)
		case Patch:
			fenced(out, "diff", b.printable())
		case Cause:
			b.markdown(out)
		}
	}
	if p.Subtitle != "" {
		fmt.Fprintf(out, "\n<sub>%s</sub>\n", escape(p.Subtitle))
	}
	return out.Flush()
}

func (t Table) markdown(out *bufio.Writer) {
	if t.Folded != "" {
		fmt.Fprintf(out, "\n<details><summary>\n\n%s\n\n</summary>\n", escape(t.Folded))
		defer fmt.Fprint(out, "\n</details>\n")
	}
	row := func(cells []string) {
		for _, cell := range cells {
			fmt.Fprintf(out, "| %s ", escape(cell))
		}
		fmt.Fprintln(out, "|")
	}
	fmt.Fprintln(out)
	row(t.Header)
	fmt.Fprintln(out, strings.Repeat("|---", t.Words)+strings.Repeat("|--:", len(t.Header)-t.Words)+"|")
	for _, cells := range t.Rows {
		row(cells)
	}
}

func (c Cause) markdown(out *bufio.Writer) {
	fmt.Fprintf(out, "\n**%s** (%s): %s\n", escape(c.Count), escape(c.Share), escape(strings.Join(c.Chain, " → ")))
	if c.Quote != "" {
		fmt.Fprintf(out, "\n> %s\n", escape(c.Quote))
	}
	if c.Where != "" {
		fmt.Fprintf(out, "\n%s\n", escape(c.Where))
	}
	if c.Command != "" {
		fenced(out, "sh", output.OneLine(c.Command)+"\n")
	}
}

func fenced(out *bufio.Writer, language, lines string) {
	fence := "```"
	for _, run := range backticks.FindAllString(lines, -1) {
		fence = max(fence, run+"`")
	}
	fmt.Fprintf(out, "\n%s%s\n%s%s\n", fence, language, lines, fence)
}
