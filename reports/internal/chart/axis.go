package chart

import (
	"cmp"
	"math"
	"strconv"
)

// Axis is a range of values and the marks along it.
type Axis struct {
	Low, High float64
	Ticks     []Tick
	// Log makes equal ratios equal distances. Low is then above 0.
	Log bool
}

// Tick is a mark on an axis.
type Tick struct {
	At   float64
	Text string
}

// position maps a value to the stretch of pixels from one end to the other.
func (a Axis) position(value, from, to float64) float64 {
	share := (value - a.Low) / (a.High - a.Low)
	if a.Log {
		share = math.Log(max(value, a.Low)/a.Low) / math.Log(a.High/a.Low)
	}
	return from + (to-from)*min(max(share, 0), 1)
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

// Between returns an axis that has room around low and high, and need not start at 0.
func Between(low, high float64, whole bool, format func(float64) string) Axis {
	room := cmp.Or((high-low)/20, high/10, 1)
	axis := Axis{Low: max(0, low-room), High: min(high+room, largest)}
	step := roundStep((axis.High - axis.Low) / 8)
	if whole {
		step = max(step, 1)
	}
	for i := math.Ceil(axis.Low / step); i*step <= axis.High && len(axis.Ticks) < 10; i++ {
		axis.Ticks = append(axis.Ticks, Tick{i * step, format(i * step)})
	}
	return axis
}

// Ratios returns a logarithmic axis from low to high, which are above 0. For times it is marked as a clock would be.
func Ratios(low, high float64, times bool, format func(float64) string) Axis {
	const minute, hour, day = 60, 3600, 86400
	var marks []float64
	for power := -6; power <= 15; power++ {
		marks = append(marks, math.Pow10(power), 3*math.Pow10(power))
	}
	if times {
		marks = []float64{
			0.01, 0.1, 1, 3, 10, 30, minute, 3 * minute, 10 * minute, 30 * minute,
			hour, 3 * hour, 10 * hour, day, 3 * day, 10 * day, 30 * day,
		}
	}
	axis := Axis{Low: low / 1.3, High: 1.3 * high, Log: true}
	for _, at := range marks {
		if at >= axis.Low && at <= axis.High {
			axis.Ticks = append(axis.Ticks, Tick{at, format(at)})
		}
	}
	return axis
}

// Values returns an axis that is marked at just these ticks, which are in order. It is logarithmic if they span a wide range.
func Values(ticks []Tick) Axis {
	low, high := ticks[0].At, ticks[len(ticks)-1].At
	if low > 0 && high >= 20*low {
		room := math.Pow(high/low, 0.05)
		return Axis{Low: low / room, High: high * room, Ticks: ticks, Log: true}
	}
	room := cmp.Or((high-low)/20, 1)
	return Axis{Low: low - room, High: high + room, Ticks: ticks}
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
	for _, round := range []float64{
		1, 2, 5, 10, 15, 30, minute, 2 * minute, 5 * minute, 10 * minute, 15 * minute, 30 * minute,
		hour, 2 * hour, 3 * hour, 6 * hour, 12 * hour,
	} {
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
	axis := Axis{Low: -0.5, High: float64(len(names)) - 0.5}
	for i, name := range names {
		axis.Ticks = append(axis.Ticks, Tick{float64(i), name})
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
