package kueue

import (
	"cmp"
	"slices"
	"time"

	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/view"
)

// siting is a pod set that needs domains in a flavor.
type siting struct {
	set    int
	flavor *ResourceFlavor
	podSetRequest
}

// sitingOf reports whether one of a pod set's flavors has a topology.
func (k *kueue) sitingOf(w *Workload, set, count int, flavors []string) (siting, bool) {
	for _, name := range flavors {
		flavor := flavorNamed(k.state, name)
		if topologyOf(k.state, flavor) == nil || count == 0 {
			continue
		}
		own := &w.Spec.PodSets[set]
		request := podSetRequest{
			TopologyRequest: own.Topology, name: own.Name, count: count,
			pod: k.templates.withFlavor(k.state, own.Spec, name), each: k.eachOf(w, set),
		}
		return siting{set, flavor, request}, true
	}
	return siting{}, false
}

// eachOf is what one pod takes of a node, with the resources that quota leaves out.
func (k *kueue) eachOf(w *Workload, set int) view.Resources {
	return withSlot(k.shapeOf(w.Namespace, w.Spec.PodSets[set].QueuedPod).Whole)
}

// footing is one pod set's domains, as a holder was entered with them.
type footing struct {
	Assignment
	each view.Resources
}

// domainsOf has what the holders were assigned.
func (k *kueue) domainsOf(flavor *ResourceFlavor) *domains {
	if i := slices.IndexFunc(k.sites, func(t *domains) bool { return t.flavor == flavor }); i >= 0 {
		return k.sites[i]
	}
	t := newDomains(k.state, flavor, topologyOf(k.state, flavor))
	k.sites = append(k.sites, t)
	for _, q := range k.queues {
		for holder := range q.holders.all {
			if !holder.lifted {
				k.occupyIn(t, holder, +1)
			}
		}
	}
	return t
}

func (k *kueue) forgetSites() {
	k.sites = nil
	k.siteChanges++
}

// occupy charges a holder's domains or, with a sign of -1, frees them.
func (k *kueue) occupy(w *workload, sign int) {
	for _, t := range k.sites {
		k.occupyIn(t, w, sign)
	}
}

func (k *kueue) occupyIn(t *domains, w *workload, sign int) {
	for _, set := range w.footings {
		k.siteChanges++
		overlaps := t.byHost() && set.Topology.byHost() && k.api.Versions.On(overlappingFlavors)
		if overlaps || slices.Contains(set.flavors(), t.flavor.Name) {
			t.charge(set.Topology, set.each, sign, false)
		}
	}
}

// settle enters a holder with the domains that its admission has now.
func (k *kueue) settle(w *workload) {
	k.occupy(w, -1)
	w.footings = nil
	for i := 0; w.holding && i < len(w.Status.Admission.PodSets); i++ {
		if set := w.Status.Admission.PodSets[i]; set.Topology != nil {
			w.footings = append(w.footings, footing{set, k.eachOf(w.Workload, i)})
		}
	}
	k.occupy(w, +1)
	if len(w.footings) > 0 {
		k.unsettled = append(k.unsettled, w)
	}
}

// site is FindTopologyAssignmentsForWorkload: an assignment for each pod set in turn, or why one has none.
// With empty, it is as if no other workload had any.
func (k *kueue) site(sitings []siting, empty bool) (assignments []*TopologyAssignment, failure *misfit) {
	for i, s := range sitings {
		t := k.domainsOf(s.flavor)
		assignment, failure := t.find(&s.podSetRequest, empty)
		if failure != nil {
			failure.index, failure.hopeless = s.set, empty
			return nil, failure
		}
		if i+1 < len(sitings) {
			t.charge(assignment, s.each, +1, true)
			defer t.charge(assignment, s.each, -1, true)
		}
		assignments = append(assignments, assignment)
	}
	return assignments, nil
}

// weighTopology ends assignFlavors. What fits by quota may still need victims, and what would not fit an empty cluster gets none.
func (a *attempt) weighTopology(k *kueue) {
	a.sitings = a.sitings[:0]
	if k == nil || view.Count[*Topology](k.state) == 0 {
		return
	}
	var slots []Slot
	for i, assigned := range a.admission().PodSets {
		s, needed := k.sitingOf(a.workload.Workload, i, assigned.Count, assigned.flavors())
		// A provisioner may be about to add the nodes, so that those wait for a second pass.
		if !needed || slices.ContainsFunc(a.spec.checksFor(s.flavor.Name), func(name string) bool { return provisioningOf(k.state, name) != nil }) {
			continue
		}
		a.sitings = append(a.sitings, s)
		for _, used := range assigned.Usage {
			slot, _ := k.quotas.Slot(used.FlavorResource)
			slots = append(slots, slot)
		}
	}
	var failure *misfit
	if a.mode == fits {
		_, failure = k.site(a.sitings, false)
		if failure == nil {
			return
		}
		a.reasons, a.mode = append(a.reasons, reason{set: failure.index, misfit: failure}), preemptsOwn
	}
	if _, hopeless := k.site(a.sitings, true); hopeless != nil {
		a.mode = noFit
		cmp.Or(failure, hopeless).hopeless = true
	}
	a.short = append(a.short, slots...)
}

// assignTopology reports whether all the pod sets have found domains.
func (k *kueue) assignTopology(sitings []siting, admission *Admission) *misfit {
	assignments, failure := k.site(sitings, false)
	for i, assignment := range assignments {
		admission.PodSets[sitings[i].set].Topology = assignment
	}
	return failure
}

// secondPass places the pod sets that waited for a provisioner, and reports whether all have their domains now.
func (k *kueue) secondPass(w *workload) bool {
	var sitings []siting
	for i, assigned := range w.Status.Admission.PodSets {
		if s, needed := k.sitingOf(w.Workload, i, assigned.Count, assigned.flavors()); needed && assigned.Topology == nil {
			sitings = append(sitings, s)
		}
	}
	failure := k.assignTopology(sitings, w.Status.Admission)
	k.settle(w)
	if failure != nil {
		w.Waiting = k.api.Decide(failure)
	}
	return failure == nil
}

// nodeChanged lets the workloads that found no domain try again. Kueue batches these events.
func (k *kueue) nodeChanged(*view.Node, kube.Change) {
	k.forgetSites()
	k.retryTopologies()
}

func (k *kueue) retryTopologies() {
	if view.Count[*Topology](k.state) > 0 {
		k.resiting.NoLaterThan(k.api.Now() + time.Second)
	}
}

func (k *kueue) resite() {
	for _, t := range k.trees {
		t.requeueSoon()
	}
	for _, q := range k.queues {
		for w := range q.holders.all {
			if w.Status.Admission.Unchecked {
				k.recheckSoon(w)
				k.supervise(w)
			}
		}
	}
}
