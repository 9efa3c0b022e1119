package view

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
)

// Node is a machine.
type Node struct {
	Meta
	Spec   NodeSpec
	Status NodeStatus

	ended list
}

// EndedPods lists those that have ended on the node during the trial and are still there, in the order in which they did.
func (n *Node) EndedPods() (pods []*Pod) {
	for m := n.ended.first; m != nil; m = m.links[amongEnded].next {
		pods = append(pods, m.self.(*Pod))
	}
	return pods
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

// NewNodeSpec takes the number of pods from among the resources, if they have it.
func NewNodeSpec(resources Resources, taints []corev1.Taint) NodeSpec {
	spec := NodeSpec{Allocatable: resources, MaxPods: DefaultMaxPods, Taints: taints}
	isSlots := func(a Amount) bool { return a.Name == corev1.ResourcePods }
	if i := slices.IndexFunc(resources.Others, isSlots); i >= 0 {
		spec.MaxPods = int(resources.Others[i].Value)
		spec.Allocatable.Others = slices.DeleteFunc(slices.Clone(resources.Others), isSlots)
	}
	return spec
}

// NodeSource is an object from which a controller launches nodes.
type NodeSource interface {
	Object
	MakesNodes() bool
}

// NodeStatus is what runs on a node.
type NodeStatus struct {
	Ready bool
	// Silent means that the kubelet does nothing, which the control plane learns only later.
	Silent bool
	// Noticed means that the cloud has said that it will take the node back.
	Noticed bool
	// Pool is the scenario's pool, or the NodeSource, that made the node. PricePerHour is set where that has no one price.
	Pool         string
	PricePerHour float64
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
