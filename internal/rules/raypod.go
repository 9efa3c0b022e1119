package rules

import (
	"slices"
	"strings"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/api/validation"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/raysim/raysim/internal/view"
)

// The containers that KubeRay adds to a pod.
const (
	AutoscalerContainer = "autoscaler"
	GCSWaitContainer    = "wait-gcs-ready"
	SubmitterContainer  = "ray-job-submitter"
)

// RayPod is the spec of the pods that KubeRay makes for a valid cluster's group.
func RayPod(cluster *view.RayClusterSpec, group *view.RayGroup, head bool, kubeRay Version) *corev1.PodSpec {
	spec := group.Template.Spec.DeepCopy()
	ray := &spec.Containers[0]
	if ray.ReadinessProbe == nil {
		ray.ReadinessProbe = &corev1.Probe{InitialDelaySeconds: 10, PeriodSeconds: 5}
	}
	// On the host's network, this port keeps Ray's pods off each other's nodes.
	if !slices.ContainsFunc(ray.Ports, func(p corev1.ContainerPort) bool { return p.Name == "metrics" }) {
		ray.Ports = append(ray.Ports, corev1.ContainerPort{Name: "metrics", ContainerPort: 8080})
	}
	options := ptr.Deref(cluster.API.AutoscalerOptions, rayv1.AutoscalerOptions{})
	rayVersion, _ := ParseVersion(cluster.API.RayVersion)
	mayRestart := kubeRay.AtLeast(1, 8) && rayVersion.AtLeast(2, 56)
	if cluster.Autoscaling && ptr.Deref(options.Version, "") == rayv1.AutoscalerVersionV2 && !mayRestart {
		spec.RestartPolicy = corev1.RestartPolicyNever
	}
	switch {
	case !head:
		spec.InitContainers = append(spec.InitContainers, corev1.Container{
			Name: GCSWaitContainer, Image: ray.Image, Resources: requirements("200m", "256Mi", "200m", "256Mi"),
		})
	case cluster.Autoscaling:
		spec.Containers = append(spec.Containers, corev1.Container{
			Name: AutoscalerContainer, Image: ptr.Deref(options.Image, ray.Image),
			Resources: ptr.Deref(options.Resources.DeepCopy(), requirements("500m", "512Mi", "500m", "512Mi")),
		})
	}
	return spec
}

// RayPodPrefix is what the names of a group's pods begin with.
func RayPodPrefix(cluster string, group *view.RayGroup, head bool) string {
	const longest = 50
	prefix, role := cluster, "-head-"
	if !head {
		prefix, role = cluster+"-"+group.Name, "-worker-"
	}
	return strings.ToLower(prefix[:min(len(prefix), longest)]) + role
}

// RayPodRefusal checks the name and labels of a group's pods, which the CRD does not.
func RayPodRefusal(prefix string, group *view.RayGroup) *PodRefusal {
	metadata := field.NewPath("metadata")
	faults := ValidateLabels(labels.Merge(group.Template.Labels, labels.Set{view.RayGroupLabel: group.Name}), metadata.Child("labels"))
	for _, problem := range validation.NameIsDNSSubdomain(prefix, true) {
		faults = append(faults, field.Invalid(metadata.Child("generateName"), prefix, problem))
	}
	if len(faults) == 0 {
		return nil
	}
	return &PodRefusal{By: ByValidation, Message: faults.ToAggregate().Error()}
}

// DefaultSubmitter is the pod that submits a RayJob. It has the head's image, and nothing else of the head's.
func DefaultSubmitter(image string) view.Template {
	return view.Template{Spec: view.NewPodSpec(&corev1.PodSpec{
		Containers: []corev1.Container{Submitter(image)}, RestartPolicy: corev1.RestartPolicyNever,
	})}
}

// Submitter is the container that submits a RayJob, in a pod of its own or beside the head.
func Submitter(image string) corev1.Container {
	return corev1.Container{Name: SubmitterContainer, Image: image, Resources: requirements("500m", "200Mi", "1", "1Gi")}
}

func requirements(cpu, memory, cpuLimit, memoryLimit string) corev1.ResourceRequirements {
	list := func(cpu, memory string) corev1.ResourceList {
		return corev1.ResourceList{corev1.ResourceCPU: resource.MustParse(cpu), corev1.ResourceMemory: resource.MustParse(memory)}
	}
	return corev1.ResourceRequirements{Requests: list(cpu, memory), Limits: list(cpuLimit, memoryLimit)}
}

// GangShare is what KubeRay counts one pod as when it sizes a gang: the template's regular
// containers only, each by its request or else its limit.
func GangShare(template view.Template) view.Resources {
	var sum view.Resources
	for _, c := range template.Spec.Containers {
		for name, quantity := range c.Resources.Requests {
			sum.AddAmount(name, view.ValueOf(name, quantity))
		}
		for name, quantity := range c.Resources.Limits {
			if _, requested := c.Resources.Requests[name]; !requested {
				sum.AddAmount(name, view.ValueOf(name, quantity))
			}
		}
	}
	return sum
}

// GangResources adds up the head and, for each group that is not suspended, the given number of replicas.
func GangResources(cluster *view.RayClusterSpec, replicas func(*view.RayGroup) int) view.Resources {
	sum := GangShare(cluster.Head.Template)
	for i := range cluster.Workers {
		if group := &cluster.Workers[i]; !group.Suspend {
			sum.AddTimes(GangShare(group.Template), int64(replicas(group)*group.Hosts))
		}
	}
	return sum
}

// PodGroupFor is the scheduler-plugins PodGroup that KubeRay would make for a cluster now.
// It counts members after clamping, and resources by replicas as written.
func PodGroupFor(cluster *view.RayClusterSpec) view.PodGroupSpec {
	resources := GangResources(cluster, func(g *view.RayGroup) int { return g.Replicas })
	return view.PodGroupSpec{MinMember: cluster.DesiredWorkers() + 1, MinResources: &resources}
}
