package kuberay

import (
	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/view"
)

func explainJob(q *diagnose.Inquiry, job *view.RayJob) {
	switch status := job.Status; {
	case job.Spec.Invalid != nil:
		q.Add(codeOperatorValidation, "KubeRay makes no cluster for it: %v", job.Spec.Invalid)
	case status.Phase == view.JobFailed, status.Phase == view.JobValidationFailed:
		q.Add(diagnose.JobFailed.With(status.Reason), "the RayJob failed (%s)", status.Reason)
		q.Quote = status.Message
		if status.Cluster != nil && !status.Cluster.Gone && diagnose.WorstPod(status.Cluster.Pods()) != nil {
			explainCluster(q, status.Cluster)
		}
	case status.Phase == view.JobComplete:
	case job.Spec.Suspend:
		q.Suspended(job)
	case job.Waiting != nil:
		q.Tell(job.Waiting, job)
	case status.Phase == view.JobRunning:
		explainRunningJob(q, job)
	case status.Phase == view.JobWaiting:
		q.Add(diagnose.JobStarting, "the RayJob waits for its user to submit the job and set jobId")
		q.Doubt = "that is how InteractiveMode works"
	case status.Cluster != nil && status.Cluster.Status.State != view.ClusterReady:
		q.Add(diagnose.JobStarting, "the RayJob waits for every pod of its cluster")
		explainCluster(q, status.Cluster)
	default:
		q.Add(diagnose.JobStarting, "the RayJob is starting")
	}
}

func explainRunningJob(q *diagnose.Inquiry, job *view.RayJob) {
	for submitter := range view.Owned[*view.Job](job) {
		stuck := submitter.Status.Outcome == "" && q.Follow(submitter)
		if stuck {
			return
		}
	}
	switch cluster := job.Status.Cluster; {
	case cluster == nil || job.Status.WorkingSince != view.Never:
	case cluster.Ray.Waiting > 0:
		q.Add(codeEntrypointWaits, "the entrypoint waits for its resources")
		tooFewWorkers(q, cluster)
	default:
		explainCluster(q, cluster)
	}
}
