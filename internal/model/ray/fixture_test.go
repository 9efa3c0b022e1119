package ray

import (
	"fmt"
	"slices"
	"strings"
	"time"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/model/kubelet"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

type resources = view.RayResources

type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

// fixture is one cluster with a stand-in for the operator and the scheduler: each pod runs at once, on a machine of its own.
type fixture struct {
	*Model
	t      failer
	object *view.RayCluster
	// full keeps new pods Pending.
	full  bool
	lines []string
}

func group(name string, least, most int, has resources) view.RayGroup {
	g := view.RayGroup{Name: name, Replicas: least, MinReplicas: least, MaxReplicas: most, Hosts: 1,
		Resources: map[string]string{"memory": "8Gi"}}
	for resource, amount := range has {
		g.Resources[resource] = fmt.Sprint(amount)
	}
	g.Template.Spec = view.NewPodSpec(&corev1.PodSpec{Containers: []corev1.Container{{Name: "ray", Image: "rayproject/ray:2.52.1"}}})
	return g
}

// clusterOf has a head without CPUs, and the autoscaler of a version unless that is empty.
func clusterOf(version rayv1.AutoscalerVersion, workers ...view.RayGroup) view.RayClusterSpec {
	return view.RayClusterSpec{
		API:  &rayv1.RayClusterSpec{AutoscalerOptions: &rayv1.AutoscalerOptions{Version: &version}},
		Head: group(view.HeadGroup, 1, 1, resources{"CPU": 0}), Workers: workers, Autoscaling: version != "",
	}
}

func newFixture(t failer, seed uint64, cluster view.RayClusterSpec) *fixture {
	env := spec.DefaultEnvironment(nil)
	env.Timing = spec.Timing{}
	f := &fixture{t: t,
		object: &view.RayCluster{Meta: view.Meta{Key: view.Key{Namespace: view.DefaultNamespace, Name: "demo"}}, Spec: cluster}}
	api := kube.NewAPI(&env, seed, func(e metrics.Event) {
		if e.Reason == "Autoscaler" {
			f.lines = append(f.lines, e.Message)
		}
	})
	f.Model = Start(api, kubelet.Start(api))
	operator := kube.NewQueue(api, "the operator", f.reconcile)
	kube.Watch(api, func(object *view.RayCluster, _ kube.Change) { operator.Add(object) })
	kube.Watch(api, func(*view.Pod, kube.Change) { operator.Add(f.object) })
	api.Restore(f.object)
	f.wait(10 * time.Second)
	return f
}

func (f *fixture) reconcile(object *view.RayCluster) kube.Result {
	counts := map[string]int{}
	for pod := range object.Pods() {
		if pod.Ended() || slices.Contains(object.Spec.Group(pod.Ray.Group).WorkersToDelete, pod.Name) {
			f.api.Remove(pod, f.api.Decide(diagnose.Deleted("the test deleted it")))
		} else {
			counts[pod.Ray.Group]++
		}
	}
	for _, g := range append([]view.RayGroup{object.Spec.Head}, object.Spec.Workers...) {
		for range g.DesiredPods() - counts[g.Name] {
			f.create(g)
		}
	}
	return kube.Result{}
}

func (f *fixture) create(g view.RayGroup) {
	pod := view.NewPod(g.Template, f.object)
	pod.Ray = view.RayMember{Group: g.Name, Head: g.Name == view.HeadGroup}
	f.api.GenerateName(pod, g.Name+"-")
	f.api.Restore(pod)
	if !f.full {
		f.api.Bind(pod, &view.Node{Meta: view.Meta{Key: pod.Key}, Spec: view.NodeSpec{MaxPods: 1}})
	}
}

func (f *fixture) wait(d time.Duration) {
	f.t.Helper()
	if err := f.api.Run(f.api.Now()+d, func() bool { return false }); err != nil {
		f.t.Fatalf("%v", err)
	}
}

func (f *fixture) do(step spec.RayWork) *view.Work {
	f.t.Helper()
	step.Submitted().Cluster = "demo"
	err := f.Submit(step, f.api.Stream("step", "").Nth(len(f.api.State.Work)))
	if err != nil {
		f.t.Fatalf("%v", err)
	}
	return f.api.State.Work[len(f.api.State.Work)-1]
}

func (f *fixture) tasks(count int, each resources, duration time.Duration) *view.Work {
	return f.do(&spec.Tasks{Count: count, Resources: each, Duration: random.Fixed(duration), MaxRetries: 3})
}

func (f *fixture) pods() []*view.Pod { return slices.Collect(f.object.Pods()) }

func (f *fixture) silence(pod *view.Pod, silent bool) {
	pod.Status.Node.Status.Silent = silent
	f.api.Changed(pod.Status.Node, kube.StatusChanged)
}

func (f *fixture) wantWorkers(joined, others int) {
	f.t.Helper()
	var got [2]int
	for pod := range f.object.Pods() {
		switch {
		case pod.Ray.Head:
		case pod.Ray.Joined:
			got[0]++
		default:
			got[1]++
		}
	}
	if got != [2]int{joined, others} {
		f.t.Fatalf("at %v, workers joined and not are %v, want [%d %d]; the autoscaler said:\n%s", f.api.Now(), got, joined, others,
			strings.Join(f.lines, "\n"))
	}
}

func (f *fixture) wantWork(work *view.Work, want view.Work) {
	f.t.Helper()
	want.Name, want.Noun, want.Cluster, want.Demand, want.Loss = work.Name, work.Noun, work.Cluster, work.Demand, work.Loss
	want.Submitted, want.Progress = work.Submitted, work.Progress
	if *work != want {
		f.t.Fatalf("at %v, the work is %+v, want %+v", f.api.Now(), *work, want)
	}
}

func (f *fixture) wantLines(want ...string) {
	f.t.Helper()
	if !slices.Equal(f.lines, want) {
		f.t.Fatalf("the autoscaler said:\n%s\nwant:\n%s", strings.Join(f.lines, "\n"), strings.Join(want, "\n"))
	}
}
