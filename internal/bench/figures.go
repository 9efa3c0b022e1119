package main

import (
	"strconv"
	"time"
)

func ratio[T time.Duration | float64](a, b T) string { return digits(float64(a)/float64(b)) + "×" }

func cost(t timing) string { return short(t.CPU) + ", " + digits(t.PeakMiB) + " MiB" }

// digits keeps three, which is more than repeats from run to run.
func digits(value float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'e', 2, 64), 64)
	text := strconv.FormatFloat(rounded, 'f', -1, 64)
	for i := len(text) - 3; rounded >= 1000 && i > 0; i -= 3 {
		text = text[:i] + "," + text[i:]
	}
	return text
}

func short(d time.Duration) string {
	unit, name := time.Nanosecond, " ns"
	for _, larger := range []string{" µs", " ms", " s"} {
		if d >= 1000*unit {
			unit, name = 1000*unit, larger
		}
	}
	return digits(float64(d)/float64(unit)) + name
}
