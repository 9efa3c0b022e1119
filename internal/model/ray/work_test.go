package ray

import (
	"slices"
	"strconv"
	"testing"
	"time"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"
	"pgregory.net/rapid"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/seeded"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

func TestPlacement(t *testing.T) {
	placementGroup := func(strategy string, count int) *spec.PlacementGroup {
		return &spec.PlacementGroup{Strategy: strategy, Bundles: slices.Repeat([]resources{{"CPU": 1}}, count)}
	}
	hour := random.Fixed(time.Hour)
	for name, test := range map[string]struct {
		step spec.RayWork
		// uses are those of two CPU workers, sorted, and then of a GPU worker.
		uses    []int
		waiting int
	}{
		"tasks fill a node to half first": {&spec.Tasks{Count: 2, Duration: hour}, []int{0, 2, 0}, 0},
		"tasks spare the GPU node":        {&spec.Tasks{Count: 8, Duration: hour}, []int{4, 4, 0}, 0},
		"tasks take it as a last resort":  {&spec.Tasks{Count: 13, Duration: hour}, []int{4, 4, 4}, 1},
		"SPREAD goes round":               {&spec.Tasks{Count: 3, Duration: hour, Strategy: "SPREAD"}, []int{1, 1, 1}, 0},
		"a fraction needs one device":     {&spec.Tasks{Count: 3, Duration: hour, Resources: resources{"GPU": 0.6}}, []int{0, 0, 2}, 1},
		"a bare actor holds nothing":      {&spec.Actors{Count: 30}, []int{0, 30, 0}, 0},
		"an unknown resource waits":       {&spec.Actors{Count: 1, Resources: resources{"disk": 1}}, []int{0, 0, 0}, 1},
		"STRICT_SPREAD":                   {placementGroup("STRICT_SPREAD", 3), []int{1, 1, 1}, 0},
		"STRICT_SPREAD is all or nothing": {placementGroup("STRICT_SPREAD", 4), []int{0, 0, 0}, 1},
		"SPREAD shares nodes":             {placementGroup("SPREAD", 6), []int{2, 2, 2}, 0},
		"PACK spills":                     {placementGroup("PACK", 12), []int{4, 4, 4}, 0},
		"STRICT_PACK does not":            {placementGroup("STRICT_PACK", 5), []int{0, 0, 0}, 1},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t, 1, clusterOf("", group("cpu", 2, 2, resources{"CPU": 4}), group("gpu", 1, 1, resources{"CPU": 4, "GPU": 2})))
			work := f.do(test.step)
			var uses []int
			for _, pod := range f.pods()[1:] {
				uses = append(uses, pod.Ray.Raylet.Uses)
			}
			slices.Sort(uses[:2])
			if !slices.Equal(uses, test.uses) || work.Waiting != test.waiting {
				t.Errorf("uses are %v and %d wait, want %v and %d", uses, work.Waiting, test.uses, test.waiting)
			}
		})
	}
}

func TestATaskIsTriedFourTimesAndAnActorOnce(t *testing.T) {
	f := newFixture(t, 1, clusterOf("", group("cpu", 1, 1, resources{"CPU": 2})))
	task, actor := f.tasks(1, nil, time.Hour), f.do(&spec.Actors{Count: 1})
	for range 4 {
		f.wantWork(task, view.Work{Running: 1, Retries: task.Retries})
		f.api.Remove(f.pods()[1], f.api.Decide(diagnose.Deleted("the test deleted it")))
		f.wait(time.Second)
		f.wantWork(actor, view.Work{Lost: 1})
	}
	f.wantWork(task, view.Work{Lost: 1, Retries: 3})
}

func TestASilentMachine(t *testing.T) {
	f := newFixture(t, 1, clusterOf("", group("cpu", 1, 1, resources{"CPU": 1})))
	worker, work := f.pods()[1], f.tasks(2, nil, 10*time.Second)
	f.silence(worker, true)
	f.wait(time.Minute)
	f.wantWork(work, view.Work{Running: 1, Waiting: 1})
	f.silence(worker, false)
	f.wait(time.Second)
	f.wantWork(work, view.Work{Running: 1, Finished: 1})
	f.silence(worker, true)
	f.wait(66 * time.Second)
	f.wantWork(work, view.Work{Waiting: 1, Finished: 1, Retries: 1})
	f.silence(worker, false)
	f.wait(11 * time.Second)
	f.wantWork(work, view.Work{Finished: 2, Retries: 1})
}

