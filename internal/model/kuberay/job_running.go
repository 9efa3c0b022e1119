package kuberay

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/view"
)

const (
	// statusCheckTimeout is how long the dashboard may fail to answer.
	statusCheckTimeout = 300 * time.Second
	// submitterGrace is how long a submitter may outlast its job, and jobGrace how long a job may outlast its submitter.
	submitterGrace = 300 * time.Second
	jobGrace       = 30 * time.Second
)

var errNoSubmitter = errors.New("its submitter Job is not found")

// observe is a pass over a job that is Running. It reads the submitter and then Ray, and ends the job only when both say so.
func (c *jobController) observe(a *attempt) error {
	job := a.job
	lingers := rayv1.IsJobTerminal(job.Status.Entrypoint) && c.elapsed(a, a.ended, submitterGrace)
	if lingers {
		job.Status.Reason = string(rayv1.JobDeploymentStatusTransitionGracePeriodExceeded)
		c.conclude(job, rayv1.JobDeploymentStatusTransitionGracePeriodExceeded, "The submitter did not end within 300s of its job.")
		return nil
	}
	unanswered := c.api.Versions.On(statusCheckTimesOut) && c.elapsed(a, a.silentSince, statusCheckTimeout)
	if unanswered {
		c.fail(job, rayv1.JobStatusCheckTimeoutExceeded, "Job status checks have been failing; exceeded timeout of 300s")
		return nil
	}
	err := c.ensureCluster(job)
	if err != nil {
		return err
	}
	submitter, err := c.readSubmitter(a)
	if err != nil {
		return err
	}
	abandoned := c.elapsed(a, submitter.finished, jobGrace)
	switch {
	case abandoned:
		job.Status.Entrypoint, job.End = rayv1.JobStatusFailed, c.api.Decide(submitterLeft{})
		c.fail(job, rayv1.JobDeploymentStatusTransitionGracePeriodExceeded, fmt.Sprintf(
			"The RayJob submitter finished at %s but the ray job did not reach terminal state within %v",
			convert.Timestamp(submitter.finished).Format(time.DateTime), jobGrace))
	case submitter.failure != "" && (job.Status.Entrypoint == rayv1.JobStatusFailed || submitter.headless):
		job.End = cmp.Or(a.why, submitter.why)
		c.fail(job, rayv1.AppFailed, cmp.Or(a.message, submitter.failure))
	case submitter.failure != "":
		job.End = submitter.why
		c.fail(job, rayv1.SubmissionFailed, submitter.failure)
	default:
		c.askRay(a, submitter.finished != view.Never)
	}
	return nil
}

// elapsed reports whether a time has passed since another, which may be Never. If it has not, a pass will come when it has.
func (c *jobController) elapsed(a *attempt, since, limit time.Duration) bool {
	if since == view.Never {
		return false
	}
	if c.api.Now() < since+limit {
		c.pollAt(a, since+limit)
	}
	return c.api.Now() >= since+limit
}

// submitterState is what the operator reads of a submitter.
type submitterState struct {
	finished time.Duration
	// failure is the operator's message if it has failed, and why the end of its last container.
	failure  string
	why      *view.Decision
	headless bool
}

// readSubmitter is checkSubmitterAndUpdateStatusIfNeeded.
func (c *jobController) readSubmitter(a *attempt) (submitterState, error) {
	state := submitterState{finished: view.Never}
	switch job := a.job; job.Spec.Mode {
	case rayv1.SidecarMode:
		return c.readSidecar(job), nil
	case rayv1.K8sJobMode:
		submitter := c.submitterOf(job)
		switch {
		case submitter == nil && a.submitterUnknown:
			state.finished = a.ended
		case submitter == nil:
			return state, errNoSubmitter
		case submitter.Status.Outcome == view.JobFailed:
			state.failure = fmt.Sprintf("Job submission has failed. Reason: %s. Message: %s", submitter.Status.Reason, submitter.Status.Message)
			state.why = submitter.End
			fallthrough
		default:
			state.finished = submitter.Status.Finished
		}
	}
	return state, nil
}

func (c *jobController) readSidecar(job *view.RayJob) submitterState {
	state, head := submitterState{finished: view.Never}, c.clusters.censusNamed(job.Status.Cluster).head()
	if head == nil || head.Ended() {
		state.failure, state.headless = "Ray head pod not found.", true
		return state
	}
	sidecar := head.Container(view.SubmitterName)
	ended := sidecar.State == view.ContainerTerminated
	if ended {
		state.finished = sidecar.Last.At
	}
	switch restarts := sidecarRestarts(c.api.Env.KubeRay.FeatureGates); {
	case sidecar.Last == nil || ended && sidecar.Last.ExitCode == 0:
	case !restarts:
		state.failure = fmt.Sprintf("Ray head pod container %s terminated with exit code %d: %s", sidecar.Name, sidecar.Last.ExitCode,
			sidecar.Last.Reason)
	case sidecar.Restarts >= submitterBackoffLimit(job):
		state.failure = "Ray head pod submitter container " + sidecar.Name + " terminated after exceeding the maximum restart count"
	}
	state.why = head.Waiting
	return state
}

func (c *jobController) askRay(a *attempt, submitterFinished bool) {
	job, cluster := a.job, a.job.Status.Cluster
	if head := cluster.Head(); !cluster.Ray.Up || head != nil && head.Status.Node != nil && head.Status.Node.Status.Silent {
		a.silentSince = min(a.silentSince, c.api.Now())
		c.elapsed(a, a.silentSince, statusCheckTimeout)
		return
	}
	if a.status == rayv1.JobStatusNew {
		c.notFound(a, submitterFinished)
		return
	}
	a.silentSince = view.Never
	changed := job.Status.Entrypoint != a.status || job.Status.ClusterState != cluster.Status.State
	job.Status.Entrypoint, job.Status.EntrypointEnded, job.Status.ClusterState = a.status, a.ended, cluster.Status.State
	hasSubmitter := job.Spec.Mode == rayv1.K8sJobMode || job.Spec.Mode == rayv1.SidecarMode
	switch {
	case rayv1.IsJobTerminal(a.status) && (submitterFinished || !hasSubmitter):
		job.End = a.why
		c.conclude(job, rayv1.AppFailed, a.message)
	case changed:
		c.api.Changed(job, kube.StatusChanged)
	}
}

// notFound is Ray's answer for a job that it has yet to get, or has lost. It does not end a run of failed checks.
func (c *jobController) notFound(a *attempt, submitterFinished bool) {
	switch job := a.job; {
	case job.Spec.Mode == rayv1.HTTPMode && a.forgotten && c.api.Versions.On(failsForgottenJobs):
		job.End = a.why
		c.fail(job, rayv1.AppFailed,
			"The Ray job was previously submitted but no longer exists in the RayCluster, possibly because the head Pod was recreated.")
	case job.Spec.Mode == rayv1.HTTPMode, job.Spec.Mode == rayv1.InteractiveMode && !a.forgotten, a.submitterUnknown:
		c.submit(a)
	case submitterFinished:
		job.End = a.why
		c.fail(job, rayv1.AppFailed, "Submitter completed but Ray job not found in RayCluster.")
	}
}

// conclude ends a job whose entrypoint has. One that was stopped is Complete.
func (c *jobController) conclude(job *view.RayJob, reason rayv1.JobFailedReason, message string) {
	if job.Status.Entrypoint == rayv1.JobStatusFailed {
		c.fail(job, reason, message)
	} else {
		c.enter(job, view.JobComplete)
	}
}
