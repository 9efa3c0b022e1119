package prometheus

import (
	"slices"
	"time"
)

// times are the values that a gauge has had, in order.
type times []time.Time

func (t *times) add(s series) {
	for _, sample := range s.samples {
		at := unix(float64(sample.Value))
		if i, found := slices.BinarySearchFunc(*t, at, time.Time.Compare); !found {
			*t = slices.Insert(*t, i, at)
		}
	}
}

// lastBy is the place of the last that is not after a time, or -1.
func (t times) lastBy(at time.Time) int {
	after, _ := slices.BinarySearchFunc(t, at.Add(time.Nanosecond), time.Time.Compare)
	return after - 1
}

// earliest and latest pass over zero times.
func earliest(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}

func latest(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

// unix reads a gauge that holds a time.
func unix(seconds float64) time.Time {
	if seconds <= 0 {
		return time.Time{}
	}
	return time.Unix(int64(seconds), 0).UTC()
}

func duration(seconds float64) time.Duration {
	return time.Duration(seconds * float64(time.Second)).Round(time.Microsecond)
}
