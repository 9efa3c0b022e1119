package cluster

import (
	"github.com/raysim/raysim/internal/view"
)

// tally fills in the sums that the simulator's models keep as they go.
func (p *projection) tally(e *entry) {
	switch obj := e.shown.(type) {
	case *view.RayCluster:
		tallyCluster(obj)
	case *view.RayService:
		// KubeRay before 1.3, which gives no reason, leaves a service's status as it was while the head is down.
		if cluster := obj.Current(); obj.Status.Reason == "" && (cluster == nil || len(cluster.Endpoints()) == 0) {
			obj.Status.Ready = false
		}
	case view.Ticket:
		e.tallied.add(-1)
		charged, named := obj.Queues(p.state)
		e.tallied = tallied{[2]view.Queue{charged, named}, obj.Standing()}
		// A queue's preemptions outlast its tickets.
		e.tallied.Finished = e.tallied.Finished || obj.Metadata().Gone
		e.tallied.add(+1)
	}
}

func tallyCluster(cluster *view.RayCluster) {
	workers := view.WorkerCounts{}
	for pod := range cluster.Pods() {
		if pod.Ray.Head {
			continue
		}
		workers.Pods++
		if pod.Status.Ready && pod.Active() {
			workers.Ready++
		}
	}
	workers.Peak = workers.Ready
	cluster.Status.Workers = workers
	head := headOf(cluster)
	cluster.Status.HeadReady = head != nil && head.Status.Ready
	cluster.Ray.Up = cluster.Status.HeadReady
}

// tallied is a ticket as its queues count it. Their own status counts other people's tickets too.
type tallied struct {
	queues [2]view.Queue
	view.Standing
}

func (t tallied) add(sign int) {
	for _, queue := range t.queues {
		if queue == nil {
			continue
		}
		counts := queue.Counts()
		counts.Preemptions += sign * t.Preemptions
		switch {
		case t.Finished || t.Inactive:
		case t.Admitted:
			counts.Admitted += sign
		case t.Pending:
			counts.Pending += sign
		}
	}
}

// keepSums gives the next reading of an object what others have added to it. Live is nil for a new one.
func (p *projection) keepSums(live, next view.Object) {
	switch next := next.(type) {
	case view.Queue:
		*next.Counts() = view.QueueStatus{}
		if live != nil {
			*next.Counts() = *live.(view.Queue).Counts()
		}
	case *view.Node:
		if taken := p.foreign[next.Name]; taken != nil {
			next.Spec.MaxPods, next.Status.Requested = next.Spec.MaxPods-taken.pods, taken.requests.Clone()
		}
	}
}
