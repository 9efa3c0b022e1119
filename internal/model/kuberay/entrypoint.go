package kuberay

import (
	"encoding/json"
	"math"
	"time"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"

	"github.com/raysim/raysim/internal/engine"
	"github.com/raysim/raysim/internal/kube"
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
		if job.Status.Entrypoint == rayv1.JobStatusRunning {
			// The job comes from a dump, and has done part of its work.
			c.work(a, min(job.Status.FirstRan, c.api.Now()))
		}
	}
	return a
}

func (c *jobController) endAttempt(job *view.RayJob) {
	if a := c.attempts[job]; a != nil {
		c.halt(a)
		delete(c.attempts, job)
	}
}

func (c *jobController) halt(a *attempt) {
	c.pause(a)
	if a.supervisor != nil {
		a.supervisor.Kill()
		a.supervisor = nil
	}
}

func (c *jobController) pause(a *attempt) {
	a.timer.Stop()
	a.job.Status.WorkingSince = view.Never
}

func (c *jobController) runningSubmitter(job *view.RayJob) *view.Pod {
	if submitter := c.submitterOf(job); submitter != nil {
		for pod := range view.Owned[*view.Pod](submitter) {
			if pod.Active() && pod.Status.Phase == view.PodRunning {
				return pod
			}
		}
	}
	return nil
}

// submit hands the job to Ray, if Ray does not have it and whoever submits it is there.
func (c *jobController) submit(a *attempt) {
	job := a.job
	if a.status != rayv1.JobStatusNew || job.Status.Cluster == nil || !job.Status.Cluster.Ray.Up {
		return
	}
	switch job.Spec.Mode {
	case rayv1.K8sJobMode:
		if c.runningSubmitter(job) == nil {
			return
		}
	case rayv1.SidecarMode, rayv1.InteractiveMode:
		if a.forgotten {
			return
		}
	}
	a.status = rayv1.JobStatusPending
	a.timer.Reset(c.api.Timing.JobSubmit.Draw(&a.stream))
	c.pollAt(a, 0)
}

// progress runs when the submission has arrived, when the wait for resources is over, and when the work is.
func (c *jobController) progress(a *attempt) {
	switch resources := entrypointResources(a.job.Spec.API); {
	case a.status == rayv1.JobStatusRunning:
		c.end(a, rayv1.JobStatusSucceeded, "")
	case a.supervisor != nil:
		c.end(a, rayv1.JobStatusFailed, "Job supervisor actor failed to start within 900.0 seconds.")
	case len(resources) == 0:
		c.work(a, c.api.Now())
	default:
		a.timer.Reset(entrypointStartTimeout)
		a.supervisor = c.runtime.PlaceActor(a.job.Status.Cluster, ray.ActorSpec{
			Name: "the entrypoint of " + view.Describe(a.job), Resources: resources,
			Placed: func(*view.Pod) { c.work(a, c.api.Now()) },
			Lost: func() {
				if a.job.Status.Cluster.Ray.Up {
					c.end(a, rayv1.JobStatusFailed, "Job supervisor actor died.")
				}
			},
		})
	}
}

// work runs the entrypoint from zero.
func (c *jobController) work(a *attempt, since time.Duration) {
	job := a.job
	a.status, job.Status.WorkingSince, job.Status.FirstRan = rayv1.JobStatusRunning, since, min(job.Status.FirstRan, since)
	if a.timer.Stop(); job.Spec.Runtime != view.Never {
		a.timer.ResetAt(since + job.Spec.Runtime)
	}
	c.api.Event(job, "EntrypointStarted", "")
	c.api.ViewChanged()
	c.pollAt(a, 0)
}

func (c *jobController) end(a *attempt, status rayv1.JobStatus, message string) {
	c.halt(a)
	a.status, a.message, a.ended = status, message, c.api.Now()
	c.api.Event(a.job, "EntrypointEnded", "%s", status)
	c.endSubmitter(a)
	c.pollAt(a, 0)
}

// endSubmitter ends the pod that follows the job's log. `ray job logs --follow` exits well however the job ended,
// and fails only if it loses the dashboard.
func (c *jobController) endSubmitter(a *attempt) {
	pod := c.runningSubmitter(a.job)
	switch {
	case pod == nil:
	case a.ended != view.Never:
		c.api.Succeed(pod)
	default:
		c.api.Fail(pod, c.api.Decide(lostDashboard{}))
	}
}

func (c *jobController) complete(job *view.RayJob) {
	switch {
	case job.Status.Phase == view.JobRunning && (job.Spec.Mode != rayv1.K8sJobMode || c.runningSubmitter(job) != nil):
		c.end(c.attemptOf(job), rayv1.JobStatusSucceeded, "")
	case !job.Status.Phase.Final():
		job.Status.Entrypoint = rayv1.JobStatusSucceeded
		if submitter := c.submitterOf(job); submitter != nil {
			c.api.Delete(submitter, c.api.Decide(cleanedUp))
		}
		c.enter(job, view.JobComplete)
	}
}

// podChanged is the submitter's own program, not the operator, which watches no pods.
func (c *jobController) podChanged(pod *view.Pod, change kube.Change) {
	submitter, ok := pod.Owner.(*view.Job)
	if !ok || !change.Has(kube.StatusChanged) || pod.Status.Phase != view.PodRunning {
		return
	}
	job, _ := submitter.Owner.(*view.RayJob)
	switch a := c.attempts[job]; {
	case a == nil:
	case a.ended != view.Never:
		c.api.After(c.api.Timing.JobSubmit.Draw(&a.stream), jobControllerName, func() { c.endSubmitter(a) })
	default:
		c.submit(a)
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
		case a == nil || job.Status.Cluster != cluster:
		case pod.Ray.Head:
			c.headChanged(a, joined)
		case a.status != rayv1.JobStatusRunning || !cluster.Ray.Up:
		case joined:
			c.resume(a)
		default:
			c.workerLost(a, pod)
		}
	})
}

var afterLoss = map[view.WorkerLoss]string{view.LossRestarts: "start from zero", view.LossContinues: "go on unharmed"}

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
		c.end(a, rayv1.JobStatusFailed, "The job lost its worker "+pod.Name+".")
		return
	case view.LossRestarts:
		c.pause(a)
		c.api.Event(job, "EntrypointInterrupted", "it lost %s, and starts from zero once every worker is back", pod.Name)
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

func (c *jobController) headChanged(a *attempt, joined bool) {
	c.pollAt(a, 0)
	switch mode := a.job.Spec.Mode; {
	case joined && (mode == rayv1.K8sJobMode || mode == rayv1.SidecarMode):
		c.submit(a)
	case !joined && a.status != rayv1.JobStatusNew && a.ended == view.Never:
		c.halt(a)
		a.status, a.forgotten = rayv1.JobStatusNew, true
		c.api.Event(a.job, "EntrypointInterrupted", "Ray lost the job with its head")
		c.endSubmitter(a)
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
