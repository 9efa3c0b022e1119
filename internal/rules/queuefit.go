package rules

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/view"
)

// Claim is what one pod set asks of one resource group, and the flavors that its pods may use there.
type Claim struct {
	Set view.PodSet
	// Each is per pod.
	Each    []view.Amount
	Flavors []string
}

// Amount is what the fewest pods that the set can run with ask for.
func (c Claim) Amount(name corev1.ResourceName) int64 {
	for _, each := range c.Each {
		if each.Name == name {
			return Times(each.Value, c.Set.MinCount)
		}
	}
	return 0
}

// Claims works out a job's pod sets against a queue. It stops at a pod set that no amount of quota would help.
func (c *QueueCheck) Claims(job view.Object, sets []view.PodSet, queue *view.ClusterQueue) ([]Claim, *QueueFault) {
	var claims []Claim
	hopeless := func(rule, quote, mend, format string, args ...any) *QueueFault {
		message := view.Describe(view.Root(job)) + " is never admitted: " + fmt.Sprintf(format, args...)
		return &QueueFault{Rule: rule, Object: job, Path: "spec", Fatal: true, Message: message, Quote: quote, Mend: mend}
	}
	for _, set := range sets {
		demand := c.Demand(c.State, job.Metadata().Namespace, set.QueuedPod)
		if demand.Invalid != "" {
			return nil, hopeless("invalid-requests", demand.Invalid, "mend its requests and limits", "the resources of pod set %s are not valid in its namespace", set.Name)
		}
		needs, uncovered := Needs(&queue.Spec, demand)
		if uncovered != "" && set.Count > 0 {
			return nil, hopeless("uncovered-resource", "resource "+string(uncovered)+" unavailable in ClusterQueue", "add it to coveredResources with a quota, or drop the request",
				"pod set %s requests %s, which ClusterQueue %s has no quota for", set.Name, uncovered, queue.Name)
		}
		for _, need := range needs {
			flavors, mismatches := c.usableFlavors(set.Spec, need.Group)
			if len(flavors) == 0 {
				return nil, hopeless("no-matching-flavor", strings.Join(mismatches, ", "), "give the pods the flavor's toleration, or a selector that agrees with its nodeLabels",
					"no flavor of ClusterQueue %s suits the selector and tolerations of pod set %s", queue.Name, set.Name)
			}
			claims = append(claims, Claim{Set: set, Each: need.Each, Flavors: flavors})
		}
	}
	return claims, nil
}

// usableFlavors takes a missing flavor to suit, since that is a fault of its own.
func (c *QueueCheck) usableFlavors(spec *view.PodSpec, group *view.ResourceGroup) (usable, mismatches []string) {
	for _, quota := range group.Flavors {
		flavor := view.Get[*view.ResourceFlavor](c.State, view.Key{Name: quota.Flavor})
		if flavor == nil || FlavorMismatch(spec, flavor) == "" {
			usable = append(usable, quota.Flavor)
		} else {
			mismatches = append(mismatches, FlavorMismatch(spec, flavor))
		}
	}
	return usable, mismatches
}

// Shortage returns the resources that keep the claims from fitting within room, however flavors are chosen: the first
// that does so alone, or else all of them. It is empty if they fit, or if there are too many choices to tell.
func (q *Quotas) Shortage(claims []Claim, room func(Slot) int64) []corev1.ResourceName {
	var all []corev1.ResourceName
	for _, claim := range claims {
		for _, each := range claim.Each {
			if each.Value > 0 && !slices.Contains(all, each.Name) {
				all = append(all, each.Name)
			}
		}
	}
	fits := func(resources []corev1.ResourceName) bool {
		const mostSteps = 20_000
		p := packing{Quotas: q, resources: resources, room: room, used: map[Slot]int64{}, steps: mostSteps}
		return p.place(claims)
	}
	if fits(all) {
		return nil
	}
	// Accelerators are what people ration, so they are the ones to name where several are short.
	slices.SortStableFunc(all, func(a, b corev1.ResourceName) int {
		return strings.Count(string(b), "/") - strings.Count(string(a), "/")
	})
	for i := range all {
		if !fits(all[i : i+1]) {
			return all[i : i+1]
		}
	}
	return all
}

type packing struct {
	*Quotas
	resources []corev1.ResourceName
	room      func(Slot) int64
	used      map[Slot]int64
	steps     int
}

func (p *packing) place(claims []Claim) bool {
	if p.steps--; len(claims) == 0 || p.steps < 0 {
		return true
	}
	for _, flavor := range claims[0].Flavors {
		found := p.add(claims[0], flavor, +1) && p.place(claims[1:])
		if p.add(claims[0], flavor, -1); found {
			return true
		}
	}
	return false
}

