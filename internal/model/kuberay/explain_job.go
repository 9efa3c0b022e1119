package kuberay

import (
	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/fix"
	"github.com/raysim/raysim/internal/view"
)

func explainJob(q *diagnose.Inquiry, job *view.RayJob) {
	switch status := job.Status; {
	case ignores(q.Env, job, job.Spec.API.ManagedBy):
		tellIgnored(q, job, job.Spec.API.ManagedBy)
	case job.Spec.Invalid != nil:
		q.Add(codeOperatorValidation, "KubeRay makes no cluster for it: %v", job.Spec.Invalid)
	case status.Phase == view.JobFailed, status.Phase == view.JobValidationFailed:
		explainFailedJob(q, job)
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
	case status.Cluster != nil && status.Cluster.Status.State != view.ClusterReady && sidecarEnded(status.Cluster):
		q.Add(codeSidecarEnded, "the RayJob stays Initializing for ever: its submitter runs beside the head and ended before the cluster "+
			"was ready, and a head with a container that has ended is never ready")
		q.Mend(otherMode)
		q.Advice = "use K8sJobMode or HTTPMode, or have the entrypoint wait for its workers; preRunningDeadlineSeconds would at least end it"
	case status.Cluster != nil && status.Cluster.Status.State != view.ClusterReady:
		q.Add(diagnose.JobStarting, "the RayJob waits for every pod of its cluster")
		explainCluster(q, status.Cluster)
	default:
		q.Add(diagnose.JobStarting, "the RayJob is starting")
	}
}

func sidecarEnded(cluster *view.RayCluster) bool {
	head := cluster.Head()
	return head != nil && head.Active() && head.Container(view.SubmitterName).State == view.ContainerTerminated && !shouldDeletePod(head)
}

func explainFailedJob(q *diagnose.Inquiry, job *view.RayJob) {
	status := &job.Status
	q.Add(diagnose.JobFailed.With(status.Reason), "the RayJob failed (%s)", status.Reason)
	q.Offer(fix.On(job, tryAgain(status.Reason)))
	if status.Reason == string(rayv1.AppFailed) && job.End == nil {
		observeFailure(status.Message).Tell(q, job)
	}
	told := !job.Deleting && q.Tell(job.End, nil)
	q.Quote = status.Message
	if !told && status.Cluster != nil && !status.Cluster.Gone && diagnose.WorstPod(status.Cluster.Pods()) != nil &&
		!sidecarEnded(status.Cluster) {
		explainCluster(q, status.Cluster)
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

var codeProgramFailed = codes.New("program-failed", diagnose.Blocks, "Ray says how a job's program failed.")

// programFailure never quotes the entrypoint, as any argument may be a secret.
type programFailure struct {
	exitCode                    string
	supervisorDied, setupFailed bool
}

func (r programFailure) Tell(q *diagnose.Inquiry, _ view.Object) {
	switch {
	case r.exitCode != "":
		q.Add(codeProgramFailed, "its entrypoint ended with exit code %s", r.exitCode)
		q.Advice = "read Ray's message, and the rest of the log in the submitter's pod or the dashboard; backoffLimit would try it again"
	case r.setupFailed:
		q.Add(codeProgramFailed, "Ray could not set up its runtime environment")
		q.Advice = "correct runtimeEnvYAML as Ray's message says"
	case r.supervisorDied:
		q.Add(codeProgramFailed, "Ray's supervisor of the job died, so the entrypoint has no result of its own")
		q.Advice = "look for a lack of memory or a restart in the pod that ran it, which is the head unless the entrypoint asks for resources"
	}
}
