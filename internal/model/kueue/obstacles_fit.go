package kueue

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/view"
)

// classOf works pod sets out against a queue, as the scheduler does.
func (c *QueueCheck) classOf(namespace string, sets []PodSet, object *ClusterQueue) *class {
	if c.queues[object] == nil {
		c.queues[object] = newQueue(object, c.Quotas.Queue(object.Name), nil)
	}
	w := &Workload{Meta: view.Meta{Key: view.Key{Namespace: namespace}}, Spec: WorkloadSpec{PodSets: sets}}
	return c.classes.classOf(c.queues[object], &workload{Workload: w})
}

// refusalAlone gives a class to the scheduler's own flavor assigner, with nothing else admitted. It is nil if some try fits.
// Otherwise it is the first try's, as that alone began at the first flavors.
func (c *QueueCheck) refusalAlone(k *class, object *ClusterQueue) *refusal {
	if known, asked := c.alone[k]; asked {
		return known
	}
	a := &attempt{queue: c.queues[object], workload: &workload{Workload: &Workload{}, class: k}}
	var first *refusal
	for range mostTries {
		a.nominate(&search{})
		if a.mode == fits {
			first = nil
			break
		}
		if first == nil {
			first = &refusal{class: k, reasons: slices.Clone(a.reasons)}
		}
		if !a.hasFlavorsLeft() {
			break
		}
		a.resumed = slices.Clone(a.picks)
	}
	c.alone[k] = first
	return first
}

// neverFits is the fault of a job that no end of other jobs would help.
func (c *QueueCheck) neverFits(job view.Object, sets []PodSet, queue *ClusterQueue) (queueFault, bool) {
	if len(sets) > maxPodSets {
		return queueFault{}, false
	}
	k := c.classOf(job.Metadata().Namespace, sets, queue)
	fault := queueFault{Object: job, Path: "spec", Fatal: true, Of: view.Root(job), Message: "is never admitted: "}
	if i := slices.IndexFunc(k.sets, func(set setNeeds) bool { return set.shape.Invalid != "" }); i >= 0 {
		fault.Rule, fault.Quote, fault.Mend = codeInvalidRequests.Name, k.invalid, "mend its requests and limits"
		fault.Message += fmt.Sprintf("the resources of pod set %s are not valid in its namespace", k.sets[i].name)
		return fault, true
	}
	refused := c.refusalAlone(k, queue)
	if refused == nil {
		return queueFault{}, false
	}
	last := refused.reasons[len(refused.reasons)-1]
	fault.Quote = refused.String()
	switch set := k.sets[last.set].name; {
	case len(refused.short()) > 0:
		c.describeExcess(&fault, refused, sets, queue)
	case last.text == "":
		fault.Rule, fault.Mend = codeUncoveredResource.Name, "add it to coveredResources with a quota, or drop the request"
		fault.Message += fmt.Sprintf("pod set %s requests %s, which ClusterQueue %s has no quota for", set, last.Resource, queue.Name)
	case strings.HasSuffix(last.text, topologyAware) || strings.HasSuffix(last.text, noSuchLevel):
		fault.Rule, fault.Mend = codeNoMatchingFlavor.Name, "annotate the pods with a level of the flavor's Topology, or with none if it has no topologyName"
		fault.Message += fmt.Sprintf("no flavor of ClusterQueue %s suits the topology that pod set %s asks for", queue.Name, set)
	default:
		fault.Rule, fault.Mend = codeNoMatchingFlavor.Name, "give the pods the flavor's toleration, or a selector that agrees with its nodeLabels"
		fault.Message += fmt.Sprintf("no flavor of ClusterQueue %s suits the selector and tolerations of pod set %s", queue.Name, set)
	}
	return fault, true
}

