package trial

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// An idle simulator gets to the limit of a trial at once, but one with a load or with endless arrivals would take hours.
// So when an await stands still beside those, the seed is played again, and this time they stop at that point. They only
// compete for room: what does not move even then never will.

const (
	// leastPatience is how long an await stands still before anybody asks why.
	leastPatience = 10 * time.Minute
	// loadSettles is more than Serve's and Ray's autoscalers take to give back what a steady load does not need.
	loadSettles = time.Hour
)

// stall watches an await that has no deadline.
type stall struct {
	p    *player
	name string
	// due is the time of the next look.
	due time.Duration
	// ended is how much of the awaited had ended at the last look.
	ended int
	// alone is when the next of it would end with no load and no arrivals, or 0 if that was not asked.
	alone time.Duration
}

// rehearsal makes a player stop the background at some point of an await, and end as soon as that moves.
type rehearsal struct {
	step int
	from time.Duration
	// quiet means that the background has stopped.
	quiet   bool
	movedAt time.Duration
}

var errRehearsed = errors.New("the rehearsal is over")

func (r *rehearsal) moved(now time.Duration) error {
	r.movedAt = now
	return errRehearsed
}

func (p *player) newStall(a *spec.Await) *stall {
	s := &stall{p: p, name: a.Name, due: view.Never}
	switch r := p.rehearsal; {
	case r != nil && r.step == p.step:
		s.due = r.from
	case r == nil && a.Within == 0 && p.world.View().Loads[a.Name] == nil:
		s.due, s.ended = p.now()+p.patience(), p.endedOf(a.Name)
	}
	return s
}

// patience grows with the trial, so that all rehearsals together cost little more than the trial does.
func (p *player) patience() time.Duration {
	if p.replays == nil {
		return leastPatience
	}
	return max(leastPatience, p.now())
}

// endedOf counts the parts of an activity that have ended.
func (p *player) endedOf(name string) int {
	if s := p.streamNamed(name); s != nil {
		// Where nothing of a stream is under way, its next arrival is what moves it on.
		if p.firstUnended(s) == nil {
			return -s.sent
		}
		return s.ended + 1
	}
	if work := p.world.View().NamedWork(name); work != nil {
		return work.Finished + work.Lost + work.Stopped
	}
	return 0
}

func (s *stall) check() error {
	p := s.p
	if r := p.rehearsal; r != nil && r.quiet && p.endedOf(s.name) != s.ended {
		return r.moved(p.now())
	}
	if p.now() < s.due {
		return nil
	}
	ended := p.endedOf(s.name)
	if p.rehearsal != nil {
		s.due, s.ended, p.rehearsal.quiet = view.Never, ended, true
		return p.stopBackground(s.name)
	}
	s.due = p.now() + p.patience()
	if ended != s.ended {
		s.ended, s.alone = ended, 0
		return nil
	}
	return s.judge()
}

// judge fails the trial if an await that has stood still will never move.
func (s *stall) judge() error {
	p := s.p
	chain := p.whyUnended(s.name)
	loads, lasting := p.runningLoads()
	arriving := len(p.endlessArrivals(s.name)) > 0
	switch {
	case underWay(chain):
		return nil
	case p.replays == nil && chain.Root().Is(diagnose.RayInfeasible):
		// Of a real cluster's future, all that is known is that no pod will be larger than its group says.
		s.alone = view.Never
	case p.replays == nil:
		return nil
	case len(loads) == 0 && !arriving:
		s.due = view.Never
		return nil
	case s.alone == 0:
		var err error
		s.alone, err = p.rehearse()
		if err != nil {
			return err
		}
	}
	if s.alone == view.Never {
		return p.fail(p.step, "unended", s.name+" can never end", chain)
	}
	// Arrivals may leave a gap at any time. A load that has left none at any of its levels never will.
	enough := s.alone + lasting + loadSettles
	if arriving || p.now() < enough {
		s.due = max(s.due, enough)
		return nil
	}
	symptom := fmt.Sprintf("%s does not end while load %s goes on (given up at %s; `within` would wait longer)",
		s.name, strings.Join(loads, " and "), diagnose.Duration(p.now()))
	return p.fail(p.step, "unended", symptom, chain)
}

// rehearse returns when the present await would next move, if the background stopped now.
func (p *player) rehearse() (time.Duration, error) {
	for kept := p.kept; ; {
		movedAt, missed, err := p.rehearseKeeping(kept)
		if !missed.Any() {
			return movedAt, err
		}
		kept = widen(kept, missed)
	}
}

func (p *player) rehearseKeeping(kept view.Missed) (time.Duration, view.Missed, error) {
	r := &rehearsal{step: p.step, from: p.now(), movedAt: view.Never}
	world, err := p.replays.Open(p.ctx, p.result.Seed, nil)
	if err != nil {
		return 0, view.Missed{}, err
	}
	again := newPlayer(p.ctx, p.Plan, p.result.Seed)
	again.world, again.rehearsal, again.kept = world, r, kept
	err = again.play()
	if _, ended := errors.AsType[*ending](err); ended || errors.Is(err, errRehearsed) {
		err = nil
	}
	return r.movedAt, world.View().Missed(), errors.Join(err, world.Close())
}

// runningLoads returns their names, and the time that it takes them all to end or to go through every level of their shapes.
func (p *player) runningLoads() (names []string, lasting time.Duration) {
	for _, load := range p.started {
		if figures := p.world.View().Loads[load.Name]; figures != nil && !figures.Done {
			names, lasting = append(names, load.Name), max(lasting, cmp.Or(load.Duration, load.ShapeLength()))
		}
	}
	return names, lasting
}

func (p *player) endlessArrivals(except string) (streams []*stream) {
	for _, s := range p.streams {
		if !s.over && s.endless() && len(s.kinds) > 0 && s.name != except {
			streams = append(streams, s)
		}
	}
	return streams
}

func (p *player) stopBackground(except string) error {
	for _, s := range p.endlessArrivals(except) {
		s.over = true
	}
	loads, _ := p.runningLoads()
	for _, name := range loads {
		err := p.world.Start(p.ctx, &spec.Stop{Name: name}, p.stream())
		if err != nil {
			return err
		}
	}
	return nil
}
