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
	// active are the groups that have a running process. Their accounts are true as of settled.
	active  []*Group
	running int
	settled time.Duration
	// finishing puts off planning until a process's callback has started whatever it will.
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
		return float64(m.running)
	}
	return float64(m.running) / (m.cores - 1)
}

// Group is one pod's cgroup.
type Group struct {
	Machine *Machine

	weight, background float64
	// quota is the CPU time for a period, or 0 for no limit, and left what remains of it until renewal.
	quota, left float64
	renewal     time.Duration
	frozen      bool

	running []*Process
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
	m.plan()
	return g
}

// Close ends the group's background work.
func (g *Group) Close() {
	g.Machine.settle()
	g.Machine.background -= g.background
	g.background = 0
	g.Machine.plan()
}

// Freeze halts the group's processes, or lets them go on.
func (g *Group) Freeze(frozen bool) {
	g.Machine.settle()
	g.frozen = frozen
	g.Machine.plan()
}

// Throttled is how long the group's limit has kept it from running.
func (g *Group) Throttled() time.Duration { return g.throttled }

// Process does one piece of work at a time.
type Process struct {
	group *Group
	done  func()
	left  float64
}

// NewProcess returns an idle process, which calls done at the end of each piece of work. See Engine.SkipTo for what that may do.
func (g *Group) NewProcess(done func()) *Process { return &Process{group: g, done: done} }

// Start gives an idle process work, in CPU time.
func (p *Process) Start(work time.Duration) {
	g, m := p.group, p.group.Machine
	m.settle()
	if len(g.running) == 0 {
		m.active = append(m.active, g)
		if g.quota > 0 && m.settled >= g.renewal {
			g.renew(m.settled, 0)
		}
	}
	p.left = float64(work)
	g.running = append(g.running, p)
	m.running++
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
	p.group.Machine.settle()
	p.leave()
	p.group.Machine.plan()
}

func (p *Process) leave() {
	g := p.group
	g.Machine.running -= len(g.running)
	g.running = without(g.running, p)
	if g.Machine.running += len(g.running); len(g.running) == 0 {
		g.Machine.active = without(g.Machine.active, g)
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
	now := m.clock.Now()
	passed := now - m.settled
	if passed == 0 {
		return
	}
	m.settled = now
	for _, g := range m.active {
		done := g.pace * float64(passed)
		for _, p := range g.running {
			p.left -= done
		}
		if g.quota == 0 {
			continue
		}
		if g.exhausted() {
			g.throttled += passed
		}
		if g.left -= g.cores * float64(passed); now >= g.renewal {
			g.renew(now, g.cores)
		}
	}
}

func (m *Machine) fire() {
	for {
		m.settle()
		if p := m.finished(); p != nil {
			p.leave()
			m.finishing = true
			p.done()
			m.finishing = false
		}
		if at := m.nextChange(); at == never || !m.clock.SkipTo(at) {
			m.wakeAt(at)
			return
		}
	}
}

func (m *Machine) finished() *Process {
	for _, g := range m.active {
		for _, p := range g.running {
			if p.left <= spent && !g.frozen {
				return p
			}
		}
	}
	return nil
}

func (m *Machine) plan() {
	if !m.finishing {
		m.wakeAt(m.nextChange())
	}
}

// nextChange sets the paces, and returns the moment at which they change by themselves.
func (m *Machine) nextChange() time.Duration {
	m.share()
	next := math.MaxFloat64
	for _, g := range m.active {
		if until := g.untilChange(m.settled); until < next {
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

func (g *Group) untilChange(now time.Duration) float64 {
	if g.frozen {
		return math.MaxFloat64
	}
	least := math.MaxFloat64
	for _, p := range g.running {
		if p.left < least {
			least = p.left
		}
	}
	switch {
	case least <= spent:
		return 0
	case g.exhausted():
		return float64(g.renewal - now)
	case g.quota > 0 && g.cores*float64(period) > g.quota:
		return min(least/g.pace, g.left/g.cores, float64(g.renewal-now))
	}
	return least / g.pace
}

// share gives each group a core for each of its processes or, where there are too few, its part by weight.
func (m *Machine) share() {
	free := m.cores - m.background
	if free < m.cores*leastShare {
		free = m.cores * leastShare
	}
	wanted, weights := 0.0, 0.0
	for _, g := range m.active {
		g.cores, g.pace = 0, 0
		if !g.frozen && !g.exhausted() {
			g.cores, g.pace = float64(len(g.running)), 1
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
