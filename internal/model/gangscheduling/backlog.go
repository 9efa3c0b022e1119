package gangscheduling

import (
	"slices"
	"time"

	"github.com/raysim/raysim/internal/placement"
)

// backlog holds gangs that lack room for pods of one family. Where a change would have them all tried,
// only those are for which there may be room. The others keep their messages.
type backlog struct {
	family placement.Family
	line   placement.Line[*gang]
	gangs  map[*gang]struct{}
	// due is as for a gang. Since is when they were last tried, or spared that.
	due   bool
	since time.Duration
}

func (g *gang) rank() placement.Rank { return placement.Rank{UID: g.uid} }

// setAside puts a gang that was not placed into a backlog, if many wait and it cannot be placed before there is more room.
func (s *scheduler) setAside(g *gang, group *PodGroup, queued []*member) {
	if len(s.backlogs) == 0 && len(s.unbound) < s.longBacklog || len(queued) < len(g.members) ||
		slices.ContainsFunc(queued, func(m *member) bool { return m.Nominee != nil }) {
		return
	}
	pods := map[*placement.Shape]int{}
	for _, m := range queued {
		pods[m.Shape]++
	}
	spare := len(queued) - max(group.Spec.MinCount, 1)
	for _, m := range queued {
		count, family := pods[m.Shape]-spare, m.Shape.Family()
		pods[m.Shape] = 0
		if count <= 0 {
			continue
		}
		if need := m.Shape.Need(count); !s.cache.MayMeet(family, &need) {
			g.backlog = s.backlogOf(family)
			g.backlog.line.Join(g, g.rank(), need)
			g.backlog.gangs[g] = struct{}{}
			return
		}
	}
}

func (s *scheduler) backlogOf(family placement.Family) *backlog {
	if i := slices.IndexFunc(s.backlogs, func(b *backlog) bool { return b.family == family }); i >= 0 {
		return s.backlogs[i]
	}
	b := &backlog{family: family, gangs: map[*gang]struct{}{}, since: s.api.Now()}
	s.backlogs = append(s.backlogs, b)
	return b
}

func (s *scheduler) leaveBacklog(g *gang) {
	b := g.backlog
	if b == nil {
		return
	}
	b.line.Leave(g.rank())
	delete(b.gangs, g)
	g.backlog, g.since = nil, max(g.since, b.since)
	if b.line.Empty() {
		s.backlogs = slices.DeleteFunc(s.backlogs, func(other *backlog) bool { return other == b })
	}
}

// endBacklogs has every gang tried again, as the messages count the nodes.
func (s *scheduler) endBacklogs() {
	for len(s.backlogs) > 0 {
		// A turn sorts the gangs, so the order of the map does not matter.
		for g := range s.backlogs[0].gangs {
			s.list(g)
		}
	}
}

// pass is a turn's way through a backlog.
type pass struct {
	*backlog
	from placement.Rank
	// before is the backlog's since when the turn began.
	before time.Duration
}

func (s *scheduler) beginPasses() (passes []pass) {
	for _, b := range s.backlogs {
		if b.due {
			passes = append(passes, pass{backlog: b, before: b.since})
			b.due, b.since = false, s.api.Now()
		}
	}
	return passes
}

// nextInBacklogs returns the first gang for which there may be room, and its pass, or nil.
func (s *scheduler) nextInBacklogs(passes []pass) (first *gang, in *pass) {
	for i := range passes {
		p := &passes[i]
		g, found := p.line.First(p.from, func(need *placement.Need) bool { return s.cache.MayMeet(p.family, need) })
		if !found {
			continue
		}
		g.since = max(g.since, p.before)
		if first == nil || g.before(first) < 0 {
			first, in = g, p
		}
	}
	return first, in
}
