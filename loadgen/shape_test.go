package loadgen

import (
	"math"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/raysim/raysim/internal/seeded"
)

const s = time.Second

var (
	ramp  = Through(Point{0, 0}, Point{10 * s, 100})
	burst = Through(Point{5 * s, 0}, Point{5 * s, 10}, Point{7 * s, 10}, Point{7 * s, 0})
	wave  = Wave(0, 20, 100*s)
)

func TestDue(t *testing.T) {
	for name, c := range map[string]struct {
		shape    Shape
		requests float64
		want     time.Duration
		never    bool
	}{
		"the first is sent at once": {shape: Constant(4)},
		"evenly spaced":             {shape: Constant(4), requests: 10, want: 2500 * time.Millisecond},
		"on a ramp":                 {shape: ramp, requests: 125, want: 5 * s},
		"after a ramp":              {shape: ramp, requests: 600, want: 11 * s},
		"the first waits for load":  {shape: burst, want: 5 * s},
		"in a burst":                {shape: burst, requests: 15, want: 6500 * time.Millisecond},
		"after a burst":             {shape: burst, requests: 20, never: true},
		"on a wave's fourth crest":  {shape: wave, requests: 3500, want: 350 * s},
		"no rate":                   {shape: Constant(0), never: true},
		"no shape":                  {never: true},
	} {
		got, ok := c.shape.Due(c.requests)
		if ok == c.never || (got-c.want).Abs() > time.Microsecond {
			t.Errorf("%s: got %v, %t; want %v, %t", name, got, ok, c.want, !c.never)
		}
	}
}

func TestReaches(t *testing.T) {
	for name, c := range map[string]struct {
		shape      Shape
		level      float64
		from, want time.Duration
		never      bool
	}{
		"there already":    {shape: Constant(10), level: 10, from: s, want: s},
		"above a constant": {shape: Constant(10), level: 11, never: true},
		"on a ramp":        {shape: ramp, level: 30, from: s, want: 3 * s},
		"at a step":        {shape: burst, level: 1, want: 5 * s},
		"after a burst":    {shape: burst, level: 1, from: 7 * s, never: true},
		"on the next wave": {shape: wave, level: 10, from: 180 * s, want: 225 * s},
	} {
		got, ok := c.shape.Reaches(c.level, c.from)
		if ok == c.never || ok && (got-c.want).Abs() > time.Microsecond {
			t.Errorf("%s: got %v, %t; want %v, %t", name, got, ok, c.want, !c.never)
		}
	}
}

func TestDueInvertsTheAreaUnderAt(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		points := make([]Point, rapid.IntRange(1, 5).Draw(t, "points"))
		var at time.Duration
		for i := range points {
			at += time.Duration(rapid.IntRange(0, 3).Draw(t, "gap")) * s
			points[i] = Point{at, float64(rapid.IntRange(0, 50).Draw(t, "level"))}
		}
		shape, requests := Through(points...), float64(rapid.IntRange(0, 20).Draw(t, "requests"))
		due, ok := shape.Due(requests)
		if !ok {
			due = at
		}
		const step = time.Millisecond
		area := 0.0
		for now := step / 2; now < due; now += step {
			area += shape.At(now) * step.Seconds()
		}
		if ok && math.Abs(area-requests) > 0.05 || !ok && area > requests+0.05 {
			t.Fatalf("request %v is due at %v (%t), but the area until then is %v", requests, due, ok, area)
		}
	})
}

func TestTotalIsTheReverseOfDue(t *testing.T) {
	for _, shape := range []Shape{Constant(3), Wave(1, 9, time.Minute), Through(Point{0, 1}, Point{time.Minute, 5}, Point{time.Minute, 2})} {
		for _, requests := range []float64{0, 7, 200, 1e5} {
			due, _ := shape.Due(requests)
			if got := shape.Total(due); math.Abs(got-requests) > 1e-6 {
				t.Errorf("got %v requests by %v, want %v", got, due, requests)
			}
		}
	}
}
