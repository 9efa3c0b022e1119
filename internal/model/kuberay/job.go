package kuberay

import (
	"errors"
	"fmt"
	"slices"
	"time"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/engine"
	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/model/ray"
	"github.com/raysim/raysim/internal/view"
)

const (
	// jobPoll is the period of the passes over a live RayJob. Only those that would see something new are run.
	jobPoll           = 3 * time.Second
	jobControllerName = "KubeRay's RayJob controller"
)

type jobController struct {
	*Operator
	runtime *ray.Model
	queue   *kube.Queue[*view.RayJob]
	// attempts are those of the jobs that are Initializing, Waiting or Running.
	attempts map[*view.RayJob]*attempt
	// lingering are the submitters that still follow the log of a job which the operator has ended.
	lingering map[*view.RayJob]*submitter
	// guests are the jobs that select a cluster which is not theirs, by its key.
	guests map[view.Key][]*view.RayJob
	// outdated are the finished jobs whose next pass will find an old PodGroup in the cache.
	outdated sets.Set[*view.RayJob]
}

func startJobs(o *Operator, runtime *ray.Model) *jobController {
	c := &jobController{
		Operator: o, runtime: runtime,
		attempts: map[*view.RayJob]*attempt{}, lingering: map[*view.RayJob]*submitter{}, guests: map[view.Key][]*view.RayJob{},
		outdated: sets.New[*view.RayJob](),
	}
	c.queue = kube.NewQueue(o.api, jobControllerName, c.reconcile)
	kube.Admit(o.api, func(r kube.Request[*view.RayJob]) error {
		if r.Old != nil && !r.Touches("spec.suspend") {
			r.Object.Spec.Suspend = r.Old.Spec.Suspend
		}
		return nil
	})
	kube.Watch(o.api, func(job *view.RayJob, change kube.Change) {
		c.noteGuest(job, change)
		c.queue.Add(job)
	})
	kube.Watch(o.api, func(cluster *view.RayCluster, _ kube.Change) { c.eachJobOn(cluster, c.queue.Add) })
	kube.Watch(o.api, func(submitter *view.Job, _ kube.Change) {
		if job, ok := submitter.Owner.(*view.RayJob); ok {
			c.queue.Add(job)
		}
	})
	kube.Watch(o.api, c.machineChanged)
	runtime.WatchNodes(c.rayNodeChanged)
	return c
}

// selected is the name of the existing cluster that a job runs on, or "".
func selected(job *view.RayJob) string { return job.Spec.API.ClusterSelector[view.RayClusterLabel] }

func (c *jobController) noteGuest(job *view.RayJob, change kube.Change) {
	key := view.Key{Namespace: job.Namespace, Name: selected(job)}
	switch {
	case key.Name == "":
	case job.Gone:
		// A copy, since the list may be being visited.
		c.guests[key] = slices.DeleteFunc(slices.Clone(c.guests[key]), func(guest *view.RayJob) bool { return guest == job })
		if len(c.guests[key]) == 0 {
			delete(c.guests, key)
		}
	case change.Has(kube.Added):
		c.guests[key] = append(c.guests[key], job)
	}
}

func (c *jobController) eachJobOn(cluster *view.RayCluster, visit func(*view.RayJob)) {
	if job, ok := cluster.Owner.(*view.RayJob); ok {
		visit(job)
	}
	for _, job := range c.guests[cluster.Key] {
		visit(job)
	}
}

// machineChanged asks for a pass over the jobs whose dashboard may have fallen silent with its machine, or come back.
func (c *jobController) machineChanged(node *view.Node, _ kube.Change) {
	for _, pod := range node.Status.Pods {
		if cluster, ok := pod.Owner.(*view.RayCluster); ok && pod.Ray.Head {
			c.eachJobOn(cluster, func(job *view.RayJob) {
				if a := c.attempts[job]; a != nil {
					c.pollAt(a, 0)
				}
			})
		}
	}
}

// pollAt asks for the first routine pass after a time.
func (c *jobController) pollAt(a *attempt, at time.Duration) {
	now := c.api.Now()
	c.queue.AddAfter(a.job, engine.NextTick(max(now, at), a.lastPass, jobPoll)-now)
}

// reconcile makes at most one transition. Writing it wakes the next pass.
func (c *jobController) reconcile(job *view.RayJob) kube.Result {
	phase := job.Status.Phase
	switch {
	case job.Deleting:
		c.outdated.Delete(job)
		c.endAttempt(job)
	case ignores(c.api.Env, job, job.Spec.API.ManagedBy), phase == view.JobValidationFailed:
	case job.Spec.Invalid != nil:
		job.Status.Reason, job.Status.Message = string(rayv1.ValidationFailed), job.Spec.Invalid.Error()
		c.api.Warn(job, "InvalidRayJobSpec", "%s: %v", job.Key, job.Spec.Invalid)
		c.enter(job, view.JobValidationFailed)
	case phase == view.JobNew:
		c.begin(job)
	case phase == view.JobSuspending, phase == view.JobRetrying:
		c.tearDown(job)
	case phase == view.JobSuspended:
		if !job.Spec.Suspend {
			c.enter(job, view.JobNew)
		}
	case phase.Final():
		return c.cleanUp(job)
	default:
		a := c.attemptOf(job)
		a.lastPass = c.api.Now()
		err := c.drive(a)
		if err == nil {
			c.api.Proceed(job)
			break
		}
		c.api.Wait(job, "Blocked", c.api.Decide(blocked{err}))
		// Any error would be retried with back-off, but all that can end the others is watched.
		return kube.Result{Failed: errors.As(err, new(view.Dangling))}
	}
	return kube.Result{}
}

