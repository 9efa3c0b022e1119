package spec

import (
	"fmt"
	"strings"

	"github.com/raysim/raysim/internal/random"
)

// DelayText writes a delay as a scenario would.
func DelayText(d random.Delay) string { return strings.ReplaceAll(delayText(d), "µs", "us") }

func delayText(d random.Delay) string {
	switch d.Family {
	case random.Uniform:
		return fmt.Sprintf("{uniform: [%v, %v]}", d.A, d.B)
	case random.Exponential:
		return fmt.Sprintf("{exponential: %v}", d.A)
	case random.LogNormal:
		return fmt.Sprintf("{lognormal: {median: %v, p95: %v}}", d.A, d.B)
	case random.Normal:
		return fmt.Sprintf("{normal: {mean: %v, stddev: %v}}", d.A, d.B)
	case random.Choice:
		return "{choice: " + strings.ReplaceAll(fmt.Sprint(d.Values), " ", ", ") + "}"
	default:
		return d.A.String()
	}
}
