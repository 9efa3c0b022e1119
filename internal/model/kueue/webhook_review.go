package kueue

import (
	"fmt"
	"strconv"
	"strings"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/raysim/raysim/internal/view"
)

// webhookDenial is a refusal by the Kueue webhook for one kind, as kubectl shows it. It is nil without faults.
func webhookDenial(kind view.Kind, faults field.ErrorList) error {
	if len(faults) == 0 {
		return nil
	}
	return fmt.Errorf("admission webhook \"v%s.kb.io\" denied the request: %w", strings.ToLower(string(kind)), faults.ToAggregate())
}

// Review lists what Kueue's webhook holds against a Job or a Ray object that it manages, on creation and on update.
func (q Queueing) Review(obj view.Object) field.ErrorList {
	var faults field.ErrorList
	switch obj := obj.(type) {
	case *view.Job:
		faults = reviewPartialAdmission(obj)
	case *view.RayJob:
		faults = q.reviewRayJob(obj)
	case *view.RayCluster:
		const words = "a kueue managed job can use autoscaling only when the ElasticJobsViaWorkloadSlices feature gate is on and the job is an elastic job"
		faults = q.reviewCluster(obj, "spec", words)
	case *view.RayService:
		faults = q.reviewCluster(obj, "spec.rayClusterSpec", slicingOnly)
	}
	labels := obj.Metadata().Labels
	if name, set := labels[queueLabel]; set && !plainName(name) {
		if problems := validation.IsDNS1123Subdomain(name); len(problems) > 0 {
			faults = append(faults, field.Invalid(labelPath(queueLabel), name, strings.Join(problems, ",")))
		}
	}
	if text, set := labels[maxExecutionLabel]; set {
		if seconds, err := strconv.Atoi(text); err != nil {
			faults = append(faults, field.Invalid(labelPath(maxExecutionLabel), text, err.Error()))
		} else if seconds <= 0 {
			faults = append(faults, field.Invalid(labelPath(maxExecutionLabel), seconds, "should be greater than 0"))
		}
	}
	return faults
}

// plainName spares each of thousands of jobs a regular expression.
func plainName(name string) bool {
	const longest = 63
	return name != "" && len(name) <= longest && strings.Trim(name, "-") == name && strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789-") == ""
}

const slicingOnly = "a kueue managed job should only use autoscaling when workload slicing is enabled"

func labelPath(key string) *field.Path { return field.NewPath("metadata", "labels").Key(key) }

func reviewPartialAdmission(job *view.Job) field.ErrorList {
	text, set := job.Annotations[minParallelismKey]
	if !set {
		return nil
	}
	path := field.NewPath("metadata", "annotations").Key(minParallelismKey)
	if least, err := strconv.Atoi(text); err != nil {
		return field.ErrorList{field.Invalid(path, text, err.Error())}
	} else if least <= 0 || least >= job.Pods() {
		return field.ErrorList{field.Invalid(path, least, fmt.Sprintf("should be between 0 and %d", job.Pods()-1))}
	}
	return nil
}

func (q Queueing) reviewRayJob(job *view.RayJob) field.ErrorList {
	written := job.Spec.API
	switch selects := len(written.ClusterSelector) > 0; {
	case selects && written.RayClusterSpec != nil:
		return field.ErrorList{field.Invalid(field.NewPath("spec.clusterSelector"), written.ClusterSelector, "a kueue managed job should not use an existing cluster")}
	case selects:
		return nil
	case job.Spec.Cluster == nil:
		return field.ErrorList{field.Required(field.NewPath("spec.rayClusterSpec"), "rayClusterSpec is required for Kueue-managed jobs that don't use clusterSelector")}
	}
	var faults field.ErrorList
	if !written.ShutdownAfterJobFinishes {
		faults = append(faults, field.Invalid(field.NewPath("spec.shutdownAfterJobFinishes"), false, "a kueue managed job should delete the cluster after finishing"))
	}
	return append(faults, q.reviewCluster(job, "spec.rayClusterSpec", slicingOnly)...)
}

