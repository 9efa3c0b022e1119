package view

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
)

// ContainerState is where a container is in its life.
type ContainerState uint8

// The states.
const (
	ContainerWaiting ContainerState = iota
	ContainerRunning
	ContainerTerminated
)

// ContainerStatus is what the kubelet says of one container.
type ContainerStatus struct {
	Name  string
	State ContainerState
	// Reason and Message say why it waits, as in "CrashLoopBackOff".
	Reason, Message string
	Restarts        int
	// Last is its latest end, or nil.
	Last *Termination
}

// Termination is how a container ended.
type Termination struct {
	ExitCode int
	// Reason is "Completed", "Error" or "OOMKilled", among others.
	Reason string
	At     time.Duration
}

// Exited is the end of a container whose process has exited.
func Exited(code int) Termination {
	if code == 0 {
		return Termination{Reason: "Completed"}
	}
	return Termination{ExitCode: code, Reason: "Error"}
}

// OOMKilled is the reason of a container that the kernel ended at its memory limit.
const OOMKilled = "OOMKilled"

// Killed is the exit code after SIGKILL.
const Killed = 137

// Container returns the status of a container that is not an init container, or of any that has had trouble.
func (p *Pod) Container(name string) ContainerStatus {
	if i := slices.IndexFunc(p.Status.Containers, func(c ContainerStatus) bool { return c.Name == name }); i >= 0 {
		return p.Status.Containers[i]
	}
	switch p.Status.Phase {
	case PodPending:
		return ContainerStatus{Name: name}
	case PodRunning:
		return ContainerStatus{Name: name, State: ContainerRunning}
	}
	return ContainerStatus{Name: name, State: ContainerTerminated}
}

// Runs reports whether one of the pod's containers runs now. An init container that is no sidecar is taken not to.
func (p *Pod) Runs(container *corev1.Container) bool {
	lasts := container.RestartPolicy != nil || slices.ContainsFunc(p.Spec.Containers, func(c corev1.Container) bool { return c.Name == container.Name })
	return lasts && p.Status.Phase == PodRunning && p.Container(container.Name).State == ContainerRunning
}

// SetContainer notes the status of a container that no longer just follows its pod.
func (p *Pod) SetContainer(status ContainerStatus) {
	others := slices.DeleteFunc(p.Status.Containers, func(c ContainerStatus) bool { return c.Name == status.Name })
	p.Status.Containers = append(others, status)
}
