package cluster

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	resourcehelper "k8s.io/component-helpers/resource"

	"github.com/raysim/raysim/internal/view"
)

// tally fills in the sums that the simulator's models keep as they go.
func (p *projection) tally(e *entry) {
	switch obj := e.shown.(type) {
	case *view.RayCluster:
		tallyCluster(obj)
	case *view.RayService:
		// KubeRay before 1.3, which gives no reason, leaves a service's status as it was while the head is down.
		if cluster := obj.Current(); obj.Status.Reason == "" && (cluster == nil || len(cluster.Endpoints()) == 0) {
			obj.Status.Ready = false
		}
	case view.Ticket:
		e.tallied.add(-1)
		charged, named := obj.Queues(p.state)
		e.tallied = tallied{[2]view.Queue{charged, named}, obj.Standing()}
		// A queue's preemptions outlast its tickets.
		e.tallied.Finished = e.tallied.Finished || obj.Metadata().Gone
		e.tallied.add(+1)
	}
}

func tallyCluster(cluster *view.RayCluster) {
	workers := view.WorkerCounts{}
	for pod := range cluster.Pods() {
		if pod.Ray.Head {
			continue
		}
		workers.Pods++
		if pod.Status.Ready && pod.Active() {
			workers.Ready++
		}
	}
	workers.Peak = workers.Ready
	cluster.Status.Workers = workers
	head := headOf(cluster)
	cluster.Status.HeadReady = head != nil && head.Status.Ready
	cluster.Ray.Up = cluster.Status.HeadReady
}

// tallied is a ticket as its queues count it. Their own status counts other people's tickets too.
type tallied struct {
	queues [2]view.Queue
	view.Standing
}

func (t tallied) add(sign int) {
	for _, queue := range t.queues {
		if queue == nil {
			continue
		}
		counts := queue.Counts()
		counts.Preemptions += sign * t.Preemptions
		switch {
		case t.Finished || t.Inactive:
		case t.Admitted:
			counts.Admitted += sign
		case t.Pending:
			counts.Pending += sign
		}
	}
}

// keepSums gives the next reading of an object what others have added to it. Live is nil for a new one.
func (p *projection) keepSums(live, next view.Object) {
	switch next := next.(type) {
	case view.Queue:
		*next.Counts() = view.QueueStatus{}
		if live != nil {
			*next.Counts() = *live.(view.Queue).Counts()
		}
	case *view.Node:
		if taken := p.foreign[next.Name]; taken != nil {
			next.Spec.MaxPods, next.Status.Requested = next.Spec.MaxPods-taken.pods, taken.requests.Clone()
		}
	}
}

// room is what foreign pods take of a node. They count for nothing else.
type room struct {
	node     string
	requests view.Resources
	pods     int
}

func (p *projection) occupy(e *entry, pod *corev1.Pod) {
	if pod.Status.Phase != corev1.PodSucceeded && pod.Status.Phase != corev1.PodFailed {
		e.takes = &room{pod.Spec.NodeName, view.NewResources(requestsOf(pod)), 1}
		p.book(e.takes, +1)
	}
}

func (p *projection) vacate(e *entry) {
	if e.takes != nil {
		p.book(e.takes, -1)
		e.takes = nil
	}
}

func (p *projection) book(one *room, sign int) {
	if p.foreign[one.node] == nil {
		p.foreign[one.node] = &room{node: one.node}
	}
	sum := p.foreign[one.node]
	sum.pods += sign
	sum.requests.AddTimes(one.requests, int64(sign))
	if node := view.Get[*view.Node](p.state, view.Key{Name: one.node}); node != nil {
		node.Spec.MaxPods -= sign
		node.Status.Requested.AddTimes(one.requests, int64(sign))
	}
}

// keepOnlyRequests forgets all of a stranger's pod but the room that it takes.
func keepOnlyRequests(obj *object) {
	cutDown(obj, func(whole, slim *corev1.Pod) {
		slim.ResourceVersion, slim.Spec.Overhead = whole.ResourceVersion, requestsOf(whole)
	})
}

// keepAsNeighbour leaves of a stranger's pod what the scheduler weighs.
func keepAsNeighbour(obj *object) {
	cutDown(obj, func(whole, slim *corev1.Pod) {
		requests := requestsOf(whole)
		resources := corev1.ResourceRequirements{Requests: requests, Limits: requests}
		slim.CreationTimestamp, slim.Spec.Priority, slim.Spec.Tolerations = whole.CreationTimestamp, whole.Spec.Priority, whole.Spec.Tolerations
		slim.Spec.Containers = []corev1.Container{{Name: "all", Image: "unknown", Resources: resources}}
		slim.Status.Phase = corev1.PodRunning
		slim.Status.Conditions = []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}}
	})
}

// cutDown leaves of a pod which it is, where it runs, and what keep copies.
func cutDown(obj *object, keep func(whole, slim *corev1.Pod)) {
	var whole, slim corev1.Pod
	err := runtime.DefaultUnstructuredConverter.FromUnstructured(obj.Object, &whole)
	if err != nil {
		return
	}
	slim.TypeMeta, slim.Name, slim.Namespace, slim.UID = whole.TypeMeta, whole.Name, whole.Namespace, whole.UID
	slim.Spec.NodeName = whole.Spec.NodeName
	keep(&whole, &slim)
	obj.Object, _ = runtime.DefaultUnstructuredConverter.ToUnstructured(&slim) // API types always convert.
}

func requestsOf(pod *corev1.Pod) corev1.ResourceList {
	return resourcehelper.PodRequests(pod, resourcehelper.PodResourcesOptions{})
}
