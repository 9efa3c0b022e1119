package flakes

import (
	"regexp"
	"slices"
	"strings"
)

var (
	goMessage = regexp.MustCompile(`^(\s*)(?:\S+: )?\S+\.go:\d+:(?: +(?:\[` + timestamp + `\] *)?(.*))?$`)
	// alarming marks a message that reads like a failure, since t.Error and t.Log print alike.
	alarming = regexp.MustCompile(`(?i)fail|error|time[d ]*out|expect|\bwant|\bgot\b|\bnot\b|n't|` +
		`cannot|unable|refused|denied|exceed|race\b`)
	// chatter marks the lines of an assertion that say where it is and not what went wrong.
	chatter = regexp.MustCompile(`^(?:Error Trace:|Test:|\S+\.go:\d+$|<\*?[\w.]+ \| 0x[0-9a-f]+>:$)`)
)

const (
	mostMessages       = 16
	mostLinesInMessage = 6
)

// goOutput picks, from all that a Go test prints, the few messages that may say why it failed.
type goOutput struct {
	// assertions are what Gomega and testify print: an empty message with indented lines below it.
	assertions, alarms []string
	last, printed      string

	open   []string
	indent int
	// full means that the rest of the open message is a dump of values.
	full bool
}

func (o *goOutput) add(line string) {
	text := strings.TrimSpace(line)
	if text == "" {
		return
	}
	indent := len(line) - len(strings.TrimLeft(line, " \t"))
	if o.open != nil && indent > o.indent && !strings.HasPrefix(text, "--- ") {
		o.full = o.full || text == "{" || text == "Diff:" || len(o.open) > mostLinesInMessage
		if !o.full && !chatter.MatchString(text) {
			o.open = append(o.open, strings.TrimPrefix(text, "Error:"))
		}
		return
	}
	o.closeMessage()
	if strings.Contains(text, ".go:") {
		if m := goMessage.FindStringSubmatch(line); m != nil {
			o.open, o.indent = []string{m[2]}, indent
			return
		}
	}
	if !goSummary.MatchString(line) {
		o.printed = text
	}
}

func (o *goOutput) closeMessage() {
	lines := o.open
	o.open, o.full = nil, false
	message := shorten(strings.Join(lines, " "))
	if message == "" {
		return
	}
	o.last = message
	switch {
	case lines[0] == "" && len(o.assertions) < mostMessages:
		o.assertions = append(o.assertions, message)
	case alarming.MatchString(message) && !strings.Contains(strings.ToLower(message), "retry"):
		if len(o.alarms) == mostMessages {
			// A long wait may repeat its complaint, and the verdict comes last.
			o.alarms = o.alarms[:mostMessages-1]
		}
		o.alarms = append(o.alarms, message)
	}
}

func (o *goOutput) likeliest() []string {
	o.closeMessage()
	messages := slices.Concat(o.assertions, o.alarms)
	switch {
	case o.last != "":
		return append(messages, o.last)
	case o.printed != "":
		return []string{shorten(o.printed)}
	}
	return nil
}
