package exports

import (
	"regexp"
	"strings"
	"time"

	"github.com/raysim/raysim/internal/input"
)

// logFormat is a server's line for a request. Its groups are the time, the status and the latency.
type logFormat struct {
	name string
	line *regexp.Regexp
	// layout is that of the time, and unit that of the latency.
	layout, unit string
	// atEnd means that the time is that of the answer.
	atEnd bool
}

var logFormats = []logFormat{
	{
		name: "Serve's proxy", layout: "2006-01-02 15:04:05,000", unit: "ms", atEnd: true,
		line: regexp.MustCompile(`INFO (\d{4}-\d\d-\d\d \d\d:\d\d:\d\d,\d{3}) proxy .* -- [A-Z]+ \S+ (\d{3}) ([\d.]+)ms`),
	},
	{
		name: "Serve's replicas", layout: "2006-01-02 15:04:05,000", unit: "ms", atEnd: true,
		line: regexp.MustCompile(`INFO (\d{4}-\d\d-\d\d \d\d:\d\d:\d\d,\d{3}) .* -- [A-Z]+ /\S* (\d{3}) ([\d.]+)ms`),
	},
	{
		name: "Envoy", layout: time.RFC3339, unit: "ms",
		line: regexp.MustCompile(`^\[(\d{4}-\S+Z)\] "[^"]*" (\d+) \S+ (?:\S+ \S+ "[^"]*" )?\d+ \d+ (\d+) `),
	},
	{
		// The latency is nginx's $request_time: after ingress-nginx's $request_length, by name, or last.
		name: "a web server", layout: "02/Jan/2006:15:04:05 -0700", unit: "s", atEnd: true,
		line: regexp.MustCompile(`\[(\d\d/\w{3}/\d{4}:[^\]]+)\] "[^"]*" (\d{3}) \S+(?: "[^"]*")*` +
			`(?:(?: \d+)? (?:rt=|request_time=)?(\d+\.\d+))?`),
	},
}

// formatOfLog is nil for a text that is no access log.
func formatOfLog(text []byte) *logFormat {
	const enough = 1 << 20
	head := text[:min(len(text), enough)]
	for i := range logFormats {
		for line := range strings.Lines(string(head)) {
			if logFormats[i].line.MatchString(line) {
				return &logFormats[i]
			}
		}
	}
	return nil
}

// readLog makes a table of an access log, and reads that.
func (s *sheet) readLog(file string, text []byte, format *logFormat) error {
	at := input.Position{File: file}
	s.Table = &input.Table{Header: input.Row{Position: at, Cells: []string{"time", "status", "latency (" + format.unit + ")"}}}
	for line := range strings.Lines(string(text)) {
		at.Line++
		row := input.Row{Position: at}
		parts := format.line.FindStringSubmatch(line)
		if parts == nil {
			if strings.TrimSpace(line) != "" {
				s.leaveOut(row, "lines that are no request in the log of "+format.name)
			}
			continue
		}
		stamp, err := time.Parse(format.layout, parts[1])
		if err == nil {
			parts[1] = stamp.UTC().Format("2006-01-02 15:04:05.000")
		}
		row.Cells = parts[1:]
		s.Rows = append(s.Rows, row)
	}
	return s.readRequests(format.atEnd)
}
