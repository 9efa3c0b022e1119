// Package accounting keeps the books on jobs and GPUs: who waited and for what, who was preempted,
// and what was used, idle and lost. It only watches, and sets no timer.
package accounting

import (
	"slices"
	"strconv"

	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/view"
)

// Books is one trial's accounts.
type Books struct {
	api *kube.API
	// all covers every job, queued or not.
	all                ledger
	queues, priorities ledgers
	// jobs holds those that may yet change a figure. Unfiled ones have a Workload whose ClusterQueue is not known.
	jobs    map[view.Object]*job
	unfiled []*job
	pods    map[*view.Pod]charge
	gpus    gpus
	prices  map[string]float64
}

// job is a Job, a RayJob, or anything else that has a Workload.
type job struct {
	object view.Object
	// ledgers are the trial's and, once they are known, the priority's and the queue's.
	ledgers [3]*ledger
	local   *view.Waits
	// waiting means that its work has yet to begin; queued, that it lacks quota.
	waiting, queued, ended bool
	// unbound counts its pods that have no node, and pods all that are charged to it.
	unbound, pods int
	gpus, price   float64
	lastEviction  *view.Eviction
}

const (
	ofTrial = iota
	ofPriority
	ofQueue
)

// Start begins to keep the books.
func Start(api *kube.API) *Books {
	b := &Books{api: api, jobs: map[view.Object]*job{}, pods: map[*view.Pod]charge{}, prices: map[string]float64{}}
	for _, pool := range api.Env.NodePools {
		b.prices[pool.Name] = pool.PricePerHour
	}
	for node := range view.All[*view.Node](&api.State) {
		b.nodeChanged(node, kube.Added)
	}
	kube.Watch(api, func(obj *view.Job, change kube.Change) { b.jobChanged(obj, change) })
	kube.Watch(api, func(obj *view.RayJob, change kube.Change) { b.jobChanged(obj, change) })
	kube.Watch(api, func(obj *view.RayCluster, change kube.Change) { b.jobChanged(obj, change) })
	kube.Watch(api, func(obj *view.RayService, change kube.Change) { b.jobChanged(obj, change) })
	kube.Watch(api, b.workloadChanged)
	kube.Watch(api, b.clusterQueueChanged)
	kube.Watch(api, b.localQueueChanged)
	kube.Watch(api, b.podChanged)
	kube.Watch(api, b.nodeChanged)
	return b
}

func (b *Books) jobChanged(obj view.Object, change kube.Change) {
	if obj.Metadata().Owner != nil {
		return
	}
	j := b.jobs[obj]
	if batch, ok := obj.(view.Batch); ok && change.Has(kube.Added) && !batch.Phase().Final() {
		j = b.open(obj)
	}
	if j != nil {
		b.follow(j)
	}
}

func (b *Books) open(obj view.Object) *job {
	j := &job{object: obj, waiting: true}
	b.jobs[obj] = j
	b.file(j, ofTrial, &b.all)
	return j
}

// file enters a job in one more ledger, as it stands now.
func (b *Books) file(j *job, which int, l *ledger) {
	now, created := b.api.Now(), j.object.Metadata().Created
	j.ledgers[which] = l
	l.jobs++
	if l.waits.Begin(created); !j.waiting {
		l.waits.End(created, min(view.Began(j.object), now))
	}
	if j.queued {
		l.quotaWait.AddRate(now, 1)
	}
	if j.unbound > 0 {
		l.nodeWait.AddRate(now, 1)
	}
	l.use(now, j.gpus, j.price)
}

// each is for what changes in all of a job's ledgers alike.
func (j *job) each(change func(*ledger)) {
	for _, l := range j.ledgers {
		if l != nil {
			change(l)
		}
	}
}

func finished(obj view.Object) bool {
	switch obj := obj.(type) {
	case view.Batch:
		return obj.Phase().Final()
	case *view.Workload:
		return obj.Status.Finished
	}
	return false
}

