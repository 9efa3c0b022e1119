package cluster

import (
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	resourcehelper "k8s.io/component-helpers/resource"

	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// tally fills in the sums that the simulator's models keep as they go. Foreign pods take room, and count for nothing else.
func tally(state *view.State, foreignPods []*corev1.Pod) {
	for _, pod := range foreignPods {
		node := view.Get[*view.Node](state, view.Key{Name: pod.Spec.NodeName})
		if node != nil && pod.Status.Phase != corev1.PodSucceeded && pod.Status.Phase != corev1.PodFailed {
			node.Status.Requested.AddTimes(view.NewResources(resourcehelper.PodRequests(pod, resourcehelper.PodResourcesOptions{})), 1)
			node.Spec.MaxPods--
		}
	}
	for cluster := range view.All[*view.RayCluster](state) {
		workers := view.WorkerCounts{}
		for pod := range cluster.Pods() {
			if pod.Ray.Head {
				continue
			}
			if workers.Pods++; pod.Status.Ready && pod.Active() {
				workers.Ready++
			}
		}
		workers.Peak = workers.Ready
		cluster.Status.Workers = workers
		head := headOf(cluster)
		cluster.Status.HeadReady = head != nil && head.Status.Ready
		cluster.Ray.Up = cluster.Status.HeadReady
	}
	// KubeRay before 1.3, which gives no reason, leaves a service's status as it was while the head is down.
	for service := range view.All[*view.RayService](state) {
		if cluster := service.Current(); service.Status.Reason == "" && (cluster == nil || len(cluster.Endpoints()) == 0) {
			service.Status.Ready = false
		}
	}
	tallyQueues(state)
}

// tallyQueues counts afresh, since a queue's own status counts other people's tickets too.
func tallyQueues(state *view.State) {
	for queue := range view.Every[view.Queue](state) {
		*queue.Counts() = view.QueueStatus{}
	}
	for ticket := range view.Every[view.Ticket](state) {
		charged, named := ticket.Queues(state)
		for _, queue := range []view.Queue{charged, named} {
			switch standing := ticket.Standing(); {
			case queue == nil || standing.Finished || standing.Inactive:
			case standing.Admitted:
				queue.Counts().Admitted++
			case standing.Pending:
				queue.Counts().Pending++
			}
		}
	}
}

// follower is a kind that carries over for itself what its status does not remember.
type follower interface {
	Follow(earlier view.Object, at time.Duration, event func(reason, message string))
}

// keepOnlyRequests forgets all of a stranger's pod but the room that it takes.
func keepOnlyRequests(obj *object) {
	var whole, slim corev1.Pod
	if runtime.DefaultUnstructuredConverter.FromUnstructured(obj.Object, &whole) != nil {
		return
	}
	slim.TypeMeta, slim.Spec.NodeName = whole.TypeMeta, whole.Spec.NodeName
	slim.Name, slim.Namespace, slim.UID, slim.ResourceVersion = whole.Name, whole.Namespace, whole.UID, whole.ResourceVersion
	slim.Spec.Overhead = resourcehelper.PodRequests(&whole, resourcehelper.PodResourcesOptions{})
	if content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(&slim); err == nil {
		obj.Object = content
	}
}

// follow carries over what an object's status does not remember, and records what has changed since the last view.
func (inv *inventory) follow(e *entry, obj view.Object) {
	if !inv.owns(e.object) {
		return
	}
	before := e.shown
	if e.shown = obj; before == nil {
		inv.event(e, obj, "Created", "")
	}
	switch obj := obj.(type) {
	case *view.Pod:
		was, known := before.(*view.Pod)
		if !known {
			was = &view.Pod{Status: view.NewPodStatus()}
		}
		inv.followPod(e, was, obj)
	case *view.RayCluster:
		readyAt := view.Never
		if was, ok := before.(*view.RayCluster); ok {
			obj.Status.Workers.Peak, readyAt = max(obj.Status.Workers.Peak, was.Status.Workers.Peak), was.Status.ReadyAt
			if was.Spec.DesiredWorkers() != obj.Spec.DesiredWorkers() {
				inv.event(e, obj, "Scaled", fmt.Sprintf("from %d to %d workers", was.Spec.DesiredWorkers(), obj.Spec.DesiredWorkers()))
			}
		}
		obj.Status.ReadyAt = inv.first(e, readyAt, obj.Status.State == view.ClusterReady)
	case view.Batch:
		was, _ := before.(view.Batch)
		inv.followJob(e, was, obj)
	case follower:
		obj.Follow(before, inv.at(e.changed), func(reason, message string) { inv.event(e, view.Root(e.shown), reason, message) })
	}
}

// first is the time at which something was first seen to hold.
func (inv *inventory) first(e *entry, known time.Duration, holds bool) time.Duration {
	if known == view.Never && holds {
		return inv.at(e.changed)
	}
	return known
}

func (inv *inventory) followPod(e *entry, before, pod *view.Pod) {
	was, status := &before.Status, &pod.Status
	status.ScheduledAt = inv.first(e, was.ScheduledAt, pod.Bound())
	status.RunningAt = inv.first(e, was.RunningAt, status.Phase == view.PodRunning)
	status.ReadyAt = inv.first(e, was.ReadyAt, status.Ready)
	if pod.Bound() {
		status.Rejected = was.Rejected
	}
	if pod.Bound() && before.Unschedulable() {
		status.Rejected = before.Waiting
	}
	if pod.Unschedulable() && pod.Waiting.Message() != before.Waiting.Message() {
		inv.event(e, pod, "FailedScheduling", pod.Waiting.Message())
	}
	if pod.Bound() && was.NodeName == "" {
		inv.event(e, pod, "Scheduled", "on "+status.NodeName)
	}
	if status.Ready && !was.Ready {
		inv.event(e, pod, "Ready", "")
	}
	if pod.Ended() && status.Phase != was.Phase && !pod.Deleting {
		inv.event(e, pod, string(status.Phase), status.Reason)
	}
}

func (inv *inventory) followJob(e *entry, was, job view.Batch) {
	known, progress := view.NewProgress(), job.Progress()
	if was != nil {
		known = *was.Progress()
	}
	known.FirstRan = inv.first(e, known.FirstRan, progress.FirstRan != view.Never)
	known.Finished = inv.first(e, known.Finished, job.Phase().Final())
	known.Preemptions = max(progress.Preemptions, known.Preemptions)
	inv.followWork(e, job, &known)
	*progress = known
	if job.Phase() != view.JobNew && (was == nil || was.Phase() != job.Phase()) {
		inv.event(e, job, string(job.Phase()), "")
	}
}

func (inv *inventory) event(e *entry, obj view.Object, reason, message string) {
	if inv.record != nil && obj != nil && obj.Kind() != "Node" {
		inv.record(metrics.Event{At: inv.at(e.changed).Seconds(), Object: view.Describe(obj), Reason: reason, Message: message})
	}
}