func (p *packing) add(claim Claim, flavor string, sign int64) (within bool) {
	within = true
	for _, name := range p.resources {
		if amount := claim.Amount(name); amount > 0 {
			slot, _ := p.Slot(view.FlavorResource{Flavor: flavor, Resource: name})
			p.used[slot] += sign * amount
			within = within && p.used[slot] <= p.room(slot)
		}
	}
	return within
}

func (c *QueueCheck) neverFits(job view.Object, sets []view.PodSet, queue *view.ClusterQueue) (QueueFault, bool) {
	claims, fault := c.Claims(job, sets, queue)
	if fault != nil {
		return *fault, true
	}
	node := c.Quotas.Queue(queue.Name)
	short := c.Quotas.Shortage(claims, node.Maximum)
	if len(short) == 0 {
		return QueueFault{}, false
	}
	result := QueueFault{Rule: "never-fits-quota", Object: job, Path: "spec", Fatal: true, Mend: "raise the nominalQuota, or ask for less"}
	var needs, limits []string
	for _, name := range short {
		needs, limits = append(needs, DescribeClaims(claims, name)), append(limits, c.Quotas.DescribeRoom(claims, name, node.Maximum))
	}
	most := "the quota of ClusterQueue " + queue.Name + " is"
	if node.Parent != nil {
		most = "with all that it may borrow, " + most
		// The rest of the cohort may be in other files.
		if len(node.Root.Queues)+len(node.Root.Cohorts) == 1 && slices.ContainsFunc(short, func(name corev1.ResourceName) bool { return c.mayBorrow(claims, name, node) }) {
			result.Missing = "Cohort"
		}
	}
	result.Message = fmt.Sprintf("%s is never admitted: it needs %s, and %s %s", view.Describe(view.Root(job)), strings.Join(needs, " and "), most, strings.Join(limits, " and "))
	if slices.ContainsFunc(claims, func(claim Claim) bool { return len(claim.Flavors) > 1 }) {
		result.Message += "; a pod set is never split over flavors"
	}
	if without := withoutSubmitter(sets); without != nil {
		if claims, _ := c.Claims(job, without, queue); len(c.Quotas.Shortage(claims, node.Maximum)) == 0 {
			result.Message += "; head and workers alone would fit, but the submitter counts too"
			result.Mend = "raise the nominalQuota by the submitter's share, or use submissionMode: HTTPMode"
		}
	}
	return result, true
}

func (c *QueueCheck) mayBorrow(claims []Claim, name corev1.ResourceName, node *QuotaNode) bool {
	return slices.ContainsFunc(c.Quotas.SlotsOf(claims, name), func(slot Slot) bool { return node.Headroom(slot)+node.Usage(slot) > node.Maximum(slot) })
}

// withoutSubmitter is nil for pod sets that have none.
func withoutSubmitter(sets []view.PodSet) []view.PodSet {
	switch last := len(sets) - 1; {
	case last > 0 && sets[last].Name == view.SubmitterPodSet:
		return sets[:last]
	case last >= 0 && sets[0].Submits:
		sets = slices.Clone(sets)
		sets[0].Submits = false
		return sets
	}
	return nil
}

// SlotsOf lists the slots that the claims could take a resource from.
func (q *Quotas) SlotsOf(claims []Claim, name corev1.ResourceName) []Slot {
	var slots []Slot
	for _, claim := range claims {
		for _, flavor := range claim.Flavors {
			if slot, _ := q.Slot(view.FlavorResource{Flavor: flavor, Resource: name}); claim.Amount(name) > 0 && !slices.Contains(slots, slot) {
				slots = append(slots, slot)
			}
		}
	}
	return slots
}

// DescribeClaims adds up one resource, as in "8500m cpu (head 2, workers 3 x 2, submitter 500m)".
func DescribeClaims(claims []Claim, name corev1.ResourceName) string {
	var total int64
	var parts []string
	for _, claim := range claims {
		amount, count := claim.Amount(name), claim.Set.MinCount
		if total = addQuota(total, amount); amount == 0 {
			continue
		}
		if count == 1 {
			parts = append(parts, fmt.Sprintf("%s %s", claim.Set.Name, view.Quantity(name, amount)))
		} else {
			parts = append(parts, fmt.Sprintf("%s %d x %s", claim.Set.Name, count, view.Quantity(name, amount/int64(count))))
		}
	}
	text := fmt.Sprintf("%s %s", view.Quantity(name, total), name)
	if len(parts) > 1 {
		text += " (" + strings.Join(parts, ", ") + ")"
	}
	return text
}

// DescribeRoom lists the room for one resource in the flavors that the claims could use, as in "8 in flavor spot".
func (q *Quotas) DescribeRoom(claims []Claim, name corev1.ResourceName, room func(Slot) int64) string {
	var parts []string
	for _, slot := range q.SlotsOf(claims, name) {
		parts = append(parts, fmt.Sprintf("%s in flavor %s", view.Quantity(name, room(slot)), q.Slots[slot].Flavor))
	}
	return strings.Join(parts, " or ")
}
