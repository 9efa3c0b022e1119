package ray

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/fix"
	"github.com/raysim/raysim/internal/view"
)

var (
	codes diagnose.Codes

	codeWorkWaiting       = codes.New("work-waiting", diagnose.Blocks, "Ray's work waits for room.")
	codeAutoscalingOff    = codes.New("autoscaling-off", diagnose.Blocks, "No node has room, and the cluster does not autoscale.")
	codeAutoscalerCrashes = codes.New("autoscaler-crashes", diagnose.Blocks, "The autoscaler cannot read the cluster's spec.")
	codeAutoscalerSlow    = codes.New("autoscaler-slow", diagnose.Passes,
		"The autoscaler has yet to add a worker that it plans, or has yet to see the work.")
	codeAutoscalerBlind = codes.New("autoscaler-blind", diagnose.Blocks,
		"A group would fit, but the autoscaler believes that it would not.")
	codeHardwareResource = codes.New("hardware-resource", diagnose.Blocks,
		"Work needs a resource that Ray detects on the machine, which raysim cannot know.")
	codeHeadOnly       = codes.New("head-only", diagnose.Blocks, "Only the head has what is needed, and it is in use.")
	codeMaxReplicas    = codes.New("max-replicas", diagnose.Blocks, "The groups that would fit are at their maxReplicas.")
	codeDemandAbsorbed = codes.New("demand-absorbed", diagnose.Blocks,
		"The autoscaler takes a Pending worker for room, and tries no other group.")
	codeNoDemand             = codes.New("no-demand", diagnose.Blocks, "No work waits, so no worker is added.")
	codeMinReplicas          = codes.New("min-replicas", diagnose.Blocks, "The groups are at their minReplicas.")
	codePendingKept          = codes.New("pending-kept", diagnose.Blocks, "The autoscaler does not withdraw a worker that has yet to join.")
	codeResourcesRequested   = codes.New("resources-requested", diagnose.Blocks, "request_resources holds idle workers.")
	codeHeldForDemand        = codes.New("held-for-demand", diagnose.Blocks, "Idle workers are kept for work that waits.")
	codeWorkersBusy          = codes.New("workers-busy", diagnose.Blocks, "Workers are in use.")
	codeNotIdleYet           = codes.New("not-idle-yet", diagnose.Blocks, "A worker has not been idle for long enough.")
	codeWorkersKept          = codes.New("workers-kept", diagnose.Blocks, "The autoscaler has not removed workers, and has not said why.")
	codeRemovedIdle          = codes.New("removed-idle", diagnose.Blocks, "The autoscaler removed an idle worker.")
	codeRemovedRunningWorker = codes.New("removed-running-worker", diagnose.Blocks,
		"The autoscaler removed a running worker, as it counted one that had not joined.")
	codeStartTimeout     = codes.New("start-timeout", diagnose.Blocks, "The autoscaler gave up on a worker that had not joined in time.")
	codeRayletExited     = codes.New("raylet-exited", diagnose.Preceded, "A raylet lost its GCS, and exited.")
	codeVersionMismatch  = codes.New("version-mismatch", diagnose.Blocks, "A worker has another version of Ray or Python than its head.")
	codeWorkLost         = codes.New("work-lost", diagnose.Blocks, "Tasks or actors were lost, and are not tried again.")
	codeTrainInterrupted = codes.New("train-interrupted", diagnose.Blocks,
		"A training run lost a worker or its head, and all since its checkpoint.")
	codeRayStartCrashes = codes.New("ray-start-crashes", diagnose.Blocks, "`ray start` exits.")
)

type startFailed struct{ err error }

func (r startFailed) String() string { return r.err.Error() }

func (r startFailed) Tell(q *diagnose.Inquiry, _ view.Object) {
	q.Add(codeRayStartCrashes, "`ray start` exits: %v", r.err)
}

type versionMismatch struct{ image, headImage string }

func (versionMismatch) String() string { return "Version mismatch" }

func (r versionMismatch) Tell(q *diagnose.Inquiry, subject view.Object) {
	q.Add(codeVersionMismatch, "`ray start` of %s refuses to join a head of another version, %s", r.image, r.headImage)
	q.Mend(HeadsImage, InCluster("upgradeStrategy.type", "Recreate", fix.Slight))
	q.Advice = "give every group the head's version"
	pod, _ := subject.(*view.Pod)
	if pod == nil {
		return
	}
	if cluster, _ := pod.Owner.(*view.RayCluster); cluster != nil && cluster.Spec.Head.RayContainer().Image != r.headImage {
		q.Advice = "delete the old pods, or set upgradeStrategy.type to Recreate: the head is older than its template, " +
			"and KubeRay replaces no pod by itself"
	}
}

