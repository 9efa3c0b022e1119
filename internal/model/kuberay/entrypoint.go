package kuberay

import (
	"cmp"
	"encoding/json"
	"math"
	"time"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"

	"github.com/raysim/raysim/internal/engine"
	"github.com/raysim/raysim/internal/model/ray"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// entrypointStartTimeout is how long Ray waits for the resources that an entrypoint asks for.
const entrypointStartTimeout = 15 * time.Minute

// attempt is one go at a RayJob, on one cluster, with the job as Ray knows it. The operator learns of that only by polling.
type attempt struct {
	job      *view.RayJob
	lastPass time.Duration
	// silentSince is when the dashboard stopped answering.
	silentSince time.Duration

	status  rayv1.JobStatus
	message string
	ended   time.Duration
	// why is what lies behind a failure, if anything does.
	why *view.Decision
	// submitter is the one that runs, or nil. SubmitterUnknown is for a job of a dump that holds no Jobs.
	submitter        *submitter
	submitterUnknown bool
	// detach disconnects the entrypoint's driver. It is nil unless that runs.
	detach func()
	// forgotten means that Ray lost the job with its head.
	forgotten bool
	// supervisor holds the entrypoint's own resources, if it asks for any.
	supervisor *ray.Actor
	timer      *engine.Timer
	stream     random.Stream
}

func (c *jobController) attemptOf(job *view.RayJob) *attempt {
	a := c.attempts[job]
	if a == nil {
		a = &attempt{job: job, silentSince: view.Never, ended: view.Never, stream: c.api.Stream("entrypoint", job.Status.ClusterName)}
		a.timer = c.api.NewTimer(jobControllerName, func() { c.progress(a) })
		c.attempts[job] = a
		a.submitterUnknown = job.Status.Phase == view.JobRunning && job.Spec.Mode == rayv1.K8sJobMode && c.lacksSubmitters(job)
		switch status := job.Status.Entrypoint; {
		case status == rayv1.JobStatusRunning:
			// The job comes from a dump, and has done part of its work.
			c.work(a, min(job.Status.FirstRan, c.api.Now()))
		case rayv1.IsJobTerminal(status):
			a.status, a.message, a.ended = status, job.Status.Message, c.api.Now()
		}
	}
	return a
}

func (c *jobController) endAttempt(job *view.RayJob) {
	if a := c.attempts[job]; a != nil {
		c.halt(a)
		delete(c.attempts, job)
		if a.submitter != nil {
			c.lingering[job] = a.submitter
		}
	}
}

func (c *jobController) halt(a *attempt) {
	c.pause(a)
	if a.supervisor != nil {
		a.supervisor.Kill()
	}
	if a.detach != nil {
		a.detach()
	}
	a.supervisor, a.detach = nil, nil
}

// pause throws away the work since the last checkpoint.
func (c *jobController) pause(a *attempt) {
	status := &a.job.Status
	a.timer.Stop()
	if status.WorkingSince != view.Never {
		status.Saved += status.Interrupt(c.api.Now()-status.WorkingSince, a.job.Spec.CheckpointEvery)
		c.api.Touch(a.job)
	}
	status.WorkingSince = view.Never
}

// lacksSubmitters reports whether a job comes from a dump that was taken without Jobs.
func (c *jobController) lacksSubmitters(job *view.RayJob) bool {
	return job.Created <= 0 && !c.api.State.Holds("Job")
}

// submit hands the job to Ray, unless Ray has it.
func (c *jobController) submit(a *attempt) {
	if a.status != rayv1.JobStatusNew {
		return
	}
	a.status = rayv1.JobStatusPending
	a.timer.Reset(c.api.Timing.JobSubmit.Draw(&a.stream))
	c.pollAt(a, 0)
}

// progress runs when the submission has arrived, when the wait for resources is over, and when the work is.
func (c *jobController) progress(a *attempt) {
	resources := entrypointResources(a.job.Spec.API)
	switch {
	case a.status == rayv1.JobStatusRunning:
		c.exit(a, a.job.Spec.Outcome)
		return
	case a.supervisor != nil:
		c.end(a, rayv1.JobStatusFailed, "Job supervisor actor failed to start within 900.0 seconds.", nil)
		return
	}
	a.submitter.jobArrived()
	if len(resources) == 0 {
		c.work(a, c.api.Now())
		return
	}
	a.timer.Reset(entrypointStartTimeout)
	a.supervisor = c.runtime.PlaceActor(a.job.Status.Cluster, ray.ActorSpec{
		Name: "the entrypoint of " + view.Describe(a.job), Resources: resources,
		Placed: func(*view.Pod) { c.work(a, c.api.Now()) },
		Lost: func(why *view.Decision) {
			if cluster := a.job.Status.Cluster; cluster.Ray.Up || cluster.Spec.FaultTolerant(cluster.Annotations) {
				c.end(a, rayv1.JobStatusFailed, "Job supervisor actor died.", why)
			}
		},
	})
}

// work runs the entrypoint from its last checkpoint.
func (c *jobController) work(a *attempt, since time.Duration) {
	job := a.job
	a.status, job.Status.WorkingSince = rayv1.JobStatusRunning, since
	job.Status.Begin(since)
	c.api.Touch(job)
	a.timer.Stop()
	if job.Spec.Runtime != view.Never {
		a.timer.ResetAt(since + job.Spec.Runtime - job.Status.Saved)
	}
	if a.detach == nil && job.Status.Cluster != nil {
		a.detach = c.runtime.Attach(job.Status.Cluster)
	}
	c.api.Event(job, "EntrypointStarted", "")
	c.api.ViewChanged()
	c.pollAt(a, 0)
}

// endings are Ray's words for each outcome.
var endings = map[view.Outcome]struct {
	status  rayv1.JobStatus
	message string
}{
	view.Succeeds: {rayv1.JobStatusSucceeded, ""},
	view.Fails:    {rayv1.JobStatusFailed, "Job entrypoint command failed with exit code 1"},
	view.Stops:    {rayv1.JobStatusStopped, "Job was intentionally stopped."},
}

// exit is the entrypoint's own end.
func (c *jobController) exit(a *attempt, outcome view.Outcome) {
	if outcome != view.Fails {
		a.job.Status.WorkingSince = view.Never
	}
	c.end(a, endings[outcome].status, endings[outcome].message, nil)
}

func (c *jobController) end(a *attempt, status rayv1.JobStatus, message string, why *view.Decision) {
	c.halt(a)
	a.status, a.message, a.why, a.ended = status, message, why, c.api.Now()
	c.api.Event(a.job, "EntrypointEnded", "%s", status)
	a.submitter.jobEnded(a)
	c.pollAt(a, 0)
}

// complete ends a job that Ray does not have yet without more ado.
func (c *jobController) complete(job *view.RayJob, outcome view.Outcome) {
	switch a := c.attempts[job]; {
	case job.Status.Phase.Final(), a != nil && a.ended != view.Never:
	case a != nil && (a.status != rayv1.JobStatusNew || job.Status.Phase == view.JobRunning && job.Spec.Mode != rayv1.K8sJobMode):
		c.exit(a, outcome)
	default:
		job.Status.Entrypoint = endings[outcome].status
		if submitter := c.submitterOf(job); submitter != nil {
			c.api.Delete(submitter, c.api.Decide(cleanedUp))
		}
		c.conclude(job, rayv1.AppFailed, endings[outcome].message)
	}
}

func (c *jobController) rayNodeChanged(pod *view.Pod, joined bool) {
	cluster, ok := pod.Owner.(*view.RayCluster)
	if !ok {
		return
	}
	c.eachJobOn(cluster, func(job *view.RayJob) {
		a := c.attempts[job]
		switch {
		case a == nil && pod.Ray.Head && !joined:
			c.lingering[job].dashboardLost()
		case a == nil || job.Status.Cluster != cluster:
		case pod.Ray.Head:
			c.headChanged(a, pod, joined)
		case a.status != rayv1.JobStatusRunning || !cluster.Ray.Up:
		case joined:
			c.resume(a)
		default:
			c.workerLost(a, pod)
		}
	})
}

var afterLoss = map[view.WorkerLoss]string{view.LossRestarts: "start from its last checkpoint or from zero",
	view.LossContinues: "go on unharmed"}

func (c *jobController) workerLost(a *attempt, pod *view.Pod) {
	job := a.job
	if job.Annotations[view.WorkerLossAnnotation] == "" {
		c.api.Assume(metrics.Assumption{
			Name: view.WorkerLossAnnotation, Value: string(job.Spec.OnWorkerLoss),
			Message: "a RayJob lost a worker, and its program is taken to " + afterLoss[job.Spec.OnWorkerLoss] +
				"; annotate it with restart, continue or fail",
		})
	}
	switch job.Spec.OnWorkerLoss {
	case view.LossFails:
		c.end(a, rayv1.JobStatusFailed, "The job lost its worker "+pod.Name+".", cmp.Or(pod.End, pod.Waiting))
		return
	case view.LossRestarts:
		c.pause(a)
		c.api.Event(job, "EntrypointInterrupted", "it lost %s, and starts again once every worker is back", pod.Name)
	}
	c.resume(a)
}

func (c *jobController) resume(a *attempt) {
	if a.job.Status.WorkingSince != view.Never {
		return
	}
	cluster, joined := a.job.Status.Cluster, 0
	for pod := range cluster.Pods() {
		if pod.Ray.Joined && !pod.Ray.Head {
			joined++
		}
	}
	if joined >= cluster.Spec.DesiredWorkers() {
		c.work(a, c.api.Now())
	}
}

func (c *jobController) headChanged(a *attempt, head *view.Pod, joined bool) {
	cluster := a.job.Status.Cluster
	c.pollAt(a, 0)
	if joined {
		if a.submitter != nil {
			a.submitter.connect(a)
		}
		return
	}
	a.submitter.dashboardLost()
	if a.status == rayv1.JobStatusNew {
		return
	}
	remembered := cluster.Spec.FaultTolerant(cluster.Annotations)
	why := c.api.DecideBecause(headLost{remembered}, cmp.Or(head.End, head.Waiting))
	switch {
	case remembered && (a.ended != view.Never || a.supervisor != nil):
		// An entrypoint with resources of its own is lost only with the node that it is on.
	case remembered:
		c.end(a, rayv1.JobStatusFailed, "Unexpected error occurred: failed to get job supervisor.", why)
	case a.ended == view.Never:
		c.halt(a)
		a.status, a.why, a.forgotten = rayv1.JobStatusNew, why, true
		c.api.Event(a.job, "EntrypointInterrupted", "Ray lost the job with its head")
	}
}

// entrypointResources are what a RayJob's entrypoint reserves on one Ray node. With none, it runs on the head.
func entrypointResources(job *rayv1.RayJobSpec) view.RayResources {
	var resources view.RayResources
	if job.EntrypointResources != "" && json.Unmarshal([]byte(job.EntrypointResources), &resources) != nil {
		resources = nil
	}
	add := func(name string, amount float32) {
		if amount <= 0 {
			return
		}
		if resources == nil {
			resources = view.RayResources{}
		}
		// Ray keeps four decimals, which also drops what float32 added.
		resources[name] = math.Round(float64(amount)*1e4) / 1e4
	}
	add(view.RayCPU, job.EntrypointNumCpus)
	add(view.RayGPU, job.EntrypointNumGpus)
	return resources
}