func TestHeadLoss(t *testing.T) {
	for _, tolerant := range []bool{false, true} {
		f := newFixture(t, 1, clusterOf("", group("cpu", 1, 1, resources{"CPU": 2})))
		f.object.Annotations = map[string]string{"ray.io/ft-enabled": strconv.FormatBool(tolerant)}
		lost := false
		f.PlaceActor(f.object, ActorSpec{Resources: resources{"CPU": 1}, Lost: func(*view.Decision) { lost = true }})
		work := f.tasks(2, nil, time.Hour)
		f.api.Remove(f.object.Head(), f.api.Decide(diagnose.Deleted("the test deleted it")))
		f.wait(2 * time.Minute)
		f.wantWork(work, view.Work{Lost: 2})
		f.wantWorkers(1, 0)
		if lost == tolerant {
			t.Errorf("with fault tolerance %v, the actor's loss is %v", tolerant, lost)
		}
	}
}

func TestActorsOfOtherModels(t *testing.T) {
	f := newFixture(t, 1, clusterOf("v2", group("cpu", 0, 5, resources{"CPU": 8})))
	on := map[*view.Pod]int{}
	var actors []*Actor
	for range 5 {
		replica := ActorSpec{Resources: resources{"CPU": 1}, Spread: true, MaxPerNode: 2, Family: "app",
			Placed: func(pod *view.Pod) { on[pod]++ }}
		actors = append(actors, f.PlaceActor(f.object, replica))
	}
	f.wait(time.Minute)
	f.wantWorkers(3, 0)
	release := func() {}
	for pod, count := range on {
		release()
		if count > 2 {
			t.Errorf("%s has %d replicas", pod.Name, count)
		}
		release = f.KeepBusy(pod, "the test", 0)
	}
	for _, actor := range actors {
		actor.Kill()
	}
	f.wait(2 * time.Minute)
	f.wantWorkers(1, 0)
	release()
	f.wait(2 * time.Minute)
	f.wantWorkers(0, 0)
}

func TestAPodWhoseRayCrashesNeverJoins(t *testing.T) {
	workers := group("cpu", 1, 1, nil)
	workers.Resources, workers.StartParams = nil, map[string]string{"resources": `{"disk": 1}`}
	f := newFixture(t, 1, clusterOf("", workers))
	f.wait(time.Hour)
	f.wantWorkers(0, 1)
}

// check holds the books against each other.
func (f *fixture) check(submitted []int) {
	waiting, running := 0, 0
	for i, w := range f.api.State.Work {
		if sum := w.Waiting + w.Running + w.Finished + w.Lost + w.Stopped; sum != submitted[i] || w.Waiting < 0 || w.Running < 0 {
			f.t.Fatalf("of %d units there are %+v", submitted[i], *w)
		}
		waiting, running = waiting+w.Waiting, running+w.Running
	}
	if waiting != f.object.Ray.Waiting || running != f.running {
		f.t.Fatalf("%d wait and %d run, but the cluster has %d and %d", waiting, running, f.object.Ray.Waiting, f.running)
	}
	c := f.clusterOf(f.object)
	for _, n := range c.nodes {
		left := slices.Clone(n.total)
		for _, h := range n.holds {
			left.take(h.shape, 1)
		}
		devices := n.wholeGPUs * one
		for _, shared := range n.sharedGPUs {
			devices += shared % one
		}
		if slices.Min(left) < 0 || !slices.Equal(left, n.free[:len(left)]) || devices != left[gpu] || n.wholeGPUs < 0 || n.Uses != len(n.holds) {
			f.t.Fatalf("%s has %v left of %v, but its ledger is %+v", n.pod.Name, left, n.total, n.ledger)
		}
		for _, k := range c.waiting {
			if !k.isGroup() && f.object.Ray.Up && n.room(k.bundles[0].shape) > 0 {
				f.t.Fatalf("%v waits although %s has room", k.bundles[0].shape, n.pod.Name)
			}
		}
	}
}

