package rules

import (
	"iter"

	corev1 "k8s.io/api/core/v1"
)

// Containers lists a pod's init containers and then its regular ones.
func Containers(spec *corev1.PodSpec) iter.Seq[*corev1.Container] {
	return containers(spec, func(*corev1.Container) bool { return true })
}

// LastingContainers lists the containers that run for a pod's whole life: sidecars and regular ones.
func LastingContainers(spec *corev1.PodSpec) iter.Seq[*corev1.Container] {
	return containers(spec, IsSidecar)
}

// IsSidecar reports whether an init container keeps running beside the others.
func IsSidecar(init *corev1.Container) bool {
	return init.RestartPolicy != nil && *init.RestartPolicy == corev1.ContainerRestartPolicyAlways
}

func containers(spec *corev1.PodSpec, withInit func(*corev1.Container) bool) iter.Seq[*corev1.Container] {
	return func(yield func(*corev1.Container) bool) {
		for i := range spec.InitContainers {
			if withInit(&spec.InitContainers[i]) && !yield(&spec.InitContainers[i]) {
				return
			}
		}
		for i := range spec.Containers {
			if !yield(&spec.Containers[i]) {
				return
			}
		}
	}
}
