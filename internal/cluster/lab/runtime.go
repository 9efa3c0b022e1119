package lab

import (
	"context"

	corev1 "k8s.io/api/core/v1"
)

// Runtime backs pods with real processes, which it starts with Lab.Spawn. One that is an io.Closer is closed with the lab.
type Runtime interface {
	// Claims reports whether the runtime runs the pod. The stand-in runs the others.
	Claims(pod *corev1.Pod) bool
	// Run runs a pod to its end, and returns nil if it succeeded. The pod is Pending until the first report.
	// The context ends when the pod is deleted, and the pod stays Terminating until Run returns.
	Run(ctx context.Context, pod *corev1.Pod, report func(PodState)) error
	// Resolve turns a "host:port" that KubeRay calls, where host is a service's full name or a pod's IP,
	// into a loopback address. If it returns false, the stand-in answers.
	Resolve(hostPort string) (string, bool)
}

// PodState is what a running pod's processes are doing.
type PodState struct {
	// IP is the pod's address. KubeRay dials a loopback address itself, and any other through Resolve.
	IP    string
	Ready bool
	// Exited has the containers that have ended while the others go on, each with nil if it succeeded.
	Exited map[string]error
}

// Resolve returns the loopback address of the real processes behind a service's or a pod's "host:port", if any.
func (l *Lab) Resolve(hostPort string) (string, bool) {
	if l.runtime == nil {
		return "", false
	}
	return l.runtime.Resolve(hostPort)
}
