package flakes

import (
	"iter"
	"regexp"
	"strings"
)

const timestamp = `\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d:?\d\d)?`

var (
	// escapes matches colours and cursor moves, and the strings in which Buildkite hides its times.
	escapes = regexp.MustCompile(`\x1b(?:\[[0-9;?]*[ -/]*[@-~]|[_\]][^\x07\x1b\n]*(?:\x07|\x1b\\)?)`)
	// linePrefix matches the time that CI puts before a line; `gh run view --log` adds the job and the step.
	linePrefix = regexp.MustCompile(`^(?:\[` + timestamp + `\]|(?:[^\t]+\t[^\t]+\t\x{feff}?)?\d{4}-\d\d-\d\dT[\d:.]+Z|_bk;t=\d{13}\x07?) ?`)
)

func withoutEscapes(text string) string {
	if !strings.Contains(text, "\x1b") {
		return text
	}
	return escapes.ReplaceAllString(text, "")
}

// longestLine bounds what the patterns have to look through.
const longestLine = 64 << 10

// logLines yields a log's lines as the program under test wrote them.
func logLines(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
			line = withoutEscapes(line[:min(len(line), longestLine)])
			// A log that was copied from a web page has no-break spaces.
			line = strings.ReplaceAll(line, "\u00a0", " ")
			if !yield(strings.TrimRight(line[len(linePrefix.FindString(line)):], " \t")) {
				return
			}
		}
	}
}

// readLog gives every line to the reader of each kind of log, since one job may run several kinds of tests.
func readLog(text string) *job {
	var (
		events goEvents
		golang goLog
		pytest pytestLog
		shell  shellLog
	)
	for line := range logLines(text) {
		isEvent := events.read(line)
		if !isEvent {
			golang.read(line)
			pytest.read(line)
			shell.read(line)
		}
	}
	j := &job{format: textLog}
	if events.packages != nil {
		// Text beside the events can only be a second account of the same tests.
		j.format = goJSON
		events.finish(j)
	} else {
		golang.finish(j)
	}
	pytest.finish(j)
	shell.finish(j)
	return j
}
