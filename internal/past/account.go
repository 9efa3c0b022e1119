package past

import (
	"strings"

	"github.com/raysim/raysim/internal/diagnose"
)

// Account says in lines what was found in the source, what was taken from where, and what could not be used.
func (r *Record) Account() []string {
	var found []string
	count := func(n int, noun string) {
		if n > 0 {
			found = append(found, diagnose.Counted(n, noun))
		}
	}
	nodes, requests := 0, 0.0
	for _, pool := range r.Pools {
		nodes += pool.Max
	}
	for i := range r.Loads {
		requests += r.Loads[i].Sent
	}
	count(len(r.Jobs), "job")
	count(nodes, "node")
	count(len(r.Queues), "queue")
	count(len(r.Loads), "load")
	count(int(requests+0.5), "request")
	count(len(r.Handlers), "handler")
	lines := []string{strings.TrimSuffix("From "+r.Source+": "+strings.Join(found, ", "), " ")}
	for _, taken := range r.Taken {
		lines = append(lines, "  took      "+taken)
	}
	for _, unused := range r.Unused {
		lines = append(lines, "  left out  "+unused.String())
	}
	for _, missed := range r.Missed {
		lines = append(lines, "  missed    "+missed)
	}
	return lines
}
