package httpload

import (
	"context"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/traffic"
)

// send is one request that is due.
type send struct {
	due time.Time
	// answered wakes the user who sent it, and is nil in an open loop.
	answered chan<- struct{}
}

// pacer is a vegeta.Pacer that does its own waiting, so that a reply can release the next request and a stop ends the wait.
type pacer struct {
	life  context.Context //nolint:containedctx // Pace takes none.
	began time.Time
	// due is closed when a load of at most so many requests will have no more. A most of 0 is no limit.
	due  chan send
	most uint64
	// sent holds the unanswered sends by vegeta's sequence number.
	sent sync.Map
}

// Pace implements vegeta.Pacer.
func (p *pacer) Pace(_ time.Duration, hits uint64) (wait time.Duration, stop bool) {
	if p.most > 0 && hits == p.most {
		return 0, true
	}
	select {
	case next, more := <-p.due:
		if more {
			p.sent.Store(hits, next)
		}
		return 0, !more
	case <-p.life.Done():
		return 0, true
	}
}

// Rate implements vegeta.Pacer, and nothing here asks for it.
func (p *pacer) Rate(time.Duration) float64 { return 0 }

// answer returns when a request was due, and lets its user go on.
func (p *pacer) answer(sequence uint64) time.Time {
	stored, _ := p.sent.LoadAndDelete(sequence)
	s := stored.(send)
	if s.answered != nil {
		s.answered <- struct{}{}
	}
	return s.due
}

// drive makes a load's requests due.
func (p *pacer) drive(load *spec.Load, stream random.Stream, ceiling *ceiling) {
	if load.Users == nil {
		p.follow(traffic.NewSchedule(load, stream), ceiling)
	} else {
		var users sync.WaitGroup
		for i := range int(load.Users.Peak()) {
			users.Go(func() { p.beUser(i+1, load, stream.Nth(i), ceiling) })
		}
		users.Wait()
	}
	if p.most > 0 {
		close(p.due)
	}
}

// follow sends at a rate, whatever the replies do.
func (p *pacer) follow(schedule traffic.Schedule, ceiling *ceiling) {
	for {
		at, ever := schedule.Next()
		if due := p.began.Add(at); !ever || !p.sleep(time.Until(due)) || !p.offer(send{due: due}) {
			return
		}
		ceiling.Reserve() // Users get only the room that rates leave.
	}
}

// beUser sends, waits for the reply and thinks, whenever the shape has room for a user of this rank.
func (p *pacer) beUser(rank int, load *spec.Load, stream random.Stream, ceiling *ceiling) {
	answered := make(chan struct{}, 1)
	for {
		elapsed := time.Since(p.began)
		at, ever := load.Users.Reaches(float64(rank), elapsed)
		if !ever || !p.sleep(at-elapsed) || !p.sleep(ceiling.delay()) || !p.offer(send{time.Now(), answered}) {
			return
		}
		select {
		case <-answered:
		case <-p.life.Done():
		}
		if !p.sleep(load.Think.Draw(&stream)) {
			return
		}
	}
}

func (p *pacer) offer(s send) bool {
	select {
	case p.due <- s:
		return true
	case <-p.life.Done():
		return false
	}
}

func (p *pacer) sleep(d time.Duration) bool {
	if d > 0 {
		select {
		case <-time.After(d):
		case <-p.life.Done():
		}
	}
	return p.life.Err() == nil
}

// ceiling holds users, whose rate nobody knows beforehand, to the limit.
type ceiling struct {
	*rate.Limiter
	reached func()
}

func newCeiling(perSecond float64, reached func()) *ceiling {
	return &ceiling{rate.NewLimiter(rate.Limit(perSecond), 1+int(perSecond/10)), sync.OnceFunc(reached)}
}

func (c *ceiling) delay() time.Duration {
	delay := c.Reserve().Delay()
	if delay > 0 {
		c.reached()
	}
	return delay
}

// oldest is when the first request that is still out was due.
func (p *pacer) oldest() (due time.Duration, out bool) {
	for _, stored := range p.sent.Range {
		if since := stored.(send).due.Sub(p.began); !out || since < due {
			due, out = since, true
		}
	}
	return due, out
}
