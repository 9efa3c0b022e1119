package workloads

import (
	"cmp"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

func workloadKinds() []*convert.Mapping {
	return []*convert.Mapping{
		convert.Define(convert.Kind[*appsv1.ReplicaSet, *view.ReplicaSet]{
			APIVersion: "apps/v1", Name: "ReplicaSet", Resource: "replicasets", Compile: compileReplicaSet, Export: exportReplicaSet,
			Restore: restoreReplicaSet, Shown: "spec.replicas spec.selector spec.template status.replicas status.readyReplicas events[FailedCreate]",
		}),
		convert.Define(convert.Kind[*appsv1.Deployment, *view.Deployment]{
			APIVersion: "apps/v1", Name: "Deployment", Resource: "deployments", Compile: compileDeployment, Export: exportDeployment,
			Shown: "spec.replicas spec.selector spec.template spec.paused spec.strategy status.replicas status.readyReplicas",
		}),
		convert.Define(convert.Kind[*batchv1.Job, *view.Job]{
			APIVersion: "batch/v1", Name: "Job", Resource: "jobs", Compile: compileJob, Restore: restoreJob, Export: exportJob,
			Shown: "spec.template spec.parallelism spec.completions spec.backoffLimit spec.suspend spec.activeDeadlineSeconds " +
				"spec.ttlSecondsAfterFinished status.active status.ready status.succeeded status.failed status.conditions[Complete] " +
				"status.conditions[Failed] events[Completed] events[BackoffLimitExceeded] events[DeadlineExceeded] events[PodFailurePolicy] " +
				"events[FailedCreate] events[CreatedWorkload] events[Started] events[Stopped]",
		}),
	}
}

var templatePath = convert.SpecPath.Child("template")

// builtInTemplate is the template of one of Kubernetes' own kinds, which the API server checks at once.
func builtInTemplate(r *convert.Review, t *corev1.PodTemplateSpec, restartPolicies ...corev1.RestartPolicy) view.Template {
	spec := t.Spec.DeepCopy()
	rules.RequestLimits(spec)
	for _, fault := range rules.ValidatePod(spec) {
		fault.Field = templatePath.String() + "." + fault.Field
		r.Refuse(fault)
	}
	if spec.RestartPolicy == "" {
		spec.RestartPolicy = corev1.RestartPolicyAlways
	}
	r.Refuse(rules.OneOf(templatePath.Child("spec", "restartPolicy"), spec.RestartPolicy, restartPolicies...)...)
	r.Refuse(rules.ValidateLabels(t.Labels, templatePath.Child("metadata", "labels"))...)
	return r.Template(t, templatePath)
}

func replicas(r *convert.Review, count *int32, selector *metav1.LabelSelector, template *corev1.PodTemplateSpec) view.ReplicaSetSpec {
	spec := view.ReplicaSetSpec{
		Replicas: r.PodCount(convert.SpecPath.Child("replicas"), int(ptr.Deref(count, 1))),
		Selector: r.Selector(selector, convert.SpecPath.Child("selector")),
		Template: builtInTemplate(r, template, corev1.RestartPolicyAlways),
	}
	if selector == nil || spec.Selector.Empty() {
		r.Refuse(field.Required(convert.SpecPath.Child("selector"), ""))
	} else if !spec.Selector.Matches(labels.Set(template.Labels)) {
		r.Refuse(field.Invalid(templatePath.Child("metadata", "labels"), template.Labels, "`selector` does not match template `labels`"))
	}
	revision := template.DeepCopy()
	delete(revision.Labels, appsv1.DefaultDeploymentUniqueLabelKey)
	spec.TemplateHash = convert.HashOf(revision)
	return spec
}

func compileReplicaSet(s *appsv1.ReplicaSet, r *convert.Review) *view.ReplicaSet {
	return &view.ReplicaSet{Spec: replicas(r, s.Spec.Replicas, s.Spec.Selector, &s.Spec.Template)}
}

func exportReplicaSet(s *view.ReplicaSet, _ *view.State) *appsv1.ReplicaSet {
	active, ready := s.Count()
	return &appsv1.ReplicaSet{
		Spec: appsv1.ReplicaSetSpec{
			Replicas: new(int32(s.Spec.Replicas)), Selector: convert.ExportSelector(s.Spec.Selector),
			Template: convert.ExportTemplate(s.Spec.Template),
		},
		Status: appsv1.ReplicaSetStatus{Replicas: int32(active), ReadyReplicas: int32(ready)},
	}
}

func compileDeployment(d *appsv1.Deployment, r *convert.Review) *view.Deployment {
	strategy, path, quarter := d.Spec.Strategy, convert.SpecPath.Child("strategy"), intstr.FromString("25%")
	r.Refuse(rules.OneOf(path.Child("type"), strategy.Type, appsv1.RecreateDeploymentStrategyType,
		appsv1.RollingUpdateDeploymentStrategyType)...)
	rolling := ptr.Deref(strategy.RollingUpdate, appsv1.RollingUpdateDeployment{})
	r.CheckShare(rolling.MaxSurge, path.Child("rollingUpdate", "maxSurge"))
	r.CheckShare(rolling.MaxUnavailable, path.Child("rollingUpdate", "maxUnavailable"))
	spec := view.DeploymentSpec{
		ReplicaSetSpec: replicas(r, d.Spec.Replicas, d.Spec.Selector, &d.Spec.Template),
		Recreate:       strategy.Type == appsv1.RecreateDeploymentStrategyType, Paused: d.Spec.Paused,
		MaxSurge: ptr.Deref(rolling.MaxSurge, quarter), MaxUnavailable: ptr.Deref(rolling.MaxUnavailable, quarter),
		MinReady: convert.Seconds(&d.Spec.MinReadySeconds),
	}
	if rules.Scaled(spec.MaxSurge, 100, true) == 0 && rules.Scaled(spec.MaxUnavailable, 100, true) == 0 {
		r.Refuse(field.Invalid(path.Child("rollingUpdate", "maxUnavailable"), 0, "may not be 0 when `maxSurge` is 0"))
	}
	return &view.Deployment{Spec: spec}
}

func exportDeployment(d *view.Deployment, _ *view.State) *appsv1.Deployment {
	spec := d.Spec
	exported := &appsv1.Deployment{Spec: appsv1.DeploymentSpec{
		Replicas: new(int32(spec.Replicas)), Selector: convert.ExportSelector(spec.Selector), Template: convert.ExportTemplate(spec.Template),
		Paused: spec.Paused, MinReadySeconds: int32(spec.MinReady / time.Second),
		Strategy: appsv1.DeploymentStrategy{Type: appsv1.RecreateDeploymentStrategyType},
	}}
	if !spec.Recreate {
		exported.Spec.Strategy = appsv1.DeploymentStrategy{
			Type:          appsv1.RollingUpdateDeploymentStrategyType,
			RollingUpdate: &appsv1.RollingUpdateDeployment{MaxSurge: &spec.MaxSurge, MaxUnavailable: &spec.MaxUnavailable},
		}
	}
	for set := range view.Owned[*view.ReplicaSet](d) {
		active, ready := set.Count()
		exported.Status.Replicas += int32(active)
		exported.Status.ReadyReplicas += int32(ready)
	}
	return exported
}

func compileJob(j *batchv1.Job, r *convert.Review) *view.Job {
	spec := view.JobSpec{
		Template:     builtInTemplate(r, &j.Spec.Template, corev1.RestartPolicyOnFailure, corev1.RestartPolicyNever),
		Parallelism:  r.PodCount(convert.SpecPath.Child("parallelism"), int(ptr.Deref(j.Spec.Parallelism, 1))),
		Completions:  r.NotNegative(convert.SpecPath.Child("completions"), int(ptr.Deref(j.Spec.Completions, 1))),
		BackoffLimit: r.NotNegative(convert.SpecPath.Child("backoffLimit"), int(ptr.Deref(j.Spec.BackoffLimit, 6))),
		Suspend:      ptr.Deref(j.Spec.Suspend, false),
		Runtime:      r.Runtime(j), ActiveDeadline: convert.Seconds(j.Spec.ActiveDeadlineSeconds),
		TTL:           convert.Seconds(j.Spec.TTLSecondsAfterFinished),
		WaitsForEnd:   j.Spec.PodFailurePolicy != nil || ptr.Deref(j.Spec.PodReplacementPolicy, "") == batchv1.Failed,
		FailurePolicy: j.Spec.PodFailurePolicy,
		Foreign:       ptr.Deref(j.Spec.ManagedBy, batchv1.JobControllerName) != batchv1.JobControllerName,
	}
	if spec.Runtime == view.Never {
		spec.Runtime = r.Runtime(&j.Spec.Template)
	}
	spec.Outcome, spec.CheckpointEvery = r.Outcome(j, convert.MetadataPath), cmp.Or(r.CheckpointEvery(j), r.CheckpointEvery(&j.Spec.Template))
	if j.Annotations[view.OutcomeAnnotation] == "" {
		spec.Outcome = r.Outcome(&j.Spec.Template, templatePath.Child("metadata"))
	}
	if j.Spec.Completions == nil && j.Spec.Parallelism != nil {
		spec.Completions = -1
	}
	r.NotModelled(spec.Foreign, convert.SpecPath.Child("managedBy"), "that controller does not run, so the Job gets no pods")
	return &view.Job{Spec: spec, Status: view.JobStatus{Progress: view.NewProgress()}}
}

func restoreJob(j *batchv1.Job, job *view.Job, r *convert.Restorer) {
	status := &job.Status
	status.Active, status.Ready = int(j.Status.Active), int(ptr.Deref(j.Status.Ready, 0))
	status.Succeeded, status.Failed = int(j.Status.Succeeded), int(j.Status.Failed)
	if status.Ready+status.Succeeded > 0 {
		status.FirstRan = r.At(j.Status.StartTime)
	}
	for _, c := range j.Status.Conditions {
		if c.Status == corev1.ConditionTrue && (c.Type == batchv1.JobComplete || c.Type == batchv1.JobFailed) {
			status.Outcome, status.Reason, status.Message = view.JobPhase(c.Type), c.Reason, c.Message
			status.Finished = r.Ended(&c.LastTransitionTime)
		}
	}
	if status.Outcome == "" && !job.Spec.Suspend && status.Active+status.Succeeded < job.Pods() {
		job.Waiting = observeFailedCreate(j, job, r)
	}
}

func exportJob(job *view.Job, _ *view.State) *batchv1.Job {
	spec, status := job.Spec, job.Status
	j := &batchv1.Job{
		Spec: batchv1.JobSpec{
			Template: convert.ExportTemplate(spec.Template), Parallelism: new(int32(spec.Parallelism)), BackoffLimit: new(int32(spec.BackoffLimit)),
			Suspend: &spec.Suspend, PodFailurePolicy: spec.FailurePolicy,
			ActiveDeadlineSeconds: convert.InSeconds[int64](spec.ActiveDeadline), TTLSecondsAfterFinished: convert.InSeconds[int32](spec.TTL),
		},
		Status: batchv1.JobStatus{
			Active: int32(status.Active), Ready: new(int32(status.Ready)), Succeeded: int32(status.Succeeded), Failed: int32(status.Failed),
			StartTime: convert.Timestamp(status.FirstRan),
		},
	}
	if spec.Completions >= 0 {
		j.Spec.Completions = new(int32(spec.Completions))
	}
	if status.Outcome != "" {
		j.Status.Conditions = []batchv1.JobCondition{{
			Type: batchv1.JobConditionType(status.Outcome), Status: corev1.ConditionTrue,
			Reason: status.Reason, Message: status.Message, LastTransitionTime: *convert.Timestamp(status.Finished),
		}}
	}
	return j
}
