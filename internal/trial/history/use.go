package history

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// sampleUse sets what pods have requested against what the nodes have. A node that is down, or kept for the control plane, has nothing.
func (t *seriesSet) sampleUse(s *view.State) {
	var requested, allocatable view.Resources
	for node := range view.All[*view.Node](s) {
		if !node.Status.Silent && !slices.ContainsFunc(node.Spec.Taints, ofControlPlane) {
			requested.AddTimes(node.Status.Requested, 1)
			allocatable.AddTimes(node.Spec.Allocatable, 1)
		}
	}
	add := func(name string, r view.Resources) {
		t.add(metrics.ScopeResource, "GPUs", name, "", float64(r.GPUs()))
		t.add(metrics.ScopeResource, "CPU cores", name, "", float64(r.CPU)/1000)
		t.add(metrics.ScopeResource, "GiB of memory", name, "", float64(r.Memory)/(1<<30))
	}
	add("requested", requested)
	add("allocatable", allocatable)
}

func ofControlPlane(taint corev1.Taint) bool {
	return taint.Key == "node-role.kubernetes.io/control-plane"
}

func (t *seriesSet) sampleCost(s *view.State) {
	bill := s.Cost.At(s.Now)
	t.add(metrics.Bill.Scope, "", metrics.Bill.Name, metrics.Bill.Unit, bill)
	t.add(metrics.ScopePool, "", "costPerHour", metrics.Money, s.Cost.At(s.Now+time.Hour)-bill)
}

// sampleWaits has the age of the oldest job whose work has not begun, and of the oldest pod without a node.
func (t *seriesSet) sampleWaits(s *view.State) {
	var ofJob, ofPod time.Duration
	for job := range view.Every[view.Batch](s) {
		if job.Metadata().Owner == nil {
			ofJob = max(ofJob, waitOf(job, s))
		}
	}
	for pod := range view.All[*view.Pod](s) {
		if pod.Active() && !pod.Bound() {
			ofPod = max(ofPod, s.Now-pod.Created)
		}
	}
	t.add(metrics.ScopeTrial, "", "oldestJob", metrics.Seconds, ofJob.Seconds())
	t.add(metrics.ScopeTrial, "", "oldestPod", metrics.Seconds, ofPod.Seconds())
}

// waitOf is 0 for a job that does not wait now.
func waitOf(job view.Object, s *view.State) time.Duration {
	if view.Began(job) != view.Never || view.Finished(job) {
		return 0
	}
	return s.Now - job.Metadata().Created
}