// follow notes that a job has begun, finished or gone.
func (b *Books) follow(j *job) {
	m, over := j.object.Metadata(), finished(j.object)
	if at := view.Began(j.object); j.waiting && (at != view.Never || m.Gone || over) {
		at, j.waiting = min(at, b.api.Now()), false
		j.each(func(l *ledger) { l.waits.End(m.Created, at) })
		if j.local != nil {
			j.local.End(m.Created, at)
		}
	}
	if !j.ended && (over || m.Gone) {
		j.ended = true
		b.setQueued(j, false)
		if over {
			j.each(func(l *ledger) { l.finished++ })
		}
	}
	if j.ended && j.pods == 0 {
		delete(b.jobs, j.object)
	}
}

func (b *Books) setQueued(j *job, queued bool) {
	if j.queued == queued {
		return
	}
	rate := -1.0
	if j.queued = queued; queued {
		rate = 1
	}
	j.each(func(l *ledger) { l.quotaWait.AddRate(b.api.Now(), rate) })
}

func (b *Books) workloadChanged(w *view.Workload, change kube.Change) {
	root := view.Root(w)
	j := b.jobs[root]
	if j == nil && change.Has(kube.Added) && !w.Status.Finished && !finished(root) {
		j = b.open(root)
	}
	if j == nil || j.ended {
		return
	}
	if change.Has(kube.Added) {
		j.lastEviction = w.Status.Eviction
	}
	if j.ledgers[ofPriority] == nil {
		b.file(j, ofPriority, b.priorities.of(priorityName(&w.Spec)))
		if !b.fileInQueue(j, w) {
			b.unfiled = append(b.unfiled, j)
		}
	}
	if eviction := w.Status.Eviction; eviction != j.lastEviction && eviction.Reason == view.EvictedByPreemption {
		lost := gpuHoursOf(root, b.api.Now())
		j.each(func(l *ledger) { l.preemptions, l.lost = l.preemptions+1, l.lost+lost })
	}
	j.lastEviction = w.Status.Eviction
	current := view.WorkloadOf(root)
	if root == view.Object(w) {
		current = w
	}
	b.setQueued(j, current != nil && current.Status.Admission == nil && !current.Spec.Inactive && !current.Status.Finished)
	b.follow(j)
}

func priorityName(spec *view.WorkloadSpec) string {
	if spec.PriorityClass != "" {
		return spec.PriorityClass
	}
	return strconv.Itoa(int(spec.Priority))
}

func (b *Books) fileInQueue(j *job, w *view.Workload) bool {
	queue := b.api.State.QueueOf(w)
	if queue == nil {
		return false
	}
	b.file(j, ofQueue, b.queues.of(queue.Name))
	if local := view.Get[*view.LocalQueue](&b.api.State, view.Key{Namespace: w.Namespace, Name: w.Spec.Queue}); local != nil {
		j.local = local.Status.Waits
		if j.local.Begin(j.object.Metadata().Created); !j.waiting {
			j.local.End(j.object.Metadata().Created, min(view.Began(j.object), b.api.Now()))
		}
	}
	return true
}

func (b *Books) fileTheRest() {
	b.unfiled = slices.DeleteFunc(b.unfiled, func(j *job) bool {
		w, bare := j.object.(*view.Workload)
		if !bare {
			w = view.WorkloadOf(j.object)
		}
		return j.ended || w != nil && b.fileInQueue(j, w)
	})
}

func (b *Books) clusterQueueChanged(queue *view.ClusterQueue, change kube.Change) {
	l := b.queues.of(queue.Name)
	queue.Status.Waits = &l.waits
	var nominal view.Resources
	for _, group := range queue.Spec.Groups {
		for _, flavor := range group.Flavors {
			for _, quota := range flavor.Quotas {
				nominal.AddAmount(quota.Resource, quota.Nominal)
			}
		}
	}
	if l.nominal = float64(nominal.GPUs()); change.Has(kube.Removed) {
		l.nominal = 0
	}
	l.use(b.api.Now(), 0, 0)
	b.fileTheRest()
}

func (b *Books) localQueueChanged(queue *view.LocalQueue, change kube.Change) {
	if change.Has(kube.Added) {
		queue.Status.Waits = &view.Waits{}
		b.fileTheRest()
	}
}