func TestWorkIsAccountedForAndNoNodeIsOvercommitted(t *testing.T) {
	shapes := rapid.SampledFrom([]resources{{"CPU": 1}, {"CPU": 0.5}, {"CPU": 3, "memory": 5 << 30}, {"GPU": 0.3}, {"GPU": 0.6}, {"GPU": 1},
		{"GPU": 2}})
	seeded.Check(t, func(t *rapid.T) {
		version := rapid.SampledFrom([]rayv1.AutoscalerVersion{"v1", "v2"}).Draw(t, "version")
		f := newFixture(t, rapid.Uint64().Draw(t, "seed"),
			clusterOf(version, group("cpu", 1, 4, resources{"CPU": 4}), group("gpu", 0, 3, resources{"CPU": 4, "GPU": 2})))
		var submitted []int
		submit := func(step spec.RayWork, count int) {
			step.Submitted().Name = strconv.Itoa(len(submitted))
			f.do(step)
			submitted = append(submitted, count)
		}
		duration, counts := random.Between(time.Second, 3*time.Minute), rapid.IntRange(1, 12)
		anyPod := func(t *rapid.T) *view.Pod {
			f.wait(time.Second)
			return rapid.SampledFrom(f.pods()).Draw(t, "pod")
		}
		t.Repeat(map[string]func(*rapid.T){
			"tasks": func(t *rapid.T) {
				count := counts.Draw(t, "count")
				submit(&spec.Tasks{Count: count, Resources: shapes.Draw(t, "shape"), Duration: duration, MaxRetries: 3}, count)
			},
			"actors": func(t *rapid.T) {
				count := counts.Draw(t, "count")
				submit(&spec.Actors{Count: count, Resources: shapes.Draw(t, "shape"), Duration: duration, Strategy: "SPREAD"}, count)
			},
			"group": func(t *rapid.T) {
				strategy := rapid.SampledFrom([]string{"PACK", "SPREAD", "STRICT_SPREAD"}).Draw(t, "strategy")
				submit(&spec.PlacementGroup{Strategy: strategy, Bundles: rapid.SliceOfN(shapes, 1, 3).Draw(t, "bundles"), Duration: duration}, 1)
			},
			"stop":   func(t *rapid.T) { f.Stop(strconv.Itoa(rapid.IntRange(0, len(submitted)).Draw(t, "work"))) },
			"delete": func(t *rapid.T) { f.api.Remove(anyPod(t), f.api.Decide(diagnose.Deleted("the test deleted it"))) },
			"silence": func(t *rapid.T) {
				pod := anyPod(t)
				f.silence(pod, true)
				f.api.After(time.Duration(rapid.IntRange(0, 120).Draw(t, "seconds"))*time.Second, "the test", func() { f.silence(pod, false) })
			},
			"wait": func(t *rapid.T) { f.wait(time.Duration(rapid.IntRange(0, 100).Draw(t, "seconds")) * time.Second) },
			"":     func(*rapid.T) { f.check(submitted) },
		})
		f.wait(48 * time.Hour)
		f.check(submitted)
		if f.object.Ray.Waiting+f.running > 0 || !f.api.Idle() {
			t.Fatalf("two days later %d wait and %d run, and idle is %v", f.object.Ray.Waiting, f.running, f.api.Idle())
		}
		f.wantWorkers(1, 0)
	})
}

func BenchmarkMillionTasks(b *testing.B) {
	for name, least := range map[string]int{"fixed": 2000, "autoscaled": 0} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				f := newFixture(b, 1, clusterOf("v2", group("cpu", least, 2000, resources{"CPU": 16})))
				work := f.do(&spec.Tasks{Count: 1_000_000, Duration: random.Between(time.Second, 2*time.Minute)})
				f.wait(24 * time.Hour)
				f.wantWork(work, view.Work{Finished: 1_000_000})
			}
		})
	}
}
