package kueue

import (
	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"

	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

// This file holds what differs between the kinds that queue.

func finished(obj view.Object) bool {
	job, ok := obj.(view.Batch)
	return ok && (job.Phase() == view.JobComplete || job.Phase() == view.JobFailed)
}

// active reports whether obj still runs, so that an eviction cannot free its quota yet.
func active(obj view.Object) bool {
	switch obj := obj.(type) {
	case *view.Job:
		return obj.Status.Active > 0
	case *view.RayJob:
		return obj.Status.Phase != view.JobSuspended && obj.Status.Phase != view.JobNew
	}
	return podsReady(obj)
}

func podsReady(obj view.Object) bool {
	switch obj := obj.(type) {
	case *view.Job:
		return obj.Status.Ready+obj.Status.Succeeded >= rules.JobPods(obj)
	case *view.RayJob:
		return obj.Status.Cluster != nil && podsReady(obj.Status.Cluster)
	case *view.RayCluster:
		return obj.Status.State == view.ClusterReady
	case *view.RayService:
		return obj.Status.Ready
	}
	return false
}

func setSuspended(obj view.Object, suspended bool) {
	switch obj := obj.(type) {
	case *view.Job:
		obj.Spec.Suspend = suspended
	case *view.RayJob:
		obj.Spec.Suspend = suspended
	default:
		cluster := rules.QueuedCluster(obj)
		cluster.Suspend, cluster.SuspendUnset = suspended, false
	}
}

// editTemplates replaces the pod spec of each pod set, numbered as in the Workload.
func editTemplates(obj view.Object, edit func(set int, spec *view.PodSpec) *view.PodSpec) {
	switch obj := obj.(type) {
	case *view.Job:
		obj.Spec.Template.Spec = edit(0, obj.Spec.Template.Spec)
	case *view.RayJob:
		cluster := *obj.Spec.Cluster
		if editGroups(&cluster, edit) {
			obj.Spec.Cluster = new(cluster)
		}
		if obj.Spec.Mode == rayv1.K8sJobMode {
			obj.Spec.Submitter.Spec = edit(len(cluster.Workers)+1, obj.Spec.Submitter.Spec)
		}
	default:
		editGroups(rules.QueuedCluster(obj), edit)
	}
}

func editGroups(cluster *view.RayClusterSpec, edit func(set int, spec *view.PodSpec) *view.PodSpec) (changed bool) {
	head := cluster.Head.Template.Spec
	cluster.Head.Template.Spec = edit(0, head)
	for i := range cluster.Workers {
		if spec := edit(i+1, cluster.Workers[i].Template.Spec); spec != cluster.Workers[i].Template.Spec {
			if !changed {
				cluster.EditWorkers()
			}
			cluster.Workers[i].Template.Spec, changed = spec, true
		}
	}
	return changed || head != cluster.Head.Template.Spec
}

// setParallelism sizes a Job that allows partial admission.
func setParallelism(obj view.Object, set view.PodSet, count int) {
	if job, ok := obj.(*view.Job); ok && set.MinCount < set.Count {
		job.Spec.Parallelism = count
		if job.Annotations[view.CompletionsFollowKey] == "true" {
			job.Spec.Completions = count
		}
	}
}
