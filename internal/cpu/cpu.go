// Package cpu shares a machine's cores among single-threaded processes, as Linux's scheduler and cgroups do.
//
// A process runs on at most one core. Where the cores do not suffice, groups get them by weight, and a group's processes
// equal parts of its share. A group with a limit runs freely until it has used a period's quota, and then not at all.
// It leaves out time slices, caches and hyperthreads.
package cpu

import (
	"math"
	"time"

	"github.com/raysim/raysim/internal/engine"
)

const (
	// period is that of a container's CPU quota.
	period = 100 * time.Millisecond
	// leastShare is what background work leaves of a machine or a limit, however small that is.
	leastShare = 0.1
	// spent absorbs rounding in amounts of nanoseconds.
	spent = 0.5
	never = time.Duration(math.MaxInt64)
)

// Machine is one node's cores.
type Machine struct {
	// Speed is for callers, who divide their work by it.
	Speed float64

	clock             *engine.Engine
	timer             *engine.Timer
	cores, background float64
	// running are the processes that have work, and active their groups. Their accounts are true as of settled.
	running []*Process
	active  []*Group
	settled time.Duration
	// working counts the running but for one that is finishing, and limited the active that have a quota.
	working, limited int
	// shared means that the groups' paces are up to date, and first is the process that they bring to its end first.
	shared bool
	first  *Process
	// finishing puts off planning until a process's callback has started whatever it will. That is mostly the process itself,
	// which stays among the running meanwhile.
	finishing bool
}

// NewMachine returns an idle machine.
func NewMachine(clock *engine.Engine, cores, speed float64) *Machine {
	m := &Machine{Speed: speed, clock: clock, cores: cores}
	m.timer = clock.NewTimer("a node's CPU", m.fire)
	return m
}

// Crowding is the number of running processes for each core beside that of a process which is about to start.
func (m *Machine) Crowding() float64 {
	if m.cores <= 2 {
		return float64(m.working)
	}
	return float64(m.working) / (m.cores - 1)
}

// Group is one pod's cgroup.
type Group struct {
	Machine *Machine

	weight, background float64
	// quota is the CPU time for a period, or 0 for no limit, and left what remains of it until renewal.
	quota, left float64
	renewal     time.Duration
	frozen      bool

	running int
	// cores is what the group uses now, and pace what each of its processes does.
	cores, pace float64
	throttled   time.Duration
}

// NewGroup adds a group. All amounts are in cores, and a limit of 0 is none. Background is in constant use until Close.
func (m *Machine) NewGroup(request, limit, background float64) *Group {
	const leastWeight = 0.002
	g := &Group{Machine: m, weight: max(request, leastWeight), background: background}
	if limit > 0 && limit < m.cores {
		g.quota = max(limit-background, limit*leastShare) * float64(period)
	}
	m.settle()
	m.background += background
	m.reshare()
	return g
}

// Close ends the group's background work.
func (g *Group) Close() {
	g.Machine.settle()
	g.Machine.background -= g.background
	g.background = 0
	g.Machine.reshare()
}

// Freeze halts the group's processes, or lets them go on.
func (g *Group) Freeze(frozen bool) {
	g.Machine.settle()
	g.frozen = frozen
	g.Machine.reshare()
}

// Throttled is how long the group's limit has kept it from running.
func (g *Group) Throttled() time.Duration { return g.throttled }

// Process does one piece of work at a time.
type Process struct {
	group *Group
	done  func()
	left  float64
	// listed means that it is among the running.
	working, listed bool
}

// NewProcess returns an idle process, which calls done at the end of each piece of work. See Engine.SkipTo for what that may do.
func (g *Group) NewProcess(done func()) *Process { return &Process{group: g, done: done} }

// Start gives an idle process work, in CPU time.
func (p *Process) Start(work time.Duration) {
	m := p.group.Machine
	m.settle()
	if !p.listed {
		p.enter()
	}
	p.left, p.working = float64(work), true
	m.working++
	m.plan()
}

// Trim makes the work in hand end after at most so much more, and returns what that cut off.
func (p *Process) Trim(most time.Duration) time.Duration {
	p.group.Machine.settle()
	rest := time.Duration(p.left) - most
	if rest <= 0 {
		return 0
	}
	p.left = float64(most)
	p.group.Machine.plan()
	return rest
}

// Stop drops the work in hand, if any.
func (p *Process) Stop() {
	m := p.group.Machine
	m.settle()
	if p.working {
		p.working = false
		m.working--
	}
	p.leave()
	m.plan()
}

func (p *Process) enter() {
	g, m := p.group, p.group.Machine
	p.listed, m.running, m.shared = true, append(m.running, p), false
	g.running++
	if g.running > 1 {
		return
	}
	m.active = append(m.active, g)
	if g.quota == 0 {
		return
	}
	m.limited++
	if m.settled >= g.renewal {
		g.renew(m.settled, 0)
	}
}

