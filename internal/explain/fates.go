package explain

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// fates lists the workloads, those in trouble first.
func (e *explainer) fates(settled *outcome) []metrics.Fate {
	var fates, fine []metrics.Fate
	for _, r := range settled.rejections {
		fates = append(fates, metrics.Fate{Object: r.Object, State: "rejected"})
	}
	stuck := map[view.Object]bool{}
	for _, s := range settled.stuck {
		if !e.Gathered.concerns(s.Object) {
			continue
		}
		fate := metrics.Fate{Object: view.Describe(s.Object), State: "stuck", Detail: cmp.Or(settled.dumped[s.Object], e.podsOf(s.Object))}
		if endedBy(s.Object, 0) {
			fate.State = "ended"
		} else if e.doubt(s) != "" {
			fate.State = "unknown"
		}
		fates, stuck[s.Object] = append(fates, fate), true
	}
	starting := map[view.Object]bool{}
	for _, seen := range settled.starting {
		starting[seen.Object] = true
	}
	for _, kind := range []view.Kind{"RayService", "RayJob", "RayCluster", "Job", "Deployment", "ReplicaSet", "Pod"} {
		for obj := range settled.State.OfKind(kind) {
			if obj.Metadata().Owner != nil || stuck[obj] || !e.Gathered.concerns(obj) {
				continue
			}
			fate := metrics.Fate{Object: view.Describe(obj), State: "runs", Detail: e.podsOf(obj)}
			if job, ok := obj.(view.Batch); ok && job.Phase().Final() {
				fate.State = "ended"
			} else if pod, ok := obj.(*view.Pod); ok && pod.Ended() {
				fate.State = "ended"
			} else if starting[obj] {
				fate.State, fate.Detail = "starting", settled.dumped[obj]
			} else if queue := admittingQueue(settled.State, obj); queue != nil {
				fate.Detail = "admitted by " + view.Describe(queue) + "; " + fate.Detail
			}
			fine = append(fine, fate)
		}
	}
	return append(fates, fine...)
}

func admittingQueue(state *view.State, job view.Object) view.Queue {
	if !view.Admitted(job) {
		return nil
	}
	queue, _ := view.TicketOf(job).Queues(state)
	return queue
}

// podsOf counts the pods at and below an object, and says where they are.
func (e *explainer) podsOf(obj view.Object) string {
	const mostNamed = 3
	running, pending, nodes := 0, 0, map[string]bool{}
	for pod := range view.PodsUnder(obj) {
		switch phase := pod.Status.Phase; {
		case phase == view.PodRunning && pod.Waiting == nil:
			running, nodes[pod.Status.NodeName] = running+1, true
		case !pod.Ended():
			pending++
		}
	}
	text := fmt.Sprintf("%d of %d pods running", running, running+pending)
	switch {
	case running+pending == 0:
		return "no pods"
	case e.Env.Anywhere || len(nodes) == 0:
		return text
	case len(nodes) > mostNamed:
		return fmt.Sprintf("%s on %d nodes", text, len(nodes))
	}
	return text + " on " + strings.Join(slices.Sorted(maps.Keys(nodes)), ", ")
}
