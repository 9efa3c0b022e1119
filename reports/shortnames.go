package reports

import (
	"maps"
	"slices"
	"strings"

	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/reports/internal/page"
)

// shortName is for a field's long path, which would otherwise fill each row and label. It keeps the last segment, and those
// that tell it from the other paths that end so.
func shortName(name string, varied []string) string {
	const longest = 32
	if len(name) <= longest || strings.Contains(name, " ") {
		return name
	}
	segments := strings.Split(name, ".")
	last := len(segments) - 1
	kept := []int{last}
	for _, other := range varied {
		theirs := strings.Split(other, ".")
		if other == name || theirs[len(theirs)-1] != segments[last] {
			continue
		}
		i := slices.IndexFunc(segments, func(segment string) bool {
			return !slices.Contains(theirs, segment) && strings.Trim(segment, "0123456789") != ""
		})
		if i < 0 {
			return name
		}
		kept = append(kept, i)
	}
	slices.Sort(kept)
	var parts []string
	for _, i := range slices.Compact(kept) {
		parts = append(parts, segments[i])
	}
	return strings.Join(parts, "…")
}

func shortNames(varied []string) (names []string) {
	for _, name := range varied {
		names = append(names, shortName(name, varied))
	}
	return names
}

// shorten puts those names into a text that assigns values to them.
func shorten(s *metrics.Study, text string) string {
	var pairs []string
	for _, name := range s.Varied {
		pairs = append(pairs, name+"=", shortName(name, s.Varied)+"=")
	}
	return strings.NewReplacer(pairs...).Replace(text)
}

// shortChoice is choiceOf with those names, and without the pools that are the same for all.
func shortChoice(s *metrics.Study, c metrics.Candidate) string {
	c.NodePools = maps.Clone(c.NodePools)
	maps.DeleteFunc(c.NodePools, func(pool string, _ int) bool { return !slices.Contains(s.Varied, pool) })
	return shorten(s, choiceOf(c))
}

// shortenVerdict also says what each short name stands for.
func shortenVerdict(v *page.Verdict, s *metrics.Study) {
	v.Headline = shorten(s, v.Headline)
	for i, line := range v.Lines {
		v.Lines[i] = shorten(s, line)
	}
	for i, short := range shortNames(s.Varied) {
		if short != s.Varied[i] {
			v.Lines = append(v.Lines, "Here "+short+" is "+s.Varied[i]+".")
		}
	}
}
