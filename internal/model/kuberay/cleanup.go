package kuberay

import (
	"slices"
	"time"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"
	"k8s.io/utils/ptr"

	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// byStrength orders the deletion policies. Of those that are due, the strongest runs.
var byStrength = []rayv1.DeletionPolicyType{rayv1.DeleteNone, rayv1.DeleteWorkers, rayv1.DeleteCluster, rayv1.DeleteSelf}

// cleanUp deletes what a finished job's spec says to. By default that is nothing.
func (c *jobController) cleanUp(job *view.RayJob) kube.Result {
	// The operator adds this to a wait for a TTL, lest it wake a moment too soon.
	const margin = 2 * time.Second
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
	for cluster := range view.Owned[*view.RayCluster](job) {
		switch policy {
		case rayv1.DeleteCluster:
			c.delete(job, cluster, cleanedUp)
		case rayv1.DeleteWorkers:
			c.suspendWorkers(cluster)
		}
	}
	c.batch.release(job)
	return kube.Result{After: recheck}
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

func (c *jobController) suspendWorkers(cluster *view.RayCluster) {
	if !slices.ContainsFunc(cluster.Spec.Workers, func(g view.RayGroup) bool { return !g.Suspend }) {
		return
	}
	for i := range cluster.Spec.EditWorkers() {
		cluster.Spec.Workers[i].Suspend = true
	}
	c.api.Changed(cluster, kube.SpecChanged)
}