func (q Queueing) reviewCluster(obj view.Object, path, noAutoscaling string) field.ErrorList {
	var faults field.ErrorList
	cluster, _ := view.ClusterSpecOf(obj)
	if cluster.Autoscaling && !q.Elastic(obj) {
		faults = append(faults, field.Invalid(field.NewPath(path, "enableInTreeAutoscaling"), true, noAutoscaling))
	}
	if n := len(cluster.Workers); n >= maxPodSets {
		faults = append(faults, field.TooMany(field.NewPath(path, "workerGroupSpecs"), n, maxPodSets-1))
	}
	for i := range cluster.Workers {
		if cluster.Workers[i].Name == headPodSet {
			faults = append(faults, field.Forbidden(field.NewPath(path, "workerGroupSpecs").Index(i).Child("groupName"), `"head" is reserved for the head group`))
		}
	}
	return faults
}

// reviewQueuedUpdate lists what the webhook holds against a change to a job's labels.
func reviewQueuedUpdate(next, old view.Queueable) field.ErrorList {
	var faults field.ErrorList
	now, before := next.Metadata().Labels, old.Metadata().Labels
	running := !next.Suspended()
	if running {
		faults = apivalidation.ValidateImmutableField(now[queueLabel], before[queueLabel], labelPath(queueLabel))
	}
	if running || !old.Suspended() {
		faults = append(faults,
			apivalidation.ValidateImmutableField(now[maxExecutionLabel], before[maxExecutionLabel], labelPath(maxExecutionLabel))...)
	}
	switch class, oldClass := now[workloadPriorityLabel], before[workloadPriorityLabel]; {
	case running && oldClass == "" && class != "":
		faults = append(faults, field.Invalid(labelPath(workloadPriorityLabel), class,
			"WorkloadPriorityClass cannot be added to a non-suspended workload"))
	case class == "" && oldClass != "":
		faults = append(faults, field.Invalid(labelPath(workloadPriorityLabel), class, "WorkloadPriorityClass cannot be removed from a workload"))
	}
	return faults
}

func webhookMend(path string) string {
	switch path[strings.LastIndex(path, ".")+1:] {
	case "enableInTreeAutoscaling":
		return "turn autoscaling off, or make it an elastic job: annotate it " + elasticAnnotation +
			`: "true" and turn on the feature gate ElasticJobsViaWorkloadSlices`
	case "shutdownAfterJobFinishes":
		return "set it to true"
	case "clusterSelector":
		return "keep either clusterSelector or rayClusterSpec"
	case "workerGroupSpecs":
		return "merge worker groups"
	case "groupName":
		return "rename the group"
	}
	return ""
}

// creationRefusal is nil if the API server takes a new object that Kueue reviews.
func (q Queueing) creationRefusal(obj view.Object) error {
	if faults := nullStartParams(obj); len(faults) > 0 {
		return apierrors.NewInvalid(schema.GroupKind{Group: rayv1.GroupVersion.Group, Kind: string(obj.Kind())}, obj.Metadata().Name, faults)
	}
	return webhookDenial(obj.Kind(), q.Review(obj))
}

// nullStartParams lists the groups without rayStartParams. The webhook that suspends an object writes null there, which the CRD refuses.
func nullStartParams(obj view.Object) (faults field.ErrorList) {
	cluster, path := view.ClusterSpecOf(obj)
	if cluster == nil || !queueable(obj) {
		return nil
	}
	check := func(params map[string]string, group string) {
		if at := path + "." + group + ".rayStartParams"; params == nil {
			faults = append(faults, field.Invalid(field.NewPath(at), "null", at+` in body must be of type object: "null"`))
		}
	}
	check(cluster.API.HeadGroupSpec.RayStartParams, "headGroupSpec")
	for i, group := range cluster.API.WorkerGroupSpecs {
		check(group.RayStartParams, fmt.Sprintf("workerGroupSpecs[%d]", i))
	}
	return faults
}
