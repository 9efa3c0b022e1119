package scheduler

import (
	"fmt"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// cluster is an API server with schedulers. It has no kubelet, so a deleted pod terminates until a test removes it.
type cluster struct {
	*kube.API
	t testing.TB
}

func newCluster(t testing.TB, seed uint64, changes ...func(*spec.Environment)) cluster {
	env := spec.DefaultEnvironment(nil)
	for _, change := range changes {
		change(&env)
	}
	c := cluster{kube.NewAPI(&env, seed, nil), t}
	Start(c.API)
	return c
}

func coscheduling(env *spec.Environment) {
	env.Coscheduling = &spec.Coscheduling{PermitWaitingTime: 10 * time.Second}
}

func (c cluster) create(obj view.Object) {
	if err := c.Create(obj); err != nil {
		c.t.Fatal(err)
	}
}

func (c cluster) wait(d time.Duration) {
	if err := c.Run(c.Now()+d, func() bool { return false }); err != nil {
		c.t.Fatal(err)
	}
}

func (c cluster) node(name string, cpus int64, changes ...func(*view.Node)) *view.Node {
	node := &view.Node{
		Meta: view.Meta{Key: view.Key{Name: name}, Labels: map[string]string{corev1.LabelHostname: name}},
		Spec: view.NodeSpec{Allocatable: view.Resources{CPU: 1000 * cpus, Memory: cpus << 32}, MaxPods: 110},
	}
	for _, change := range changes {
		change(node)
	}
	c.create(node)
	return node
}

func (c cluster) nodes(count int, cpus int64) {
	for i := range count {
		c.node(fmt.Sprint("n", i), cpus)
	}
}

func asking(cpus int64, changes ...func(*corev1.PodSpec)) *view.PodSpec {
	requests := corev1.ResourceList{corev1.ResourceCPU: *resource.NewQuantity(cpus, resource.DecimalSI), corev1.ResourceMemory: resource.MustParse("1Gi")}
	written := &corev1.PodSpec{Containers: []corev1.Container{{Name: "main", Image: "pause", Resources: corev1.ResourceRequirements{Requests: requests}}}}
	for _, change := range changes {
		change(written)
	}
	return view.NewPodSpec(written)
}

func on(node string) func(*corev1.PodSpec) { return func(s *corev1.PodSpec) { s.NodeName = node } }

func (c cluster) priority(value int32) func(*corev1.PodSpec) {
	key := view.Key{Name: fmt.Sprint("p", value)}
	if view.Get[*view.PriorityClass](&c.State, key) == nil {
		c.create(&view.PriorityClass{Meta: view.Meta{Key: key}, Spec: &schedulingv1.PriorityClass{Value: value}})
	}
	return func(s *corev1.PodSpec) { s.PriorityClassName = key.Name }
}

func newPod(name string, podSpec *view.PodSpec, labels map[string]string) *view.Pod {
	meta := view.Meta{Key: view.Key{Namespace: view.DefaultNamespace, Name: name}, Labels: labels}
	return &view.Pod{Meta: meta, Spec: podSpec, Status: view.NewPodStatus(), Runtime: view.Never}
}

func (c cluster) pod(name string, podSpec *view.PodSpec) *view.Pod {
	pod := newPod(name, podSpec, nil)
	c.create(pod)
	return pod
}

func (c cluster) pods(prefix string, count int, podSpec *view.PodSpec, labels map[string]string) []*view.Pod {
	pods := make([]*view.Pod, count)
	for i := range pods {
		pods[i] = newPod(fmt.Sprint(prefix, i), podSpec, labels)
		c.create(pods[i])
	}
	return pods
}

func (c cluster) gang(name string, group view.PodGroupSpec, count int, cpus int64) []*view.Pod {
	c.create(&view.PodGroup{Meta: view.Meta{Key: view.Key{Namespace: view.DefaultNamespace, Name: name}}, Spec: group})
	podSpec := asking(cpus, func(s *corev1.PodSpec) { s.SchedulerName = spec.CoschedulerName })
	return c.pods(name, count, podSpec, map[string]string{view.PodGroupLabel: name})
}

func countBound(pods []*view.Pod) (bound int) {
	for _, pod := range pods {
		if pod.Bound() {
			bound++
		}
	}
	return bound
}

func (c cluster) wantBound(pods []*view.Pod, want int) {
	c.t.Helper()
	if got := countBound(pods); got != want {
		c.t.Fatalf("at %v, %d pods are bound, want %d", c.Now(), got, want)
	}
}
