package flow

import (
	"time"

	"github.com/raysim/raysim/internal/view"
)

const (
	// saturated is the share of time from which on a process, or a handler that takes turns, counts as full.
	saturated = 0.8
	// noticeable is the share of a process's busy time from which on waiting for a core is worth naming.
	noticeable = 0.15
	// longQueue is the mean number of requests in routers from which on they count as waiting.
	longQueue = 0.5
)

// gauge adds up a count over time.
type gauge struct {
	count         int
	changed, area time.Duration
}

func (g *gauge) add(now time.Duration, n int) {
	g.area, g.changed = g.total(now), now
	g.count += n
}

// total may wrap around, which leaves differences true.
func (g *gauge) total(now time.Duration) time.Duration {
	return g.area + time.Duration(g.count)*(now-g.changed)
}

// rateMeter turns a running total into a rate over about the last second, for any number of loads that ask.
type rateMeter struct {
	at, total time.Duration
	rate      float64
}

func (m *rateMeter) read(now, total time.Duration) float64 {
	if span := now - m.at; span >= time.Second/2 {
		m.at, m.total, m.rate = now, total, float64(total-m.total)/float64(span)
	}
	return m.rate
}

// cpuMeter accounts for a process's time.
type cpuMeter struct {
	busy gauge
	// work is its CPU time, of which searching went into looking for a free replica.
	work, searching                            time.Duration
	busyRate, workRate, searchRate, haltedRate rateMeter
}

// wake returns how long the process was idle.
func (m *cpuMeter) wake(now time.Duration) time.Duration {
	idle := now - m.busy.changed
	m.busy.add(now, +1)
	return idle
}

func (m *cpuMeter) rest(now time.Duration) { m.busy.add(now, -1) }

func (m *cpuMeter) book(k kind, work time.Duration) {
	m.work += work
	if k == probeQuestion || k == probeAnswer || k == rejection || k == alarm {
		m.searching += work
	}
}

// suspect is a bottleneck, if its strain is high enough.
type suspect struct {
	view.Bottleneck
	strain float64
}

func (s *suspect) yieldTo(other suspect) {
	if other.strain > s.strain {
		*s = other
	}
}

// suspect leaves out the search for a free replica, which is the concurrency limit's doing.
func (m *cpuMeter) suspect(now time.Duration, host Host, kind view.BottleneckKind) suspect {
	busy, work := m.busyRate.read(now, m.busy.total(now)), m.workRate.read(now, m.work)
	searching, halted := m.searchRate.read(now, m.searching), m.haltedRate.read(now, host.CPU.Throttled())
	s := suspect{strain: busy, Bottleneck: view.Bottleneck{
		Kind: kind, Pod: host.Pod, Speed: host.CPU.Machine.Speed,
		Throttled: halted > noticeable*busy, Crowded: busy-work-halted > noticeable*busy,
	}}
	if work > 0 {
		s.strain *= 1 - searching/work
	}
	// A process that is halted at the end of each period has used all that it may, however idle it was before.
	if halted > noticeable && kind == view.GeneratorCPU {
		s.strain = 1
	}
	return s
}

type queueMeter struct {
	queued, shed rateMeter
	// seen is when a load last looked, so that a deployment that is reached on many ways is looked at once.
	seen   time.Duration
	seenBy *Generator
}

// noteBottleneck books the last second to whatever held the load back in it.
func (g *Generator) noteBottleneck() {
	now := g.now()
	front := g.meter.suspect(now, g.host, view.GeneratorCPU)
	var back suspect
	for _, proxy := range g.reached {
		front.yieldTo(proxy.meter.suspect(now, proxy.host, view.ProxyCPU))
		back.yieldTo(g.inspect(proxy.ingress(g.load.Path)))
	}
	// Users who all wait send nothing, so the proxies that hold their requests count too.
	if oldest := g.calls.first(); oldest != nil && oldest.proxy != nil {
		back.yieldTo(g.inspect(oldest.proxy.ingress(g.load.Path)))
	}
	front.yieldTo(back)
	if front.strain < saturated {
		return
	}
	for i := range g.view.Bottlenecks {
		if known := &g.view.Bottlenecks[i]; known.Kind == front.Kind && known.Deployment == front.Deployment {
			front.Seconds, front.Waited = known.Seconds+1, known.Waited+front.Waited
			if known.Worst.Requests > front.Worst.Requests {
				front.Worst = known.Worst
			}
			*known = front.Bottleneck
			return
		}
	}
	front.Seconds = 1
	g.view.Bottlenecks = append(g.view.Bottlenecks, front.Bottleneck)
}

// inspect finds the bottleneck in a deployment, or in those that it waits for.
func (g *Generator) inspect(d *Deployment) suspect {
	now := g.now()
	if d == nil || d.meter.seen == now && d.meter.seenBy == g {
		return suspect{}
	}
	d.meter.seen, d.meter.seenBy = now, g
	var callee suspect
	calls := d.Calls
	if d.Dispatches {
		calls, _, _ = d.modelFor(g.load.Model)
	}
	for _, called := range calls {
		callee.yieldTo(g.inspect(called))
	}
	queued := d.meter.queued.read(now, d.queued.total(now))
	hold, held := d.held(now)
	waiting := queued >= longQueue
	shedding := d.meter.shed.read(now, time.Duration(d.shed)) > 0
	own, turns := d.strains(now, waiting || shedding)
	switch {
	case own.strain >= saturated:
	case callee.strain >= saturated:
		return callee
	case turns.strain >= saturated:
		own = turns
	// A full engine would not take up what waits in the routers either.
	case held >= longQueue && (hold != view.EnginePrompts || held > queued):
		own = suspect{view.Bottleneck{Kind: hold}, saturated}
	case waiting || shedding:
		own = suspect{view.Bottleneck{Kind: view.ConcurrencyLimit}, saturated}
	default:
		return suspect{}
	}
	queueing := view.Queueing{Kind: own.Kind, Requests: queued + held, Replicas: len(d.listed)}
	switch {
	case d.Unplaced > 0:
		own.Bottleneck = view.Bottleneck{Kind: view.ReplicaUnplaced}
	case d.Starting > 0:
		own.Bottleneck = view.Bottleneck{Kind: view.ReplicaStarting}
	case len(d.listed) == 0:
		own.Bottleneck = view.Bottleneck{Kind: view.NoReplica}
	}
	own.Deployment, own.Cluster, own.Replicas, own.MaxOngoing = d.Name, d.Cluster, len(d.listed), d.maxOngoing
	own.Waited, own.Worst = queueing.Requests, queueing
	if d.Engine != nil {
		own.Limits = d.Engine.Limits
	}
	return own
}

// strains are those of the replicas' CPU and of a handler that takes turns. While requests wait for any replica
// the mean counts, and otherwise the one that a proxy favours.
func (d *Deployment) strains(now time.Duration, mean bool) (cpu, turns suspect) {
	var cpuSum, turnsSum float64
	for _, r := range d.listed {
		own, occupancy := r.meter.suspect(now, r.host, view.ReplicaCPU), r.occupancy.read(now, r.occupied.total(now))
		cpu.yieldTo(own)
		turns.yieldTo(suspect{view.Bottleneck{Kind: view.BlockingHandler}, occupancy})
		cpuSum, turnsSum = cpuSum+own.strain, turnsSum+occupancy
	}
	if n := float64(len(d.listed)); mean && n > 0 {
		cpu.strain, turns.strain = cpuSum/n, turnsSum/n
	}
	return cpu, turns
}
