package diagnose

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

// waitingWork explains why Ray has no room for a demand.
func (q *inquiry) waitingWork(c *view.RayCluster, demand *view.RayDemand) {
	if demand == nil || !c.Ray.Up {
		q.tooFewWorkers(c)
		return
	}
	if q.neverFits(c, demand) {
		return
	}
	if pod := worstPod(c.Pods()); pod != nil && !pod.Bound() && c.Spec.Autoscaling && len(fittingGroups(c, demand, podResources(c))) > 1 {
		q.add("demand-absorbed", "the autoscaler takes a Pending worker for room, and tries no other group")
	}
	links := len(q.Links)
	if q.cluster(c); len(q.Links) == links {
		q.notAdded(c, demand)
	}
}

// notScaledUp explains the size of a cluster whose pods are all as its spec asks, and reports whether Ray has anything to say on it.
func (q *inquiry) notScaledUp(c *view.RayCluster) bool {
	switch {
	case c.Spec.Autoscaling && q.autoscalerBroken(c):
	case len(c.Ray.Demands) > 0:
		demand := c.Ray.Demands[0]
		q.add("work-waiting", "%s waiting for room in Ray", are(demand.Waiting, demand.Noun))
		if !q.neverFits(c, demand) {
			q.notAdded(c, demand)
		}
	case !c.Spec.Autoscaling:
		return false
	case c.Ray.Stranded != nil:
		q.stranded(c.Ray.Stranded)
	case len(c.Ray.Requested) > 0 && q.neverFits(c, &view.RayDemand{Noun: view.RayResourceRequest, Bundles: c.Ray.Requested}):
	case !slices.ContainsFunc(c.Spec.Workers, belowMaximum):
		q.atMaximum(c.Spec.Workers)
	default:
		q.noDemand(c)
	}
	return true
}

func (q *inquiry) autoscalerBroken(c *view.RayCluster) bool {
	err := rules.RayAutoscalerError(&c.Spec)
	if err != nil {
		q.add("autoscaler-crashes", "the autoscaler cannot read the cluster's spec, and crashes: %v", err)
	}
	return err != nil
}

func (q *inquiry) noDemand(c *view.RayCluster) {
	head := c.Head()
	if head != nil && head.Ray.Raylet != nil && head.Ray.Raylet.Resources[view.RayCPU] > 0 && c.Ray.LastRemoval == nil {
		cpus := counted(int(head.Ray.Raylet.Resources[view.RayCPU]), "CPU")
		q.add("no-demand", "no work waits for room, so the autoscaler adds no worker; the head offers %s too", cpus)
		return
	}
	q.add("no-demand", "no work waits for room, so the autoscaler adds no worker")
	if removal := c.Ray.LastRemoval; removal != nil && removal.Reason == view.RemovedIdle {
		q.add("removed-idle", "at %s it removed one that had been idle for %s", Duration(removal.At), Duration(removal.Timeout))
	}
}

// stranded explains a removal that a pod which had not joined brought about.
func (q *inquiry) stranded(removal *view.RayRemoval) {
	pod, who := removal.Unjoined, "that pod"
	if removal.Reason == view.RemovedIdle {
		who = "the other"
		q.add("removed-running-worker", "at %s the autoscaler removed the idle running worker, as it counted another that had not joined towards minReplicas", Duration(removal.At))
	} else {
		q.add("start-timeout", "at %s the autoscaler gave up on a worker that had not joined within %s", Duration(removal.At), Duration(removal.Timeout))
	}
	switch status := pod.Status; {
	case pod.Ray.Raylet != nil && pod.Ray.Raylet.Crash != nil && status.RunningAt != view.Never:
		q.rayCrashes(pod, who)
	case status.Unschedulable != nil:
		q.add("pod-pending", "%s was Pending for %s", who, Duration(min(status.ScheduledAt, removal.At)-pod.Created))
		q.past = true
		q.unschedulable(pod)
	}
}

func crashes(pod *view.Pod) bool {
	return pod.Ray.Raylet != nil && pod.Ray.Raylet.Crash != nil && pod.Status.Phase == view.PodRunning && !pod.Deleting
}

func (q *inquiry) rayCrashes(pod *view.Pod, who string) {
	q.add("ray-start-crashes", "`ray start` exits in %s: %v", who, pod.Ray.Raylet.Crash)
}

// sizer gives what each of a group's pods has.
type sizer func(*view.RayGroup) view.RayResources

