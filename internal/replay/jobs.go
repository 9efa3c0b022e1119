package replay

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/output"
	"github.com/raysim/raysim/internal/past"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// stream is jobs that differ only in what a trace's columns can say.
type stream struct {
	name string
	jobs []*past.Job
	// own means that they are copies of the user's template, of which only the first pod set is sized.
	own, ray, queued, ranked bool
	// placements and resources are by pod set.
	placements []past.Placement
	resources  [][]corev1.ResourceName
	// overhead is how much longer than its run time a simulated job holds its quota.
	overhead time.Duration
}

// replayJobs adds the queues, and a stream of arrivals for each kind of job.
func (r *replay) replayJobs() error {
	slices.SortStableFunc(r.jobs, func(a, b past.Job) int { return a.Submitted.Compare(b.Submitted) })
	r.began = r.jobs[0].Submitted
	if len(r.jobs) > spec.MaxArrivals {
		return input.Errorf("%d jobs are past the limit of 1 million", len(r.jobs)).WithMend("export a shorter time")
	}
	all := make([]*past.Job, len(r.jobs))
	for i := range r.jobs {
		all[i] = &r.jobs[i]
		if heldFrom(all[i]).Add(heldFor(all[i])).Sub(r.began) > spec.MaxElapsed {
			return input.Errorf("the jobs span more than the limit of 365 days for one trial").
				WithMend("export a shorter time, or give a column's unit as in --column submit=COLUMN:ms")
		}
	}
	r.shapeJobs()
	r.peak = measure(all).peak
	err := r.routeJobs()
	if err != nil {
		return err
	}
	r.gatherStreams(all)
	r.record(past.Waits(r.jobs))
	return nil
}

// resources are all that jobs request, and CPU and memory in any case.
func (r *replay) resources() (names []corev1.ResourceName) {
	for name, amount := range r.peak.All() {
		if amount > 0 && name != corev1.ResourceCPU && name != corev1.ResourceMemory {
			names = append(names, name)
		}
	}
	return append([]corev1.ResourceName{corev1.ResourceCPU, corev1.ResourceMemory}, names...)
}

// columnOf names a resource in traces and parameters.
func columnOf(name corev1.ResourceName) string {
	if name == "nvidia.com/gpu" {
		return "gpu"
	}
	return past.Name(string(name))
}

func (r *replay) gatherStreams(jobs []*past.Job) {
	// Jobs that each pick their own node would get a file each.
	const mostStreams = 24
	ranked, byKey, unplaced := len(r.priorities()) > 0, map[string]*stream{}, 0
	for _, job := range jobs {
		s := &stream{own: r.fromTemplate(job), ray: job.Ray, queued: job.Queue != "", ranked: ranked && job.Queue != ""}
		keyWith := func(sets []past.PodSet) string {
			key := fmt.Sprint(s.own, s.ray, s.queued, len(sets))
			s.placements = nil
			for _, set := range sets {
				placement := r.placementOf(set, s.queued)
				s.placements = append(s.placements, placement)
				if set.Placement != nil {
					key += output.Inline(placement)
				}
			}
			return key
		}
		key := keyWith(job.PodSets)
		if s.own {
			key = keyWith(job.PodSets[:1])
		}
		if byKey[key] == nil && len(byKey) >= mostStreams {
			key = keyWith(make([]past.PodSet, len(s.placements)))
			unplaced++
		}
		if byKey[key] == nil {
			s.name, s.resources = numbered("jobs", len(r.streams)), make([][]corev1.ResourceName, len(s.placements))
			byKey[key], r.streams = s, append(r.streams, s)
		}
		byKey[key].add(job)
	}
	if unplaced > 0 {
		r.assume("%d jobs with rare node selectors or tolerations may run on any node", unplaced)
	}
}

func (s *stream) add(job *past.Job) {
	s.jobs = append(s.jobs, job)
	for set := range s.resources {
		for name, amount := range job.PodSets[set].Requests.All() {
			if amount > 0 && !slices.Contains(s.resources[set], name) {
				s.resources[set] = append(s.resources[set], name)
			}
		}
	}
}

