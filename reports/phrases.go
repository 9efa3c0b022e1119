package reports

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/reports/internal/chart"
	"github.com/raysim/raysim/reports/internal/page"
)

// A page for people stays of a size that a browser and a CI summary take. JSON has everything.
const mostCauses, mostRows = 20, 2000

func first[T any](list []T, most int) []T { return list[:min(len(list), most)] }

func noteRest(p *page.Page, rest int, noun string) {
	if rest > 0 {
		p.Add(page.Paragraph(fmt.Sprintf("And %s, which -o json lists.", diagnose.Counted(rest, "more "+noun))))
	}
}

func some(names []string, most int) string {
	if len(names) <= most {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
}

func rateOf(t metrics.Trials, noun string) string {
	return fmt.Sprintf("%d of %s failed (%s)", t.Failed, diagnose.Counted(t.Total, noun), metrics.Percent(t.Rate))
}

func intervalOf(t metrics.Trials) string {
	return "The true rate is " + between(t.Interval) + ", with 95% confidence."
}

func between(interval [2]float64) string {
	return metrics.Percent(interval[0]) + " to " + metrics.Percent(interval[1])
}

func joinPresent(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}

func assignments[V string | int](values map[string]V) string {
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(values)) {
		parts = append(parts, fmt.Sprintf("%s=%v", name, values[name]))
	}
	return strings.Join(parts, " ")
}

// inUnit writes a value to three significant digits, or whole.
func inUnit(value float64, unit metrics.Unit) string {
	number := strconv.FormatFloat(value, 'f', 0, 64)
	if math.Abs(value) < 100 {
		number = strconv.FormatFloat(math.Round(value*1e4)/1e4, 'g', 3, 64)
	}
	switch unit {
	case metrics.Seconds:
		return chart.Clock(value)
	case metrics.Fraction:
		return metrics.Percent(value)
	case metrics.Milliseconds:
		return number + " ms"
	case metrics.PerSecond:
		return number + "/s"
	case metrics.Hours:
		return number + " h"
	default:
		return number
	}
}

func formatter(unit metrics.Unit) func(float64) string {
	return func(value float64) string { return inUnit(value, unit) }
}

const absent = "-"

func ifMeasured(value *float64, unit metrics.Unit) string {
	if value == nil {
		return absent
	}
	return inUnit(*value, unit)
}

func at(step string) string {
	if step == "" {
		return ""
	}
	return "at " + step
}

func addList(p *page.Page, heading page.Heading, items []string, most int, noun string) {
	if len(items) > 0 {
		p.Add(heading, page.List(first(items, most)))
		noteRest(p, len(items)-most, noun)
	}
}
