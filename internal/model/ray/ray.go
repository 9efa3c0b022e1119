// Package ray is what runs inside a RayCluster's pods: the raylets, the placement of tasks, actors
// and placement groups, the runs of Ray Train, and autoscalers v1 and v2.
//
// It follows Ray 2.52.1 and, for the timeout on a pod that does not join, 2.54. It leaves out the objects
// in the store, worker groups' priorities, and the time that a lease or a worker process takes.
package ray

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/model/kubelet"
	"github.com/raysim/raysim/internal/view"
)

const component = "Ray"

// Model is Ray in every RayCluster of one trial.
type Model struct {
	api      *kube.API
	clusters map[*view.RayCluster]*cluster
	nodes    map[*view.Pod]*node
	// submitted holds the work that a step can stop, by name.
	submitted map[string]func()
	probes    []func(*view.Pod, *corev1.Probe) bool
	watchers  []func(*view.Pod, bool)
	running   int
	// started counts the units so far, which tells the newest.
	started uint64
	spare   []*unit
}

// Start makes Ray run in the pods of RayClusters.
func Start(api *kube.API, kubelets *kubelet.Kubelet) *Model {
	m := &Model{api: api, clusters: map[*view.RayCluster]*cluster{}, nodes: map[*view.Pod]*node{}, submitted: map[string]func(){}}
	kubelets.Install(m.processOf)
	kube.Watch(api, m.clusterChanged)
	kube.Watch(api, m.podChanged)
	kube.Watch(api, m.machineChanged)
	return m
}

// WatchNodes calls handle when Ray joins or leaves its cluster in a pod, just after the instant's change.
// A head's joining is when the cluster comes up. The actors of a node that left are reported lost first.
func (m *Model) WatchNodes(handle func(pod *view.Pod, joined bool)) {
	m.watchers = append(m.watchers, handle)
}

// KeepBusy keeps a pod's Ray node from being idle until release is called, as an actor without resources does.
// Memory is what that takes. Ray's monitor is taken to leave it alone.
func (m *Model) KeepBusy(pod *view.Pod, who string, memory int64) (release func()) {
	n := m.nodes[pod]
	if n == nil || !pod.Ray.Joined {
		return func() {}
	}
	life := n.life
	n.keepers = append(n.keepers, who)
	n.addUses(+1)
	n.charge(footprint{memory: memory}, +1)
	return func() {
		if n.life == life {
			life = -1
			i := slices.Index(n.keepers, who)
			n.keepers = slices.Delete(n.keepers, i, i+1)
			n.addUses(-1)
			n.charge(footprint{memory: memory}, -1)
		}
	}
}

// later runs another model's callback outside of this one's own changes.
func (m *Model) later(call func()) { m.api.After(0, component, call) }

func (m *Model) clusterOf(object *view.RayCluster) *cluster {
	c := m.clusters[object]
	if c == nil {
		c = newCluster(m, object)
		if !object.Gone {
			m.clusters[object] = c
		}
	}
	return c
}

func (m *Model) clusterChanged(object *view.RayCluster, change kube.Change) {
	c := m.clusters[object]
	switch {
	case c == nil:
	case change.Has(kube.Removed):
		delete(m.clusters, object)
		if !object.Ray.Up {
			c.loseJobs(object.End, func(*job) bool { return true })
		}
	case change.Has(kube.SpecChanged):
		c.specChanged()
	}
}

func (m *Model) podChanged(pod *view.Pod, change kube.Change) {
	owner, ok := pod.Owner.(*view.RayCluster)
	if !ok {
		return
	}
	n := m.nodeOf(pod, owner)
	n.note()
	if pod.Gone {
		n.cluster.workers.set(n, false)
		n.Kill()
		delete(m.nodes, pod)
	}
	if change.Has(kube.Added | kube.Terminating | kube.Removed) {
		n.cluster.changed()
	}
}

func (m *Model) nodeOf(pod *view.Pod, owner *view.RayCluster) *node {
	n := m.nodes[pod]
	if n == nil {
		n = newNode(m.clusterOf(owner), pod)
		m.nodes[pod] = n
		n.cluster.workers.set(n, !pod.Ray.Head)
	}
	return n
}

func (m *Model) machineChanged(machine *view.Node, _ kube.Change) {
	for _, pod := range machine.Status.Pods {
		if n := m.nodes[pod]; n != nil {
			n.setSilent(machine.Status.Silent)
		}
	}
}
