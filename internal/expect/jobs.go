package expect

import (
	"iter"
	"time"

	"github.com/raysim/raysim/internal/view"
)

// job is a Job or a RayJob, live or retired, or else a training run.
type job struct {
	view.JobSummary
	exists, begun bool
}

func namedJob(s *view.State, name string) job {
	if summary, retired := s.Retired(view.KeyOf(name)); retired {
		return job{summary, true, true}
	}
	if batch := s.NamedJob(name); batch != nil {
		return job{view.Summarize(batch, s.Now), true, view.Began(batch) != view.Never}
	}
	run := s.NamedTraining(name)
	if run == nil {
		return job{}
	}
	p := &run.Progress
	summary := view.JobSummary{
		Phase: run.Phase(), Admitted: true, Preemptions: p.Preemptions, Restarts: p.Restarts, Lost: p.Lost, Wait: min(s.Now, p.FirstRan) - run.Submitted,
	}
	return job{summary, true, p.FirstRan != view.Never}
}

var jobRecord = newRecord("job", fields[job]{
	"status":      text("status", func(j job) string { return string(j.Phase) }),
	"admitted":    flag("admitted", func(j job) bool { return j.Admitted }),
	"preemptions": count("preemption", func(j job) int { return j.Preemptions }),
	"restarts":    count("restart", func(j job) int { return j.Restarts }),
	"lost":        span("lost run time", func(_ *view.State, j job) time.Duration { return j.Lost }),
	"wait":        span("a wait", func(_ *view.State, j job) time.Duration { return j.Wait }),
})

// listed leaves out the Jobs that a controller made, such as submitters.
func listed(batch view.Batch) bool {
	return batch != nil && (batch.Metadata().Owner == nil || batch.Kind() == "RayJob")
}

func jobNames(s *view.State) iter.Seq[string] {
	return func(yield func(string) bool) {
		for name := range namesOf[*view.RayJob](s) {
			if !yield(name) {
				return
			}
		}
		for job := range view.All[*view.Job](s) {
			if listed(job) && view.Get[*view.RayJob](s, job.Key) == nil && !yield(view.ShortName(job)) {
				return
			}
		}
		for name := range s.RetiredJobs() {
			if !yield(name) {
				return
			}
		}
		for name := range trainingNames(s) {
			if !yield(name) {
				return
			}
		}
	}
}

// trainingNames are those of the runs that no job hides.
func trainingNames(s *view.State) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, work := range s.Work {
			if work.Name != "" && s.NamedTraining(work.Name) == work && !listed(s.JobAt(view.KeyOf(work.Name))) && !yield(work.Name) {
				return
			}
		}
	}
}

func jobStanding(s *view.State, name string) standing {
	key := view.KeyOf(name)
	if _, retired := s.Retired(key); retired {
		return final
	}
	switch batch := s.JobAt(key); {
	case listed(batch) && view.Began(batch) == view.Never:
		return waiting
	case listed(batch):
		return present
	case s.NamedTraining(name) != nil:
		return untold
	}
	return absent
}
