package loadgen

import "time"

// Length is the time in which the shape goes through all its levels. After that it stays level, or repeats.
func (s Shape) Length() time.Duration {
	if len(s.points) == 0 {
		return 0
	}
	return s.points[len(s.points)-1].At
}
