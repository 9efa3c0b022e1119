package workloads

import (
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/model/apiserver"
	"github.com/raysim/raysim/internal/view"
)

// observeFailedCreate reads why a Job has too few pods, which only its Events say. It is nil if the last of them was a creation.
func observeFailedCreate(j *batchv1.Job, job *view.Job, r *convert.Restorer) (waiting *view.Decision) {
	for _, event := range r.Events(j) {
		switch event.Reason {
		case failedCreate:
			waiting = r.Observed(apiserver.ObservePodsRefused(strings.TrimPrefix(event.Message, "Error creating: "), whose(job)), &event.FirstTimestamp)
		case "SuccessfulCreate":
			waiting = nil
		}
	}
	return waiting
}

func restoreReplicaSet(s *appsv1.ReplicaSet, set *view.ReplicaSet, r *convert.Restorer) {
	for _, c := range s.Status.Conditions {
		if c.Type == appsv1.ReplicaSetReplicaFailure && c.Status == corev1.ConditionTrue && c.Reason == failedCreate {
			set.Waiting = r.Observed(apiserver.ObservePodsRefused(c.Message, whose(set)), &c.LastTransitionTime)
		}
	}
}
