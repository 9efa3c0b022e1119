package karpenter

import (
	"slices"
	"time"
)

// command is the removal of some nodes, once their replacements are ready.
type command struct {
	motive     motive
	candidates []*machine
	// plan has the replacements as its claims.
	plan         *solver
	replacements []*machine
}

// start is Queue.StartCommand.
func (d *disruption) start(cmd *command) {
	const retryDuration = 10 * time.Minute
	if slices.ContainsFunc(cmd.plan.claims, func(h *host) bool { return !d.withinLimits(h.template.pool) }) {
		d.rested = d.api.Now()
		return
	}
	for _, m := range cmd.candidates {
		m.command = cmd
		d.terminator.busy++
		d.setTaint(m.node, true)
	}
	for _, h := range cmd.plan.claims {
		cmd.replacements = append(cmd.replacements, d.launch(h))
	}
	for _, h := range cmd.plan.existing {
		if h.machine != nil {
			h.machine.nominatedUntil = max(h.machine.nominatedUntil, d.api.Now()+d.nominationWindow())
		}
	}
	cmd.plan, d.queue = nil, append(d.queue, cmd)
	if len(cmd.replacements) > 0 {
		d.api.After(retryDuration, name, func() { d.finish(cmd, false) })
	}
	d.proceed()
	d.rested = d.api.Now()
	d.timer.Reset(d.api.Timing.Watch.Draw(&d.stream))
}

// proceed is waitOrTerminate, for every command.
func (d *disruption) proceed() {
	for _, cmd := range slices.Clone(d.queue) {
		switch {
		case slices.ContainsFunc(cmd.replacements, func(m *machine) bool { return m.claim.Gone && !m.registered() }):
			d.finish(cmd, false)
		case !slices.ContainsFunc(cmd.replacements, func(m *machine) bool { return !m.registered() }):
			d.finish(cmd, true)
		}
	}
}

func (d *disruption) finish(cmd *command, succeeded bool) {
	i := slices.Index(d.queue, cmd)
	if i < 0 {
		return
	}
	d.queue = slices.Delete(d.queue, i, i+1)
	for _, m := range cmd.candidates {
		switch {
		case d.byNode[m.node] == nil || m.drain != nil:
		case succeeded:
			d.terminator.delete(m, cmd.motive)
		default:
			d.terminator.busy--
			d.setTaint(m.node, false)
		}
		m.command = nil
	}
}
