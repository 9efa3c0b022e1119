package ray

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/raysim/raysim/internal/engine"
	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/view"
)

const (
	// headPollPeriod is how often the sidecar asks whether the head is up, which gives its loop a random phase.
	headPollPeriod = 5 * time.Second
	// loopWork is the time of a loop's own work, which its sleep comes on top of.
	loopWork = 50 * time.Millisecond
	// demandLag is the time until waiting work has been reported to the GCS.
	demandLag = time.Second
	// maxGroupsSeen is how many pending placement groups the GCS reports.
	maxGroupsSeen = 1000
)

// autoscaler is what both versions share: the loop, the node types and the lines that users see. It lives as long as its head.
type autoscaler struct {
	settings
	*cluster
	scale func()
	timer *engine.Timer
	phase time.Duration
	// types begins with the head's. Fault is why they cannot be read, and stale says that the spec has changed.
	types []*nodeType
	stale bool
	fault error
	// roster is v2's.
	roster *roster
	// complaints are the last loop's, which the timeline does not repeat.
	complaints, lastComplaints []string
}

// nodeType is a group as the autoscaler sees it.
type nodeType struct {
	name      string
	resources view.RayResources
	total     vector
	// min and max count pods.
	min, max    int
	idleTimeout time.Duration
}

func newAutoscaler(c *cluster, stated settings) *autoscaler {
	a := &autoscaler{settings: stated, cluster: c, stale: true}
	a.phase = c.api.Now() + time.Duration(c.stream.Float64()*float64(headPollPeriod))
	a.timer = c.api.NewTimer("the Ray autoscaler", a.loop)
	if stated.Version == 1 {
		a.scale = (&scalerV1{autoscaler: a}).scale
	} else {
		a.scale = newScalerV2(a).scale
	}
	a.wake()
	return a
}

// wake asks for the next loop. The autoscaler sleeps through those in which nothing could happen.
func (a *autoscaler) wake() { a.wakeAfter(a.api.Now()) }

func (a *autoscaler) wakeAfter(at time.Duration) {
	if !a.timer.IsSet() || a.timer.At() > at+a.Interval+loopWork {
		a.timer.ResetAt(engine.NextTick(at, a.phase, a.Interval+loopWork))
	}
}

// expired reports whether more than timeout has passed since a time. If not, a loop will look again when it has.
func (a *autoscaler) expired(since, timeout time.Duration) bool {
	if a.api.Now()-since > timeout {
		return true
	}
	a.wakeAfter(since + timeout)
	return false
}

func (a *autoscaler) loop() {
	if a.head.silent || a.head.pod.Deleting || a.object.Gone {
		return
	}
	a.lastComplaints, a.complaints = a.complaints, nil
	if a.stale {
		a.readTypes()
	}
	if a.fault != nil {
		a.complain("%v", a.fault)
		return
	}
	a.scale()
	a.terminateIfIdle()
}

func (a *autoscaler) readTypes() {
	spec := &a.object.Spec
	a.types, a.stale, a.fault = nil, false, nil
	a.Conservative = isConservative(spec)
	add := func(group *view.RayGroup, name string, least, most int) {
		s := a.startupOf(group)
		a.fault = cmp.Or(a.fault, s.unreadable)
		total := a.withLabels(a.vector(s.nodeType), s.labels)
		a.types = append(a.types, &nodeType{name, s.nodeType, total, min(least, most), most, a.IdleTimeout(spec, name)})
	}
	add(&spec.Head, view.HeadGroup, 0, 0)
	for i := range spec.Workers {
		group := &spec.Workers[i]
		add(group, group.Name, group.MinReplicas*group.Hosts, group.MaxReplicas*group.Hosts)
	}
	if a.fault != nil {
		a.types = nil
	}
}

// typeIndex is -1 for a group that the spec no longer has.
func (a *autoscaler) typeIndex(group string) int {
	return slices.IndexFunc(a.types, func(t *nodeType) bool { return t.name == group })
}

// lists reports whether the autoscaler takes a worker's pod for a node, and notes its type on it.
func (a *autoscaler) lists(n *node) bool {
	n.typeIndex = a.typeIndex(n.pod.Ray.Group)
	return n.typeIndex > 0 && !n.pod.Deleting
}

// reported is how much of a class's waiting work the GCS has heard of.
func (a *autoscaler) reported(k *class) int {
	count := k.Waiting
	for _, b := range slices.Backward(k.line) {
		heard := a.expired(b.since, demandLag)
		if heard {
			break
		}
		if b.job.work.Waiting > 0 {
			count -= b.count
		}
	}
	return count
}

// groups is a run of like placement groups.
type groups struct {
	*class
	count int
}

func (a *autoscaler) demand() (requests []bundles, pending []groups) {
	groupsSeen := 0
	for _, k := range a.waiting {
		count := a.reported(k)
		if !k.isGroup() {
			requests = addBundles(requests, bundles{k.bundles[0].shape, count})
		} else if seen := min(count, maxGroupsSeen-groupsSeen); seen > 0 {
			pending, groupsSeen = append(pending, groups{k, seen}), groupsSeen+seen
		}
	}
	return requests, pending
}

