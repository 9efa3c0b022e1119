package kai

import (
	"math"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/view"
)

const (
	fractionAnnotation   = "gpu-fraction"
	devicesAnnotation    = "gpu-fraction-num-devices"
	gpuGroupLabel        = "runai-gpu-group"
	reservationNamespace = "kai-resource-reservation"
	nvidiaGPU            = corev1.ResourceName("nvidia.com/gpu")
	// wholeGPU is what shares of one add up to.
	wholeGPU = 1000
)

// fraction is a pod's request for a share of a GPU: a part of it, or some of its memory in MiB.
type fraction struct{ part, memory float64 }

func fractionOf(annotations map[string]string) (f fraction) {
	if part, err := strconv.ParseFloat(annotations[fractionAnnotation], 64); err == nil && part > 0 && part < 1 {
		f.part = part
	} else if memory, err := strconv.ParseUint(annotations["gpu-memory"], 10, 32); err == nil {
		f.memory = float64(memory)
	}
	return f
}

func (f fraction) asked() bool { return f != fraction{} }

func devicesToShare(template view.Template, node *view.Resources) {
	if fractionOf(template.Annotations).asked() {
		devices, _ := strconv.ParseInt(template.Annotations[devicesAnnotation], 10, 8)
		node.AddAmount(nvidiaGPU, max(devices, 1))
	}
}

// on is the share on one node. It is more than a GPU where that is too small, or its memory is not known.
func (f fraction) on(node *view.Node) int {
	if f.memory == 0 {
		return int(math.Round(f.part * wholeGPU))
	}
	memory, _ := strconv.Atoi(node.Labels["nvidia.com/gpu.memory"])
	return int(min(math.Ceil(f.memory*wholeGPU/float64(memory-memory%100)), wholeGPU+1))
}

// sharedGPU is a GPU that a reservation pod holds for the pods that share it.
type sharedGPU struct {
	node *view.Node
	name string
	// now is what pods take of it, and later what they will once those that terminate have gone.
	now, later int
}

func isReservation(pod *view.Pod) bool {
	return pod.Namespace == reservationNamespace && pod.Labels[gpuGroupLabel] != ""
}

// sharedGPUOf finds the GPU of a pod that a dump brought.
func (s *scheduler) sharedGPUOf(pod *view.Pod) *sharedGPU {
	name := pod.Labels[gpuGroupLabel]
	i := slices.IndexFunc(s.shared, func(g *sharedGPU) bool { return g.name == name && g.node == pod.Status.Node && name != "" })
	if i < 0 {
		i, s.shared = len(s.shared), append(s.shared, &sharedGPU{node: pod.Status.Node, name: name})
	}
	return s.shared[i]
}

var reservationSpec = view.NewPodSpec(&corev1.PodSpec{Containers: []corev1.Container{{
	Name: "resource-reservation", Image: "resource-reservation",
	Resources: corev1.ResourceRequirements{Limits: corev1.ResourceList{nvidiaGPU: *view.Quantity(nvidiaGPU, 1)}},
}}})

// reserve is ReserveGpuDevice.
func (s *scheduler) reserve(g *sharedGPU, sharer *view.Pod) {
	if slices.Contains(s.shared, g) {
		return
	}
	holder := &view.Pod{Status: view.NewPodStatus(), Runtime: view.Never}
	holder.Spec = reservationSpec.With(func(spec *corev1.PodSpec) { spec.NodeName, spec.Tolerations = g.node.Name, sharer.Spec.Tolerations })
	holder.Namespace, holder.Annotations = reservationNamespace, map[string]string{"karpenter.sh/do-not-disrupt": "true"}
	s.api.GenerateName(holder, "gpu-reservation-"+g.node.Name+"-")
	g.name, s.shared = holder.Name, append(s.shared, g)
	holder.Labels = map[string]string{"app": reservationNamespace, gpuGroupLabel: g.name}
	_ = s.api.Create(holder) // Its name is free, and its namespace has no policy.
}

// leaveSharedGPU gives a GPU back with the last pod that shares it.
func (s *scheduler) leaveSharedGPU(t *task) {
	g := t.at.gpu
	t.at.gpu = nil
	if g == nil {
		return
	}
	for _, other := range s.tasks {
		if other.at.gpu == g {
			return
		}
	}
	s.shared = slices.DeleteFunc(s.shared, func(other *sharedGPU) bool { return other == g })
	for _, pod := range slices.Clone(g.node.Status.Pods) {
		if isReservation(pod) && pod.Labels[gpuGroupLabel] == g.name {
			s.api.Delete(pod, s.api.Decide(diagnose.Deleted("no pod shares its GPU any more")))
		}
	}
}
