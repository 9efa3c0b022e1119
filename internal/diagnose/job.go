package diagnose

import (
	"errors"
	"strings"

	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

func (q *inquiry) jobNamed(question Question) {
	job := q.State.NamedJob(question.Name)
	switch {
	case question.Name == "":
		q.anythingStuck()
	case job == nil && view.Count[*view.RayJob](q.State) == 0 && !q.wasRejected("RayJob "+question.Name):
		q.missing("Job", question.Name)
	case job == nil:
		q.missing("RayJob", question.Name)
	case question.Field == "preemptions" && question.TooHigh && q.preempted(job):
	default:
		q.object(job)
	}
}

func (q *inquiry) wasRejected(object string) bool {
	for _, rejected := range q.Rejected {
		if rejected.Object == object {
			return true
		}
	}
	return false
}

func (q *inquiry) job(job *view.Job) {
	switch status := job.Status; {
	case status.Outcome == view.JobFailed:
		q.add("job-failed:"+status.Reason, "the Job failed (%s)", status.Reason)
		q.Quote = status.Message
	case status.Outcome != "":
	case job.Spec.Suspend:
		q.suspended(job)
	case status.Refusal != nil:
		q.refused(status.Refusal, "its pods")
	default:
		if pod := worstPod(view.Owned[*view.Pod](job)); pod != nil {
			q.pod(pod, "a pod")
		}
	}
}

func (q *inquiry) rayJob(job *view.RayJob) {
	switch status := job.Status; {
	case job.Spec.Invalid != nil:
		q.add("operator-validation", "KubeRay makes no cluster for it: %v", job.Spec.Invalid)
	case status.Phase == view.JobFailed, status.Phase == view.JobValidationFailed:
		q.add("job-failed:"+status.Reason, "the RayJob failed (%s)", status.Reason)
		q.Quote = status.Message
		if status.Cluster != nil && !status.Cluster.Gone && worstPod(status.Cluster.Pods()) != nil {
			q.cluster(status.Cluster)
		}
	case status.Phase == view.JobComplete:
	case job.Spec.Suspend:
		q.suspended(job)
	case status.Blocked != nil:
		q.blocked(job)
	case status.Phase == view.JobRunning:
		q.runningRayJob(job)
	case status.Phase == view.JobWaiting:
		q.add("job-starting", "the RayJob waits for its user to submit the job and set jobId")
	case status.Cluster != nil && status.Cluster.Status.State != view.ClusterReady:
		q.add("job-starting", "the RayJob waits for every pod of its cluster")
		q.cluster(status.Cluster)
	default:
		q.add("job-starting", "the RayJob is starting")
	}
}

func (q *inquiry) blocked(job *view.RayJob) {
	refused := q.volcanoRefusesOwner(job)
	if refused {
		return
	}
	q.Quote = job.Status.Blocked.Error()
	switch {
	case strings.Contains(q.Quote, "only RayCluster is supported"):
		q.add("rayjob-unsupported", "the RayJob stays Initializing: with scheduler-plugins as its batch scheduler, KubeRay runs no RayJob")
	case errors.As(job.Status.Blocked, new(rules.MissingPort)):
		q.add("head-port", "the RayJob stays Initializing: %s", q.Quote)
		q.Quote = ""
	case strings.Contains(q.Quote, "is not found"):
		q.add("job-blocked", "the RayJob waits for the cluster that it selects")
		q.missing("RayCluster", job.Status.ClusterName)
	default:
		q.add("job-blocked", "the RayJob stays %s: %s", job.Status.Phase, q.Quote)
		q.Quote = ""
	}
}

func (q *inquiry) runningRayJob(job *view.RayJob) {
	for submitter := range view.Owned[*view.Job](job) {
		if submitter.Status.Refusal != nil {
			q.refused(submitter.Status.Refusal, "the submitter pod")
			return
		}
		if pod := worstPod(view.Owned[*view.Pod](submitter)); pod != nil {
			q.pod(pod, "the submitter")
			return
		}
	}
	if cluster := job.Status.Cluster; cluster != nil && job.Status.WorkingSince == view.Never {
		if cluster.Ray.Waiting > 0 {
			q.add("entrypoint-waits", "the entrypoint waits for its resources")
			q.tooFewWorkers(cluster)
		} else {
			q.cluster(cluster)
		}
	}
}
