package kai

import (
	"fmt"
	"slices"
	"strings"

	"github.com/raysim/raysim/internal/sorted"
)

// Upstream takes every job into every session. Once more than fewGangs wait here, those that hold nothing and have had their word lie
// dormant, and keep their place in the order of their queue. One that comes up gets its turn, unless that of a job like it has just
// come to nothing. Meanwhile it keeps the messages of its last attempt.
const fewGangs = 8

// backlog is the dormant jobs of one queue.
type backlog struct {
	// sleepers are in order. Those that a session has enlisted stay until it closes.
	sleepers []sleeper
	kinds    map[string]*kind
	// passed counts the kinds that were passed in a stretch.
	passed  int
	stretch uint64
}

// pass notes that the turn of a job of some kind has come to nothing.
func (b *backlog) pass(k *kind, stretch uint64) {
	if b.stretch != stretch {
		b.stretch, b.passed = stretch, 0
	}
	if k.passed != stretch {
		k.passed = stretch
		b.passed++
	}
}

type sleeper struct {
	turn
	kind *kind
}

// kind is jobs that no action tells apart.
type kind struct {
	signature string
	sleepers  int
	// passed is the stretch in which the turn of one of them last came to nothing.
	passed uint64
}

// onlyWaits reports whether a session has nothing to do with a job but to give it turns.
func onlyWaits(j *job) bool {
	return j.inLeaf() && waits(j) && !slices.ContainsFunc(j.tasks, func(t *task) bool {
		return t.set == nil || t.fraction.asked() || t.status != pending && t.status != failed
	})
}

// relational reports whether labels have a say in where a job's pods may go. Those of a job like it may be others.
func (ssn *session) relational(j *job) bool {
	return j.sets.any(func(t *task) bool { return t.status == pending && ssn.cache.Ask(ssn.cache.Known(t.Pod)).Relational() })
}

func (ssn *session) kindOf(j *job) string {
	var text strings.Builder
	fmt.Fprint(&text, j.priority, j.evictable)
	for _, p := range j.sets {
		fmt.Fprintf(&text, " %q %d", p.name, p.minMember)
		for _, t := range p.tasks {
			if t.status == pending {
				fmt.Fprintf(&text, " %p", ssn.cache.Known(t.Pod).Shape)
			}
		}
	}
	return text.String()
}

// retire ends a session. It leaves the next only the jobs that it has to look at.
func (ssn *session) retire() {
	waiting := ssn.dormant
	for _, j := range ssn.jobs {
		if waits(j) {
			waiting++
		}
	}
	ssn.jobs = slices.DeleteFunc(ssn.jobs, func(j *job) bool {
		switch {
		case waiting > fewGangs && onlyWaits(j):
			ssn.unsettle(j)
			ssn.lodge(j)
		case !slices.ContainsFunc(j.tasks, func(t *task) bool { return !t.Ended() }):
			ssn.vacate(j)
			j.takeOff()
		case onlyRuns(j):
			j.leaveBacklog()
			ssn.settle(j)
		default:
			ssn.vacate(j)
			return false
		}
		j.enlisted = false
		return true
	})
}

func (ssn *session) lodge(j *job) {
	ssn.dormant++
	if j.berth != nil {
		return
	}
	b := &j.queue.backlog
	if b.kinds == nil {
		b.kinds = map[string]*kind{}
	}
	signature := ssn.kindOf(j)
	if b.kinds[signature] == nil {
		b.kinds[signature] = &kind{signature: signature}
	}
	j.berth = &sleeper{waitingTurn(j, j.sets), b.kinds[signature]}
	b.sleepers = sorted.Insert(b.sleepers, *j.berth, compareSleepers)
	j.berth.kind.sleepers++
}

func compareSleepers(a, b sleeper) int { return compareTurns(a.turn, b.turn) }

// vacate takes a job from wherever it was kept between sessions.
func (s *scheduler) vacate(j *job) {
	j.leaveBacklog()
	s.unsettle(j)
}

func (j *job) leaveBacklog() {
	if j.berth == nil {
		return
	}
	b, own := &j.queue.backlog, j.berth
	b.sleepers, j.berth = sorted.Delete(b.sleepers, *own, compareSleepers), nil
	own.kind.sleepers--
	if own.kind.sleepers == 0 {
		delete(b.kinds, own.kind.signature)
	}
}

// enlist puts a job among those of the session.
func (s *scheduler) enlist(j *job) {
	if j.enlisted {
		return
	}
	if j.berth != nil {
		s.dormant--
	}
	j.enlisted, s.jobs = true, sorted.Insert(s.jobs, j, compareAges)
}

// touch has the next session take a job in anew.
func (s *scheduler) touch(j *job) {
	if j != nil {
		s.enlist(j)
		s.vacate(j)
		j.takeOff()
		j.described = false
	}
}
