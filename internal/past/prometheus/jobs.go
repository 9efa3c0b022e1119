package prometheus

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/raysim/raysim/internal/past"
	"github.com/raysim/raysim/internal/view"
)

// job is a Job, a RayJob or a bare pod. One name may have stood for several.
type job struct {
	past.Job
	key   view.Key
	batch bool
	// pods are those of its last run, in the order of their making.
	pods []*pod
	// held means that it was seen suspended, and reruns that it ran before and was evicted or retried.
	held, reruns bool
	localQueue   string
	// unusable says why it is left out.
	unusable string
}

func (r *reader) readJobs(usedQueues map[string]bool) {
	known := r.readPods()
	ordered, owned := known.inOrder(), map[owner][]*pod{}
	for _, p := range ordered {
		owned[p.owner] = append(owned[p.owner], p)
	}
	submitters := map[view.Key]bool{}
	for s := range r.peaks(jobOwner.by("namespace", "job_name").where("owner_kind", "RayJob")) {
		submitters[keyOf(s, "job_name")] = true
	}
	jobs := slices.Concat(r.batchJobs(known, owned, submitters), r.rayJobs(known, owned), barePods(ordered))
	for _, j := range jobs {
		for _, p := range j.pods {
			j.Queue, j.localQueue, j.Priority = cmp.Or(j.Queue, p.clusterQueue), cmp.Or(j.localQueue, p.localQueue), p.priority
		}
	}
	r.enqueue(jobs, usedQueues)
	slices.SortStableFunc(jobs, func(a, b *job) int { return cmp.Or(a.Submitted.Compare(b.Submitted), a.Admitted.Compare(b.Admitted)) })
	for _, j := range jobs {
		r.keep(j)
	}
	for _, p := range ordered {
		if !p.taken {
			r.record.LeaveOut(otherPods, p.Key.String())
		}
	}
}

func (r *reader) keep(j *job) {
	var scheduled time.Time
	for _, p := range j.pods {
		scheduled = earliest(scheduled, cmp.Or(p.scheduled, p.started))
	}
	if j.Queue == "" || j.Admitted.IsZero() {
		j.Admitted = scheduled
	}
	switch {
	case j.unusable != "":
	case !j.Ended.IsZero() && j.Ended.Before(r.from):
		j.unusable = "jobs ended before the time that was read"
	case j.Ended.IsZero():
		j.unusable = "jobs were not seen to end"
	case len(j.pods) == 0:
		j.unusable = "jobs have no pod that a scrape saw, and so no size"
	case scheduled.IsZero():
		j.unusable = "jobs were not seen to start"
	case !r.found[podRequests]:
		j.unusable = "jobs have no size without " + podRequests.name
	case j.Submitted.IsZero():
		j.unusable = "jobs were submitted before the scrapes that show them"
	case j.Ended.Before(j.Admitted) || j.Admitted.Before(j.Submitted):
		j.unusable = "jobs have times that are out of order"
	}
	if j.unusable != "" {
		r.record.LeaveOut(j.unusable, j.key.String())
		return
	}
	if j.reruns {
		r.record.LeaveOut("jobs ran more than once, and all but the last run counts as waiting", j.key.String())
	}
	if j.localQueue != "" {
		j.Namespace, j.LocalQueue = j.key.Namespace, j.localQueue
	}
	r.record.Jobs = append(r.record.Jobs, j.Job)
}

func barePods(all []*pod) (jobs []*job) {
	for _, p := range all {
		if p.owner.kind == "" && !p.completed.IsZero() {
			p.taken = true
			jobs = append(jobs, &job{key: p.Key, pods: []*pod{p}, Job: past.Job{
				Submitted: p.created, Started: p.started, Ended: p.completed, PodSets: []past.PodSet{{Count: 1, Requests: p.requests()}},
			}})
		}
	}
	return jobs
}

func sortedKeys[V any](m map[view.Key]V) []view.Key {
	return slices.SortedFunc(maps.Keys(m), func(a, b view.Key) int {
		return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
	})
}