// rayletExit is why a raylet that had joined ends itself.
type rayletExit string

const (
	lostGCS    rayletExit = "it could not reach the GCS"
	markedDead rayletExit = "the GCS had marked it dead"
)

func (r rayletExit) String() string { return string(r) }

func (r rayletExit) Tell(q *diagnose.Inquiry, _ view.Object) {
	q.Add(codeRayletExited, "the raylet exited, as %s", r)
	q.Mend(FaultTolerance)
}

// planned means that the autoscaler's plan has room for a demand.
type planned struct{}

func (planned) String() string { return "the plan has room for it" }

func (planned) Tell(q *diagnose.Inquiry, _ view.Object) {
	q.Add(codeAutoscalerSlow, "the autoscaler has yet to add a worker")
	q.Mend(MoreWorkers)
}

// unmet means that the autoscaler has added all that it may, and a demand is left over.
type unmet struct {
	by     *autoscaler
	demand *view.RayDemand
}

func (unmet) String() string { return "no available node types can fulfill it" }

func (r unmet) Tell(q *diagnose.Inquiry, _ view.Object) {
	spec := &r.by.object.Spec
	var believed, fitting []view.RayGroup
	for i := range spec.Workers {
		group := &spec.Workers[i]
		if at := r.by.typeIndex(group.Name); at > 0 &&
			r.takesAny(func(needs view.RayResources) bool { return r.by.types[at].total.room(r.by.shape(needs)) > 0 }) {
			believed = append(believed, *group)
		} else if r.takesAny(offerOf(spec, group).takes) && belowMaximum(*group) {
			fitting = append(fitting, *group)
		}
	}
	switch {
	case len(fitting) > 0:
		resources, _ := NodeType(&fitting[0])
		q.Add(codeAutoscalerBlind, "group %s would fit, but the autoscaler takes its pods to have only %v", fitting[0].Name, resources)
		q.Mend(CountGPUs)
	case len(believed) == 0:
		q.Add(codeHeadOnly, "only the head has %v, and it is in use", r.demand.Bundles[0].Resources)
		q.Mend(Roomier(r.demand.Bundles[0].Resources))
	case slices.ContainsFunc(believed, belowMaximum):
		q.Add(codeMaxReplicas, "the autoscaler adds no worker for it, as the whole would not fit within maxReplicas")
		q.Mend(HigherMaximum)
	default:
		tellAtMaximum(q, believed)
	}
}

func (r unmet) takesAny(takes func(view.RayResources) bool) bool {
	return slices.ContainsFunc(r.demand.Bundles, func(b view.RayBundles) bool { return takes(b.Resources) })
}

type keptFor uint8

const (
	minimum keptFor = iota
	requested
	busy
	notIdleYet
)

// kept is why the autoscaler's last loop did not remove a worker.
type kept struct {
	node    *node
	why     keptFor
	timeout time.Duration
}

func (r kept) String() string {
	return [...]string{"at the minimum", "requested", "in use", "not idle for long enough"}[r.why]
}

// Tell speaks of all of the cluster's workers that are kept for the same reason.
func (r kept) Tell(q *diagnose.Inquiry, _ view.Object) {
	c := r.node.cluster.object
	alike := keptWorkers(c)[r.why]
	workers := diagnose.Are(len(alike), "worker")
	switch {
	case r.why == requested && c.Ray.Request != nil:
		q.Add(codeResourcesRequested, "%s idle, but request_resources holds %s", workers, diagnose.Agree(len(alike), "it", "them"))
	case r.why == requested:
		q.Add(codeHeldForDemand, "%s idle, but kept for work that waits", workers)
	case r.why == busy:
		q.Add(codeWorkersBusy, "%s still in use%s", workers, usersOf(alike))
		q.Mend(HeadTakesWork)
		// What runs there began late only if the worker has had no rest since it joined.
		tellLateJoin(q, alike, func(n *node, _ time.Duration) bool { return n.IdleSince == n.joinedAt })
	default:
		first := slices.MinFunc(alike, func(a, b kept) int { return cmp.Compare(a.node.IdleSince, b.node.IdleSince) })
		idle, until := q.State.Now-first.node.IdleSince, "the autoscaler removes it only after "+diagnose.Duration(first.timeout)
		if idle > first.timeout {
			until = "the autoscaler's next loop has yet to remove it"
		}
		q.Add(codeNotIdleYet, "a worker has been idle for %s, and %s", diagnose.Duration(idle), until)
		q.Mend(idleFor("lower", fix.Below(int(first.timeout.Seconds()), 5)))
		tellLateJoin(q, alike, func(n *node, waited time.Duration) bool { return q.State.Now-n.IdleSince+waited > first.timeout })
	}
}

