package page

import (
	"strings"
	"unicode"
)

// PatchLine is a line of a patch, and its class in HTML.
type PatchLine struct{ Text, Class string }

// Lines splits the patch for HTML.
func (p Patch) Lines() []PatchLine {
	var lines []PatchLine
	for line := range strings.Lines(p.printable()) {
		lines = append(lines, PatchLine{line, map[byte]string{'+': "added", '-': "removed"}[line[0]]})
	}
	return lines
}

// printable ends in a newline, and has nothing that a terminal would act on.
func (p Patch) printable() string {
	var out strings.Builder
	for line := range strings.Lines(string(p)) {
		text, crlf := strings.CutSuffix(strings.TrimSuffix(line, "\n"), "\r")
		out.WriteString(strings.Map(func(r rune) rune {
			if unicode.IsControl(r) && r != '\t' {
				return unicode.ReplacementChar
			}
			return r
		}, text))
		if crlf {
			out.WriteByte('\r')
		}
		out.WriteByte('\n')
	}
	return out.String()
}
