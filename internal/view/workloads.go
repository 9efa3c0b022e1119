package view

import (
	"time"

	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// ReplicaSet keeps a number of pods.
type ReplicaSet struct {
	Meta
	Spec ReplicaSetSpec
}

// ReplicaSetSpec is also the core of a Deployment's spec.
type ReplicaSetSpec struct {
	Replicas int
	Selector labels.Selector
	Template Template
	// TemplateHash tells a Deployment's revisions apart.
	TemplateHash string
}

// Kind implements Object.
func (*ReplicaSet) Kind() Kind { return "ReplicaSet" }

// PodSets implements PodOwner.
func (s *ReplicaSet) PodSets() []PodSet { return s.Spec.podSets() }

func (s *ReplicaSetSpec) podSets() []PodSet {
	return []PodSet{{Count: s.Replicas, Template: s.Template, at: "spec.replicas"}}
}

// Deployment rolls from one ReplicaSet to the next.
type Deployment struct {
	Meta
	Spec DeploymentSpec
}

// DeploymentSpec has the API server's defaults filled in.
type DeploymentSpec struct {
	ReplicaSetSpec
	Recreate, Paused         bool
	MaxSurge, MaxUnavailable intstr.IntOrString
	MinReady                 time.Duration
}

// Kind implements Object.
func (*Deployment) Kind() Kind { return "Deployment" }

// PodSets implements PodOwner.
func (d *Deployment) PodSets() []PodSet { return d.Spec.podSets() }

// BatchKinds are those of a Batch. A RayJob comes first, since the Job that submits it has its name.
var BatchKinds = []Kind{"RayJob", "Job"}

// Batch is a Job or a RayJob.
type Batch interface {
	Queueable
	Progress() *Progress
	// Phase is the word that `jobs[n].status` gives.
	Phase() JobPhase
}

// JobPhase is a RayJob's jobDeploymentStatus. Jobs use the same words.
type JobPhase string

// The phases of a job.
const (
	JobNew              JobPhase = ""
	JobInitializing     JobPhase = "Initializing"
	JobWaiting          JobPhase = "Waiting"
	JobRunning          JobPhase = "Running"
	JobSuspending       JobPhase = "Suspending"
	JobSuspended        JobPhase = "Suspended"
	JobRetrying         JobPhase = "Retrying"
	JobComplete         JobPhase = "Complete"
	JobFailed           JobPhase = "Failed"
	JobValidationFailed JobPhase = "ValidationFailed"
)

// Final reports whether a job in this phase will never run again.
func (p JobPhase) Final() bool { return p == JobComplete || p == JobFailed || p == JobValidationFailed }

// Wait is the time from a job's creation until its work first began, or until now.
func Wait(job Batch, now time.Duration) time.Duration {
	return min(job.Progress().FirstRan, job.Progress().Finished, now) - job.Metadata().Created
}

// Job is a batch Job.
type Job struct {
	Meta
	Spec   JobSpec
	Status JobStatus
}

// JobSpec has the API server's defaults filled in.
type JobSpec struct {
	Template    Template
	Parallelism int
	// Completions is -1 for a work queue, which ends when any pod has succeeded and the others have ended.
	Completions  int
	BackoffLimit int
	Suspend      bool
	// Runtime is that of each pod. It, ActiveDeadline and TTL are Never where unset.
	Runtime, ActiveDeadline, TTL time.Duration
	Outcome                      Outcome
	CheckpointEvery              time.Duration
	// WaitsForEnd means that a deleted pod is replaced only once it has stopped.
	WaitsForEnd   bool
	FailurePolicy *batchv1.PodFailurePolicy
	// Foreign means that managedBy names another controller.
	Foreign bool
}

// JobStatus counts a Job's pods.
type JobStatus struct {
	Progress
	Active, Ready, Succeeded, Failed int
	// Outcome is JobComplete or JobFailed once the Job has ended.
	Outcome         JobPhase
	Reason, Message string
}

// Kind implements Object.
func (*Job) Kind() Kind { return "Job" }

// Progress implements Batch.
func (j *Job) Progress() *Progress { return &j.Status.Progress }

// Suspended implements Queueable.
func (j *Job) Suspended() bool { return j.Spec.Suspend }

// SetSuspended implements Queueable.
func (j *Job) SetSuspended(suspended bool) { j.Spec.Suspend = suspended }

// Active implements Queueable.
func (j *Job) Active() bool { return j.Status.Active > 0 }

// PodsReady implements Queueable.
func (j *Job) PodsReady() bool { return j.Status.Ready+j.Status.Succeeded >= j.Pods() }

// Pods is the number of pods that the Job runs at once.
func (j *Job) Pods() int {
	if j.Spec.Completions < 0 {
		return j.Spec.Parallelism
	}
	return min(j.Spec.Parallelism, j.Spec.Completions)
}

// PodSets implements PodOwner.
func (j *Job) PodSets() []PodSet {
	return []PodSet{{Count: j.Pods(), Template: j.Spec.Template, at: "spec.parallelism"}}
}

// EditPodSets implements Queueable.
func (j *Job) EditPodSets(edit func(int, *PodSpec) *PodSpec) {
	j.Spec.Template.Spec = edit(0, j.Spec.Template.Spec)
}

// Lifetime implements Finite.
func (j *Job) Lifetime() *time.Duration { return &j.Spec.Runtime }

// Phase implements Batch. A Job is Initializing while none of its pods is ready.
func (j *Job) Phase() JobPhase {
	switch {
	case j.Status.Outcome != "":
		return j.Status.Outcome
	case j.Spec.Suspend:
		return JobSuspended
	case j.Status.Ready == 0:
		return JobInitializing
	}
	return JobRunning
}

// Count returns how many of the set's pods are neither ended nor deleted, and how many of those are ready.
func (s *ReplicaSet) Count() (active, ready int) {
	for pod := range Owned[*Pod](s) {
		if pod.Active() {
			active++
			if pod.Status.Ready {
				ready++
			}
		}
	}
	return active, ready
}
