package exports

import (
	"github.com/raysim/raysim/internal/past"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/loadgen"
)

var (
	rateRole  = newRole("rate", "requests a second, from that time on", true, `rate|rps|qps|requestspersecond`)
	usersRole = newRole("users", "users, from that time on", false, `users|usercount`)
)

// readLevels reads a table with a row for each change of a load.
func (s *sheet) readLevels() error {
	s.take(sentRole)
	closed := !s.take(rateRole).found() && s.take(usersRole).found()
	points, err := spec.LevelRows(s.Table, closed)
	if err != nil {
		return err
	}
	if len(points) < 2 {
		return s.Rows[0].Errorf("one row does not tell how long the load lasted").WithMend("add a row for its end")
	}
	last := points[len(points)-1].At
	load := past.Load{Closed: closed, Levels: levelsOf(points), Duration: 2*last - points[len(points)-2].At - points[0].At,
		Unanswered: true}
	if !closed {
		load.Sent = load.Area()
	}
	s.record.Loads = append(s.record.Loads, load)
	return s.err
}

func levelsOf(points []loadgen.Point) (levels []past.Level) {
	for _, point := range points {
		levels = append(levels, past.Level{At: point.At - points[0].At, Value: point.Level})
	}
	return levels
}