// podResources are those of a running node. What Ray will detect is unknown until one has joined, and so taken to be enough.
func podResources(c *view.RayCluster) sizer {
	return func(group *view.RayGroup) view.RayResources {
		resources := rules.RayNodeResources(group)
		for _, name := range []string{view.RayCPU, view.RayMemory} {
			if _, told := resources[name]; told {
				continue
			}
			resources[name] = math.Inf(1)
			for pod := range c.Pods() {
				if pod.Ray.Joined && pod.Ray.Raylet != nil && c.Spec.Group(pod.Ray.Group) == group {
					resources[name] = pod.Ray.Raylet.Resources[name]
				}
			}
		}
		return resources
	}
}

func typeResources(group *view.RayGroup) view.RayResources {
	resources, _ := rules.RayNodeType(group)
	return resources
}

// fittingGroups are the worker groups whose pods could take some bundle of a demand.
func fittingGroups(c *view.RayCluster, demand *view.RayDemand, size sizer) (groups []view.RayGroup) {
	for i := range c.Spec.Workers {
		has := size(&c.Spec.Workers[i])
		if slices.ContainsFunc(demand.Bundles, func(b view.RayBundles) bool { return has.Covers(b.Resources) }) {
			groups = append(groups, c.Spec.Workers[i])
		}
	}
	return groups
}

// neverFits explains a demand that the cluster could not meet at its largest, with nothing else on it.
func (q *inquiry) neverFits(c *view.RayCluster, demand *view.RayDemand) bool {
	size := podResources(c)
	for _, bundle := range demand.Bundles {
		most, fits, room := view.RayResources{}, false, 0.0
		count := func(group *view.RayGroup, pods int) {
			has, each := size(group), math.Inf(1)
			for name, amount := range bundle.Resources {
				most[name], each = max(most[name], has[name]), min(each, math.Floor(has[name]/amount+1e-9))
			}
			if demand.Strategy == view.RayStrictSpread {
				each = min(each, 1)
			}
			fits, room = fits || each > 0, room+min(each, math.MaxInt32)*float64(pods)
		}
		count(&c.Spec.Head, 1)
		for i := range c.Spec.Workers {
			if group := &c.Spec.Workers[i]; c.Spec.Autoscaling {
				count(group, group.MaxReplicas*group.Hosts)
			} else {
				count(group, group.DesiredPods())
			}
		}
		switch {
		case !fits:
			q.add("ray-infeasible", "the %s needs %v in one pod, and no group has that (%s)", demand.Noun, bundle.Resources, shortOf(bundle.Resources, most))
		case room >= float64(bundle.Count) || bundle.Count == 1:
			continue
		case c.Spec.Autoscaling:
			q.add("max-replicas", "the %s needs %d bundles of %v, and at maxReplicas the cluster holds %.0f", demand.Noun, bundle.Count, bundle.Resources, room)
		default:
			q.add("autoscaling-off", "the %s needs %d bundles of %v, the cluster holds %.0f, and autoscaling is off", demand.Noun, bundle.Count, bundle.Resources, room)
		}
		return true
	}
	return false
}

func shortOf(needs, most view.RayResources) string {
	for _, name := range needs.Names() {
		if most[name] == 0 {
			return "none has any " + name
		}
		if most[name] < needs[name] {
			return fmt.Sprintf("the most %s is %.0f", name, most[name])
		}
	}
	return "each is there, but not together"
}

func belowMaximum(group view.RayGroup) bool { return group.DesiredReplicas() < group.MaxReplicas }

// notAdded explains why no worker is on its way for a demand that could fit.
func (q *inquiry) notAdded(c *view.RayCluster, demand *view.RayDemand) {
	if !c.Spec.Autoscaling {
		q.add("autoscaling-off", "no node has %v free, and autoscaling is off", demand.Bundles[0].Resources)
		return
	}
	if q.autoscalerBroken(c) {
		return
	}
	fitting, believed := fittingGroups(c, demand, podResources(c)), fittingGroups(c, demand, typeResources)
	switch growable := slices.IndexFunc(fitting, belowMaximum); {
	case len(fitting) == 0:
		q.add("head-only", "only the head has %v, and it is in use", demand.Bundles[0].Resources)
	case growable < 0:
		q.atMaximum(fitting)
	case !slices.ContainsFunc(believed, belowMaximum):
		group := &fitting[growable]
		q.add("autoscaler-blind", "group %s would fit, but the autoscaler takes its pods to have only %v", group.Name, typeResources(group))
	case demand.Noun == view.RayPlacementGroup:
		q.add("group-unplaced", "the autoscaler has not added workers for it: it has yet to run, or the bundles cannot all fit within maxReplicas")
	default:
		q.add("autoscaler-slow", "the autoscaler has yet to add a worker")
	}
}

