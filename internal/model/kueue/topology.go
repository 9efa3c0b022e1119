package kueue

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/fix"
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

// domainsOf has what other workloads were assigned taken off, unless it is to be empty of those.
func (k *kueue) domainsOf(flavor *ResourceFlavor, empty bool) *domains {
	t := newDomains(k.state, flavor, topologyOf(k.state, flavor))
	overlaps := t.byHost() && k.api.Versions.On(overlappingFlavors)
	for _, q := range k.queues {
		for holder := range q.holders.all {
			for i, assigned := range holder.Status.Admission.PodSets {
				counts := overlaps && assigned.Topology.byHost() || assigned.Topology != nil && slices.Contains(assigned.flavors(), flavor.Name)
				if counts && !empty && !holder.lifted {
					t.charge(assigned.Topology, k.eachOf(holder.Workload, i))
				}
			}
		}
	}
	return t
}

// site is FindTopologyAssignmentsForWorkload: an assignment for each pod set in turn, or why one has none.
func (k *kueue) site(sitings []siting, empty bool) (assignments []*TopologyAssignment, failure *misfit) {
	trees := map[*ResourceFlavor]*domains{}
	for _, s := range sitings {
		if trees[s.flavor] == nil {
			trees[s.flavor] = k.domainsOf(s.flavor, empty)
		}
		assignment, failure := trees[s.flavor].find(&s.podSetRequest)
		if failure != nil {
			failure.index, failure.hopeless = s.set, empty
			return nil, failure
		}
		trees[s.flavor].charge(assignment, s.each)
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
		a.reasons, a.mode = append(a.reasons, reason{set: failure.index, text: failure.String(), misfit: failure}), preemptsOwn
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
	if failure != nil {
		w.Waiting = k.api.Decide(failure)
	}
	return failure == nil
}

// nodeChanged lets the workloads that found no domain try again. Kueue batches these events.
func (k *kueue) nodeChanged(*view.Node, kube.Change) { k.retryTopologies() }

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

// misfit is a pod set for which a topology has too little room.
type misfit struct {
	topology, level, set string
	index                int
	required, sliced     bool
	// hopeless means that it would not fit with all other workloads gone either.
	hopeless           bool
	fit, needed, nodes int
	excluded           map[string]int
	// observed is the whole message, where a cluster gave it.
	observed string
}

func (m *misfit) unit() string {
	if m.sliced {
		return "slice"
	}
	return "pod"
}

func (m *misfit) String() string {
	text := fmt.Sprintf("topology %q allows to fit only %d out of %d %s(s)", m.topology, m.fit, m.needed, m.unit())
	switch {
	case m.observed != "":
		return m.observed
	case m.nodes == 0:
		return noDomains + m.level
	case m.fit == 0:
		text = fmt.Sprintf("topology %q doesn't allow to fit any of %d %s(s)", m.topology, m.needed, m.unit())
	}
	var reasons []string
	for _, why := range slices.Sorted(maps.Keys(m.excluded)) {
		reasons = append(reasons, fmt.Sprint(why, ": ", m.excluded[why]))
	}
	if len(reasons) > 0 {
		text += fmt.Sprintf(". Total nodes: %d; excluded: %s", m.nodes, strings.Join(reasons, ", "))
	}
	return text
}

func (m *misfit) Tell(q *diagnose.Inquiry, _ view.Object) {
	q.Quote = m.String()
	if m.nodes == 0 {
		q.Add(codeNoDomain, "no ready node has its flavor's labels and all those of its topology, such as %s", m.level)
		q.Offer(fix.AnyPool)
		if slices.ContainsFunc(q.State.Pools, func(pool *view.Pool) bool { return pool.Autoscale }) {
			q.Advice = "give the queue a provisioning admission check: without one there is no pod, and so no autoscaler adds a node"
		}
		return
	}
	where, even := "Topology "+m.topology, ""
	if m.required {
		where = "the best " + m.level + " of " + where
	}
	if m.hopeless {
		even = ", and too little even with no other workload"
	}
	q.Add(codeNoDomain, "%s has room for %d of the %s of pod set %s%s", where, m.fit, diagnose.Counted(m.needed, m.unit()), m.set, even)
	q.Offer(fix.AnyPool)
}

const noDomains = "no topology domains at level: "

var misfitText = regexp.MustCompile(`pod set ([^:]+): (?:topology "([^"]+)" (?:allows to fit only (\d+) out of|doesn't allow to fit any of) (\d+) (pod|slice)|` +
	noDomains + `([^\s;,]+))`)

// observeMisfit is nil for a message that is about something else.
func observeMisfit(message string) *misfit {
	found := misfitText.FindStringSubmatch(message)
	if found == nil {
		return nil
	}
	m := &misfit{set: found[1], topology: found[2], sliced: found[5] == "slice", level: found[6], observed: message}
	m.fit, _ = strconv.Atoi(found[3])
	m.needed, _ = strconv.Atoi(found[4])
	if m.level == "" {
		m.nodes = 1
	}
	return m
}

// hostOf is the name by which an assignment knows a node.
func hostOf(node *view.Node) string { return cmp.Or(node.Labels[corev1.LabelHostname], node.Name) }