func (s *stream) labels() map[string]string {
	labels := map[string]string{}
	if s.queued {
		labels[past.QueueLabel] = "${queue}"
	}
	if s.ranked {
		labels["kueue.x-k8s.io/priority-class"] = "${priority}"
	}
	return labels
}

// column names what a pod set has.
func (s *stream) column(set int, what string) string {
	switch {
	case s.own || !s.ray:
		return what
	case set == 0:
		return "head-" + what
	}
	return fmt.Sprintf("group%d-%s", set, what)
}

// runtimeOf makes a copy hold its quota for as long as the job did. A table's run time is taken at its word.
func (s *stream) runtimeOf(job *past.Job) time.Duration {
	if job.Runtime > 0 && job.Started.IsZero() {
		return job.Runtime
	}
	return max(heldFor(job)-s.overhead, time.Millisecond)
}

// trace has a row for each of some of the stream's jobs.
func (r *replay) trace(s *stream, jobs []*past.Job) []byte {
	type column struct {
		name string
		cell func(*past.Job) string
	}
	columns := []column{
		{"at (s)", func(job *past.Job) string { return inSeconds(job.Submitted.Sub(r.began)) }},
		{"runtime (s)", func(job *past.Job) string { return inSeconds(s.runtimeOf(job)) }},
	}
	if s.queued {
		columns = append(columns, column{"namespace", func(job *past.Job) string { return job.Namespace }},
			column{"queue", func(job *past.Job) string { return job.LocalQueue }})
	}
	if s.ranked {
		columns = append(columns, column{"priority", func(job *past.Job) string { return priorityClass(job.Priority) }})
	}
	for set, names := range s.resources {
		if r.countsPods(s, set) {
			columns = append(columns,
				column{s.column(set, "pods"), func(job *past.Job) string { return strconv.Itoa(job.PodSets[set].Count) }})
		}
		for _, name := range names {
			cell := func(job *past.Job) string { return quantity(name, job.PodSets[set].Requests.Get(name)) }
			columns = append(columns, column{s.column(set, columnOf(name)), cell})
		}
	}
	header := make([]string, len(columns))
	for i, c := range columns {
		header[i] = c.name
	}
	return table(header, jobs, func(job *past.Job) []string {
		cells := make([]string, len(columns))
		for i, c := range columns {
			cells[i] = c.cell(job)
		}
		return cells
	})
}

// countsPods is false for a head, of which there is one.
func (r *replay) countsPods(s *stream, set int) bool {
	if !s.own {
		return !s.ray || set > 0
	}
	sets := r.template.Object.(view.PodOwner).PodSets()
	return sets[sizedSet(sets)].Role != view.Head
}

// arrivals is the step of a stream, with a trace of some of its jobs.
func (r *replay) arrivals(s *stream, jobs []*past.Job) []string {
	lines := []string{"name: " + s.name, "trace: " + r.attach(s.name+".csv", r.trace(s, jobs))}
	if s.own {
		lines = append(lines, r.templateLines(s)...)
	} else {
		lines = append(lines, r.madeUpLines(s)...)
	}
	return append([]string{"- arrivals:"}, output.Indented(4, lines...)...)
}

const allComplete = `"jobs.all(n, jobs[n].status == 'Complete')"`

// startOf is the median time from admission until their work began, of the jobs of one kind that tell it.
func (r *replay) startOf(ray bool) time.Duration {
	var starts []time.Duration
	for i := range r.jobs {
		if job := &r.jobs[i]; job.Ray == ray && !job.Started.IsZero() {
			starts = append(starts, max(0, job.Started.Sub(cmp.Or(job.Admitted, job.Started))))
		}
	}
	if len(starts) == 0 {
		return 0
	}
	slices.Sort(starts)
	return starts[len(starts)/2]
}
