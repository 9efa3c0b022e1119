package convert

import (
	"encoding/json"
	"hash/fnv"
	"strconv"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/rand"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

func workloadKinds() []*Mapping {
	return []*Mapping{
		define(kind[*appsv1.ReplicaSet, *view.ReplicaSet]{
			apiVersion: "apps/v1", name: "ReplicaSet", resource: "replicasets", compile: compileReplicaSet, export: exportReplicaSet,
		}),
		define(kind[*appsv1.Deployment, *view.Deployment]{
			apiVersion: "apps/v1", name: "Deployment", resource: "deployments", compile: compileDeployment, export: exportDeployment,
		}),
		define(kind[*batchv1.Job, *view.Job]{
			apiVersion: "batch/v1", name: "Job", resource: "jobs", compile: compileJob, restore: restoreJob, export: exportJob,
		}),
	}
}

var templatePath = specPath.Child("template")

// builtInTemplate is the template of one of Kubernetes' own kinds, which the API server checks at once.
func (r *Review) builtInTemplate(t *corev1.PodTemplateSpec, restartPolicies ...corev1.RestartPolicy) view.Template {
	spec := t.Spec.DeepCopy()
	rules.RequestLimits(spec)
	for _, fault := range rules.ValidatePod(spec) {
		fault.Field = templatePath.String() + "." + fault.Field
		r.refuse(fault)
	}
	if spec.RestartPolicy == "" {
		spec.RestartPolicy = corev1.RestartPolicyAlways
	}
	r.refuse(rules.OneOf(templatePath.Child("spec", "restartPolicy"), spec.RestartPolicy, restartPolicies...)...)
	r.refuse(rules.ValidateLabels(t.Labels, templatePath.Child("metadata", "labels"))...)
	return r.template(t, templatePath)
}

func (r *Review) replicas(count *int32, selector *metav1.LabelSelector, template *corev1.PodTemplateSpec) view.ReplicaSetSpec {
	spec := view.ReplicaSetSpec{
		Replicas: r.podCount(specPath.Child("replicas"), int(ptr.Deref(count, 1))),
		Selector: r.selector(selector, specPath.Child("selector")),
		Template: r.builtInTemplate(template, corev1.RestartPolicyAlways),
	}
	if selector == nil || spec.Selector.Empty() {
		r.refuse(field.Required(specPath.Child("selector"), ""))
	} else if !spec.Selector.Matches(labels.Set(template.Labels)) {
		r.refuse(field.Invalid(templatePath.Child("metadata", "labels"), template.Labels, "`selector` does not match template `labels`"))
	}
	revision := template.DeepCopy()
	delete(revision.Labels, appsv1.DefaultDeploymentUniqueLabelKey)
	spec.TemplateHash = hashOf(revision)
	return spec
}

// hashOf is short, and safe in a name.
func hashOf[T any](value T) string {
	hash := fnv.New32a()
	_ = json.NewEncoder(hash).Encode(value) // API types always encode.
	return rand.SafeEncodeString(strconv.FormatUint(uint64(hash.Sum32()), 10))
}

func compileReplicaSet(s *appsv1.ReplicaSet, r *Review) *view.ReplicaSet {
	return &view.ReplicaSet{Spec: r.replicas(s.Spec.Replicas, s.Spec.Selector, &s.Spec.Template)}
}

func exportReplicaSet(s *view.ReplicaSet, _ *view.State) *appsv1.ReplicaSet {
	active, ready := s.Count()
	return &appsv1.ReplicaSet{
		Spec:   appsv1.ReplicaSetSpec{Replicas: new(int32(s.Spec.Replicas)), Selector: exportSelector(s.Spec.Selector), Template: exportTemplate(s.Spec.Template)},
		Status: appsv1.ReplicaSetStatus{Replicas: int32(active), ReadyReplicas: int32(ready)},
	}
}

func compileDeployment(d *appsv1.Deployment, r *Review) *view.Deployment {
	strategy, path, quarter := d.Spec.Strategy, specPath.Child("strategy"), intstr.FromString("25%")
	r.refuse(rules.OneOf(path.Child("type"), strategy.Type, appsv1.RecreateDeploymentStrategyType, appsv1.RollingUpdateDeploymentStrategyType)...)
	rolling := ptr.Deref(strategy.RollingUpdate, appsv1.RollingUpdateDeployment{})
	r.checkShare(rolling.MaxSurge, path.Child("rollingUpdate", "maxSurge"))
	r.checkShare(rolling.MaxUnavailable, path.Child("rollingUpdate", "maxUnavailable"))
	spec := view.DeploymentSpec{
		ReplicaSetSpec: r.replicas(d.Spec.Replicas, d.Spec.Selector, &d.Spec.Template),
		Recreate:       strategy.Type == appsv1.RecreateDeploymentStrategyType, Paused: d.Spec.Paused,
		MaxSurge: ptr.Deref(rolling.MaxSurge, quarter), MaxUnavailable: ptr.Deref(rolling.MaxUnavailable, quarter),
		MinReady: seconds(&d.Spec.MinReadySeconds),
	}
	if rules.Scaled(spec.MaxSurge, 100, true) == 0 && rules.Scaled(spec.MaxUnavailable, 100, true) == 0 {
		r.refuse(field.Invalid(path.Child("rollingUpdate", "maxUnavailable"), 0, "may not be 0 when `maxSurge` is 0"))
	}
	return &view.Deployment{Spec: spec}
}

func exportDeployment(d *view.Deployment, _ *view.State) *appsv1.Deployment {
	spec := d.Spec
	exported := &appsv1.Deployment{Spec: appsv1.DeploymentSpec{
		Replicas: new(int32(spec.Replicas)), Selector: exportSelector(spec.Selector), Template: exportTemplate(spec.Template),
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

func compileJob(j *batchv1.Job, r *Review) *view.Job {
	spec := view.JobSpec{
		Template:     r.builtInTemplate(&j.Spec.Template, corev1.RestartPolicyOnFailure, corev1.RestartPolicyNever),
		Parallelism:  r.podCount(specPath.Child("parallelism"), int(ptr.Deref(j.Spec.Parallelism, 1))),
		Completions:  r.notNegative(specPath.Child("completions"), int(ptr.Deref(j.Spec.Completions, 1))),
		BackoffLimit: r.notNegative(specPath.Child("backoffLimit"), int(ptr.Deref(j.Spec.BackoffLimit, 6))),
		Suspend:      ptr.Deref(j.Spec.Suspend, false),
		Runtime:      r.runtime(j), ActiveDeadline: seconds(j.Spec.ActiveDeadlineSeconds), TTL: seconds(j.Spec.TTLSecondsAfterFinished),
		WaitsForEnd:   j.Spec.PodFailurePolicy != nil || ptr.Deref(j.Spec.PodReplacementPolicy, "") == batchv1.Failed,
		FailurePolicy: j.Spec.PodFailurePolicy,
		Foreign:       ptr.Deref(j.Spec.ManagedBy, batchv1.JobControllerName) != batchv1.JobControllerName,
	}
	if spec.Runtime == view.Never {
		spec.Runtime = r.runtime(&j.Spec.Template)
	}
	if j.Spec.Completions == nil && j.Spec.Parallelism != nil {
		spec.Completions = -1
	}
	r.unmodelled(j.Spec.BackoffLimitPerIndex != nil, specPath.Child("backoffLimitPerIndex"), "failures count against backoffLimit")
	r.unmodelled(j.Spec.SuccessPolicy != nil, specPath.Child("successPolicy"), "the Job needs all of its completions")
	r.unmodelled(spec.Foreign, specPath.Child("managedBy"), "that controller does not run, so the Job gets no pods")
	return &view.Job{Spec: spec, Status: view.JobStatus{Progress: view.NewProgress()}}
}

func restoreJob(j *batchv1.Job, job *view.Job, r *restorer) {
	status := &job.Status
	status.Active, status.Ready = int(j.Status.Active), int(ptr.Deref(j.Status.Ready, 0))
	status.Succeeded, status.Failed = int(j.Status.Succeeded), int(j.Status.Failed)
	if status.Ready+status.Succeeded > 0 {
		status.FirstRan = r.at(j.Status.StartTime)
	}
	for _, c := range j.Status.Conditions {
		if c.Status == corev1.ConditionTrue && (c.Type == batchv1.JobComplete || c.Type == batchv1.JobFailed) {
			status.Outcome, status.Reason, status.Message = view.JobPhase(c.Type), c.Reason, c.Message
			status.Finished = r.ended(&c.LastTransitionTime)
		}
	}
}

// ended is at for something that is known to have happened, whether or not the dump says when.
func (r *restorer) ended(t *metav1.Time) time.Duration {
	if t.IsZero() {
		return 0
	}
	return r.at(t)
}

func exportJob(job *view.Job, _ *view.State) *batchv1.Job {
	spec, status := job.Spec, job.Status
	j := &batchv1.Job{
		Spec: batchv1.JobSpec{
			Template: exportTemplate(spec.Template), Parallelism: new(int32(spec.Parallelism)), BackoffLimit: new(int32(spec.BackoffLimit)),
			Suspend: &spec.Suspend, PodFailurePolicy: spec.FailurePolicy,
			ActiveDeadlineSeconds: inSeconds[int64](spec.ActiveDeadline), TTLSecondsAfterFinished: inSeconds[int32](spec.TTL),
		},
		Status: batchv1.JobStatus{
			Active: int32(status.Active), Ready: new(int32(status.Ready)), Succeeded: int32(status.Succeeded), Failed: int32(status.Failed),
			StartTime: timestamp(status.FirstRan),
		},
	}
	if spec.Completions >= 0 {
		j.Spec.Completions = new(int32(spec.Completions))
	}
	if status.Outcome != "" {
		j.Status.Conditions = []batchv1.JobCondition{{
			Type: batchv1.JobConditionType(status.Outcome), Status: corev1.ConditionTrue,
			Reason: status.Reason, Message: status.Message, LastTransitionTime: *timestamp(status.Finished),
		}}
	}
	return j
}
