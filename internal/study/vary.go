package study

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/spec"
)

// Axis is a parameter and the values to try for it.
type Axis struct {
	Name   string
	Values []string
}

// ParseAxes reads each --vary: NAME= and a list of values and ranges, as in "1,2,5", "1..10", "10s..1m:10s" or "1..64:x2".
func ParseAxes(flags []string) ([]Axis, error) {
	var axes []Axis
	candidates := 1
	for _, flag := range flags {
		axis, err := parseAxis(flag)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(axes, func(other Axis) bool { return other.Name == axis.Name }) {
			return nil, input.Errorf("--vary names %q twice", axis.Name).WithMend("list all its values in one")
		}
		candidates *= len(axis.Values)
		if candidates > spec.MaxCandidates {
			return nil, tooManyCandidates()
		}
		axes = append(axes, axis)
	}
	return axes, nil
}

func tooManyCandidates() error {
	return input.Errorf("--vary is past the limit of 1,000 candidates").WithMend("take larger steps, or vary fewer parameters")
}

func parseAxis(flag string) (Axis, error) {
	name, list, _ := strings.Cut(flag, "=")
	axis := Axis{Name: strings.TrimSpace(name)}
	for item := range strings.SplitSeq(list, ",") {
		values, err := expand(strings.TrimSpace(item))
		if err != nil {
			return Axis{}, err
		}
		for _, value := range values {
			if value != "" && !slices.Contains(axis.Values, value) {
				axis.Values = append(axis.Values, value)
			}
		}
		if len(axis.Values) > spec.MaxCandidates {
			return Axis{}, tooManyCandidates()
		}
	}
	if axis.Name == "" || len(axis.Values) == 0 {
		return Axis{}, input.Errorf("--vary %q does not give a name and its values", flag).WithMend("write it like NAME=1,2,5 or NAME=1..10")
	}
	return axis, nil
}

var (
	// A range begins with a number, so that a path such as ../a.yaml is a plain value.
	rangeForm  = regexp.MustCompile(`^(-?\d[^/]*?)\s*\.\.\s*([^:/]*?)\s*(?::\s*([x*]?)(.*))?$`)
	amountForm = regexp.MustCompile(`^(-?\d+(?:\.\d+)?)([A-Za-z%]*)$`)
)

func expand(item string) ([]string, error) {
	parts := rangeForm.FindStringSubmatch(item)
	if parts == nil {
		return []string{item}, nil
	}
	multiply, written := parts[3] != "", []string{parts[1], parts[2]}
	if parts[4] != "" && !multiply {
		written = append(written, parts[4])
	}
	numbers, unit, ok := inOneUnit(written)
	if !ok {
		return nil, input.Errorf("the range %q is not numbers in one unit", item).
			WithMend("write it like 1..10, 0.5..2:0.5, 1Gi..8Gi:x2 or 10s..1m:10s")
	}
	from, to, step := numbers[0], numbers[1], 1.0
	if multiply {
		step, _ = strconv.ParseFloat(parts[4], 64)
	} else if len(numbers) > 2 {
		step = numbers[2]
	}
	if to < from || step <= 0 || multiply && (!(step > 1) || from <= 0) {
		return nil, input.Errorf("the range %q does not rise to its end", item).
			WithMend("put the lower end first, and give a step above 0 or a factor above 1")
	}
	var values []string
	for i := 0.0; ; i++ {
		value := from + i*step
		if multiply {
			value = from * math.Pow(step, i)
		}
		// Twelve digits drop the binary noise of a step such as 0.1.
		value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'g', 12, 64), 64)
		if !(value <= to) {
			return values, nil
		}
		if len(values) == spec.MaxCandidates {
			return nil, tooManyCandidates()
		}
		values = append(values, strconv.FormatFloat(value, 'f', -1, 64)+unit)
	}
}

// inOneUnit splits amounts from their common unit. Durations in several units become seconds.
func inOneUnit(amounts []string) (numbers []float64, unit string, ok bool) {
	for _, amount := range amounts {
		parts := amountForm.FindStringSubmatch(amount)
		if parts == nil || unit != "" && parts[2] != "" && parts[2] != unit {
			return inSeconds(amounts)
		}
		number, _ := strconv.ParseFloat(parts[1], 64)
		numbers, unit = append(numbers, number), max(unit, parts[2])
	}
	return numbers, unit, true
}

func inSeconds(amounts []string) (numbers []float64, unit string, ok bool) {
	for _, amount := range amounts {
		duration, err := time.ParseDuration(amount)
		if err != nil {
			return nil, "", false
		}
		numbers = append(numbers, duration.Seconds())
	}
	return numbers, "s", true
}
