package kueue

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/view"
)

func podSetOf(pod *view.Pod) string {
	switch {
	case pod.Ray.Head:
		return headPodSet
	case pod.Ray.Group != "":
		return strings.ToLower(pod.Ray.Group)
	case pod.Owner != nil && pod.Owner.Metadata().Owner != nil:
		return submitterPodSet
	}
	return mainPodSet
}

// These key what is derived from a spec, so that pods of one template go on sharing theirs.
type (
	gated   corev1.PodSchedulingGate
	ungated corev1.PodSchedulingGate
)

func withGate(spec *view.PodSpec, gate corev1.PodSchedulingGate) *view.PodSpec {
	if slices.Contains(spec.SchedulingGates, gate) {
		return spec
	}
	return view.Derive(spec, gated(gate), func() *view.PodSpec {
		return spec.With(func(s *corev1.PodSpec) { s.SchedulingGates = append(s.SchedulingGates, gate) })
	})
}

func withoutGate(spec *view.PodSpec, gate corev1.PodSchedulingGate) *view.PodSpec {
	return view.Derive(spec, ungated(gate), func() *view.PodSpec {
		return spec.With(func(s *corev1.PodSpec) {
			s.SchedulingGates = slices.DeleteFunc(s.SchedulingGates, func(own corev1.PodSchedulingGate) bool { return own == gate })
		})
	})
}
