package view

import (
	"cmp"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
)

// The names by which pods and Ray's objects turn to Volcano.
const (
	VolcanoScheduler       = "volcano"
	VolcanoGroupAnnotation = "scheduling.k8s.io/group-name"
	VolcanoQueueLabel      = "volcano.sh/queue-name"
	// VolcanoDefaultQueue exists without being applied.
	VolcanoDefaultQueue = "default"
)

// VolcanoQueue is Volcano's Queue.
type VolcanoQueue struct {
	Meta
	Spec VolcanoQueueSpec
}

// VolcanoQueueSpec sets a queue's part of the cluster.
type VolcanoQueueSpec struct {
	Weight, Priority int
	// Capability sets no bound on a resource that it does not name.
	Capability, Guarantee Resources
	Closed                bool
}

// Kind implements Object.
func (*VolcanoQueue) Kind() Kind { return "Queue" }

// VolcanoPodGroup is Volcano's PodGroup, which it calls a job together with its pods.
type VolcanoPodGroup struct {
	Meta
	Spec   VolcanoPodGroupSpec
	Status VolcanoPodGroupStatus
}

// Kind implements Object. The coscheduling plugin's kind has the plain name.
func (*VolcanoPodGroup) Kind() Kind { return "VolcanoPodGroup" }

// VolcanoPodGroupSpec sizes a gang.
type VolcanoPodGroupSpec struct {
	MinMember int
	// MinResources is nil where the PodGroup names none.
	MinResources             *Resources
	Queue, PriorityClassName string
	SubGroups                []VolcanoSubGroups
}

// QueueName is that of the group's queue, named or not.
func (s *VolcanoPodGroupSpec) QueueName() string { return cmp.Or(s.Queue, VolcanoDefaultQueue) }

// VolcanoSubGroups asks for Min subgroups of Size pods each among those that Selector matches.
type VolcanoSubGroups struct {
	Name      string
	Selector  labels.Selector
	Size, Min int
}

// VolcanoPhase is a PodGroup's phase.
type VolcanoPhase string

// The phases. A group must be Inqueue or beyond before its pods are tried.
const (
	VolcanoPending   VolcanoPhase = "Pending"
	VolcanoInqueue   VolcanoPhase = "Inqueue"
	VolcanoRunning   VolcanoPhase = "Running"
	VolcanoUnknown   VolcanoPhase = "Unknown"
	VolcanoCompleted VolcanoPhase = "Completed"
)

// VolcanoPodGroupStatus is what the scheduler found in its last cycle.
type VolcanoPodGroupStatus struct {
	Phase VolcanoPhase
	// Unschedulable is the message of that condition, while it holds.
	Unschedulable fmt.Stringer
	// Refusal is why a Pending group is not enqueued, and OverShare a resource for which its queue's share kept a pod back.
	// A real cluster's status shows neither.
	Refusal   *VolcanoRefusal
	OverShare corev1.ResourceName
}

// VolcanoRefusal is why a group is not enqueued. Like groups share one, and the scheduler changes it in place.
type VolcanoRefusal struct {
	// Overused means that the cluster as a whole is short, and not the group's queue.
	Overused bool
	// Short is empty if the queue is closed.
	Short []corev1.ResourceName
}

func (r *VolcanoRefusal) String() string {
	text, adjective := "queue resource quota insufficient", "insufficient"
	if r.Overused {
		text, adjective = "resource in cluster is overused", "overused"
	}
	var parts []string
	for _, name := range r.Short {
		parts = append(parts, adjective+" "+string(name))
	}
	if len(parts) == 0 {
		return "the queue is not open"
	}
	return text + ": " + strings.Join(parts, ", ")
}

// VolcanoGroupOf is the key of the group that a pod names, or else of the one that Volcano makes for it or its owner.
func VolcanoGroupOf(pod *Pod) Key {
	name := pod.Annotations[VolcanoGroupAnnotation]
	switch {
	case name != "":
	case pod.Owner != nil:
		name = "podgroup-" + pod.Owner.Metadata().Name
	default:
		name = "podgroup-" + pod.Name
	}
	return Key{Namespace: pod.Namespace, Name: name}
}
