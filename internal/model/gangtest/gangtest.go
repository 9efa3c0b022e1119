// Package gangtest plays a random backlog of gangs under one scheduler, so that two ways of scheduling it can be compared.
package gangtest

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	"pgregory.net/rapid"

	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// GPU is what the gangs compete for.
const GPU = "nvidia.com/gpu"

// Gang is like pods that come at one time, and each run for so long.
type Gang struct {
	Name, Queue string
	// Pods may be more than MinMember. Node is the number of the only one that they may go to, or -1.
	Pods, MinMember, GPUs, Node int
	Urgent                      bool
	At, Runtime                 time.Duration
}

// Queues are those that the gangs name.
var Queues = []string{"a", "b", "c"}

const nodes = 3

// Backlog draws gangs of a few kinds, which come faster than they end. Those that are pinned leave no tie among nodes to draw.
func Backlog(t *rapid.T, pinned bool) (gangs []Gang) {
	stream := random.New(rapid.Uint64().Draw(t, "seed"), "backlog", "")
	kinds := make([]Gang, 2+stream.IntN(6))
	for i := range kinds {
		g := Gang{Queue: Queues[stream.IntN(len(Queues))], MinMember: 1 + stream.IntN(3), GPUs: 1 + stream.IntN(2), Node: -1}
		g.Pods, g.Urgent = g.MinMember+stream.IntN(5)/4, stream.IntN(4) == 0
		if pinned {
			g.Node = stream.IntN(nodes)
		}
		kinds[i] = g
	}
	for i := range 30 {
		g := kinds[stream.IntN(len(kinds))]
		g.Name, g.At = "g"+strconv.Itoa(i), time.Duration(stream.IntN(int(20*time.Second)))
		g.Runtime = 5*time.Second + time.Duration(stream.IntN(int(30*time.Second)))
		gangs = append(gangs, g)
	}
	return gangs
}

// Cluster is a few nodes, with a stand-in for their kubelets. One of them is cordoned for a while.
type Cluster struct {
	*kube.API
	log []string
}

// NewCluster takes the changes to the default environment, which may be nil.
func NewCluster(configure func(*spec.Environment)) *Cluster {
	env := spec.DefaultEnvironment(nil)
	env.Timing = spec.Timing{}
	if configure != nil {
		configure(&env)
	}
	c := &Cluster{API: kube.NewAPI(&env, 1, nil)}
	kube.Watch(c.API, c.podChanged)
	c.Restore(&view.PriorityClass{Meta: view.Meta{Key: view.Key{Name: "urgent"}}, Spec: &schedulingv1.PriorityClass{Value: 60}})
	return c
}

func (c *Cluster) podChanged(pod *view.Pod, change kube.Change) {
	switch {
	case change.Has(kube.Bound):
		c.Note(pod, "is bound to "+pod.Status.NodeName)
		c.After(0, "the kubelet", func() { c.State.SetPhase(pod, view.PodRunning) })
		if pod.Runtime != view.Never {
			c.After(pod.Runtime, "the kubelet", func() { c.Succeed(pod) })
		}
	case change.Has(kube.Terminating):
		c.Note(pod, "is deleted")
		c.After(2*time.Second, "the kubelet", func() { c.Remove(pod, pod.End) })
	}
}

// Note adds to what is compared.
func (c *Cluster) Note(obj view.Object, what string) {
	c.log = append(c.log, fmt.Sprint(c.Now(), " ", obj.Metadata().Name, " ", what))
}

// PodsFor returns those of a gang, yet to be created.
func (g Gang) PodsFor(scheduler string, labels, annotations map[string]string) (pods []*view.Pod) {
	written := &corev1.PodSpec{SchedulerName: scheduler, Containers: []corev1.Container{{Name: "c", Image: "fit"}}}
	written.Containers[0].Resources.Limits = corev1.ResourceList{GPU: *view.Quantity(GPU, int64(g.GPUs))}
	written.PriorityClassName = g.PriorityClass()
	if g.Node >= 0 {
		written.NodeSelector = map[string]string{"node": strconv.Itoa(g.Node)}
	}
	shared := view.NewPodSpec(written)
	for i := range g.Pods {
		meta := view.Meta{Key: Key(g.Name + "-" + strconv.Itoa(i)), Labels: labels, Annotations: annotations}
		pods = append(pods, &view.Pod{Meta: meta, Spec: shared, Status: view.NewPodStatus(), Runtime: g.Runtime})
	}
	return pods
}

// PriorityClass may be empty.
func (g Gang) PriorityClass() string {
	if g.Urgent {
		return "urgent"
	}
	return ""
}

// Key is one in the default namespace.
func Key(name string) view.Key { return view.Key{Namespace: view.DefaultNamespace, Name: name} }

// Play creates the objects of each gang at its time, and returns what was noted in some minutes.
func (c *Cluster) Play(t *rapid.T, gangs []Gang, objectsOf func(Gang) (group view.Object, pods []*view.Pod)) []string {
	var node *view.Node
	for i := range nodes {
		has := view.Resources{CPU: 1000, Memory: 1 << 30, Others: []view.Amount{{Name: GPU, Value: 6}}}
		meta := view.Meta{Key: view.Key{Name: strconv.Itoa(i)}, Labels: map[string]string{"node": strconv.Itoa(i)}}
		node = &view.Node{Meta: meta, Spec: view.NewNodeSpec(has, nil), Status: view.NodeStatus{Ready: true}}
		c.Restore(node)
	}
	for _, at := range []time.Duration{40 * time.Second, time.Minute} {
		c.After(at, "the test", func() {
			node.Spec.Unschedulable = !node.Spec.Unschedulable
			c.Changed(node, kube.SpecChanged)
		})
	}
	create := func(obj view.Object) {
		err := c.Create(obj)
		if err != nil {
			t.Fatal(err)
		}
	}
	for _, g := range gangs {
		c.After(g.At, "the test", func() {
			group, pods := objectsOf(g)
			if group != nil {
				create(group)
			}
			for _, pod := range pods {
				create(pod)
			}
		})
	}
	err := c.Run(4*time.Minute, func() bool { return false })
	if err != nil {
		t.Fatal(err)
	}
	return slices.Sorted(slices.Values(c.log))
}

// Compare fails at the first difference between two logs, and for logs in which nothing happened.
func Compare(t *rapid.T, got, want []string) {
	for i := range min(len(got), len(want)) {
		if got[i] != want[i] {
			t.Fatalf("got %q, want %q", got[i], want[i])
		}
	}
	if len(got) != len(want) || len(want) == 0 {
		t.Fatalf("%d things happened, want %d", len(got), len(want))
	}
}
