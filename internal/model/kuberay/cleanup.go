package kuberay

import (
	"slices"
	"time"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"
	"k8s.io/utils/ptr"

	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// byStrength orders the deletion policies. Of those that are due, the strongest runs.
var byStrength = []rayv1.DeletionPolicyType{rayv1.DeleteNone, rayv1.DeleteWorkers, rayv1.DeleteCluster, rayv1.DeleteSelf}

// cleanUp deletes what a finished job's spec says to. By default that is nothing.
func (c *jobController) cleanUp(job *view.RayJob) kube.Result {
	// The operator adds this to a wait for a TTL, lest it wake a moment too soon.
	const margin = 2 * time.Second
	c.queue.DropRequeue(job)
	policy, recheck := rayv1.DeleteNone, time.Duration(0)
	for _, rule := range deletionRules(job, &c.api.Env.KubeRay) {
		left := job.Status.Finished + time.Duration(rule.Condition.TTLSeconds)*time.Second - c.api.Now()
		if left <= 0 && slices.Index(byStrength, rule.Policy) > slices.Index(byStrength, policy) {
			policy = rule.Policy
		} else if left > 0 && (recheck == 0 || left+margin < recheck) {
			recheck = left + margin
		}
	}
	if policy == rayv1.DeleteSelf {
		c.api.Delete(job, c.api.Decide(cleanedUp))
	}
	before, written := specLeftBy(job), false
	for cluster := range view.Owned[*view.RayCluster](job) {
		switch policy {
		case rayv1.DeleteCluster:
			written = !cluster.Deleting
			c.delete(job, cluster, cleanedUp)
		case rayv1.DeleteWorkers:
			written = c.suspendWorkers(cluster)
		}
	}
	c.releaseFinished(job, before, written)
	return kube.Result{After: recheck}
}

// specLeftBy is a copy of the spec of a job's own cluster, or nil if that has been deleted.
func specLeftBy(job *view.RayJob) *view.RayClusterSpec {
	for cluster := range view.Owned[*view.RayCluster](job) {
		if !cluster.Deleting {
			return new(cluster.Spec)
		}
	}
	return nil
}

// releaseFinished sizes the job's PodGroup by its cluster, and reads both from the cache. If the cluster was written just now,
// that may still be as before.
// The pass that the write wakes then follows at once, and may in turn meet the group as it was. Its conflict is only logged.
func (c *jobController) releaseFinished(job *view.RayJob, before *view.RayClusterSpec, written bool) {
	draws := c.api.Stream(cacheName, job.Status.ClusterName)
	switch {
	case !c.api.Versions.On(priorityQueue):
		// The last routine pass is still to come, and mends whatever these get wrong.
		c.batch.release(job, specLeftBy(job))
	case c.outdated.Has(job):
		c.outdated.Delete(job)
		c.api.Event(job, "FailedToCleanupBatchScheduler", "its PodGroup had been modified")
		c.api.Warn(job, "FailedToCleanupBatchScheduler",
			"Failed to cleanup batch scheduler resources for RayJob %s: the object has been modified", job.Key)
	case !written || !c.replyIsFirst(&draws):
		c.batch.release(job, specLeftBy(job))
	default:
		resized := c.batch.release(job, before)
		if resized && c.replyIsFirst(&draws) {
			c.outdated.Insert(job)
		}
	}
}

// replyIsFirst races the two messages by which the operator hears of its own write: the reply, and the event for its cache.
func (o *Operator) replyIsFirst(draws *random.Stream) bool {
	reply, event := o.api.Timing.Watch.Draw(draws), o.api.Timing.Watch.Draw(draws)
	return reply < event
}

// deletionRules puts the three ways to ask for clean-up into one form, and keeps the rules that match how the job ended.
func deletionRules(job *view.RayJob, settings *spec.KubeRay) []rayv1.DeletionRule {
	api, status := job.Spec.API, job.Status
	afterTTL := func(policy rayv1.DeletionPolicyType) []rayv1.DeletionRule {
		return []rayv1.DeletionRule{{Policy: policy, Condition: rayv1.DeletionCondition{TTLSeconds: api.TTLSecondsAfterFinished}}}
	}
	switch strategy := api.DeletionStrategy; {
	case strategy == nil && api.ShutdownAfterJobFinishes && settings.DeleteFinishedRayJobs:
		return afterTTL(rayv1.DeleteSelf)
	case strategy == nil && api.ShutdownAfterJobFinishes:
		return afterTTL(rayv1.DeleteCluster)
	case strategy == nil:
		return nil
	case len(strategy.DeletionRules) > 0:
		return slices.DeleteFunc(slices.Clone(strategy.DeletionRules), func(rule rayv1.DeletionRule) bool {
			return ptr.Deref(rule.Condition.JobStatus, status.Entrypoint) != status.Entrypoint ||
				view.JobPhase(ptr.Deref(rule.Condition.JobDeploymentStatus, rayv1.JobDeploymentStatus(status.Phase))) != status.Phase
		})
	case status.Entrypoint == rayv1.JobStatusSucceeded:
		return afterTTL(*strategy.OnSuccess.Policy)
	case status.Entrypoint == rayv1.JobStatusFailed:
		return afterTTL(*strategy.OnFailure.Policy)
	}
	return nil
}

func (c *jobController) suspendWorkers(cluster *view.RayCluster) (written bool) {
	if !slices.ContainsFunc(cluster.Spec.Workers, func(g view.RayGroup) bool { return !g.Suspend }) {
		return false
	}
	for i := range cluster.Spec.EditWorkers() {
		cluster.Spec.Workers[i].Suspend = true
	}
	c.api.Changed(cluster, kube.SpecChanged)
	return true
}
