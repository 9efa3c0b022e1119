package cluster

import (
	"fmt"
	"time"

	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// follower is a kind that carries over for itself what its status does not remember.
type follower interface {
	Follow(earlier view.Object, at time.Duration, event func(reason, message string))
}

// follow carries over what an object's status does not remember, and records what has changed since the last view.
func (inv *inventory) follow(e *entry) {
	if !inv.owns(e.object) {
		return
	}
	obj, before := e.shown, e.before
	if before == nil {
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
