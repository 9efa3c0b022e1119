package workloads

import (
	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/view"
)

// verdict is the condition with which a Job ends.
type verdict struct {
	outcome         view.JobPhase
	reason, message string
}

// finish stops a Job's pods. In one that fails, each of them counts as a failure too.
func (c *Jobs) finish(job *view.Job, outcome view.JobPhase, reason, message string) {
	run := runOf(job)
	active := run.active()
	if outcome == view.JobFailed {
		job.Status.Failed += len(active)
	}
	run.verdict = &verdict{outcome, reason, message}
	c.dismiss(active, jobEnded)
	if outcome == view.JobFailed && c.api.Versions.On(endsAfterItsPods) {
		// FailureTarget is a write of its own, which others may act on.
		c.publish(job, run, true)
		c.queue.Add(job)
		return
	}
	c.conclude(job, run)
}

// conclude is enactJobFinished.
func (c *Jobs) conclude(job *view.Job, run *jobRun) {
	if len(run.unended()) > 0 && c.api.Versions.On(endsAfterItsPods) {
		c.publish(job, run, false)
		return
	}
	view.SetNote[jobRun](job, nil)
	status, v := &job.Status, run.verdict
	status.Outcome, status.Reason, status.Message, status.Finished = v.outcome, v.reason, v.message, c.api.Now()
	if c.api.Recording() {
		c.api.Event(job, string(v.outcome), "%s", v.message)
	}
	if v.outcome == view.JobComplete {
		c.api.Emit(job, "Completed", "Job completed")
	} else {
		c.api.Warn(job, v.reason, "%s", v.message)
	}
	c.publish(job, run, true)
	if job.Spec.TTL != view.Never {
		c.queue.Add(job)
	}
}

// expire deletes a Job whose time to live after its end is over.
func (c *Jobs) expire(job *view.Job) kube.Result {
	if job.Spec.TTL == view.Never {
		return kube.Result{}
	}
	if left := job.Status.Finished + job.Spec.TTL - c.api.Now(); left > 0 {
		return kube.Result{After: left}
	}
	c.api.Delete(job, c.api.Decide(expired))
	return kube.Result{}
}
