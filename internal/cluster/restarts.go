package cluster

import (
	"fmt"
	"time"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/raysim/raysim/internal/view"
)

// followWork counts a job's restarts and lost time, which no status keeps. A part of the work that ends, and not well, is lost.
func (inv *inventory) followWork(e *entry, job view.Batch, progress *view.Progress) {
	running, succeeded, checkpointEvery := partsOf(job)
	now := inv.at(time.Now())
	for part, since := range e.working {
		if running.Has(part) {
			continue
		}
		delete(e.working, part)
		if !succeeded.Has(part) && job.Phase() != view.JobComplete {
			progress.Interrupt(now-since, checkpointEvery)
		}
	}
	for part := range running {
		if _, known := e.working[part]; known {
			continue
		}
		if e.working == nil {
			e.working = map[string]time.Duration{}
		}
		e.working[part] = now
		progress.Begin(now)
	}
}

// partsOf names a Job's pods, or a RayJob's entrypoint on one cluster.
func partsOf(job view.Batch) (running, succeeded sets.Set[string], checkpointEvery time.Duration) {
	running, succeeded = sets.New[string](), sets.New[string]()
	if rayJob, ok := job.(*view.RayJob); ok {
		switch status := &rayJob.Status; {
		case status.Entrypoint == rayv1.JobStatusRunning && status.Phase == view.JobRunning:
			running.Insert(status.ClusterName)
		case status.Entrypoint == rayv1.JobStatusSucceeded, status.Entrypoint == rayv1.JobStatusStopped:
			succeeded.Insert(status.ClusterName)
		}
		return running, succeeded, rayJob.Spec.CheckpointEvery
	}
	for pod := range view.Owned[*view.Pod](job) {
		restarts := 0
		for _, c := range pod.Status.Containers {
			restarts += c.Restarts
		}
		switch part := fmt.Sprint(pod.Name, "/", restarts); {
		case pod.Status.Phase == view.PodSucceeded:
			succeeded.Insert(part)
		case pod.Status.Phase == view.PodRunning && pod.Active():
			running.Insert(part)
		}
	}
	return running, succeeded, job.(*view.Job).Spec.CheckpointEvery
}