// deletionsPending reports whether the operator has yet to delete a pod that an earlier patch named.
func (a *autoscaler) deletionsPending() bool {
	for _, group := range a.object.Spec.Workers {
		for _, name := range group.WorkersToDelete {
			if pod := view.Get[*view.Pod](&a.api.State, view.Key{Namespace: a.object.Namespace, Name: name}); pod != nil && !pod.Deleting {
				a.wake()
				return true
			}
		}
	}
	return false
}

// patch sets each worker group's replicas, capped at its maximum, and replaces the lists of workers to delete.
func (a *autoscaler) patch(replicas func(group *view.RayGroup, typeIndex int) int, remove []*node) {
	workers := a.object.Spec.EditWorkers()
	for i := range workers {
		group := &workers[i]
		group.Replicas, group.WorkersToDelete = min(replicas(group, i+1), group.MaxReplicas), nil
	}
	for _, n := range remove {
		group := &workers[n.typeIndex-1]
		group.WorkersToDelete = append(group.WorkersToDelete, n.pod.Name)
	}
	a.api.Changed(a.object, kube.SpecChanged)
}

// noteRemoval says why a worker is taken away.
func (a *autoscaler) noteRemoval(n *node, why *removal) {
	why.at = a.api.Now()
	n.Scaling = a.api.Decide(why)
	if last, _ := view.ReasonOf[*removal](a.object.Ray.Removal); last == nil || last.unjoined == nil || why.unjoined != nil {
		a.object.Ray.Removal = n.Scaling
	}
}

// keeps reports whether a worker that has joined must stay, and says why.
func (a *autoscaler) keeps(n *node, atMinimum bool) bool {
	why, timeout := notIdleYet, a.types[n.typeIndex].idleTimeout
	switch {
	case atMinimum:
		why = minimum
	case n.Uses > 0:
		why = busy
	case n.requested:
		why = requested
	default:
		expired := a.expired(n.IdleSince, timeout)
		if expired {
			return false
		}
	}
	if last, _ := view.ReasonOf[kept](n.Scaling); last != (kept{n, why, timeout}) {
		n.Scaling = a.api.Decide(kept{n, why, timeout})
	}
	return true
}

// judge says whether the plan has room for a demand, on the nodes that are there or on new ones.
func (a *autoscaler) judge(demand *view.RayDemand, met bool) {
	_, wasPlanned := view.ReasonOf[planned](demand.Scaling)
	last, _ := view.ReasonOf[unmet](demand.Scaling)
	switch {
	case met && !wasPlanned:
		demand.Scaling = a.api.Decide(planned{})
	case !met && last.by != a:
		demand.Scaling = a.api.Decide(unmet{a, demand})
	}
}

// judgeByShapes is judge for the waiting work that was fitted bundle by bundle, of which some were left.
func (a *autoscaler) judgeByShapes(left []bundles, groupsToo bool) {
	isLeft := func(b bundles) bool {
		return slices.ContainsFunc(left, func(other bundles) bool { return slices.Equal(other.shape.needs, b.shape.needs) })
	}
	for _, k := range a.waiting {
		if (groupsToo || !k.isGroup()) && a.api.Now()-k.line[0].since > demandLag {
			a.judge(&k.RayDemand, !slices.ContainsFunc(k.bundles, isLeft))
		}
	}
}

func (a *autoscaler) say(format string, args ...any) {
	a.api.Event(a.object, "Autoscaler", format, args...)
}

func (a *autoscaler) complain(format string, args ...any) {
	if !a.api.Recording() {
		return
	}
	line := fmt.Sprintf(format, args...)
	if !slices.Contains(a.lastComplaints, line) && !slices.Contains(a.complaints, line) {
		a.say("%s", line)
	}
	a.complaints = append(a.complaints, line)
}

const addSuitableTypes = "Add suitable node types to this cluster to resolve this issue."

func (a *autoscaler) sayAdding(counts []int) {
	for i, count := range counts {
		if count > 0 {
			a.say("Adding %d node(s) of type %s.", count, a.types[i].name)
		}
	}
}

func (a *autoscaler) sayRemoving(removed []*node, why string) {
	for i, count := range countByType(len(a.types), removed) {
		if count > 0 {
			a.say("Removing %d nodes of type %s (%s).", count, a.types[i].name, why)
		}
	}
}

func countByType(types int, nodes []*node) []int {
	counts := make([]int, types)
	for _, n := range nodes {
		counts[n.typeIndex]++
	}
	return counts
}

// size adds up a cluster for the line "Resized to".
type size view.RayResources

// add counts nodes. A node type keeps a resource that it has none of, and a running node does not.
func (s size) add(resources view.RayResources, count int, running bool) {
	for name, amount := range resources {
		if count > 0 && (amount > 0 || !running) {
			s[name] += amount * float64(count)
		}
	}
}

func (s size) String() string {
	line := fmt.Sprintf("Resized to %.0f CPUs", s[view.RayCPU])
	for _, name := range []string{view.RayGPU, "TPU"} {
		if amount, has := s[name]; has {
			line += fmt.Sprintf(", %.0f %ss", amount, name)
		}
	}
	return line + "."
}
