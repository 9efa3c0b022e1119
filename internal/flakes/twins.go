package flakes

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// jobNumbers finds the numbers in a path, but not the one in "e2e".
var jobNumbers = regexp.MustCompile(`\d+\b`)

// dropTwins keeps one account of a run that was saved in two formats. Twins have the same tests with the same
// outcomes, and either the same durations, if those are telling, or paths that do not number them differently.
func (h *History) dropTwins() {
	type run struct {
		kept    *job
		marks   marks
		formats []format
	}
	alike := map[string][]*run{}
	h.jobs = slices.DeleteFunc(h.jobs, func(j *job) bool {
		if j.format == raysimResult {
			return false
		}
		outcomes, own := j.fingerprint(), marks{j.durations(), numbersIn(j.file)}
		for _, r := range alike[outcomes] {
			if outcomes != "" && !slices.Contains(r.formats, j.format) && r.marks.agree(own) {
				r.formats = append(r.formats, j.format)
				// A JUnit file does not tell what was cached.
				if j.replayed() {
					r.kept.attempts, r.marks.durations = j.attempts, own.durations
				}
				h.warnf("left out %s: it is the same run as %s", j.file, r.kept.file)
				return true
			}
		}
		alike[outcomes] = append(alike[outcomes], &run{j, own, []format{j.format}})
		return false
	})
}

func (j *job) fingerprint() string {
	var lines []string
	for _, a := range j.attempts {
		if !a.scaffold {
			lines = append(lines, a.name+" "+string(a.outcome))
		}
	}
	slices.Sort(lines)
	return strings.Join(lines, "\n")
}

// durations lists the tests that took any time, as precisely as `go test -v` tells it.
func (j *job) durations() []string {
	var lines []string
	for _, a := range j.attempts {
		if a.seconds >= 0.005 && !a.scaffold {
			lines = append(lines, fmt.Sprintf("%.2f %s", a.seconds, a.name))
		}
	}
	slices.Sort(lines)
	return lines
}

// marks tell apart runs with the same outcomes.
type marks struct{ durations, numbers []string }

func (m marks) agree(other marks) bool {
	const telling = 3
	ours, theirs := m.durations, other.durations
	// pytest's log gives no durations at all.
	if len(ours) > 0 && len(theirs) > 0 && !slices.Equal(ours, theirs) {
		return false
	}
	return min(len(ours), len(theirs)) >= telling || slices.Equal(m.numbers, other.numbers)
}

func numbersIn(path string) []string {
	return jobNumbers.FindAllString(strings.ReplaceAll(path, "_", " "), -1)
}
