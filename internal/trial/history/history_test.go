package history

import (
	"fmt"
	"reflect"
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/expect"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

func named(name string) view.Meta {
	return view.Meta{Key: view.Key{Namespace: view.DefaultNamespace, Name: name}}
}

func addPod(s *view.State, name string, owner view.Object) *view.Pod {
	pod := &view.Pod{Meta: named(name), Spec: view.NewPodSpec(&corev1.PodSpec{}), Status: view.NewPodStatus()}
	pod.Owner = owner
	s.Add(pod)
	return pod
}

func find(t *testing.T, d metrics.Detail, name string) metrics.Series {
	t.Helper()
	i := slices.IndexFunc(d.Series, func(s metrics.Series) bool { return s.Name == name })
	if i < 0 {
		t.Fatalf("no series %s", name)
	}
	return d.Series[i]
}

func boundsOf(t *testing.T, condition string) []expect.Bound {
	t.Helper()
	e, err := expect.Compile(spec.Expression{Text: condition}, []string{"main"})
	if err != nil {
		t.Fatal(err)
	}
	return e.Bounds()
}

func TestWaitsUseAndCost(t *testing.T) {
	var (
		s view.State
		h History
		d metrics.Detail
	)
	node := &view.Node{Meta: named("n1"), Spec: view.NodeSpec{Allocatable: view.Resources{CPU: 8000}}}
	pod := addPod(&s, "w", nil)
	pod.Spec.Requests.CPU = 500
	for _, change := range []func(){
		func() {}, func() {}, func() {},
		func() { s.Add(node); s.Place(pod, node); s.Cost.AddRate(s.Now, 2) },
		func() { node.Status.Silent = true },
	} {
		change()
		h.Sample(&s)
		s.Now += time.Hour
	}
	h.Fill(&d, &s, nil)
	d.Series = slices.DeleteFunc(d.Series, func(s metrics.Series) bool { return s.Scope == metrics.ScopeResource && s.Subject != "CPU cores" })
	for name, want := range map[string]string{
		"oldestPod": "0h=0 1h=3600 2h=7200 3h=0 ", "requested": "0h=0 3h=0.5 4h=0 ", "allocatable": "0h=0 3h=8 4h=0 ",
		"cost": "0h=0 3h=0 4h=2 5h=4 ", "costPerHour": "0h=0 3h=2 ",
	} {
		got, series := "", find(t, d, name)
		for i, at := range series.At {
			got += fmt.Sprintf("%vh=%v ", at/3600, series.Values[i])
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

// A real target tells of an object before the view has it, and the simulator afterwards.
func TestEventsKnowTheOwnersOfWhatIsGone(t *testing.T) {
	var (
		s view.State
		h History
	)
	d := metrics.Detail{Events: []metrics.Event{{Object: "Pod early"}, {Object: "Pod late"}, {Object: "step 1"}}}
	cluster := &view.RayCluster{Meta: named("demo")}
	s.Add(cluster)
	h.Event(d.Events[0], &s)
	early := addPod(&s, "early", cluster)
	h.Sample(&s)
	late := addPod(&s, "late", cluster)
	h.Event(d.Events[1], &s)
	h.Event(d.Events[2], &s)
	s.Remove(early)
	s.Remove(late)
	h.Fill(&d, &s, nil)
	if d.Events[0].Owner != "RayCluster demo" || d.Events[1].Owner != "RayCluster demo" || d.Events[2].Owner != "" {
		t.Errorf("got %+v", d.Events)
	}
}

func TestAWorkersLife(t *testing.T) {
	var (
		s view.State
		h History
		d metrics.Detail
	)
	h.Bounds = boundsOf(t, "2 <= clusters['demo'].readyWorkers && pods.pending == 0")
	cluster, node := &view.RayCluster{Meta: named("demo")}, &view.Node{Meta: named("n1")}
	s.Add(cluster)
	s.Add(node)
	pod := addPod(&s, "w", cluster)
	for _, change := range []func(){
		func() {},
		func() { s.Place(pod, node) },
		func() { pod.Status.Ready, cluster.Status.Workers.Ready = true, 1 },
		func() { s.Remove(pod); s.Remove(cluster) },
	} {
		change()
		h.Sample(&s)
		s.Now += 10 * time.Second
	}
	h.Fill(&d, &s, h.Bounds)
	want := []metrics.Span{
		{Object: "Pod w", Role: metrics.RoleRayPod, State: metrics.StatePending, From: 0, To: 10},
		{Object: "Pod w", Role: metrics.RoleRayPod, Node: "n1", State: metrics.StateStarting, From: 10, To: 20},
		{Object: "Pod w", Role: metrics.RoleRayPod, Node: "n1", State: metrics.StateRunning, From: 20, To: 30},
	}
	if !slices.Equal(d.Spans, want) {
		t.Errorf("got %+v\nwant %+v", d.Spans, want)
	}
	ready := find(t, d, "readyWorkers")
	if got, want := [][]float64{ready.At, ready.Values, ready.Thresholds}, [][]float64{{0, 20, 30}, {0, 1, 0}, {2}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got times, values and thresholds %v, want %v", got, want)
	}
}

func TestALongLargeTrialStaysBoundedAndKeepsItsDip(t *testing.T) {
	var (
		h History
		d metrics.Detail
	)
	h.Bounds = boundsOf(t, "loads.main.rps >= 400.5 && loads.main.total.p99 < duration('0.3s')")
	load := &view.Load{}
	s := view.State{Loads: map[string]*view.Load{"main": load}}
	for i := range 2 * mostOpenPerRole {
		addPod(&s, fmt.Sprint("tenant-", i), nil)
	}
	cluster := &view.RayCluster{Meta: named("demo")}
	s.Add(cluster)
	for i := range 3000 {
		load.Window.RPS = float64(500 + i%7)
		if i == 1234 {
			load.Window.RPS = 90
		}
		pod := addPod(&s, fmt.Sprint("worker-", i), cluster)
		h.Sample(&s)
		s.Remove(pod)
		s.Now += time.Second
	}
	h.Fill(&d, &s, h.Bounds)
	rps := find(t, d, "rps")
	if len(rps.At) > mostPoints || slices.Min(rps.Values) != 90 || !slices.IsSorted(rps.At) {
		t.Errorf("got %d points down to %v, want at most %d in order and the dip to 90", len(rps.At), slices.Min(rps.Values), mostPoints)
	}
	if got := slices.Concat(rps.Thresholds, find(t, d, "total.p99").Thresholds); !slices.Equal(got, []float64{400.5, 300}) {
		t.Errorf("got thresholds %v", got)
	}
	last := d.Spans[len(d.Spans)-1]
	if len(d.Spans) != mostClosed+mostOpenPerRole || d.DroppedSpans != 3000-mostClosed || d.Untracked != mostOpenPerRole || last.Object != "Pod worker-2999" {
		t.Errorf("got %d spans up to %s, %d dropped, %d untracked", len(d.Spans), last.Object, d.DroppedSpans, d.Untracked)
	}
}

func TestTheEventsOfTheLongestWaiterAreSpared(t *testing.T) {
	h := History{owners: owners{of: map[string]string{"Pod a": "Job long", "Pod b": "Job short"}}}
	h.series.longest = longestWaits{&view.Node{}: {job: "Job long"}}
	got := h.Spare([]metrics.Event{{Object: "Job long"}, {Object: "Pod b"}, {Object: "Pod a"}, {Object: "Node n"}})
	if want := []metrics.Event{{Object: "Job long"}, {Object: "Pod a"}}; !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}
