package flakes

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/saved"
	"github.com/raysim/raysim/metrics"
)

const largestCount = 10_000_000

// count is loose, so that a slip in a count is called that and not a missing file.
var count = regexp.MustCompile(`^\s*(-?[\d.,]*\d)\s*/\s*(-?[\d.,]*\d)\s*$`)

// Compare tests whether b is worse than a. Each is a count such as "1/50", a file or a folder.
// Figures may be worse by the tolerance. A filter asks about some failures only, and so leaves the figures out.
func Compare(source input.Source, a, b string, only Filter, tolerance float64) (*metrics.Comparison, error) {
	switch {
	case a == input.Stdin && b == input.Stdin:
		return nil, input.Errorf("only one side can be standard input")
	case count.MatchString(a) && count.MatchString(b) && only != Filter{}:
		return nil, input.Errorf("a count has no causes or tests to choose from").WithMend("compare files or folders, or drop the flag")
	}
	before, err := readSide(source, a, only)
	if err != nil {
		return nil, err
	}
	after, err := readSide(source, b, only)
	if err != nil {
		return nil, err
	}
	c := metrics.Compare(before.trials, after.trials)
	c.Warnings = append(c.Warnings, slices.Concat(before.warnings, after.warnings, unlike(before, after))...)
	var causes []string
	for _, cause := range slices.Concat(before.causes(), after.causes()) {
		causes = append(causes, strconv.Quote(cause.Cause))
	}
	if only.Cause != "" && c.A.Failed+c.B.Failed == 0 && len(causes) > 0 {
		slices.Sort(causes)
		problem := input.Errorf("no failure on either side has the cause %q", only.Cause).WithChoices(only.Cause, slices.Compact(causes))
		c.Warnings = append(c.Warnings, problem.Error())
	}
	switch {
	case !slices.ContainsFunc(slices.Concat(before.results, after.results), func(r *metrics.Result) bool { return len(r.Figures) > 0 }):
	case only != Filter{}:
		c.Warnings = append(c.Warnings, "figures are not compared with --cause or --test")
	default:
		c.AddFigures(before.results, after.results, tolerance)
	}
	return c, nil
}

// side is A or B. That of a count has an empty history.
type side struct {
	*History
	trials metrics.Trials
}

func readSide(source input.Source, written string, only Filter) (side, error) {
	if m := count.FindStringSubmatch(written); m != nil {
		trials, err := parseCount(m[1], m[2])
		return side{&History{}, trials}, err
	}
	history, err := Read(source, written)
	if err != nil {
		return side{}, err
	}
	trials := history.Count(only)
	if trials.Total == 0 {
		return side{}, history.nothingToCount(written, only)
	}
	if slices.ContainsFunc(history.results, func(r *metrics.Result) bool { return r.Interrupted || r.Trials.Broken > 0 }) {
		history.warnf("%s is incomplete: a run was interrupted, or a trial broke", input.Name(written))
	}
	if missing := saved.Missing(history.results); missing != "" {
		return side{}, input.Position{File: input.Name(written)}.Errorf("%s", missing).WithMend("give all the shards of a run")
	}
	if i := slices.IndexFunc(history.results, func(r *metrics.Result) bool { return len(r.Unanswered) > 0 }); i >= 0 {
		history.warnf("%s is undecided: %s", input.Name(written), strings.Join(history.results[i].Unanswered, "; "))
	}
	return side{history, trials}, nil
}

// unlike names what sets results apart besides their input, and so may be behind a difference.
func unlike(a, b side) []string {
	var targets, versions []string
	for _, r := range slices.Concat(a.results, b.results) {
		if !slices.Contains(targets, r.Target) {
			targets = append(targets, r.Target)
		}
		if !slices.Contains(versions, r.Version) {
			versions = append(versions, r.Version)
		}
	}
	var warnings []string
	if len(targets) > 1 {
		warnings = append(warnings, "the results are of different targets: "+strings.Join(targets, ", "))
	}
	if len(versions) > 1 {
		warnings = append(warnings, "the results are of different versions of raysim: "+strings.Join(versions, ", "))
	}
	return warnings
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
		return at.Errorf("no job reached a verdict, so there is no rate to compare").WithMend("`raysim flakes` says why")
	}
	var names []string
	for _, test := range h.tests() {
		if test.Total > 0 {
			names = append(names, test.Name)
		}
	}
	return at.Errorf("the test %q never ran", only.Test).WithChoices(only.Test, names)
}
