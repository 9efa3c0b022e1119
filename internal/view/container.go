package view

import (
	"slices"
	"time"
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

// SetContainer notes the status of a container that no longer just follows its pod.
func (p *Pod) SetContainer(status ContainerStatus) {
	others := slices.DeleteFunc(p.Status.Containers, func(c ContainerStatus) bool { return c.Name == status.Name })
	p.Status.Containers = append(others, status)
}
