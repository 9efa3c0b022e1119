package view

import (
	"maps"
	"strconv"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	resourcehelper "k8s.io/component-helpers/resource"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"
)

// Phase is a pod's phase.
type Phase = corev1.PodPhase

// The phases of a pod.
const (
	PodPending   = corev1.PodPending
	PodRunning   = corev1.PodRunning
	PodSucceeded = corev1.PodSucceeded
	PodFailed    = corev1.PodFailed
)

// MaxPods is the most live pods that a trial may have.
const MaxPods = 500_000

// Pod is a pod.
type Pod struct {
	Meta
	Spec   *PodSpec
	Status PodStatus
	// Runtime is how long the pod runs before it succeeds; Never for most.
	Runtime time.Duration
	// Fails means that its program exits with 1 after that time.
	Fails bool
	// Ray is the pod's place in its RayCluster.
	Ray RayMember
}

// Kind implements Object.
func (*Pod) Kind() Kind { return "Pod" }

// NewPod returns a Pending pod that is yet to be named and admitted.
func NewPod(template Template, owner Object) *Pod {
	parent := owner.Metadata()
	meta := Meta{
		Key: Key{Namespace: parent.Namespace}, Labels: template.Labels, Annotations: template.Annotations, Finalizers: template.Finalizers,
		Source: parent.Source, Owner: owner,
	}
	return &Pod{Meta: meta, Spec: template.Spec, Status: NewPodStatus(), Runtime: Never}
}

// Ended reports whether the pod has succeeded or failed, and so holds nothing.
func (p *Pod) Ended() bool { return p.Status.Phase == PodSucceeded || p.Status.Phase == PodFailed }

// Active reports whether the pod has neither ended nor been deleted.
func (p *Pod) Active() bool { return !p.Ended() && !p.Deleting && !p.Gone }

// Bound reports whether the pod was given a node.
func (p *Pod) Bound() bool { return p.Status.NodeName != "" }

// Unschedulable reports whether a scheduler has tried the pod, and found no place for it.
func (p *Pod) Unschedulable() bool {
	_, other := ReasonOf[NotForNodes](p.Waiting)
	return p.Waiting != nil && !p.Bound() && !other
}

// NotForNodes is a scheduler's reason that has nothing to do with nodes, so that no autoscaler acts on it.
type NotForNodes interface {
	Reason
	// ConditionReason is that of PodScheduled, or "" where the scheduler writes none.
	ConditionReason() string
}

// Placeable reports whether the pod's scheduler has a place for it, and holds it back only for its gang.
func (p *Pod) Placeable() bool {
	offer, told := ReasonOf[interface {
		Reason
		Placeable() bool
	}](p.Waiting)
	return told && offer.Placeable()
}

// PodSets implements PodOwner.
func (p *Pod) PodSets() []PodSet {
	return []PodSet{{Role: Bare, Count: 1, Template: Template{Labels: p.Labels, Annotations: p.Annotations, Spec: p.Spec}}}
}

// Lifetime implements Finite.
func (p *Pod) Lifetime() *time.Duration { return &p.Runtime }

// Priority is what admission gave the pod.
func (p *Pod) Priority() int32 {
	if p.Spec.Priority == nil {
		return 0
	}
	return *p.Spec.Priority
}

// PodStatus is where a pod is in its life.
type PodStatus struct {
	// Phase, Node and NodeName change only through the State. Node is nil if NodeName names none that exists.
	Phase    Phase
	Node     *Node
	NodeName string
	Ready    bool
	// Stage says what a bound pod that is not ready yet is waiting for.
	Stage Stage
	// Awaited is the container that a cluster shows to run and not be done or ready, if any.
	Awaited string
	// Containers has those that have ended or cannot start. Every other follows the pod's phase.
	Containers []ContainerStatus
	// ScheduledAt is also the kubelet's start time; RunningAt is when the first container last started.
	ScheduledAt, RunningAt, ReadyAt time.Duration

	// Rejected is the Waiting that binding ended, and ScaleUp a node autoscaler's last word on the pod.
	Rejected, ScaleUp *Decision
	NominatedNode     string
	// Reason says why the pod failed or is being deleted, as in "OutOfcpu" or "PreemptionByScheduler".
	Reason string
}

// NewPodStatus is the status of a pod that was just created.
func NewPodStatus() PodStatus {
	return PodStatus{Phase: PodPending, ScheduledAt: Never, RunningAt: Never, ReadyAt: Never}
}

// Stage is a step of a pod's start.
type Stage uint8

// The stages, in order.
const (
	Unbound Stage = iota
	CreatingSandbox
	PullingImages
	Initializing
	StartingContainers
	AwaitingReadiness
	Started
)

// Template is what a controller stamps pods from.
type Template struct {
	Labels, Annotations map[string]string
	Finalizers          []string
	Spec                *PodSpec
}

// PodSpec is an API pod spec with what follows from it. It never changes, so its address can key a cache.
type PodSpec struct {
	*corev1.PodSpec
	// Requests and Limits are the whole pod's, as the scheduler counts them.
	// Until admission, a limit does not stand in for a missing request.
	Requests, Limits Resources
	// NodeAffinity includes the node selector.
	NodeAffinity nodeaffinity.RequiredNodeAffinity

	derived sync.Map
}

// NewPodSpec takes over spec, which must not change afterwards.
func NewPodSpec(spec *corev1.PodSpec) *PodSpec {
	pod := &corev1.Pod{Spec: *spec}
	return &PodSpec{
		PodSpec:      spec,
		Requests:     NewResources(resourcehelper.PodRequests(pod, resourcehelper.PodResourcesOptions{})),
		Limits:       NewResources(resourcehelper.PodLimits(pod, resourcehelper.PodResourcesOptions{})),
		NodeAffinity: nodeaffinity.GetRequiredNodeAffinity(pod),
	}
}

// Derive computes something from a spec once, for every pod and every trial that shares it.
// The key, of a type that the caller owns, must hold all else that the value depends on.
func Derive[K comparable, V any](spec *PodSpec, key K, compute func() V) V {
	value, known := spec.derived.Load(key)
	if !known {
		value, _ = spec.derived.LoadOrStore(key, compute())
	}
	return value.(V)
}

// With returns a changed copy of the spec.
func (s *PodSpec) With(change func(*corev1.PodSpec)) *PodSpec {
	spec := s.DeepCopy()
	change(spec)
	return NewPodSpec(spec)
}

// LabelsOf adds to a simulated pod's those that change no placement: like pods share one map, and so a scheduler's work.
func LabelsOf(obj Object) labels.Set {
	pod, ok := obj.(*Pod)
	if !ok || pod.Owner == nil {
		return obj.Metadata().Labels
	}
	own := pod.OwnersLabels()
	if ticket := TicketOf(Root(pod)); ticket != nil {
		return labels.Merge(ticket.PodLabels(), own)
	}
	return own
}

// OwnersLabels are those of LabelsOf but for a queue's, which take a search.
func (p *Pod) OwnersLabels() labels.Set {
	own := labels.Set{}
	if p.Ray.Hash != "" && !p.Ray.Head {
		own[RayReplicaLabel] = strconv.Itoa(p.Ray.Replica)
	}
	if p.Ray.Hash != "" && p.Ray.ReplicaName != "" {
		own[RayReplicaNameLabel], own[rayHostLabel] = p.Ray.ReplicaName, strconv.Itoa(p.Ray.Host)
	}
	maps.Copy(own, p.Labels)
	return own
}
