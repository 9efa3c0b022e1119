package scheduler

import (
	"math"
	"slices"
	"time"

	"github.com/raysim/raysim/internal/placement"
)

// backlog holds seasoned entries that wait only for room. Where an event would wake them all, it goes through
// them in their order and wakes those for which there may be room, one at a time. The others keep their messages.
//
// Gangs have no lasting order. Each failure sends one to the back, so they go round, and an event finds any of them in front.
// So a gang's place is drawn, and so is where a pass begins, which then goes round once.
type backlog struct {
	backlogKey
	line placement.Line[*entry]
	// failedAt and generation are those of the last pass, as if every entry had been tried in it.
	failedAt   time.Duration
	generation uint64

	// During a pass, from is where it goes on once the entry that it has woken is out of the heaps.
	passing, goesRound bool
	from               placement.Rank
	woken              *entry
}

// backlogKey has no family for the gangs that the coscheduling plugin finds too little room for.
type backlogKey struct {
	family   placement.Family
	priority int32
}

func (k backlogKey) ofGangs() bool { return k.family == placement.Family{} }

// backlogFor returns where a seasoned pod waits that has failed in some way, or nil.
func (q *queue) backlogFor(p *pending, f failure) *backlog {
	key := backlogKey{priority: p.Priority()}
	switch _, short := f.objection.(*resourceGap); {
	case short && len(p.gang.assigned) == 0 && q.s.gangs.settings.PodGroupBackoff == 0:
	case p.gang == nil && f.by.has(byResources) && !f.relational:
		key.family = p.Shape.Family()
	default:
		return nil
	}
	if i := slices.IndexFunc(q.backlogs, func(b *backlog) bool { return b.backlogKey == key }); i >= 0 {
		return q.backlogs[i]
	}
	if len(q.shared) < q.longBacklog {
		return nil
	}
	b := &backlog{backlogKey: key, failedAt: q.s.api.Now(), generation: q.s.generation()}
	q.backlogs = append(q.backlogs, b)
	return b
}

func (q *queue) joinBacklog(e *entry, f failure) {
	e.rank = placement.Rank{Since: e.first.since, UID: e.first.UID}
	need := e.first.Shape.Need(1)
	if gap, short := f.objection.(*resourceGap); short {
		e.rank.Since, need = q.drawPlace(), placement.Need{All: gap.needed}
	}
	e.backlog.line.Join(e, e.rank, need)
}

func (q *queue) drawPlace() time.Duration { return time.Duration(q.s.choices.IntN(math.MaxInt)) }

func (q *queue) leaveBacklog(e *entry) {
	if b := e.backlog; b != nil {
		b.line.Leave(e.rank)
	}
}

// beginPass starts afresh in the backlogs of pods or of gangs, up to a priority.
func (q *queue) beginPass(ofGangs bool, highest int32) {
	for _, b := range q.backlogs {
		if b.ofGangs() == ofGangs && b.priority <= highest {
			q.rewind(b)
		}
	}
}

func (q *queue) rewind(b *backlog) {
	b.passing, b.goesRound, b.from, b.woken = true, b.ofGangs(), placement.Rank{}, nil
	if b.goesRound {
		b.from.Since = q.drawPlace()
	}
	q.s.rouse()
}

func (b *backlog) due() bool { return b.passing && (b.woken == nil || b.woken.heap == nil) }

// proceed wakes the next entry of each pass, and drops the backlogs that are empty.
func (q *queue) proceed() {
	q.backlogs = slices.DeleteFunc(q.backlogs, func(b *backlog) bool { return b.line.Empty() })
	for _, b := range q.backlogs {
		for b.due() {
			q.wakeNext(b)
		}
	}
}

func (q *queue) wakeNext(b *backlog) {
	e, found := b.line.First(b.from, func(need *placement.Need) bool {
		if b.ofGangs() {
			return q.s.gangs.hasRoom(need.All)
		}
		return q.s.cache.MayMeet(b.family, need)
	})
	if !found && b.goesRound {
		b.goesRound, b.from = false, placement.Rank{}
		return
	}
	b.woken, b.passing = e, found
	if found {
		b.from = e.rank.Next()
		q.requeue(e)
		return
	}
	b.generation = q.s.generation()
	if now := q.s.api.Now(); q.popsBackoff || now >= b.failedAt+backoff.Most {
		b.failedAt = now
	}
}

// countPasses gives an entry the time of the last try that it was spared.
func (e *entry) countPasses() {
	if b := e.backlog; b != nil && e.failedAt < b.failedAt {
		e.failedAt = b.failedAt
		if g := e.first.gang; g != nil {
			g.failedAt = b.failedAt
		}
	}
}
