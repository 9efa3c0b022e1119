package cpu

import (
	"testing"
	"time"

	"github.com/raysim/raysim/internal/engine"
)

const ms = time.Millisecond

func TestWhenWorkEnds(t *testing.T) {
	type group struct {
		request, limit, background float64
		// work and ends are in milliseconds, one for each process.
		work, ends []time.Duration
	}
	for name, c := range map[string]struct {
		cores  float64
		groups []group
	}{
		"one core for a process":            {8, []group{{1, 0, 0, []time.Duration{100}, []time.Duration{100}}}},
		"equal parts, then the rest":        {1, []group{{1, 0, 0, []time.Duration{10, 30}, []time.Duration{20, 40}}}},
		"background takes its part":         {1, []group{{1, 0, 0.5, []time.Duration{10}, []time.Duration{20}}}},
		"a limit spares a short burst":      {4, []group{{1, 0.5, 0, []time.Duration{40}, []time.Duration{40}}}},
		"a limit halts until the period":    {4, []group{{1, 0.5, 0, []time.Duration{120}, []time.Duration{220}}}},
		"processes share their pod's quota": {4, []group{{1, 1, 0, []time.Duration{60, 60}, []time.Duration{110, 110}}}},
		"requests weigh where cores are few": {1,
			[]group{{3, 0, 0, []time.Duration{30}, []time.Duration{40}}, {1, 0, 0, []time.Duration{30}, []time.Duration{60}}}},
		"a sated group leaves the rest": {2, []group{
			{9, 0, 0, []time.Duration{50}, []time.Duration{50}}, {1, 0, 0, []time.Duration{10, 10}, []time.Duration{20, 20}},
		}},
	} {
		var clock engine.Engine
		m, pending := NewMachine(&clock, c.cores, 1), 0
		for _, want := range c.groups {
			g := m.NewGroup(want.request, want.limit, want.background)
			for i, work := range want.work {
				pending++
				g.NewProcess(func() {
					pending--
					if (clock.Now() - want.ends[i]*ms).Abs() > time.Microsecond {
						t.Errorf("%s: work of %v ended at %v, want %v", name, work*ms, clock.Now(), want.ends[i]*ms)
					}
				}).Start(work * ms)
			}
		}
		if err := clock.Run(time.Hour, func() bool { return false }); err != nil || pending != 0 || !clock.Idle() {
			t.Errorf("%s: %d processes never ended, or a timer is left (%v)", name, pending, err)
		}
	}
}

func TestFrozenAndTrimmedWork(t *testing.T) {
	var clock engine.Engine
	g := NewMachine(&clock, 2, 1).NewGroup(1, 0, 0)
	var ended, cut time.Duration
	p := g.NewProcess(func() { ended = clock.Now() })
	p.Start(100 * ms)
	clock.After(10*ms, "", func() { g.Freeze(true) })
	clock.After(500*ms, "", func() { g.Freeze(false); cut = p.Trim(5 * ms) })
	if err := clock.Run(time.Hour, func() bool { return false }); err != nil || ended != 505*ms || cut != 85*ms {
		t.Errorf("ended at %v with %v cut off (%v), want 505ms and 85ms", ended, cut, err)
	}
}

func TestABusyMachineKeepsToTheEndOfARunAndToOtherTimers(t *testing.T) {
	var clock engine.Engine
	var p *Process
	done, doneAtTimer := 0, 0
	p = NewMachine(&clock, 1, 1).NewGroup(1, 0, 0).NewProcess(func() { done++; p.Start(ms) })
	p.Start(ms)
	clock.After(4500*time.Microsecond, "", func() { doneAtTimer = done })
	if err := clock.Run(10*ms, func() bool { return false }); err != nil || done != 10 || doneAtTimer != 4 || clock.Now() != 10*ms {
		t.Errorf("%d were done at the timer and %d at %v (%v), want 4 and 10 at 10ms", doneAtTimer, done, clock.Now(), err)
	}
}
