package trial

import (
	"slices"
	"time"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/expect"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// miss is a step whose fault struck nothing. A trial that has one has not shown that the fault is survived.
type miss struct {
	step int
	text string
	at   time.Duration
	// setUp means that the step named an empty node, which is how a scenario takes room away from what comes later.
	setUp bool
}

// forgiveSetUps drops the misses that took room from a pod that came later, or that still needed a node.
func (p *player) forgiveSetUps() {
	p.misses = slices.DeleteFunc(p.misses, func(m miss) bool {
		if !m.setUp {
			return false
		}
		for pod := range view.All[*view.Pod](p.world.View()) {
			if pod.Status.ScheduledAt >= m.at {
				return true
			}
		}
		return slices.ContainsFunc(p.conditions, func(c *expect.Expression) bool { return c.ReadsNodes })
	})
}

// judgeMisses skips a trial that would have passed without being put to the test.
func (p *player) judgeMisses() error {
	p.forgiveSetUps()
	if len(p.misses) == 0 {
		return nil
	}
	m := p.misses[0]
	end := p.fail(m.step, "missed", m.text, diagnose.Chain{})
	end.outcome, end.why.Undecided = metrics.Skipped, true
	return end
}