// usersOf names what runs on some workers.
func usersOf(workers []kept) string {
	named, counted := map[string]bool{}, map[string]int{}
	for _, w := range workers {
		for _, h := range w.node.holds {
			if job := h.unit.job; job.actor != nil {
				named[job.actor.spec.Name] = true
			} else if h == &h.unit.holds[0] {
				counted[job.work.Noun]++
			}
		}
		for _, keeper := range w.node.keepers {
			named[keeper] = true
		}
	}
	var users []string
	for _, noun := range slices.Sorted(maps.Keys(counted)) {
		users = append(users, diagnose.Counted(counted[noun], noun))
	}
	users = append(users, slices.Sorted(maps.Keys(named))...)
	if len(users) == 0 {
		return ""
	}
	return ", with " + diagnose.ListOf(users) + " running"
}

// tellLateJoin goes on to the newest worker whose wait for a node is why it is still there.
func tellLateJoin(q *diagnose.Inquiry, workers []kept, matters func(n *node, waited time.Duration) bool) {
	for _, w := range slices.Backward(workers) {
		pod := w.node.pod
		if waited := pod.Status.ScheduledAt - pod.Created; pod.Status.Rejected != nil && matters(w.node, waited) {
			q.Add(diagnose.PodPending, "one joined late, having been Pending for %s", diagnose.Duration(waited))
			q.Offer(fix.Placement(pod))
			q.Tell(pod.Status.Rejected, pod)
			return
		}
	}
}

type removedFor uint8

const (
	idleTooLong removedFor = iota
	overMaximum
	neverJoined
	dead
)

// removal is why the autoscaler took a worker away.
type removal struct {
	why removedFor
	// timeout is the one that ran out, if any.
	at, timeout time.Duration
	// unjoined is the pod that was given up on, or the one that made up the group's minimum so that a running worker could go.
	unjoined *view.Pod
}

func (r *removal) String() string {
	return [...]string{"it was idle", "its group was above maxReplicas", "it never joined", "its Ray node was dead"}[r.why]
}

func (r *removal) Tell(q *diagnose.Inquiry, subject view.Object) {
	at, timeout := diagnose.Duration(r.at), diagnose.Duration(r.timeout)
	switch {
	case r.why == neverJoined:
		q.Add(codeStartTimeout, "at %s the autoscaler gave up on a worker that had not joined within %s, its %s",
			at, timeout, startTimeoutVariable)
		q.Mend(awaitWorkers(r.timeout))
		r.tellUnjoined(q, "that pod")
	case r.unjoined != nil:
		q.Add(codeRemovedRunningWorker, "at %s the autoscaler removed the idle running worker, as it counted another "+
			"that had not joined towards minReplicas", at)
		r.tellUnjoined(q, "the other")
	case r.why == idleTooLong && subject != nil && subject.Kind() == "RayCluster":
		q.Add(codeRemovedIdle, "at %s it removed one that had been idle for %s", at, timeout)
		q.Mend(idleFor("raise", fix.Longer(int(r.timeout.Seconds()))))
	default:
		diagnose.Deleted(fmt.Sprintf("at %s the autoscaler removed a worker, as %s", at, r)).Tell(q, subject)
	}
}

func (r *removal) tellUnjoined(q *diagnose.Inquiry, who string) {
	pod := r.unjoined
	q.Who = who
	if pod.Bound() && pod.Waiting != nil {
		q.Tell(pod.Waiting, pod)
	} else if rejection := cmp.Or(pod.Waiting, pod.Status.Rejected); rejection != nil {
		q.Add(diagnose.PodPending, "%s was Pending for %s", who, diagnose.Duration(min(pod.Status.ScheduledAt, r.at)-pod.Created))
		q.Offer(fix.Placement(pod))
		q.Tell(rejection, pod)
	}
}

// RemovalOf is the autoscaler's decision to take a worker away, or nil if it has made none.
func RemovalOf(pod *view.Pod) *view.Decision {
	if pod.Ray.Raylet == nil {
		return nil
	}
	if _, removed := view.ReasonOf[*removal](pod.Ray.Raylet.Scaling); removed {
		return pod.Ray.Raylet.Scaling
	}
	return nil
}
