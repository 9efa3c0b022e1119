package volcano

import (
	"cmp"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/raysim/raysim/internal/view"
)

// The names by which pods and Ray's objects turn to Volcano.
const (
	Name            = "volcano"
	GroupAnnotation = "scheduling.k8s.io/group-name"
	QueueLabel      = "volcano.sh/queue-name"
	// queueAnnotation names the queue of the group that Volcano makes for a pod.
	queueAnnotation = "scheduling.volcano.sh/queue-name"
	// defaultQueue exists without being applied.
	defaultQueue = "default"
)

// Queue is Volcano's Queue.
type Queue struct {
	view.Meta
	Spec QueueSpec
}

// QueueSpec sets a queue's part of the cluster.
type QueueSpec struct {
	Weight, Priority int
	// Capability sets no bound on a resource that it does not name.
	Capability, Guarantee view.Resources
	Closed                bool
}

// Kind implements view.Object.
func (*Queue) Kind() view.Kind { return "Queue" }

// PodGroup is Volcano's PodGroup, which it calls a job together with its pods.
type PodGroup struct {
	view.Meta
	Spec   PodGroupSpec
	Status PodGroupStatus
}

// Kind implements view.Object. The coscheduling plugin's kind has the plain name.
func (*PodGroup) Kind() view.Kind { return "VolcanoPodGroup" }

// MinMember implements view.Gang.
func (g *PodGroup) MinMember() int { return g.Spec.MinMember }

// PodGroupSpec sizes a gang.
type PodGroupSpec struct {
	MinMember int
	// MinResources is nil where the PodGroup names none.
	MinResources             *view.Resources
	Queue, PriorityClassName string
	SubGroups                []SubGroups
}

// QueueName is that of the group's queue, named or not.
func (s *PodGroupSpec) QueueName() string { return cmp.Or(s.Queue, defaultQueue) }

// SubGroups asks for Min subgroups of Size pods each among those that Selector matches.
type SubGroups struct {
	Name      string
	Selector  labels.Selector
	Size, Min int
	// Key is the label whose value tells one subgroup from another, or empty.
	Key string
}

// Phase is a PodGroup's phase.
type Phase string

// The phases. A group must be Inqueue or beyond before its pods are tried.
const (
	Pending   Phase = "Pending"
	Inqueue   Phase = "Inqueue"
	Running   Phase = "Running"
	Unknown   Phase = "Unknown"
	Completed Phase = "Completed"
)

// PodGroupStatus is what the scheduler found in its last cycle.
type PodGroupStatus struct {
	Phase Phase
}

// groupOf is the key of the group that a pod names, or else of the one that Volcano makes for it or its owner.
func groupOf(pod *view.Pod) view.Key {
	name := pod.Annotations[GroupAnnotation]
	switch {
	case name != "":
	case pod.Owner != nil:
		name = "podgroup-" + pod.Owner.Metadata().Name
	default:
		name = "podgroup-" + pod.Name
	}
	return view.Key{Namespace: pod.Namespace, Name: name}
}
