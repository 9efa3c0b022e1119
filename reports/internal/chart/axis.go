package chart

import (
	"math"
	"strconv"
)

// Axis is a range of values and the marks along it.
type Axis struct {
	Low, High float64
	Ticks     []Tick
}

// Tick is a mark on an axis.
type Tick struct {
	At   float64
	Text string
}

// position maps a value to the stretch of pixels from one end to the other.
func (a Axis) position(value, from, to float64) float64 {
	return from + (to-from)*min(max((value-a.Low)/(a.High-a.Low), 0), 1)
}

// largest keeps the arithmetic finite, whatever a saved result holds.
const largest = 1e15

// Amounts returns an axis from 0 to a round number above high. A whole one has no ticks between integers.
func Amounts(high float64, whole bool, format func(float64) string) Axis {
	if high < 1/largest {
		high = 1
	}
	high = min(high, largest)
	step := roundStep(high / 4)
	if whole {
		step = max(step, 1)
	}
	steps := math.Floor(high/step*1.02) + 1
	axis := Axis{High: steps * step}
	for i := range int(steps) + 1 {
		axis.Ticks = append(axis.Ticks, Tick{float64(i) * step, format(float64(i) * step)})
	}
	return axis
}

// roundStep is the first of 1, 2, 5, 10, 20 and so on that is at least least.
func roundStep(least float64) float64 {
	magnitude := math.Pow(10, math.Floor(math.Log10(least)))
	for _, factor := range []float64{1, 2, 5} {
		if factor*magnitude >= least {
			return factor * magnitude
		}
	}
	return 10 * magnitude
}

// Times returns an axis from 0 to the given seconds, marked as a clock would be.
func Times(seconds float64) Axis {
	const minute, hour, day = 60, 3600, 86400
	seconds = min(max(seconds, 1), largest)
	least := seconds / 7
	step := day * max(1, roundStep(least/day))
	for _, round := range []float64{1, 2, 5, 10, 15, 30, minute, 2 * minute, 5 * minute, 10 * minute, 15 * minute, 30 * minute, hour, 2 * hour, 3 * hour, 6 * hour, 12 * hour} {
		if round >= least {
			step = round
			break
		}
	}
	axis := Axis{High: seconds}
	for at := 0.0; at <= seconds; at += step {
		axis.Ticks = append(axis.Ticks, Tick{at, Clock(at)})
	}
	return axis
}

// Categories returns an axis on which the name with index i stands at i.
func Categories(names []string) Axis {
	const mostNamed = 12
	axis := Axis{Low: -0.5, High: float64(len(names)) - 0.5}
	for i := 0; i < len(names); i += 1 + (len(names)-1)/mostNamed {
		axis.Ticks = append(axis.Ticks, Tick{float64(i), names[i]})
	}
	return axis
}

// Clock writes seconds in their two largest units, as in "1m30s" or "2d6h".
func Clock(seconds float64) string {
	units := []struct {
		name string
		size int64
	}{{"d", 86400}, {"h", 3600}, {"m", 60}, {"s", 1}}
	whole := int64(math.Round(min(seconds, largest)))
	for i, unit := range units[:len(units)-1] {
		if whole < unit.size {
			continue
		}
		text := strconv.FormatInt(whole/unit.size, 10) + unit.name
		if rest := whole % unit.size / units[i+1].size; rest > 0 {
			text += strconv.FormatInt(rest, 10) + units[i+1].name
		}
		return text
	}
	return strconv.FormatFloat(math.Round(100*seconds)/100, 'f', -1, 64) + "s"
}
