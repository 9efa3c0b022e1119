package diagnose

import (
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// Counted gives "1 node" or "3 nodes".
func Counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Capitalised begins a sentence.
func Capitalised(text string) string {
	letter, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(letter)) + text[size:]
}

// Are gives "1 task is" or "3 tasks are".
func Are(n int, noun string) string { return Counted(n, noun) + " " + Agree(n, "is", "are") }

// Agree picks the form for a number.
func Agree(n int, one, many string) string {
	if n == 1 {
		return one
	}
	return many
}

// Duration writes a time as a person would say it: "412ms", "45s", "2m30s", "3h".
func Duration(d time.Duration) string {
	for _, scale := range []struct{ from, unit time.Duration }{
		{time.Hour, time.Minute}, {10 * time.Second, time.Second}, {time.Second, 10 * time.Millisecond},
		{10 * time.Millisecond, time.Millisecond}, {0, 10 * time.Microsecond},
	} {
		if d >= scale.from {
			d = d.Round(scale.unit)
			break
		}
	}
	text := d.String()
	if d >= time.Minute && d%time.Minute == 0 {
		text = strings.TrimSuffix(text, "0s")
	}
	if d >= time.Hour && d%time.Hour == 0 {
		text = strings.TrimSuffix(text, "0m")
	}
	return text
}

// ListOf names the first few.
func ListOf(names []string) string {
	const most = 3
	if len(names) > most {
		return strings.Join(names[:most], ", ") + " and " + Counted(len(names)-most, "other")
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return strings.Join(names, "")
}
