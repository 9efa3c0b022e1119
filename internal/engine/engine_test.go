package engine

import (
	"cmp"
	"container/heap"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/raysim/raysim/internal/random"
)

func never() bool { return false }

func TestTimersFireByTimeAndThenByTheOrderOfSetting(t *testing.T) {
	type setting struct {
		at    time.Duration
		order int
	}
	var e Engine
	stream := random.New(1, "", "")
	var fired []setting
	timers, settings := make([]*Timer, 3000), make([]setting, 3000)
	for i := range timers {
		timers[i] = e.NewTimer("test", func() { fired = append(fired, settings[i]) })
	}
	// Enough settings are replaced for stale entries to be dropped on the way.
	for order := range 30_000 {
		i := stream.IntN(len(timers))
		settings[i] = setting{time.Duration(stream.IntN(500)) << stream.IntN(40), order}
		timers[i].Reset(settings[i].at)
		if order%7 == 0 {
			timers[i].Stop()
		}
	}
	var want []setting
	for i, timer := range timers {
		if timer.IsSet() {
			want = append(want, settings[i])
		}
	}
	slices.SortFunc(want, func(a, b setting) int { return cmp.Or(cmp.Compare(a.at, b.at), a.order-b.order) })
	if err := e.Run(1<<60, never); err != nil || !slices.Equal(fired, want) || !e.Idle() {
		t.Fatalf("%v: %d timers fired, and %d were set", err, len(fired), len(want))
	}
}

// TestAChurningQueueStaysInOrder sets and stops timers from within timers, at every scale, while the queue grows and drains.
func TestAChurningQueueStaysInOrder(t *testing.T) {
	var e Engine
	stream := random.New(2, "", "")
	timers, orders := make([]*Timer, 5000), make([]int, 5000)
	settings, lastOrder, lastAt := 0, 0, time.Duration(0)
	set := func(i int) {
		settings++
		orders[i] = settings
		timers[i].Reset(time.Duration(stream.IntN(100)) << stream.IntN(5+settings/20_000%4*10))
	}
	for i := range timers {
		timers[i] = e.NewTimer("test", func() {
			if now := e.Now(); now != timers[i].At() || now < lastAt || now == lastAt && orders[i] < lastOrder {
				t.Fatalf("setting %d for %v fired at %v, after setting %d at %v", orders[i], timers[i].At(), now, lastOrder, lastAt)
			}
			lastOrder, lastAt = orders[i], e.Now()
			for n := stream.IntN(5); n > 0 && settings < 300_000; n-- {
				set(stream.IntN(len(timers)))
			}
		})
		set(i)
	}
	for !e.Idle() {
		if err := e.Run(e.Now()+1<<stream.IntN(40), never); err != nil {
			t.Fatal(err)
		}
		if settings < 300_000 {
			set(stream.IntN(len(timers)))
		}
	}
	if slices.ContainsFunc(timers, (*Timer).IsSet) || settings < 300_000 {
		t.Fatalf("a timer was lost, after %d settings", settings)
	}
}

func TestRunPausesOnlyBetweenInstants(t *testing.T) {
	var e Engine
	fired := 0
	count := func() { fired++ }
	e.After(time.Second, "test", func() { e.After(0, "test", count) })
	e.After(time.Second, "test", count)
	e.After(2*time.Second, "test", count)
	if err := e.Run(time.Hour, func() bool { return true }); err != nil || fired != 2 || e.Now() != time.Second {
		t.Fatalf("%v: %d fired by %v", err, fired, e.Now())
	}
	// A timer that is set after a look ahead still comes first if it is due first.
	if err := e.Run(1500*time.Millisecond, never); err != nil || e.Now() != 1500*time.Millisecond {
		t.Fatalf("%v at %v", err, e.Now())
	}
	e.After(time.Millisecond, "test", func() { fired *= 10 })
	if err := e.Run(time.Hour, never); err != nil || fired != 21 || e.Now() != time.Hour {
		t.Fatalf("%v: the count is %d at %v", err, fired, e.Now())
	}
}

func TestALoopAtOneInstantIsNamed(t *testing.T) {
	var e Engine
	var spin *Timer
	spin = e.NewTimer("the spinner", func() { spin.Reset(0) })
	spin.Reset(time.Minute)
	if err := e.Run(time.Hour, never); err == nil || !strings.Contains(err.Error(), "10 million events at one instant: the spinner loops at 1m0s") {
		t.Fatal(err)
	}
}

func TestNextTick(t *testing.T) {
	for now, want := range map[time.Duration]time.Duration{0: 3, 3: 13, 12: 13, 13: 23} {
		if got := NextTick(now, 3, 10); got != want {
			t.Errorf("after %d the next tick is %d, want %d", now, got, want)
		}
	}
}

// hold keeps a number of events pending: each that fires sets another, a drawn time ahead. It stops after *left of them.
func hold(e *Engine, pending int, left *int) {
	stream := random.New(1, "", "")
	var again func()
	again = func() {
		*left--
		e.After(holdDelay(&stream), "test", again)
	}
	for range pending {
		e.After(holdDelay(&stream), "test", again)
	}
}

func holdDelay(stream *random.Stream) time.Duration {
	return time.Duration(stream.IntN(int(time.Second)))
}

func TestEventsAllocateNothing(t *testing.T) {
	var e Engine
	left := 0
	hold(&e, 1000, &left)
	run := func() {
		if err := e.Run(e.Now()+20*time.Second, never); err != nil {
			t.Fatal(err)
		}
	}
	run()
	if testing.AllocsPerRun(3, run) != 0 || e.Fired() < 100_000 {
		t.Fatalf("%d events allocated", e.Fired())
	}
}

const benchmarkPending = 100_000

func BenchmarkEventLoop(b *testing.B) {
	b.Run("engine", func(b *testing.B) {
		var e Engine
		left := b.N
		hold(&e, benchmarkPending, &left)
		b.ReportAllocs()
		b.ResetTimer()
		if err := e.Run(1<<60, func() bool { return left <= 0 }); err != nil {
			b.Fatal(err)
		}
	})
	b.Run("heap", func(b *testing.B) {
		var events eventHeap
		var now time.Duration
		var spare *event
		var again func()
		stream, sequence := random.New(1, "", ""), uint64(0)
		again = func() {
			sequence++
			*spare = event{now + holdDelay(&stream), sequence, again}
			heap.Push(&events, spare)
		}
		for range benchmarkPending {
			spare = &event{}
			again()
		}
		b.ReportAllocs()
		for b.Loop() {
			spare = heap.Pop(&events).(*event)
			now = spare.at
			spare.fire()
		}
	})
}

// eventHeap is the usual event queue on container/heap, given the same advantage of reusing its events.
type eventHeap []*event

type event struct {
	at       time.Duration
	sequence uint64
	fire     func()
}

func (h eventHeap) Len() int      { return len(h) }
func (h eventHeap) Swap(i, j int) { h[i], h[j] = h[j], h[i] }
func (h *eventHeap) Push(x any)   { *h = append(*h, x.(*event)) }

func (h eventHeap) Less(i, j int) bool {
	return h[i].at < h[j].at || h[i].at == h[j].at && h[i].sequence < h[j].sequence
}

func (h *eventHeap) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