func (c *QueueCheck) describeExcess(fault *queueFault, refused *refusal, sets []PodSet, queue *ClusterQueue) {
	k, node, short := refused.class, c.Quotas.Queue(queue.Name), refused.short()
	fault.Rule, fault.Mend = codeNeverFitsQuota.Name, "raise the nominalQuota, or ask for less"
	slots, most := k.slotsOf(short), "the quota of ClusterQueue "+queue.Name+" is"
	if node.Parent != nil {
		most = "with all that it may borrow, " + most
		// The rest of the cohort may be in other files.
		mayBorrow := func(slot Slot) bool { return node.Headroom(slot) > node.Maximum(slot) }
		if len(node.Root.Queues)+len(node.Root.Cohorts) == 1 && slices.ContainsFunc(slots, mayBorrow) {
			fault.Missing = "Cohort"
		}
	}
	fault.Message += fmt.Sprintf("it needs %s, and %s %s", k.describeNeeds(short), most, c.Quotas.describeRoom(slots, node.Maximum))
	if len(slots) > len(short) {
		fault.Message += "; a pod set is never split over flavors"
		if i := slices.IndexFunc(refused.reasons, func(why reason) bool { return why.earlier > 0 }); i >= 0 {
			fault.Message += ", and each in turn takes the first that has room, which leaves none for " + k.sets[refused.reasons[i].set].name
		}
	}
	without := withoutSubmitter(sets)
	if without != nil && c.refusalAlone(c.classOf(fault.Object.Metadata().Namespace, without, queue), queue) == nil {
		fault.Message += "; head and workers alone would fit, but the submitter counts too"
		fault.Mend = "raise the nominalQuota by the submitter's share, or use submissionMode: HTTPMode"
	}
}

// withoutSubmitter is nil for pod sets that have none.
func withoutSubmitter(sets []PodSet) []PodSet {
	switch last := len(sets) - 1; {
	case last > 0 && sets[last].Name == submitterPodSet:
		return sets[:last]
	case last >= 0 && sets[0].Submits:
		sets = slices.Clone(sets)
		sets[0].Submits = false
		return sets
	}
	return nil
}

// slotsOf lists, resource by resource, the slots that the class's pods may take them from.
func (c *class) slotsOf(names []corev1.ResourceName) (slots []Slot) {
	for _, name := range names {
		for _, set := range c.sets {
			for _, group := range set.groups {
				r := slices.IndexFunc(group.each, func(each view.Amount) bool { return each.Name == name && each.Value > 0 })
				for _, flavor := range group.flavors {
					if r >= 0 && flavor.mismatch == "" && !slices.Contains(slots, flavor.slots[r]) {
						slots = append(slots, flavor.slots[r])
					}
				}
			}
		}
	}
	return slots
}

// least is what the fewest pods that the set can run with ask of a resource.
func (s *setNeeds) least(name corev1.ResourceName) int64 {
	for _, group := range s.groups {
		for _, each := range group.each {
			if each.Name == name {
				return times(each.Value, s.minCount)
			}
		}
	}
	return 0
}

// describeNeeds adds up each resource, as in "8500m cpu (head 2, workers 3 x 2, submitter 500m)".
func (c *class) describeNeeds(names []corev1.ResourceName) string {
	var needs []string
	for _, name := range names {
		var total int64
		var parts []string
		for _, set := range c.sets {
			amount := set.least(name)
			total = addQuota(total, amount)
			switch {
			case amount == 0:
			case set.minCount == 1:
				parts = append(parts, fmt.Sprintf("%s %s", set.name, view.Quantity(name, amount)))
			default:
				parts = append(parts, fmt.Sprintf("%s %d x %s", set.name, set.minCount, view.Quantity(name, amount/int64(set.minCount))))
			}
		}
		text := fmt.Sprintf("%s %s", view.Quantity(name, total), name)
		if len(parts) > 1 {
			text += " (" + strings.Join(parts, ", ") + ")"
		}
		needs = append(needs, text)
	}
	return strings.Join(needs, " and ")
}

// describeRoom lists the room in some slots, as in "8 in flavor spot or 2 in flavor reserved".
func (q *Quotas) describeRoom(slots []Slot, room func(Slot) int64) string {
	var text strings.Builder
	for i, slot := range slots {
		of := q.Slots[slot]
		if i > 0 && q.Slots[slots[i-1]].Resource == of.Resource {
			text.WriteString(" or ")
		} else if i > 0 {
			text.WriteString(" and ")
		}
		fmt.Fprintf(&text, "%s in flavor %s", view.Quantity(of.Resource, room(slot)), of.Flavor)
	}
	return text.String()
}
