package cluster

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	resourcehelper "k8s.io/component-helpers/resource"

	"github.com/raysim/raysim/internal/view"
)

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
