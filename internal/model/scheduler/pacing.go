package scheduler

import (
	"time"

	"github.com/raysim/raysim/internal/engine"
	"github.com/raysim/raysim/internal/kube"
)

// A gang that passes the plugin's checks but cannot be placed goes round for ever: some pods wait, one fails,
// all are released, and the freed room wakes the one that failed. Rounds in an unchanged cluster differ only
// in how ties fall, so after a few the gang rests, ever longer. Any change ends the rest at once.
const freeRounds = 4

var rests = kube.Backoff{First: 250 * time.Millisecond, Most: 365 * 24 * time.Hour}

// pacing is what the gangs of a scheduler share of that.
type pacing struct {
	resting []*gang
	// era rises with each change that may have made room.
	era uint64
}

// pace is one gang's part.
type pace struct {
	// rounds counts the failed rounds of one era.
	rounds int
	era    uint64
	// rest is set during a rest, and aside holds the entries whose turn came meanwhile.
	rest   *engine.Timer
	listed bool
	aside  []*entry
}

func (gs *gangs) endRound(g *gang) {
	if g.era != gs.era {
		g.era, g.rounds = gs.era, 0
	}
	g.rounds++
	if g.rounds <= freeRounds {
		return
	}
	if g.rest == nil {
		g.rest = gs.s.api.NewTimer(gs.s.name, func() { gs.endRest(g) })
	}
	g.rest.Reset(rests.Nth(g.rounds - freeRounds))
	if !g.listed {
		g.listed, gs.resting = true, append(gs.resting, g)
	}
}

// setAside keeps a pod out of the queue if its gang rests, and reports whether it did.
func (gs *gangs) setAside(p *pending) bool {
	g := p.gang
	// A pod that has no message yet must get one.
	if g == nil || g.rest == nil || !g.rest.IsSet() || p.failures == 0 {
		return false
	}
	gs.s.queue.detach(p.entry)
	g.aside = append(g.aside, p.entry)
	return true
}

func (gs *gangs) endRest(g *gang) {
	g.rest.Stop()
	for _, e := range g.aside {
		if e.lot == nil {
			gs.s.queue.activate(e)
		}
	}
	g.aside = nil
}

// resume ends every rest. After a promising change the gangs get their free rounds again.
func (gs *gangs) resume(promising bool) {
	if gs == nil {
		return
	}
	if promising {
		gs.era++
	}
	for _, g := range gs.resting {
		g.listed = false
		gs.endRest(g)
	}
	gs.resting = nil
}
