package view

import corev1 "k8s.io/api/core/v1"

// Node is a machine.
type Node struct {
	Meta
	Spec   NodeSpec
	Status NodeStatus
}

// Kind implements Object.
func (*Node) Kind() Kind { return "Node" }

// DefaultMaxPods is the kubelet's default.
const DefaultMaxPods = 110

// NodeSpec is what a node offers.
type NodeSpec struct {
	// Allocatable leaves out the number of pods, which is MaxPods.
	Allocatable   Resources
	MaxPods       int
	Taints        []corev1.Taint
	Unschedulable bool
	// Images are the images that the node reported when it was applied.
	Images []corev1.ContainerImage
}

// NodeStatus is what runs on a node.
type NodeStatus struct {
	Ready bool
	// Silent means that the kubelet does nothing, which the control plane learns only later.
	Silent bool
	// Pool is the scenario's pool that made the node, if any.
	Pool string
	// Speed is the CPU's speed; 1 is that of the machine that Serve was recorded on.
	Speed float64
	// Pods are bound and have not ended; Requested is their sum. The State keeps both.
	Pods      []*Pod
	Requested Resources
}

// Free is the amount of a resource that no pod has requested.
func (n *Node) Free(name corev1.ResourceName) int64 {
	if name == corev1.ResourcePods {
		return int64(n.Spec.MaxPods - len(n.Status.Pods))
	}
	return n.Spec.Allocatable.Get(name) - n.Status.Requested.Get(name)
}
