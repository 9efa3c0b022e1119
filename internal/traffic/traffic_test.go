package traffic

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/loadgen"
)

func TestTheWindowForgetsAndTheTotalDoesNot(t *testing.T) {
	for _, seconds := range []int{1, 3, 10, 60} {
		r, load := NewRecorder(time.Duration(seconds)*time.Second), &view.Load{}
		for range seconds {
			r.Record(200, 0, time.Second)
			r.Record(503, 0, 0)
			r.Tick(load)
		}
		if w := load.Window; w.RPS != 1 || w.Errors != int64(seconds) || w.ErrorShare != 0.5 || !near(w.P50, time.Second) {
			t.Errorf("%d s, while slow: got %+v", seconds, w)
		}
		for range seconds {
			for range 3 {
				r.Record(200, 0, 20*time.Millisecond)
			}
			r.Tick(load)
		}
		if w := load.Window; w.RPS != 3 || w.Errors != 0 || !near(w.P99, 20*time.Millisecond) {
			t.Errorf("%d s, once fast: got %+v", seconds, w)
		}
		if all := load.Total; all.RPS != 2 || all.ErrorShare != 0.2 || !near(all.P50, 20*time.Millisecond) || !near(all.P99, time.Second) {
			t.Errorf("%d s, in total: got %+v", seconds, all)
		}
		if want := []view.Failures{{Status: 503, Count: int64(seconds)}}; !slices.Equal(load.Failures, want) {
			t.Errorf("%d s: got failures %v, want %v", seconds, load.Failures, want)
		}
	}
}

func near(got, want time.Duration) bool { return (got - want).Abs() <= want/100 }

func TestALoadShorterThanASecondHasFigures(t *testing.T) {
	r, load := NewRecorder(time.Second), &view.Load{}
	r.Record(200, 0, time.Millisecond)
	r.Finish(load, 250*time.Millisecond)
	if !load.Done || load.Total.RPS != 4 || load.Window != load.Total {
		t.Errorf("got %+v", load)
	}
}

func TestRecordingAllocatesNothing(t *testing.T) {
	r, load := NewRecorder(10*time.Second), &view.Load{}
	if n := testing.AllocsPerRun(100, func() {
		r.Record(200, 0, 48*time.Hour)
		r.Record(view.TimedOut, 0, 0)
		r.Tick(load)
	}); n != 0 {
		t.Errorf("got %v allocations", n)
	}
}

func TestPoissonGapsVaryAsMuchAsTheirMean(t *testing.T) {
	const n = 20_000
	schedule := NewSchedule(&spec.Load{Rate: &spec.Level{Shape: loadgen.Constant(50), Poisson: true}}, random.New(1, "", ""))
	var last time.Duration
	squares := 0.0
	for range n {
		at, _ := schedule.Next()
		squares += math.Pow((at - last).Seconds(), 2)
		last = at
	}
	mean := last.Seconds() / n
	if deviation := math.Sqrt(squares/n - mean*mean); math.Abs(mean/0.02-1) > 0.03 || math.Abs(deviation/mean-1) > 0.03 {
		t.Errorf("got gaps of mean %v and deviation %v, want 0.02 for both", mean, deviation)
	}
}

func TestAnOutageIsTheLongestStretchWithoutASuccess(t *testing.T) {
	type reply struct {
		status  view.ReplyStatus
		due, at time.Duration
	}
	for name, c := range map[string]struct {
		replies []reply
		want    time.Duration
	}{
		"nothing is due between two successes": {[]reply{{200, 0, 1}, {200, 50, 51}}, 1},
		"failures until a success":             {[]reply{{200, 0, 1}, {503, 2, 3}, {503, 10, 11}, {200, 11, 12}}, 10},
		"a reply that is slow":                 {[]reply{{200, 0, 30}}, 30},
		"a slow one while others succeed":      {[]reply{{200, 9, 10}, {200, 19, 20}, {200, 0, 30}}, 10},
	} {
		r, load := NewRecorder(time.Second), &view.Load{}
		for _, reply := range c.replies {
			r.Record(reply.status, reply.due*time.Second, reply.at*time.Second)
		}
		r.Finish(load, time.Minute)
		if load.Outage != c.want*time.Second {
			t.Errorf("%s: got %v, want %ds", name, load.Outage, c.want)
		}
	}
}
