// Package loadgen describes load over time. A Shape is a pure function of elapsed time,
// so it paces simulated and real requests alike.
package loadgen

import (
	"math"
	"slices"
	"sort"
	"time"
)

// Point is a level, in requests a second or in users, at a time since the load began.
type Point struct {
	At    time.Duration
	Level float64
}

// Shape is a level over time. The zero Shape is always 0.
type Shape struct {
	points []Point
	// areas holds the area under the shape up to each point.
	areas []float64
	// repeats means that the shape starts again at its last point, where any other stays level.
	repeats bool
}

// Constant is always at one level.
func Constant(level float64) Shape { return Through(Point{Level: level}) }

// Through joins points with straight lines: a ramp, or a step where two share a time. It is level before
// the first and after the last. The points must be in order of time, with no time or level below 0.
func Through(points ...Point) Shape {
	if len(points) == 0 {
		return Shape{}
	}
	s := Shape{points: slices.Concat([]Point{{Level: points[0].Level}}, points)}
	s.areas = make([]float64, len(s.points))
	for i, to := range s.points[1:] {
		from := s.points[i]
		s.areas[i+1] = s.areas[i] + (from.Level+to.Level)/2*(to.At-from.At).Seconds()
	}
	return s
}

// Stairs holds each point's level until the next point. Before the first, the level is 0.
func Stairs(points ...Point) Shape {
	corners, level := make([]Point, 0, 2*len(points)), 0.0
	for _, point := range points {
		corners, level = append(corners, Point{point.At, level}, point), point.Level
	}
	return Through(corners...)
}

// Wave starts at low, is at high after half a period, and goes on so for ever.
func Wave(low, high float64, period time.Duration) Shape {
	const segments = 96
	points := make([]Point, segments+1)
	for i := range points {
		turn := float64(i) / segments
		points[i] = Point{time.Duration(turn * float64(period)), low + (high-low)*(1-math.Cos(2*math.Pi*turn))/2}
	}
	s := Through(points...)
	s.repeats = period > 0
	return s
}

// Peak is the highest level.
func (s Shape) Peak() float64 {
	peak := 0.0
	for _, p := range s.points {
		peak = max(peak, p.Level)
	}
	return peak
}

// At is the level after some time.
func (s Shape) At(elapsed time.Duration) float64 {
	switch len(s.points) {
	case 0:
		return 0
	case 1:
		return s.points[0].Level
	}
	_, within, i := s.locate(elapsed)
	return s.points[i].Level + s.slope(i)*(within-s.points[i].At).Seconds()
}

// Length is the time in which the shape goes through all its levels. After that it stays level, or repeats.
func (s Shape) Length() time.Duration {
	if len(s.points) == 0 {
		return 0
	}
	return s.points[len(s.points)-1].At
}

// Total is the area under the shape until some time: for a rate, the requests that are due by then.
func (s Shape) Total(elapsed time.Duration) float64 {
	if len(s.points) == 0 {
		return 0
	}
	skipped, within, i := s.locate(elapsed)
	total := s.areas[i] + (s.points[i].Level+s.At(elapsed))/2*(within-s.points[i].At).Seconds()
	if last := len(s.points) - 1; skipped > 0 {
		total += float64(skipped/s.points[last].At) * s.areas[last]
	}
	return total
}

// Due is when a rate of this shape has added up to a number of requests, and false if it never does.
// Whole numbers give evenly spaced requests; sums of exponential draws of mean 1 give a Poisson stream.
func (s Shape) Due(requests float64) (time.Duration, bool) {
	last := len(s.points) - 1
	if last < 0 {
		return 0, false
	}
	skipped := 0.0
	if s.repeats && s.areas[last] > 0 {
		turns := math.Floor(requests / s.areas[last])
		skipped, requests = turns*s.points[last].At.Seconds(), max(0, requests-turns*s.areas[last])
	}
	i := sort.Search(last, func(i int) bool { return s.areas[i+1] > requests })
	level, rest := s.points[i].Level, requests-s.areas[i]
	seconds := skipped
	if rest > 0 {
		// This root of level*t + slope*t²/2 = rest holds for a slope of 0 too.
		seconds += 2 * rest / (level + math.Sqrt(max(0, level*level+2*s.slope(i)*rest)))
	}
	const centuries = 4e9
	if seconds > centuries || i == last && level == 0 {
		return 0, false
	}
	return s.points[i].At + time.Duration(math.Round(seconds*1e9)), true
}

// Reaches is the first time, from elapsed on, at which the shape is at a level or above, and false if there is none.
// It is when the nth of a crowd of users may next send.
func (s Shape) Reaches(level float64, elapsed time.Duration) (time.Duration, bool) {
	if s.At(elapsed) >= level {
		return elapsed, true
	}
	if len(s.points) == 0 {
		return 0, false
	}
	skipped, _, first := s.locate(elapsed)
	at, found := s.rises(level, first)
	if !found && s.repeats {
		at, found = s.rises(level, 0)
		skipped += s.points[len(s.points)-1].At
	}
	return max(elapsed, skipped+at), found
}

// rises finds where the shape climbs to a level, from the segment that starts at point first.
func (s Shape) rises(level float64, first int) (time.Duration, bool) {
	for i := first + 1; i < len(s.points); i++ {
		if from, to := s.points[i-1], s.points[i]; from.Level < level && to.Level >= level {
			share := (level - from.Level) / (to.Level - from.Level)
			return from.At + time.Duration(math.Ceil(share*float64(to.At-from.At))), true
		}
	}
	return 0, false
}

// locate splits a time into whole periods and the rest, and finds the last point that is not after the rest.
func (s Shape) locate(elapsed time.Duration) (skipped, within time.Duration, point int) {
	last := len(s.points) - 1
	within = max(0, elapsed)
	if s.repeats {
		within %= s.points[last].At
	}
	return max(0, elapsed) - within, within, sort.Search(last, func(i int) bool { return s.points[i+1].At > within })
}

// slope is the change a second from a point on.
func (s Shape) slope(i int) float64 {
	if i+1 == len(s.points) {
		return 0
	}
	from, to := s.points[i], s.points[i+1]
	return (to.Level - from.Level) / (to.At - from.At).Seconds()
}
