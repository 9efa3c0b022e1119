package yunikorn

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/raysim/raysim/internal/placement"
)

// Upstream tries every pod that waits in every cycle. Once more than fewApplications wait here, one whose pods would only be turned
// down again for the same reason has no turn. Meanwhile they keep the figures of their last attempt.
const fewApplications = 8

// obstacle is why like pods wait.
type obstacle struct {
	shape *placement.Shape
	queue *queue
	// starts means that their applications do not run yet, and overMax that the queue turns them down before any node does.
	starts, overMax bool
}

// line holds the applications that have a pod behind one obstacle, in the order of their turns.
type line struct {
	obstacle
	waiters placement.Line[waiter]
	// full is the cache's generation at which no node was last found.
	full uint64
}

type waiter struct {
	app *application
	pod *placement.Pod
}

func compareTurns(a, b *application) int {
	return cmp.Or(cmp.Compare(b.rank, a.rank), a.number-b.number)
}

// place orders a line as compareTurns does.
func (app *application) place() placement.Rank {
	return placement.Rank{Since: -time.Duration(app.rank), UID: uint64(app.number)}
}

// firstFrom is the first waiter whose turn does not come before an application's, which may be nil.
func (l *line) firstFrom(app *application) (waiter, bool) {
	from := placement.Rank{Since: math.MinInt64}
	if app != nil {
		from = app.place()
	}
	return l.waiters.First(from, func(*placement.Need) bool { return true })
}

// touch gives an application a turn in the next cycle.
func (s *scheduler) touch(app *application) {
	s.leaveLines(app)
	if !app.touched {
		app.touched, s.touched = true, append(s.touched, app)
	}
}

// line sees to the applications whose pods were turned down in a cycle.
func (s *scheduler) line(turns []*turn) {
	few := len(turns)+s.lined <= fewApplications
	for _, t := range turns {
		if few || t.app.touched {
			s.touch(t.app)
		} else {
			s.joinLines(t.app, t.refused)
		}
	}
}

func (s *scheduler) joinLines(app *application, refused []refusal) {
	for _, r := range refused {
		i := slices.IndexFunc(s.lines, func(l *line) bool { return l.obstacle == r.obstacle })
		if i < 0 {
			i, s.lines = len(s.lines), append(s.lines, &line{obstacle: r.obstacle})
		}
		l := s.lines[i]
		if !slices.Contains(app.lines, l) {
			l.waiters.Join(waiter{app, r.pod}, app.place(), placement.Need{})
			app.lines = append(app.lines, l)
		}
	}
	s.lined++
}

func (s *scheduler) leaveLines(app *application) {
	if len(app.lines) == 0 {
		return
	}
	for _, l := range app.lines {
		l.waiters.Leave(app.place())
		if l.waiters.Empty() {
			s.lines = slices.DeleteFunc(s.lines, func(other *line) bool { return other == l })
		}
	}
	app.lines = nil
	s.lined--
}

// stands reports whether the obstacle is still there, for any pod behind it.
func (s *scheduler) stands(l *line, pod *placement.Pod) bool {
	if over := l.queue.lacksHeadroom(pod.Spec.Requests, l.starts) != nil; over || l.overMax {
		return over == l.overMax
	}
	if l.full == s.cache.Generation() {
		return true
	}
	query := s.cache.Ask(pod)
	found, _ := query.Search(0, 1)
	if found > 0 || query.Relational() {
		return false
	}
	l.full = s.cache.Generation()
	return true
}

// nextInLine is the first application whose obstacle has gone, and whose turn is between two others. Any of the three may be nil.
func (s *scheduler) nextInLine(after, before *application) (next *application) {
	for _, l := range s.lines {
		if w, found := l.firstFrom(after); found && (before == nil || compareTurns(w.app, before) < 0) && !s.stands(l, w.pod) {
			next, before = w.app, w.app
		}
	}
	return next
}
