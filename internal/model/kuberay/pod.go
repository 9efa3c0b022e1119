package kuberay

import (
	"slices"
	"strings"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"
	operator "github.com/ray-project/kuberay/ray-operator/controllers/ray/utils"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/validation"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/raysim/raysim/internal/feature"
	"github.com/raysim/raysim/internal/model/ray"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

// podOptions are what a group's pods depend on, besides the cluster's spec.
type podOptions struct {
	versions feature.Versions
	// served means that the cluster is a RayService's.
	head, served, withoutProbes bool
}

// buildPod is the spec of the pods that KubeRay makes for a valid cluster's group.
func buildPod(cluster *view.RayClusterSpec, group *view.RayGroup, o podOptions) *corev1.PodSpec {
	spec := group.Template.Spec.DeepCopy()
	main, versions := &spec.Containers[0], o.versions
	if !o.withoutProbes {
		addProbes(main, o.served && !o.head)
	}
	// On the host's network, this port keeps Ray's pods off each other's nodes.
	if !slices.ContainsFunc(main.Ports, func(p corev1.ContainerPort) bool { return p.Name == "metrics" }) {
		main.Ports = append(main.Ports, corev1.ContainerPort{Name: "metrics", ContainerPort: 8080})
	}
	options := ptr.Deref(cluster.API.AutoscalerOptions, rayv1.AutoscalerOptions{})
	// The operator knows only what the spec says.
	versions[feature.Ray], _ = feature.ParseVersion(cluster.API.RayVersion)
	mayRestart := versions.On(v2MayRestart) && versions.On(raySurvivesRestart)
	if cluster.Autoscaling && ptr.Deref(options.Version, "") == rayv1.AutoscalerVersionV2 && !mayRestart {
		spec.RestartPolicy = corev1.RestartPolicyNever
	}
	switch {
	case !o.head:
		spec.InitContainers = append(spec.InitContainers, corev1.Container{
			Name: ray.GCSWaitContainer, Image: main.Image, Resources: guaranteed("200m", "256Mi"), SecurityContext: main.SecurityContext,
		})
	case cluster.Autoscaling:
		spec.Containers = append(spec.Containers, corev1.Container{
			Name: ray.AutoscalerContainer, Image: ptr.Deref(options.Image, main.Image), SecurityContext: options.SecurityContext,
			Resources: ptr.Deref(options.Resources.DeepCopy(), guaranteed("500m", "512Mi")),
		})
	}
	return spec
}

// addProbes is initLivenessAndReadinessProbe. Of their commands, only what they ask is kept.
func addProbes(main *corev1.Container, asksServe bool) {
	asking := func(paths ...string) corev1.ProbeHandler {
		return corev1.ProbeHandler{Exec: &corev1.ExecAction{Command: paths}}
	}
	if main.LivenessProbe == nil {
		main.LivenessProbe = &corev1.Probe{
			ProbeHandler: asking(operator.RayAgentRayletHealthPath), InitialDelaySeconds: operator.DefaultLivenessProbeInitialDelaySeconds,
			PeriodSeconds: operator.DefaultLivenessProbePeriodSeconds, FailureThreshold: operator.DefaultLivenessProbeFailureThreshold,
		}
	}
	if main.ReadinessProbe != nil {
		return
	}
	main.ReadinessProbe = &corev1.Probe{
		ProbeHandler: asking(operator.RayAgentRayletHealthPath), InitialDelaySeconds: operator.DefaultReadinessProbeInitialDelaySeconds,
		PeriodSeconds: operator.DefaultReadinessProbePeriodSeconds, FailureThreshold: operator.DefaultReadinessProbeFailureThreshold,
	}
	if asksServe {
		main.ReadinessProbe.ProbeHandler = asking(operator.RayAgentRayletHealthPath, view.ServeHealthPath)
		main.ReadinessProbe.FailureThreshold = operator.ServeReadinessProbeFailureThreshold
	}
}

func guaranteed(cpu, memory string) corev1.ResourceRequirements {
	return corev1.ResourceRequirements{Requests: view.ResourceList(cpu, memory), Limits: view.ResourceList(cpu, memory)}
}

// podPrefix is what the names of a group's pods begin with.
func podPrefix(cluster string, group *view.RayGroup, head bool) string {
	const longest = 50
	prefix, role := cluster, "-head-"
	if !head {
		prefix, role = cluster+"-"+group.Name, "-worker-"
	}
	return strings.ToLower(prefix[:min(len(prefix), longest)]) + role
}

// podRefusal checks the name and labels of a group's pods, which the CRD does not.
func podRefusal(prefix string, group *view.RayGroup) *rules.PodRefusal {
	metadata := field.NewPath("metadata")
	faults := rules.ValidateLabels(labels.Merge(group.Template.Labels, labels.Set{view.RayGroupLabel: group.Name}), metadata.Child("labels"))
	for _, problem := range validation.NameIsDNSSubdomain(prefix, true) {
		faults = append(faults, field.Invalid(metadata.Child("generateName"), prefix, problem))
	}
	if len(faults) == 0 {
		return nil
	}
	return &rules.PodRefusal{By: rules.ByValidation, Message: faults.ToAggregate().Error()}
}

// defaultSubmitter is the pod that submits a RayJob. It has the head's image, and nothing else of the head's.
func defaultSubmitter(image string) view.Template {
	return view.Template{Spec: view.NewPodSpec(&corev1.PodSpec{
		Containers: []corev1.Container{view.SubmitterContainer(image)}, RestartPolicy: corev1.RestartPolicyNever,
	})}
}

// gangShare is what KubeRay counts one pod as when it sizes a gang: the template's regular
// containers only, each by its request or else its limit.
func gangShare(template view.Template) view.Resources {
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

// gangResources adds up the head and, for each group that is not suspended, the given number of replicas.
func gangResources(cluster *view.RayClusterSpec, replicas func(*view.RayGroup) int) view.Resources {
	sum := gangShare(cluster.Head.Template)
	for i := range cluster.Workers {
		if group := &cluster.Workers[i]; !group.Suspend {
			sum.AddTimes(gangShare(group.Template), int64(replicas(group)*group.Hosts))
		}
	}
	return sum
}

// podGroupFor is the scheduler-plugins PodGroup that KubeRay would make for a cluster now.
// It counts members after clamping, and resources by replicas as written.
func podGroupFor(cluster *view.RayClusterSpec) view.PodGroupSpec {
	resources := gangResources(cluster, func(g *view.RayGroup) int { return g.Replicas })
	return view.PodGroupSpec{MinMember: cluster.DesiredWorkers() + 1, MinResources: &resources}
}

// shouldDeletePod reports whether Ray has ended in a pod, and the kubelet will not start it again.
func shouldDeletePod(pod *view.Pod) bool {
	return pod.Ended() || len(pod.Status.Containers) > 0 && pod.Spec.RestartPolicy == corev1.RestartPolicyNever &&
		pod.Container(pod.Spec.Containers[0].Name).State == view.ContainerTerminated
}
