package workloads

import (
	"cmp"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/raysim/raysim/internal/view"
)

func (c *Jobs) count(job *view.Job, run *jobRun, pod *view.Pod) {
	if pod.Status.Phase == view.PodSucceeded {
		job.Status.Succeeded++
		run.failuresInARow = 0
		return
	}
	run.failuresInARow++
	run.lastFailure, run.lastEnd = c.api.Now(), pod.End
	run.lost.Note(pod)
	action := actionOnFailure(job.Spec.FailurePolicy, pod)
	if action != batchv1.PodFailurePolicyActionIgnore {
		job.Status.Failed++
	}
	run.condemned = run.condemned || action == batchv1.PodFailurePolicyActionFailJob
}

// restartsSpent is pastBackoffLimitOnFailure.
func restartsSpent(job *view.Job, active []*view.Pod) (restarts int, last *view.Decision) {
	for _, pod := range active {
		for _, container := range pod.Status.Containers {
			restarts, last = restarts+container.Restarts, cmp.Or(pod.Waiting, last)
		}
	}
	if job.Spec.Template.Spec.RestartPolicy != corev1.RestartPolicyOnFailure || restarts < max(job.Spec.BackoffLimit, 1) {
		return 0, nil
	}
	return restarts, last
}

func actionOnFailure(policy *batchv1.PodFailurePolicy, pod *view.Pod) batchv1.PodFailurePolicyAction {
	// The pod collector fails a pod before it deletes it.
	disrupted := pod.Deleting && pod.Status.Reason != "" || pod.Status.Reason == "DeletionByPodGC"
	for _, rule := range ptr.Deref(policy, batchv1.PodFailurePolicy{}).Rules {
		if disrupted && slices.ContainsFunc(rule.OnPodConditions, matchesDisruption) || matchesExitCode(rule.OnExitCodes, pod) {
			return rule.Action
		}
	}
	return batchv1.PodFailurePolicyActionCount
}

func matchesExitCode(rule *batchv1.PodFailurePolicyOnExitCodesRequirement, pod *view.Pod) bool {
	return rule != nil && slices.ContainsFunc(pod.Status.Containers, func(c view.ContainerStatus) bool {
		return c.State == view.ContainerTerminated && c.Last.ExitCode != 0 && ptr.Deref(rule.ContainerName, c.Name) == c.Name &&
			slices.Contains(rule.Values, int32(c.Last.ExitCode)) == (rule.Operator == batchv1.PodFailurePolicyOnExitCodesOpIn)
	})
}

func matchesDisruption(pattern batchv1.PodFailurePolicyOnPodConditionsPattern) bool {
	return pattern.Type == corev1.DisruptionTarget && cmp.Or(pattern.Status, corev1.ConditionTrue) == corev1.ConditionTrue
}