func (p *Process) leave() {
	g, m := p.group, p.group.Machine
	if !p.listed {
		return
	}
	p.listed, m.running, m.shared = false, without(m.running, p), false
	g.running--
	if g.running > 0 {
		return
	}
	m.active = without(m.active, g)
	if g.quota > 0 {
		m.limited--
	}
}

func without[T any](items []*T, item *T) []*T {
	for i, other := range items {
		if other == item {
			last := len(items) - 1
			items[i] = items[last]
			return items[:last]
		}
	}
	return items
}

// renew starts the period that holds now, of which the group has been using some cores all along.
func (g *Group) renew(now time.Duration, cores float64) {
	into := now % period
	g.renewal, g.left = now-into+period, g.quota-cores*float64(into)
}

func (g *Group) exhausted() bool { return g.quota > 0 && g.left <= spent }

// settle books the time that has passed at the present paces.
func (m *Machine) settle() {
	if now := m.clock.Now(); now != m.settled {
		m.book(now)
	}
}

func (m *Machine) book(now time.Duration) {
	passed := now - m.settled
	m.settled = now
	for _, p := range m.running {
		p.left -= float64(p.group.pace * float64(passed))
	}
	for i := 0; m.limited > 0 && i < len(m.active); i++ {
		g := m.active[i]
		if g.quota == 0 {
			continue
		}
		exhausted := g.exhausted()
		if exhausted {
			g.throttled += passed
		}
		g.left -= g.cores * float64(passed)
		if now >= g.renewal {
			g.renew(now, g.cores)
		}
		m.shared = m.shared && exhausted == g.exhausted()
	}
}

func (m *Machine) fire() {
	for {
		m.settle()
		if p := m.first; p != nil && p.left <= spent {
			p.working, m.finishing = false, true
			m.working--
			p.done()
			m.finishing = false
			if !p.working {
				p.leave()
			}
		}
		at := m.nextChange()
		skipped := at != never && m.clock.SkipTo(at)
		if !skipped {
			m.wakeAt(at)
			return
		}
	}
}

func (m *Machine) reshare() {
	m.shared = false
	m.plan()
}

func (m *Machine) plan() {
	if !m.finishing {
		m.replan()
	}
}

func (m *Machine) replan() { m.wakeAt(m.nextChange()) }

// nextChange sets the paces, and returns the moment at which they change by themselves.
func (m *Machine) nextChange() time.Duration {
	if !m.shared {
		m.share()
	}
	next := math.Inf(1)
	var first *Process
	for _, p := range m.running {
		until := p.left / p.group.pace
		if p.left <= spent {
			until = 0
		}
		if until < next && !p.group.frozen {
			next, first = until, p
		}
	}
	m.first = first
	for i := 0; m.limited > 0 && i < len(m.active); i++ {
		if until := m.active[i].untilChange(m.settled); until < next {
			next = until
		}
	}
	const longest = 1e18
	if next > longest {
		return never
	}
	return m.settled + time.Duration(math.Ceil(next))
}

func (m *Machine) wakeAt(at time.Duration) {
	if at == never {
		m.timer.Stop()
	} else if !m.timer.IsSet() || m.timer.At() != at {
		m.timer.ResetAt(at)
	}
}

// untilChange is the time until the group's limit halts it, or lets it go on.
func (g *Group) untilChange(now time.Duration) float64 {
	switch {
	case g.frozen || g.quota == 0:
	case g.exhausted():
		return float64(g.renewal - now)
	case g.cores*float64(period) > g.quota:
		return min(g.left/g.cores, float64(g.renewal-now))
	}
	return math.MaxFloat64
}

// share gives each group a core for each of its processes or, where there are too few, its part by weight.
func (m *Machine) share() {
	m.shared = true
	free := m.cores - m.background
	if free < m.cores*leastShare {
		free = m.cores * leastShare
	}
	wanted, weights := 0.0, 0.0
	for _, g := range m.active {
		g.cores, g.pace = 0, 0
		if !g.frozen && !g.exhausted() {
			g.cores, g.pace = float64(g.running), 1
			wanted, weights = wanted+g.cores, weights+g.weight
		}
	}
	if wanted <= free {
		return
	}
	// Groups that want less than their part leave the rest to the others, which may satisfy more of them.
	level := free / weights
	for len(m.active) > 1 {
		rest, hungry := free, 0.0
		for _, g := range m.active {
			if g.cores <= level*g.weight {
				rest -= g.cores
			} else {
				hungry += g.weight
			}
		}
		if hungry == 0 || rest/hungry <= level {
			break
		}
		level = rest / hungry
	}
	for _, g := range m.active {
		if part := level * g.weight; part < g.cores {
			g.cores, g.pace = part, part/g.cores
		}
	}
}
