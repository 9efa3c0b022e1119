package view

import (
	"time"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"
)

// RayJob is a RayJob. Its cluster and its submitter are its dependents.
type RayJob struct {
	Meta
	Spec   RayJobSpec
	Status RayJobStatus
}

// RayJobSpec has the CRD's defaults filled in.
type RayJobSpec struct {
	// API is the spec as it was written. Where this struct has a field too, controllers change only that.
	API *rayv1.RayJobSpec
	// Cluster is nil for a job that selects an existing cluster.
	Cluster *RayClusterSpec
	Mode    rayv1.JobSubmissionMode
	// Submitter is the user's template or the default one, in K8sJobMode.
	Submitter Template
	Suspend   bool
	// Runtime is how long the entrypoint runs; Never means until a step completes it.
	Runtime      time.Duration
	OnWorkerLoss WorkerLoss
	// Invalid is why the operator refuses the spec, in its words.
	Invalid error
}

// WorkerLossAnnotation says what a RayJob's program does when it loses a worker.
const WorkerLossAnnotation = "raysim/on-worker-loss"

// WorkerLoss is a value of WorkerLossAnnotation.
type WorkerLoss string

// The default is to carry on in a cluster that autoscales, and otherwise to restart.
const (
	// LossRestarts starts from zero, once every worker is back.
	LossRestarts  WorkerLoss = "restart"
	LossContinues WorkerLoss = "continue"
	LossFails     WorkerLoss = "fail"
)

// RayJobStatus is what the operator wrote.
type RayJobStatus struct {
	Progress
	Phase JobPhase
	// Entrypoint is Ray's own word on the job, as the operator last read it.
	Entrypoint      rayv1.JobStatus
	Reason, Message string
	// Cluster is the job's own or the selected one; nil before it exists, and after a suspend or retry.
	Cluster     *RayCluster
	ClusterName string
	// StartTime is that of the current attempt.
	StartTime time.Duration
	Failures  int
	// WorkingSince is when the entrypoint last began from zero; Never while it does no work.
	WorkingSince time.Duration
	// Blocked is why the operator's passes end in an error, while they do.
	Blocked error
}

// Kind implements Object.
func (*RayJob) Kind() Kind { return "RayJob" }

// Progress implements Batch.
func (j *RayJob) Progress() *Progress { return &j.Status.Progress }

// Suspended implements Batch.
func (j *RayJob) Suspended() bool { return j.Spec.Suspend }

// Phase implements Batch.
func (j *RayJob) Phase() JobPhase { return j.Status.Phase }
