package prometheus

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/raysim/raysim/internal/past"
	"github.com/raysim/raysim/internal/view"
)

// No metric ties a cluster to its RayJob, or marks a head. KubeRay's names do.
var (
	clusterSuffix = regexp.MustCompile(`(-raycluster)?-[a-z0-9]{5}$`)
	headName      = regexp.MustCompile(`-head(-[a-z0-9]{5})?$`)
)

// rayJob is one object. KubeRay tells its states and how long it ran, but no time.
type rayJob struct {
	job
	finished bool
	// waiting is of the states before it has a cluster, and seen of all. The latter is read only where a name was reused.
	waiting, seen sighting
	retries       int
	lasted        time.Duration
	// firstMade is when its first cluster was, which is not that of its last run if it was evicted.
	firstMade time.Time
	submitter *pod
}

func (r *reader) readRayJobs() map[view.Key][]*rayJob {
	byUID, names := map[podID]*rayJob{}, map[view.Key][]*rayJob{}
	of := func(s series) *rayJob { return cmp.Or(byUID[podID{keyOf(s, "name"), s.get("uid")}], &rayJob{}) }
	var reused []string
	states := rayJobStatus.by("namespace", "name", "uid", "deployment_status")
	for s := range r.peaks(states) {
		id, state := podID{keyOf(s, "name"), s.get("uid")}, s.get("deployment_status")
		if byUID[id] == nil {
			byUID[id] = &rayJob{job: job{Job: past.Job{Ray: true}, key: id.Key}}
			names[id.Key] = append(names[id.Key], byUID[id])
		}
		if len(names[id.Key]) > 1 {
			reused = append(reused, id.Name)
		}
		j := byUID[id]
		j.held, j.finished = j.held || state == "Suspended", j.finished || state == "Complete" || state == "Failed"
	}
	if len(names) == 0 {
		return nil
	}
	for s := range r.scrapes(states.where("deployment_status", "", "Suspending", "Suspended")) {
		r.see(&of(s).waiting, s)
	}
	for s := range r.scrapesOf(states, "name", reused) {
		r.see(&of(s).seen, s)
	}
	for s := range r.peaks(rayJobDuration.by("namespace", "name", "uid", "retry_count").where("job_deployment_status", "Complete",
		"Failed")) {
		retries, _ := strconv.Atoi(s.get("retry_count"))
		if j := of(s); retries >= j.retries {
			j.retries, j.lasted = retries, duration(s.value())
		}
	}
	return names
}

func (r *reader) rayJobs(known pods, owned map[owner][]*pod) (jobs []*job) {
	names, clusters := r.readRayJobs(), map[view.Key][][]*pod{}
	for _, o := range slices.SortedFunc(maps.Keys(owned), func(a, b owner) int {
		return cmp.Or(owned[a][0].created.Compare(owned[b][0].created), cmp.Compare(a.Name, b.Name))
	}) {
		key := view.Key{Namespace: o.Namespace, Name: clusterSuffix.ReplaceAllString(o.Name, "")}
		if o.kind == "RayCluster" && names[key] != nil {
			clusters[key] = append(clusters[key], owned[o])
		}
	}
	var all []*rayJob
	var watched []*pod
	for _, key := range sortedKeys(names) {
		r.share(names[key], clusters[key], owned[owner{"Job", key}])
		for _, j := range names[key] {
			all = append(all, j)
			if j.lasted == 0 || j.grew() {
				watched = append(watched, j.pods...)
			}
		}
	}
	r.watch(known, watched)
	for _, j := range all {
		r.finish(j)
		jobs = append(jobs, &j.job)
	}
	return jobs
}

// share gives the clusters and the submitters' pods to the RayJobs of one name.
func (r *reader) share(jobs []*rayJob, clusters [][]*pod, submitters []*pod) {
	slices.SortFunc(jobs, func(a, b *rayJob) int { return a.seen.first.Compare(b.seen.first) })
	// What was made after the last scrape of one is the next one's.
	at := func(made time.Time) *rayJob {
		i, _ := slices.BinarySearchFunc(jobs, made, func(j *rayJob, made time.Time) int { return j.seen.last.Compare(made) })
		return jobs[min(i, len(jobs)-1)]
	}
	for _, pods := range clusters {
		j := at(pods[0].created)
		j.reruns, j.pods, j.Admitted, j.firstMade = j.pods != nil, pods, pods[0].created, earliest(j.firstMade, pods[0].created)
		for _, p := range pods {
			p.taken = true
		}
	}
	for _, p := range submitters {
		j := at(p.created)
		p.taken = true
		if !p.created.Before(j.Admitted) {
			j.submitter, j.Started, j.Runtime = p, earliest(j.Started, p.started), 0
		}
		if !j.Started.IsZero() && p.completed.After(j.Started) {
			j.Runtime = p.completed.Sub(j.Started)
		}
	}
}

// grew reports whether pods were made later than the first, by an autoscaler or in place of others.
func (j *rayJob) grew() bool {
	return len(j.pods) > 0 && j.pods[len(j.pods)-1].created.Sub(j.Admitted) > slowestStart
}

func (r *reader) finish(j *rayJob) {
	head := slices.IndexFunc(j.pods, func(p *pod) bool { return headName.MatchString(p.Name) })
	if head < 0 {
		j.unusable = "RayJobs have no cluster of their own that a scrape saw"
		return
	}
	j.Submitted = j.firstMade
	if first := j.waiting.first; !first.IsZero() && first.Sub(r.from) <= r.spacing.mean() {
		j.Submitted = time.Time{}
	} else if !first.IsZero() {
		j.Submitted = earliest(j.firstMade, r.appeared(j.waiting))
	}
	// The duration lives only in the memory of the operator that saw the end.
	if j.lasted > 0 {
		j.Ended = j.Admitted.Add(j.lasted).Truncate(time.Second)
	} else if j.Runtime > 0 && j.finished {
		j.Ended = j.Started.Add(j.Runtime)
	} else if j.finished || j.waiting.last.Sub(j.Admitted) <= slowestStart { // Otherwise it was evicted, and waits again.
		j.Ended = r.end(j.pods[head])
	}
	// Without a submitter's pod, the entrypoint is taken to start once the first pods are ready.
	var ready time.Time
	for _, p := range j.pods {
		if p.created.Sub(j.Admitted) <= slowestStart {
			ready = latest(ready, cmp.Or(p.ready, p.started))
		}
	}
	j.Started = cmp.Or(j.Started, earliest(ready, j.Ended))
	j.PodSets = append([]past.PodSet{{Count: 1, Requests: j.pods[head].requests()}}, workerSets(j.pods)...)
	if j.submitter != nil {
		j.PodSets = append(j.PodSets, past.PodSet{Count: 1, Requests: j.submitter.requests()})
	}
}

// workerSets has the most workers of each size that there were at once.
func workerSets(pods []*pod) (sets []past.PodSet) {
	var ends [][]time.Time
	for _, p := range pods {
		if headName.MatchString(p.Name) {
			continue
		}
		requests := p.requests()
		i := slices.IndexFunc(sets, func(set past.PodSet) bool { return set.Requests.Equal(requests) })
		if i < 0 {
			i, sets, ends = len(sets), append(sets, past.PodSet{Requests: requests}), append(ends, nil)
		}
		gone := func(end time.Time) bool { return !end.IsZero() && end.Before(p.created) }
		ends[i] = append(slices.DeleteFunc(ends[i], gone), cmp.Or(p.completed, p.seen.last))
		sets[i].Count = max(sets[i].Count, len(ends[i]))
	}
	return sets
}
