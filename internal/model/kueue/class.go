package kueue

import (
	"cmp"
	"encoding/json"
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/view"
)

// classifier sorts workloads into classes, for the scheduler and for lint alike.
type classifier struct {
	state  *view.State
	rules  Queueing
	quotas *Quotas
	shapes shapes
	// lenient takes a missing flavor to suit, for a check that reports it as a fault of its own.
	lenient bool
}

// class is the workloads of one queue that the scheduler cannot tell apart, but for their age.
type class struct {
	sets []setNeeds
	// excluded means that the queue is closed to their namespace; invalid is Kueue's word on their resources.
	excluded bool
	invalid  string
	// refusal is why the latest of them was not admitted, and stands for all.
	refusal refusal
	// decision is the Waiting of all of them, and reads through refusal.
	decision view.Decision

	ready, parked *pile
	// index is the place in queue.ready, or -1; listed means that it is in queue.parked.
	index  int
	listed bool
}

type classKey struct {
	sets      [MaxPodSets]setKey
	namespace string
	priority  int32
	replaces  *Workload
}

type setKey struct {
	name            string
	count, minCount int
	shape           *shape
	topology        TopologyRequest
}

// setNeeds is a pod set, worked out against one queue's resource groups.
type setNeeds struct {
	setKey
	groups    []groupNeeds
	uncovered corev1.ResourceName
}

type groupNeeds struct {
	each    []view.Amount
	flavors []flavorOption
}

type flavorOption struct {
	name string
	// mismatch is why the pods may not use the flavor, if so.
	mismatch string
	// slots has one for each of groupNeeds.each.
	slots []Slot
}

// shape is all that Kueue sees of a pod. Pods that differ only in other things share one.
type shape struct {
	Demand
	spec *view.PodSpec
}

type shapes struct {
	byPod     map[namespacedPod]*shape
	byContent map[string]*shape
}

type namespacedPod struct {
	namespace string
	pod       QueuedPod
}

func (k *classifier) shapeOf(namespace string, pod QueuedPod) *shape {
	s := &k.shapes
	if known := s.byPod[namespacedPod{namespace, pod}]; known != nil {
		return known
	}
	if s.byPod == nil {
		s.byPod, s.byContent = map[namespacedPod]*shape{}, map[string]*shape{}
	}
	demand := k.rules.Demand(k.state, namespace, pod)
	placement, _ := json.Marshal(corev1.PodSpec{NodeSelector: pod.Spec.NodeSelector, Affinity: pod.Spec.Affinity, Tolerations: pod.Spec.Tolerations})
	content := fmt.Sprint(demand, string(placement))
	if s.byContent[content] == nil {
		s.byContent[content] = &shape{Demand: demand, spec: pod.Spec}
	}
	s.byPod[namespacedPod{namespace, pod}] = s.byContent[content]
	return s.byContent[content]
}

func (k *classifier) classOf(q *queue, w *workload) *class {
	key := classKey{namespace: w.Namespace, priority: w.priority, replaces: w.Status.Replaces}
	for i, set := range w.Spec.PodSets {
		count := max(0, set.Count-w.Status.Reclaimed)
		key.sets[i] = setKey{name: set.Name, count: count, minCount: min(set.MinCount, count), shape: k.shapeOf(w.Namespace, set.QueuedPod)}
		key.sets[i].topology = set.Topology
	}
	if c := q.classes[key]; c != nil {
		return c
	}
	c := &class{ready: &pile{}, parked: &pile{}, index: -1, excluded: !openTo(k.state, &q.spec, w.Namespace)}
	c.refusal.class, c.decision.Reason = c, &c.refusal
	for _, set := range key.sets[:len(w.Spec.PodSets)] {
		c.sets = append(c.sets, k.needsOf(q, set))
		if c.invalid == "" {
			c.invalid = set.shape.Invalid
		}
	}
	q.classes[key] = c
	return c
}

func (k *classifier) needsOf(q *queue, key setKey) setNeeds {
	needs, uncovered := Needs(&q.spec, key.shape.Demand)
	set := setNeeds{setKey: key, uncovered: uncovered}
	for _, need := range needs {
		group := groupNeeds{each: need.Each}
		for _, quota := range need.Group.Flavors {
			option := flavorOption{name: quota.Flavor, mismatch: "flavor " + quota.Flavor + " not found"}
			if flavor := view.Get[*ResourceFlavor](k.state, view.Key{Name: quota.Flavor}); flavor != nil {
				option.mismatch = cmp.Or(topologyMismatch(k.state, q.object, key.topology, flavor), flavorMismatch(key.shape.spec, flavor))
			} else if k.lenient {
				option.mismatch = ""
			}
			for _, amount := range need.Each {
				slot, _ := k.quotas.Slot(FlavorResource{Flavor: quota.Flavor, Resource: amount.Name})
				option.slots = append(option.slots, slot)
			}
			group.flavors = append(group.flavors, option)
		}
		set.groups = append(set.groups, group)
	}
	return set
}
