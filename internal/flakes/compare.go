package flakes

import (
	"regexp"
	"slices"
	"strconv"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/metrics"
)

const largestCount = 10_000_000

// count is loose, so that a slip in a count is called that and not a missing file.
var count = regexp.MustCompile(`^\s*(-?[\d.,]*\d)\s*/\s*(-?[\d.,]*\d)\s*$`)

// Compare tests whether b fails more often than a. Each is a count such as "1/50", a file or a folder.
// It also returns the warnings from reading them.
func Compare(source input.Source, a, b string, only Filter) (*metrics.Comparison, []string, error) {
	if a == input.Stdin && b == input.Stdin {
		return nil, nil, input.Errorf("only one side can be standard input")
	}
	var (
		sides    [2]metrics.Trials
		warnings []string
		causes   []string
		counted  int
	)
	for i, side := range []string{a, b} {
		if m := count.FindStringSubmatch(side); m != nil {
			trials, err := parseCount(m[1], m[2])
			if err != nil {
				return nil, nil, err
			}
			sides[i] = trials
			counted++
			continue
		}
		history, err := Read(source, side)
		if err != nil {
			return nil, nil, err
		}
		if sides[i] = history.Count(only); sides[i].Total == 0 {
			return nil, nil, history.nothingToCount(side, only)
		}
		warnings = append(warnings, history.warnings...)
		for _, cause := range history.causes() {
			causes = append(causes, strconv.Quote(cause.Cause))
		}
	}
	switch {
	case counted == len(sides) && only != Filter{}:
		return nil, nil, input.Errorf("a count has no causes or tests to choose from").WithMend("compare files or folders, or drop the flag")
	case only.Cause != "" && sides[0].Failed+sides[1].Failed == 0 && len(causes) > 0:
		slices.Sort(causes)
		problem := input.Errorf("no failure on either side has the cause %q", only.Cause).WithChoices(only.Cause, slices.Compact(causes))
		warnings = append(warnings, problem.Error())
	}
	return metrics.Compare(sides[0], sides[1]), warnings, nil
}

func parseCount(failed, total string) (metrics.Trials, error) {
	f, errFailed := strconv.Atoi(failed)
	n, errTotal := strconv.Atoi(total)
	if errFailed != nil || errTotal != nil || f < 0 || f > n || n < 1 || n > largestCount {
		return metrics.Trials{}, input.Errorf("%s/%s is not a count of failures in runs", failed, total).
			WithMend("write two whole numbers such as 1/50: the failures first, then from 1 to %d runs", largestCount)
	}
	return metrics.NewTrials(f, n), nil
}

func (h *History) nothingToCount(path string, only Filter) error {
	at := input.Position{File: input.Name(path)}
	if only.Test == "" {
		return at.Errorf("no job reached a verdict, so there is no rate to compare")
	}
	var names []string
	for _, test := range h.tests() {
		if test.Total > 0 {
			names = append(names, test.Name)
		}
	}
	return at.Errorf("the test %q never ran", only.Test).WithChoices(only.Test, names)
}