func (q *inquiry) atMaximum(groups []view.RayGroup) {
	var limits []string
	for _, group := range groups {
		limits = append(limits, fmt.Sprintf("group %s is at its maxReplicas of %d", group.Name, group.MaxReplicas))
	}
	if len(groups) == 0 {
		limits = []string{"it has no worker group"}
	}
	q.add("max-replicas", "%s", strings.Join(limits, ", and "))
}

// notScaledDown explains why the autoscaler keeps the workers above the groups' minimums.
func (q *inquiry) notScaledDown(c *view.RayCluster) {
	if q.autoscalerBroken(c) {
		return
	}
	var spare []*view.Pod
	for _, group := range c.Spec.Workers {
		pods := slices.DeleteFunc(slices.Collect(c.Pods()), func(p *view.Pod) bool { return p.Ray.Group != group.Name || !p.Active() })
		if len(pods) > group.MinReplicas*group.Hosts {
			spare = append(spare, pods...)
		}
	}
	matching := func(keep func(*view.Raylet) bool) []*view.Pod {
		return slices.DeleteFunc(slices.Clone(spare), func(p *view.Pod) bool { return !p.Ray.Joined || p.Ray.Raylet == nil || !keep(p.Ray.Raylet) })
	}
	busy := matching(func(r *view.Raylet) bool { return r.Uses > 0 })
	held := matching(func(r *view.Raylet) bool { return r.Uses == 0 && r.Requested })
	idle := matching(func(r *view.Raylet) bool { return r.Uses == 0 && !r.Requested })
	switch unjoined := worstPod(slices.Values(spare)); {
	case len(spare) == 0:
		q.add("min-replicas", "its groups are at their minReplicas")
	case unjoined != nil && !unjoined.Ray.Joined:
		q.add("pending-kept", "the autoscaler does not withdraw a worker that has yet to join")
		q.pod(unjoined, "that worker")
	case len(held) > 0 && len(c.Ray.Requested) > 0:
		q.add("resources-requested", "%s idle, but request_resources holds %s", are(len(held), "worker"), agree(len(held), "it", "them"))
	case len(held) > 0:
		q.add("held-for-demand", "%s idle, but kept for work that waits", are(len(held), "worker"))
	case len(busy) > 0 && len(busy) >= len(idle):
		q.add("workers-busy", "%s still in use%s", are(len(busy), "worker"), q.usedBy(c))
		q.lateStart(busy)
	case len(idle) > 0:
		q.notIdleYet(c, idle)
	default:
		q.add("workers-kept", "the autoscaler has not removed %s", counted(len(spare), "worker"))
	}
}

func (q *inquiry) usedBy(c *view.RayCluster) string {
	for _, work := range q.State.Work {
		if work.Cluster == c.Key && work.Running > 0 {
			return ", with " + counted(work.Running, work.Noun) + " running"
		}
	}
	return ""
}

func (q *inquiry) notIdleYet(c *view.RayCluster, idle []*view.Pod) {
	first := idle[0]
	for _, pod := range idle {
		if pod.Ray.Raylet.IdleSince < first.Ray.Raylet.IdleSince {
			first = pod
		}
	}
	since, timeout := q.State.Now-first.Ray.Raylet.IdleSince, rules.NewRayAutoscaler(&c.Spec, q.Env.Versions()).IdleTimeout(&c.Spec, first.Ray.Group)
	if since > timeout {
		q.add("not-idle-yet", "a worker has been idle for %s, and the autoscaler's next loop has yet to remove it", Duration(since))
	} else {
		q.add("not-idle-yet", "a worker has been idle for %s, and the autoscaler removes it only after %s", Duration(since), Duration(timeout))
	}
	q.lateStart(idle)
}

// lateStart adds that a worker is behind because it had to wait for a node.
func (q *inquiry) lateStart(pods []*view.Pod) {
	for _, pod := range slices.Backward(pods) {
		if pending := pod.Status.ScheduledAt - pod.Created; pod.Status.Unschedulable != nil && q.State.Now-pod.Status.ScheduledAt < 10*pending {
			q.add("pod-pending", "one joined late, having been Pending for %s", Duration(pending))
			q.past = true
			q.unschedulable(pod)
			return
		}
	}
}
