package kube

import (
	"slices"
	"time"

	"github.com/raysim/raysim/internal/view"
)

// The jobs that end first stay whole, so that a small trial retires none, and a large one can tell of its first failures.
const keptComplete, keptFailed = 1000, 100

// settling is how long after its end a job is looked at. By then controllers have mostly done with it.
const settling = 10 * time.Second

// retirement retires the jobs that allow it. It sets no timer and tells no watcher, so that the trial goes on exactly as it would have.
type retirement struct {
	api *API
	// complete and failed are how many more of the jobs that end in each way stay whole.
	complete, failed int
	// line has the jobs to look at, by when.
	line []retiree
}

type retiree struct {
	job view.Batch
	due time.Duration
}

func (r *retirement) start(api *API) {
	r.api, r.complete, r.failed = api, keptComplete, keptFailed
	WatchEvery(api, r.jobChanged)
}

func (r *retirement) jobChanged(job view.Batch, change Change) {
	m := job.Metadata()
	if !m.MayRetire || !change.Has(StatusChanged) || !job.Phase().Final() {
		return
	}
	m.MayRetire = false
	kept := &r.complete
	if job.Phase() != view.JobComplete {
		kept = &r.failed
	}
	if *kept > 0 {
		*kept--
		return
	}
	now := r.api.Now()
	r.line = append(r.line, retiree{job, now + settling})
	// Two for each that joins the line keep it short, though some go to its end again.
	for range 2 {
		if r.line[0].due > now {
			return
		}
		job := r.line[0].job
		r.line[0], r.line = retiree{}, r.line[1:]
		switch {
		case job.Metadata().Deleting:
		case atRest(job) && !r.hasNamesake(job):
			r.api.State.Retire(job)
		default:
			r.line = append(r.line, retiree{job, now + settling})
		}
	}
}

// atRest reports whether obj and all below it have ended, and no controller is yet to look at any of them.
func atRest(obj view.Object) bool {
	if !view.Finished(obj) || obj.Metadata().Deleting || awaitsPass(obj) {
		return false
	}
	for dependent := range obj.Metadata().Dependents() {
		if !atRest(dependent) {
			return false
		}
	}
	return true
}

// hasNamesake finds a Job and a RayJob that share a name and nothing else. One summary cannot stand for both.
func (r *retirement) hasNamesake(job view.Batch) bool {
	return slices.ContainsFunc(view.BatchKinds, func(kind view.Kind) bool {
		if kind == job.Kind() {
			return false
		}
		other := r.api.State.Find(kind, job.Metadata().Key)
		return other != nil && other.Metadata().Owner != view.Object(job)
	})
}