func (c *jobController) enter(job *view.RayJob, phase view.JobPhase) {
	status := &job.Status
	status.Phase = phase
	if phase.Final() {
		status.Finished = c.api.Now()
	}
	if phase.Final() || phase == view.JobSuspending || phase == view.JobRetrying {
		c.endAttempt(job)
	}
	if phase != view.JobNew {
		c.api.Event(job, string(phase), "%s", status.Message)
	}
	c.api.Changed(job, kube.StatusChanged)
}

func (c *jobController) begin(job *view.RayJob) {
	if job.Spec.Suspend && c.api.Versions.On(suspendsNewJobs) {
		c.enter(job, view.JobSuspended)
		return
	}
	status := &job.Status
	status.ClusterName = selected(job)
	if status.ClusterName == "" {
		cluster := &view.RayCluster{Meta: view.Meta{Key: view.Key{Namespace: job.Namespace}, Owner: job}}
		c.api.GenerateName(cluster, job.Name+"-")
		status.ClusterName = cluster.Name
	}
	status.StartTime = c.api.Now()
	c.enter(job, view.JobInitializing)
}

// drive is a pass over a job that is Initializing, Waiting or Running.
func (c *jobController) drive(a *attempt) error {
	job := a.job
	api, phase := job.Spec.API, job.Status.Phase
	if phase != view.JobWaiting && job.Spec.Suspend {
		c.enter(job, view.JobSuspending)
		return nil
	}
	failed := phase != view.JobWaiting && c.failIfOverdue(a, api.ActiveDeadlineSeconds, rayv1.DeadlineExceeded, "activeDeadlineSeconds") ||
		phase != view.JobRunning && c.failIfOverdue(a, api.PreRunningDeadlineSeconds, rayv1.PreRunningDeadlineExceeded, "preRunningDeadlineSeconds")
	switch {
	case failed:
		return nil
	case phase == view.JobWaiting:
		if api.JobId != "" {
			c.enter(job, view.JobRunning)
		}
		return nil
	case phase == view.JobInitializing:
		return c.initialize(job)
	}
	return c.observe(a)
}

// failIfOverdue reports whether a deadline has passed. If not, it asks for a pass once it has.
func (c *jobController) failIfOverdue(a *attempt, seconds *int32, reason rayv1.JobFailedReason, field string) bool {
	if seconds == nil || c.api.Env.NoDeadlines {
		return false
	}
	if due := min(a.job.Status.StartTime, c.api.Now()) + time.Duration(*seconds)*time.Second; c.api.Now() < due {
		c.pollAt(a, due)
		return false
	}
	c.fail(a.job, reason, fmt.Sprintf("The RayJob has passed the %s of %d", field, *seconds))
	return true
}

func (c *jobController) fail(job *view.RayJob, reason rayv1.JobFailedReason, message string) {
	status := &job.Status
	status.Reason, status.Message = string(reason), message
	status.Failures++
	if reason != rayv1.DeadlineExceeded && reason != rayv1.JobStatusCheckTimeoutExceeded &&
		status.Failures <= int(ptr.Deref(job.Spec.API.BackoffLimit, 0)) {
		c.enter(job, view.JobRetrying)
	} else {
		c.enter(job, view.JobFailed)
	}
}

// tearDown waits for the objects to go, not for their pods.
func (c *jobController) tearDown(job *view.RayJob) {
	remaining := false
	for dependent := range job.Dependents() {
		if kind := dependent.Kind(); kind == "RayCluster" || kind == "Job" {
			c.delete(job, dependent, tornDown)
			remaining = true
		}
	}
	if remaining {
		return
	}
	c.batch.release(job, nil)
	status := &job.Status
	status.Cluster, status.ClusterName, status.Entrypoint, status.Reason, status.Message = nil, "", "", "", ""
	status.ClusterState, job.End = "", nil
	c.api.Proceed(job)
	if status.Phase == view.JobSuspending {
		c.enter(job, view.JobSuspended)
	} else {
		c.enter(job, view.JobNew)
	}
}

func (c *jobController) delete(job *view.RayJob, made view.Object, why diagnose.Deleted) {
	if made.Kind() == "RayCluster" && !made.Metadata().Deleting {
		c.api.Emit(job, "DeletedRayCluster", "Deleted cluster %s", made.Metadata().Key)
	}
	c.api.Delete(made, c.api.Decide(why))
}
