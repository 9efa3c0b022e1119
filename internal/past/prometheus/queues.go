package prometheus

import (
	"maps"
	"slices"
	"time"

	"github.com/prometheus/common/model"
	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/past"
)

const (
	clusterQueueLabel = "kueue.x-k8s.io/cluster-queue-name"
	// allQueues stands for several queues whose jobs cannot be told apart.
	allQueues = "all"
)

// readQueues returns the names of those that have admitted anything.
func (r *reader) readQueues() (used map[string]bool) {
	r.readQuotas()
	r.readCycles()
	used, preempting := map[string]bool{}, map[string]bool{}
	for s := range r.peaks(queueAdmitted.by("cluster_queue")) {
		if s.value() > 0 {
			used[s.get("cluster_queue")] = true
		}
	}
	if !r.found[queueAdmitted] {
		for _, queue := range r.record.Queues {
			used[queue.Name] = true
		}
	}
	for s := range r.peaks(queuePreempted.by("preempting_cluster_queue")) {
		if s.value() > 0 {
			preempting[s.get("preempting_cluster_queue")] = true
		}
	}
	if len(preempting) > 0 {
		r.remark("the queues %s have preempted, and no metric holds their policies: give their ClusterQueues' manifests",
			listed(preempting))
	}
	if len(used) > 0 && r.namespace != "" {
		r.remark("what other namespaces took of the queues' quotas is left free: leave -n out to read them too")
	}
	return used
}

// readQuotas takes each queue as it was when it was last seen.
func (r *reader) readQuotas() {
	type seen struct {
		past.Queue
		at model.Time
	}
	queues, values, changed := map[string]*seen{}, map[model.Fingerprint]model.SampleValue{}, map[string]bool{}
	for s := range r.latest(queueQuota.by("cluster_queue", "cohort", "flavor", "resource"), r.step) {
		name, resource, at := s.get("cluster_queue"), corev1.ResourceName(s.get("resource")), s.samples[len(s.samples)-1].Timestamp
		r.names.learn(string(resource))
		if queues[name] == nil || at > queues[name].at {
			queues[name] = &seen{past.Queue{Name: name, Cohort: s.get("cohort")}, at}
		}
		if queue := queues[name]; at == queue.at && queue.Cohort == s.get("cohort") {
			queue.Nominal.AddAmount(resource, amount(resource, s.value()))
		}
		id := s.labels.Fingerprint()
		for _, sample := range s.samples {
			if before, ok := values[id]; ok && before != sample.Value {
				changed[name] = true
			}
			values[id] = sample.Value
		}
	}
	for _, name := range slices.Sorted(maps.Keys(queues)) {
		r.record.Queues = append(r.record.Queues, queues[name].Queue)
	}
	if len(changed) > 0 {
		r.remark("the quotas of %s changed, and the last are taken for all the time: shorten --since", listed(changed))
	}
}

// readCycles tells of the time in which Kueue's scheduler did little but wait for its writes. Its pace decides who gets what is freed.
// At the pace that its client's limit allows, which the simulator keeps, it pauses for half of the time.
func (r *reader) readCycles() {
	var behind time.Duration
	q := queueCycles.by("result").part("_sum").where("result", "inadmissible")
	for g := range r.growths(q, r.step, func(series, model.Time) bool { return false }) {
		if span := g.to.Sub(g.from); g.amount > 0.6*span.Seconds() {
			behind += span
		}
	}
	if behind > 0 {
		r.remark("for %s, Kueue spent most of its time on writes, and was slower than raysim's: the jobs that waited then "+
			"may be admitted in another order", model.Duration(behind))
	}
}

// enqueue names the queue of each job that waited in one. Without the labels, that is plain only where one queue is in use.
func (r *reader) enqueue(jobs []*job, used map[string]bool) {
	all, held := map[string]int{}, map[string]int{}
	for _, j := range jobs {
		all[j.key.Namespace]++
		if j.held {
			held[j.key.Namespace]++
		}
	}
	var untold []*job
	told := 0
	for _, j := range jobs {
		// What Kueue admits at once may show no sign of it, and is taken to be like its neighbours. A Job mostly does have the
		// condition Suspended, unless Kueue was quicker than the Job controller.
		some, most := held[j.key.Namespace] > 0, 2*held[j.key.Namespace] > all[j.key.Namespace]
		like := j.Ray && some || j.batch && (most || some && !r.found[jobSuspended])
		switch {
		case j.Queue != "":
			told++
		case used[j.localQueue]:
			j.Queue = j.localQueue
			told++
		case j.localQueue != "", j.held, like && !r.found[podLabels]:
			untold = append(untold, j)
		}
	}
	name := allQueues
	switch {
	case len(untold) == 0:
	case len(used) == 1:
		name = listed(used)
	case told > len(untold):
		for _, j := range untold {
			j.unusable = "jobs waited in a queue that no metric names"
		}
	default:
		r.mergeQueues(jobs, used)
	}
	for _, j := range untold {
		j.Queue = name
	}
}

func (r *reader) mergeQueues(jobs []*job, used map[string]bool) {
	r.remark("%s, for each job's queue, so all queues are taken as one: start kube-state-metrics with --metric-labels-allowlist=pods=[%s]",
		podLabels.name, clusterQueueLabel)
	for _, j := range jobs {
		if j.Queue != "" {
			j.Queue = allQueues
		}
	}
	if len(r.record.Queues) == 0 {
		return
	}
	lending := map[string]bool{}
	for _, queue := range r.record.Queues {
		lending[queue.Cohort] = lending[queue.Cohort] || used[queue.Name] && queue.Cohort != ""
	}
	all := past.Queue{Name: allQueues}
	for _, queue := range r.record.Queues {
		if used[queue.Name] || lending[queue.Cohort] {
			all.Nominal.AddTimes(queue.Nominal, 1)
		}
	}
	r.record.Queues = []past.Queue{all}
}
