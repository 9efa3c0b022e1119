package kueue

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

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
	// size counts those in line, and parked those of them that are, if countedIn is the queue's unparked. At parkedAt all were.
	size, parked        int
	countedIn, parkedAt int64
	// failedAt is a stamp of the tree's at which any attempt fails as the last one did. Need is from needIn.
	failedAt int
	need     []int64
	// decision is the Waiting of all of them. It reads through refusal, which is why the latest of them was not admitted.
	decision view.Decision
	refusal  refusal

	sets []setNeeds
	// excluded means that the queue is closed to their namespace; invalid is Kueue's word on their resources.
	excluded bool
	invalid  string
}

// classKey is kept small for the many jobs that have few pod sets.
type classKey struct {
	set       setKey
	others    *setList
	namespace string
	priority  int32
	replaces  *Workload
}

// setList is made once for each list of pod sets.
type setList struct {
	setKey
	rest *setList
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
	lists     map[setList]*setList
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
		s.byPod, s.byContent, s.lists = map[namespacedPod]*shape{}, map[string]*shape{}, map[setList]*setList{}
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
	for i, set := range slices.Backward(w.Spec.PodSets) {
		count := max(0, set.Count-w.Status.Reclaimed)
		key.set = setKey{set.Name, count, min(set.MinCount, count), k.shapeOf(w.Namespace, set.QueuedPod), set.Topology}
		if i > 0 {
			key.others = k.shapes.listOf(setList{key.set, key.others})
		}
	}
	if c := q.classes[key]; c != nil {
		return c
	}
	c := &class{excluded: !openTo(k.state, &q.spec, w.Namespace)}
	c.refusal.class, c.decision.Reason = c, &c.refusal
	for set := new(setList{key.set, key.others}); set != nil && len(w.Spec.PodSets) > 0; set = set.rest {
		c.sets = append(c.sets, k.needsOf(q, set.setKey))
		c.invalid = cmp.Or(c.invalid, set.shape.Invalid)
	}
	if key.replaces == nil && c.invalid == "" {
		c.need = c.needIn(&q.spec)
	}
	q.classes[key] = c
	return c
}

func (s *shapes) listOf(list setList) *setList {
	if s.lists[list] == nil {
		s.lists[list] = new(list)
	}
	return s.lists[list]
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
