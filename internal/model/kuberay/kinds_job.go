package kuberay

import (
	"fmt"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"
	operator "github.com/ray-project/kuberay/ray-operator/controllers/ray/utils"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

func compileRayJob(j *rayv1.RayJob, r *convert.Review) *view.RayJob {
	api := &j.Spec
	if api.SubmissionMode == "" {
		api.SubmissionMode = rayv1.K8sJobMode
	}
	spec := view.RayJobSpec{API: api, Mode: api.SubmissionMode, Suspend: api.Suspend, Runtime: r.Runtime(j)}
	spec.Outcome, spec.CheckpointEvery = r.Outcome(j, convert.MetadataPath, view.Stops), r.CheckpointEvery(j)
	image := "rayproject/ray"
	if api.RayClusterSpec != nil {
		spec.Cluster = new(rayClusterSpec(r, api.RayClusterSpec, j.Annotations, convert.SpecPath.Child("rayClusterSpec")))
		if containers := spec.Cluster.Head.Template.Spec.Containers; len(containers) > 0 {
			image = containers[0].Image
		}
	}
	if api.SubmitterPodTemplate != nil {
		spec.Submitter = r.CustomTemplate(api.SubmitterPodTemplate, convert.SpecPath.Child("submitterPodTemplate"))
		r.Outcome(api.SubmitterPodTemplate, convert.SpecPath.Child("submitterPodTemplate", "metadata"))
	} else {
		spec.Submitter = defaultSubmitter(image)
	}
	checkRayJobOptions(r, api)
	spec.OnWorkerLoss = workerLoss(r, j.Annotations, spec.Cluster)

	checked := *j
	checked.Spec.RayClusterSpec = withoutGated(r, api.RayClusterSpec)
	spec.Invalid = operator.ValidateRayJobMetadata(namedMeta(j.ObjectMeta))
	if spec.Invalid == nil {
		spec.Invalid = withoutRuntimeEnv(operator.ValidateRayJobSpec(&checked))
	}
	if spec.Invalid == nil && spec.Cluster != nil && spec.Cluster.Invalid != nil {
		spec.Invalid = fmt.Errorf("The RayJob spec is invalid: %w", spec.Cluster.Invalid) //nolint:staticcheck // The operator's words.
	}
	return &view.RayJob{Spec: spec, Status: view.RayJobStatus{Progress: view.NewProgress(), StartTime: view.Never, WorkingSince: view.Never}}
}

func workerLoss(r *convert.Review, annotations map[string]string, cluster *view.RayClusterSpec) view.WorkerLoss {
	path := convert.MetadataPath.Child("annotations").Key(view.WorkerLossAnnotation)
	written := view.WorkerLoss(annotations[view.WorkerLossAnnotation])
	for _, fault := range rules.OneOf(path, written, view.LossRestarts, view.LossContinues, view.LossFails) {
		r.Unusable = append(r.Unusable, convert.Remark{Path: path.String(), Text: fault.Error()})
	}
	switch {
	case written != "":
		return written
	case cluster == nil || cluster.Autoscaling:
		return view.LossContinues
	}
	return view.LossRestarts
}

func checkRayJobOptions(r *convert.Review, api *rayv1.RayJobSpec) {
	checkManagedBy(r, api.ManagedBy, convert.SpecPath)
	r.AtLeast(convert.SpecPath.Child("preRunningDeadlineSeconds"), ptr.Deref(api.PreRunningDeadlineSeconds, 1), 1)
	if api.DeletionStrategy != nil {
		checkDeletionStrategy(r, api.DeletionStrategy, convert.SpecPath.Child("deletionStrategy"))
	}
}

func checkDeletionStrategy(r *convert.Review, strategy *rayv1.DeletionStrategy, path *field.Path) {
	checkPolicy := func(at *field.Path, policy rayv1.DeletionPolicyType) {
		r.Refuse(rules.OneOf(at.Child("policy"), policy, rayv1.DeleteCluster, rayv1.DeleteWorkers, rayv1.DeleteSelf, rayv1.DeleteNone)...)
	}
	onSuccess, onFailure, hasRules := strategy.OnSuccess, strategy.OnFailure, len(strategy.DeletionRules) > 0
	r.Rule(!hasRules || onSuccess == nil && onFailure == nil, path,
		"legacy policies (onSuccess/onFailure) and deletionRules cannot be used together within the same deletionStrategy")
	r.Rule(hasRules || onSuccess != nil && onFailure != nil, path,
		"deletionStrategy requires either BOTH onSuccess and onFailure, OR the deletionRules field (cannot be empty)")
	if onSuccess != nil {
		checkPolicy(path.Child("onSuccess"), ptr.Deref(onSuccess.Policy, ""))
	}
	if onFailure != nil {
		checkPolicy(path.Child("onFailure"), ptr.Deref(onFailure.Policy, ""))
	}
	for i, rule := range strategy.DeletionRules {
		at := path.Child("deletionRules").Index(i)
		r.Require(at, "policy")
		checkPolicy(at, rule.Policy)
		at = at.Child("condition")
		ofJob, ofDeployment := ptr.Deref(rule.Condition.JobStatus, ""), ptr.Deref(rule.Condition.JobDeploymentStatus, "")
		r.Rule((ofJob == "") != (ofDeployment == ""), at,
			"the deletion condition requires either the JobStatus or the JobDeploymentStatus field.")
		r.Refuse(rules.OneOf(at.Child("jobStatus"), ofJob, rayv1.JobStatusSucceeded, rayv1.JobStatusFailed)...)
		r.Refuse(rules.OneOf(at.Child("jobDeploymentStatus"), ofDeployment, rayv1.JobDeploymentStatusFailed)...)
		r.AtLeast(at.Child("ttlSeconds"), rule.Condition.TTLSeconds, 0)
	}
}

func restoreRayJob(j *rayv1.RayJob, job *view.RayJob, r *convert.Restorer) {
	status := &job.Status
	status.Phase, status.Entrypoint = view.JobPhase(j.Status.JobDeploymentStatus), j.Status.JobStatus
	status.Reason, status.Message = string(j.Status.Reason), j.Status.Message
	status.ClusterName = j.Status.RayClusterName
	status.ClusterState = view.ClusterState(j.Status.RayClusterStatus.State) //nolint:staticcheck // Kueue still goes by it.
	status.StartTime = r.At(j.Status.StartTime)
	status.Failures = int(ptr.Deref(j.Status.Failed, 0))
	status.Cluster = convert.Restored[*view.RayCluster](r, view.Key{Namespace: job.Namespace, Name: status.ClusterName})
	if status.Entrypoint != rayv1.JobStatusNew && status.Entrypoint != rayv1.JobStatusPending {
		status.FirstRan = r.At(j.Status.RayJobStatusInfo.StartTime)
		if status.FirstRan == view.Never {
			status.FirstRan = status.StartTime
		}
	}
	if status.Phase.Final() {
		status.Finished = r.Ended(j.Status.EndTime)
	}
}

var shownOfJob = "spec status.jobDeploymentStatus status.jobStatus status.reason status.message status.rayClusterName status.startTime " +
	"status.endTime status.failed status.succeeded status.rayJobInfo events[CreatedRayCluster] events[DeletedRayCluster] " +
	"events[CreatedRayJobSubmitter] events[RayClusterNotFound] events[InvalidRayJobSpec]" + shownOfQueued +
	statusOfCluster("status.rayClusterStatus")

func exportRayJob(job *view.RayJob, _ *view.State) *rayv1.RayJob {
	status := job.Status
	j := &rayv1.RayJob{Spec: *job.Spec.API, Status: rayv1.RayJobStatus{
		JobDeploymentStatus: rayv1.JobDeploymentStatus(status.Phase), JobStatus: status.Entrypoint,
		Reason: rayv1.JobFailedReason(status.Reason), Message: status.Message, RayClusterName: status.ClusterName,
		StartTime: convert.Timestamp(status.StartTime), EndTime: convert.Timestamp(status.Finished), Failed: new(int32(status.Failures)),
		RayJobStatusInfo: rayv1.RayJobStatusInfo{StartTime: convert.Timestamp(status.FirstRan)},
	}}
	j.Spec.Suspend, j.Status.Succeeded = job.Spec.Suspend, new(int32(0))
	if status.Phase == view.JobComplete && status.Entrypoint == rayv1.JobStatusSucceeded {
		*j.Status.Succeeded = 1
	}
	if rayv1.IsJobTerminal(status.Entrypoint) {
		j.Status.RayJobStatusInfo.EndTime = convert.Timestamp(status.EntrypointEnded)
	}
	if status.Cluster != nil {
		j.Status.RayClusterStatus = exportClusterStatus(status.Cluster)
		j.Status.RayClusterStatus.State = rayv1.ClusterState(status.ClusterState) //nolint:staticcheck // As above.
	}
	// A queue writes the default template out, so as to steer its pod too.
	if j.Spec.SubmitterPodTemplate != nil || job.Spec.Mode == rayv1.K8sJobMode && view.Admitted(job) {
		j.Spec.SubmitterPodTemplate = new(convert.ExportTemplate(job.Spec.Submitter))
	}
	if job.Spec.Cluster != nil {
		j.Spec.RayClusterSpec = exportRayClusterSpec(job.Spec.Cluster)
	}
	return j
}
