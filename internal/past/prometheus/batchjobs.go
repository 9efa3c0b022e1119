package prometheus

import (
	"cmp"
	"iter"
	"slices"
	"time"

	"github.com/raysim/raysim/internal/past"
	"github.com/raysim/raysim/internal/view"
)

// slowestStart is the most that the Job controller takes to start a Job that nothing holds back.
const slowestStart = 5 * time.Second

// jobName is what is known of all the Jobs that have had one name. Their series have no uid, so they follow one another in the same ones.
type jobName struct {
	created, started, completed times
	parallelism                 int
	failed, suspended           bool
	localQueue                  string
}

func byJob(m *metric) query { return m.by("namespace", "job_name") }

func (r *reader) readJobNames() map[view.Key]*jobName {
	names := map[view.Key]*jobName{}
	for s := range r.lows(byJob(jobCreated)) {
		key := keyOf(s, "job_name")
		names[key] = cmp.Or(names[key], &jobName{})
		names[key].created.add(s)
	}
	if len(names) == 0 {
		return nil
	}
	named := func(s series) *jobName { return cmp.Or(names[keyOf(s, "job_name")], &jobName{}) }
	for s := range r.peaks(byJob(jobCreated)) {
		named(s).created.add(s)
	}
	// A page shows only the first and the last Job of a name.
	var reused []string
	for key, n := range names {
		if len(n.created) > 1 {
			reused = append(reused, key.Name)
		}
	}
	for s := range r.scrapesOf(byJob(jobCreated), "job_name", reused) {
		named(s).created.add(s)
	}
	collect := func(m *metric, of func(*jobName) *times) {
		for _, all := range []iter.Seq[series]{r.peaks(byJob(m)), r.scrapesOf(byJob(m), "job_name", reused)} {
			for s := range all {
				of(named(s)).add(s)
			}
		}
	}
	collect(jobStarted, func(n *jobName) *times { return &n.started })
	collect(jobCompleted, func(n *jobName) *times { return &n.completed })
	for s := range r.peaks(byJob(jobParallelism)) {
		named(s).parallelism = max(named(s).parallelism, int(s.value()))
	}
	for s := range r.peaks(byJob(jobFailed).where("condition", "true")) {
		named(s).failed = named(s).failed || s.value() > 0
	}
	// The condition stays, as false, once the Job is resumed.
	for s := range r.peaks(byJob(jobSuspended)) {
		named(s).suspended = true
	}
	told := false
	for s := range r.peaks(jobLabels.by("namespace", "job_name", labelOf(past.QueueLabel))) {
		named(s).localQueue = cmp.Or(s.get(labelOf(past.QueueLabel)), named(s).localQueue)
		told = told || named(s).localQueue != ""
	}
	r.found[jobLabels] = told
	return names
}

func (r *reader) batchJobs(known pods, owned map[owner][]*pod, submitters map[view.Key]bool) (jobs []*job) {
	names := r.readJobNames()
	var open []*job
	var watched []*pod
	for _, key := range sortedKeys(names) {
		if submitters[key] {
			continue
		}
		for _, j := range names[key].jobs(key, owned[owner{"Job", key}]) {
			jobs = append(jobs, j)
			if j.Ended.IsZero() && len(j.pods) > 0 {
				open, watched = append(open, j), append(watched, j.pods...)
			}
		}
	}
	// A Job that is deleted as it ends shows no time for that, and nor does one that fails. One that is still there may have been evicted.
	r.watch(known, watched)
	seen := map[view.Key]*sighting{}
	var openNames []string
	for _, j := range open {
		seen[j.key], openNames = &sighting{}, append(openNames, j.key.Name)
	}
	for s := range r.scrapesOf(byJob(jobCreated), "job_name", openNames) {
		r.see(cmp.Or(seen[keyOf(s, "job_name")], &sighting{}), s)
	}
	for _, j := range open {
		n := names[j.key]
		over := n.failed || !r.vanished(*seen[j.key]).IsZero() || j.Submitted.Before(n.created[len(n.created)-1])
		over = over && !slices.ContainsFunc(j.pods, func(p *pod) bool { return r.end(p).IsZero() })
		for i := 0; over && i < len(j.pods); i++ {
			j.Ended = latest(j.Ended, r.end(j.pods[i]))
		}
	}
	return jobs
}

// jobs gives each time and pod to the last Job that was created before it.
func (n *jobName) jobs(key view.Key, pods []*pod) (jobs []*job) {
	for _, created := range n.created {
		jobs = append(jobs, &job{
			Job: past.Job{Submitted: created}, key: key, batch: true, held: n.suspended, localQueue: n.localQueue,
		})
	}
	at := func(t time.Time) *job {
		if i := n.created.lastBy(t); i >= 0 {
			return jobs[i]
		}
		return &job{}
	}
	for _, started := range n.started {
		j := at(started)
		j.Admitted, j.held = started, j.held || started.Sub(j.Submitted) > slowestStart
	}
	for _, completed := range n.completed {
		// A Job may end in the very second in which the next of its name is made.
		j := at(completed.Add(-time.Nanosecond))
		if !j.Ended.IsZero() || j.Submitted.IsZero() {
			j = at(completed)
		}
		j.Ended = completed
	}
	for _, p := range pods {
		j := at(p.created)
		p.taken = !j.Submitted.IsZero()
		// The Job controller makes the pods first, and then notes the start.
		if j.Admitted.Sub(p.created) > slowestStart && p.completed.Before(j.Admitted) {
			j.reruns = true
		} else {
			j.pods = append(j.pods, p)
		}
	}
	for _, j := range jobs {
		j.measure(n.parallelism)
	}
	return jobs
}

// measure takes a Job's size and run time from its pods. Pods that ran in turn are taken as fewer that ran for longer.
func (j *job) measure(parallelism int) {
	if len(j.pods) == 0 {
		return
	}
	j.Admitted = earliest(j.Admitted, j.pods[0].created)
	count := min(len(j.pods), cmp.Or(parallelism, len(j.pods)))
	j.PodSets = []past.PodSet{{Count: count, Requests: j.pods[0].requests()}}
	var completed time.Time
	var longest time.Duration
	whole := true
	for _, p := range j.pods {
		j.Started, completed = earliest(j.Started, p.started), latest(completed, p.completed)
		longest = max(longest, p.completed.Sub(p.started))
		whole = whole && !p.started.IsZero() && !p.completed.IsZero()
	}
	if whole && count == len(j.pods) {
		j.Runtime = longest
	} else if whole {
		j.Runtime = completed.Sub(j.Started)
	}
}
