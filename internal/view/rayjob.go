package view

import (
	"time"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"
	corev1 "k8s.io/api/core/v1"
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
	Runtime         time.Duration
	Outcome         Outcome
	CheckpointEvery time.Duration
	OnWorkerLoss    WorkerLoss
	// Invalid is why the operator refuses the spec, in its words.
	Invalid error
}

// WorkerLossAnnotation says what a RayJob's program does when it loses a worker.
const WorkerLossAnnotation = "raysim/on-worker-loss"

// WorkerLoss is a value of WorkerLossAnnotation.
type WorkerLoss string

// The default is to carry on in a cluster that autoscales, and otherwise to restart.
const (
	// LossRestarts starts from its last checkpoint, or from zero, once every worker is back.
	LossRestarts  WorkerLoss = "restart"
	LossContinues WorkerLoss = "continue"
	LossFails     WorkerLoss = "fail"
)

// RayJobStatus is what the operator wrote.
type RayJobStatus struct {
	Progress
	Phase JobPhase
	// Entrypoint is Ray's own word on the job, as the operator last read it.
	Entrypoint rayv1.JobStatus
	// EntrypointEnded means something only once Entrypoint is terminal.
	EntrypointEnded time.Duration
	Reason, Message string
	// Cluster is the job's own or the selected one; nil before it exists, and after a suspend or retry.
	Cluster     *RayCluster
	ClusterName string
	// StartTime is that of the current attempt.
	StartTime time.Duration
	Failures  int
	// WorkingSince is when the entrypoint last began; Never while it does no work. Saved is the work that its checkpoints hold.
	WorkingSince, Saved time.Duration
	// ClusterState is the operator's copy of the cluster's. Once that is ready, it waits until Ray has answered for the job.
	ClusterState ClusterState
}

// Kind implements Object.
func (*RayJob) Kind() Kind { return "RayJob" }

// Progress implements Batch.
func (j *RayJob) Progress() *Progress { return &j.Status.Progress }

// Suspended implements Queueable.
func (j *RayJob) Suspended() bool { return j.Spec.Suspend }

// Phase implements Batch.
func (j *RayJob) Phase() JobPhase { return j.Status.Phase }

// SetSuspended implements Queueable.
func (j *RayJob) SetSuspended(suspended bool) { j.Spec.Suspend = suspended }

// Active implements Queueable.
func (j *RayJob) Active() bool { return j.Status.Phase != JobSuspended && j.Status.Phase != JobNew }

// PodsReady implements Queueable.
func (j *RayJob) PodsReady() bool { return j.Status.ClusterState == ClusterReady }

// ClusterSpec implements RayOwner.
func (j *RayJob) ClusterSpec() (*RayClusterSpec, string) {
	return j.Spec.Cluster, "spec.rayClusterSpec"
}

// PodSets implements PodOwner.
func (j *RayJob) PodSets() []PodSet {
	if j.Spec.Mode != rayv1.K8sJobMode {
		return rayPodSets(j)
	}
	return append(rayPodSets(j), PodSet{Role: Submitter, Count: 1, Template: j.Spec.Submitter})
}

// EditPodSets implements Queueable, for a job that has a cluster of its own.
func (j *RayJob) EditPodSets(edit func(int, *PodSpec) *PodSpec) {
	cluster := *j.Spec.Cluster
	changed := cluster.editGroups(edit)
	if changed {
		j.Spec.Cluster = new(cluster)
	}
	if j.Spec.Mode == rayv1.K8sJobMode {
		j.Spec.Submitter.Spec = edit(len(cluster.Workers)+1, j.Spec.Submitter.Spec)
	}
}

// Lifetime implements Finite.
func (j *RayJob) Lifetime() *time.Duration { return &j.Spec.Runtime }

// SubmitterName is that of the SubmitterContainer.
const SubmitterName = "ray-job-submitter"

// SubmitterContainer submits a RayJob, in a pod of its own or beside the head. KubeRay makes it, and a queue counts it.
func SubmitterContainer(image string) corev1.Container {
	return corev1.Container{Name: SubmitterName, Image: image, Resources: corev1.ResourceRequirements{
		Requests: ResourceList("500m", "200Mi"), Limits: ResourceList("1", "1Gi"),
	}}
}
