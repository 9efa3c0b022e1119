package gangscheduling

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/kube"
	singly "github.com/raysim/raysim/internal/model/scheduler"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func createGang(t *testing.T, api *kube.API, name string, size int, draws *random.Stream) (pods []*view.Pod) {
	meta := func(name string) view.Meta {
		return view.Meta{Key: view.Key{Namespace: view.DefaultNamespace, Name: name}}
	}
	must(t, api.Create(&PodGroup{Meta: meta(name), Spec: PodGroupSpec{MinCount: size - draws.IntN(2)}}))
	resources := corev1.ResourceRequirements{Requests: view.ResourceList(fmt.Sprint(1+draws.IntN(6)), fmt.Sprint(1+draws.IntN(6), "Gi"))}
	podSpec := view.NewPodSpec(&corev1.PodSpec{
		Containers:      []corev1.Container{{Name: "c", Image: "pause", Resources: resources}},
		SchedulingGroup: &corev1.PodSchedulingGroup{PodGroupName: &name},
	})
	for i := range size {
		pods = append(pods, &view.Pod{Meta: meta(fmt.Sprint(name, "-", i)), Spec: podSpec, Status: view.NewPodStatus()})
		must(t, api.Create(pods[i]))
	}
	return pods
}

// drain lets gangs arrive faster than they end, and lists what is bound in which minute. With one node, no tie is drawn.
func drain(t *testing.T, seed uint64, longBacklog int) (bindings []string, most int) {
	env := spec.DefaultEnvironment(nil)
	api, draws := kube.NewAPI(&env, seed, nil), random.New(seed, "", "")
	s := start(api, singly.Start(api), longBacklog)
	room := view.Resources{CPU: 60_000, Memory: 60 << 30}
	must(t, api.Create(&view.Node{Meta: view.Meta{Key: view.Key{Name: "n"}}, Spec: view.NewNodeSpec(room, nil)}))
	kube.Watch(api, func(pod *view.Pod, change kube.Change) {
		if change.Has(kube.Bound) {
			bindings = append(bindings, fmt.Sprint(api.Now().Truncate(time.Minute), " ", pod.Name))
		}
	})
	var gangs [][]*view.Pod
	for round := range 400 {
		i := slices.IndexFunc(gangs, func(pods []*view.Pod) bool { return slices.ContainsFunc(pods, (*view.Pod).Bound) })
		switch {
		case round < 150 && round%3 > 0:
			gangs = append(gangs, createGang(t, api, fmt.Sprint("g", round), 2+draws.IntN(6), &draws))
		case i >= 0:
			for _, pod := range gangs[i] {
				api.Remove(pod, api.Decide(diagnose.Deleted("the test deleted it")))
			}
			gangs = slices.Delete(gangs, i, i+1)
		}
		must(t, api.Run(api.Now()+time.Minute, func() bool { return false }))
		for _, b := range s.backlogs {
			most = max(most, len(b.gangs))
		}
	}
	if len(gangs)+len(s.backlogs)+len(s.unbound)+len(s.gangOf) > 0 {
		t.Errorf("seed %d: %d gangs were never bound, and %d are remembered", seed, len(gangs), len(s.unbound)+len(s.gangOf))
	}
	slices.Sort(bindings)
	return bindings, most
}

func TestABacklogBindsWhatEveryAttemptWould(t *testing.T) {
	for seed := range uint64(10) {
		got, most := drain(t, seed, 8)
		want, _ := drain(t, seed, math.MaxInt)
		if !slices.Equal(got, want) || most < 20 {
			t.Errorf("seed %d: with up to %d gangs in a backlog, bound\n%v, want\n%v", seed, most, got, want)
		}
	}
}
