package output

import (
	"strings"
	"unicode"
)

// OneLine keeps a name from breaking a line, or from steering a terminal.
func OneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}
