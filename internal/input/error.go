// Package input reads users' files and reports what is wrong with them.
package input

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Position is a place in a file. Line is 0 where it is not known.
type Position struct {
	File string
	Line int
}

func (p Position) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// Errorf reports bad input at p.
func (p Position) Errorf(format string, args ...any) *Error {
	return &Error{Position: p, Cause: fmt.Sprintf(format, args...)}
}

// Error is bad input or usage, which every command turns into exit 2.
type Error struct {
	Position
	Cause string
	Mend  string
	// TwoWays means that the input can be read, but in more than one way. To leave it out would be a guess too.
	TwoWays bool
}

// Errorf reports bad input that has no place in a file, such as a flag.
func Errorf(format string, args ...any) *Error {
	return Position{}.Errorf(format, args...)
}

// NamedAt puts the place that names a file before an error about the file as a whole.
func NamedAt(at Position, err error) error {
	if whole, ok := err.(*Error); ok && whole.Line == 0 && at.File != "" { //nolint:errorlint // It is never wrapped.
		return &Error{Position: at, Cause: whole.File + ": " + whole.Cause, Mend: whole.Mend}
	}
	return err
}

// WithMend says what to do about the error.
func (e *Error) WithMend(format string, args ...any) *Error {
	e.Mend = fmt.Sprintf(format, args...)
	return e
}

// twoWays marks an error as TwoWays.
func (e *Error) twoWays() *Error {
	e.TwoWays = true
	return e
}

// WithChoices mends an unknown name with the one that was probably meant, or else with all of them.
func (e *Error) WithChoices(name string, choices []string) *Error {
	const mostListed = 24
	if nearest := Nearest(name, choices); nearest != "" {
		return e.WithMend("did you mean %q?", nearest)
	}
	if len(choices) == 0 || len(choices) > mostListed {
		return e
	}
	return e.WithMend("use one of: %s", strings.Join(choices, ", "))
}

func (e *Error) Error() string {
	text := e.Cause
	if e.File != "" {
		text = e.Position.String() + ": " + text
	}
	switch {
	case e.Mend != "" && strings.HasSuffix(text, "?"):
		text += " " + strings.ToUpper(e.Mend[:1]) + e.Mend[1:]
	case e.Mend != "":
		text += "; " + e.Mend
	}
	return text
}

// Nearest returns the choice that name is probably a slip for, or "".
func Nearest(name string, choices []string) string {
	const longestName = 256
	if len(name) > longestName {
		return ""
	}
	best, bestDistance := "", max(2, len(name)/3)+1
	for _, choice := range choices {
		distance := levenshtein.ComputeDistance(strings.ToLower(name), strings.ToLower(choice))
		if distance < bestDistance && distance < len(choice) {
			best, bestDistance = choice, distance
		}
	}
	return best
}
