package prometheus

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/prometheus/common/model"

	"github.com/raysim/raysim/internal/past"
	"github.com/raysim/raysim/internal/view"
)

type owner struct {
	kind string
	view.Key
}

// pod is one of a Job or a RayCluster, or a bare one. A time that no scrape showed is zero.
type pod struct {
	view.Key
	uid   string
	owner owner

	created, scheduled, started, ready, completed time.Time
	// ended means that its phase is final. A container that will be restarted sets completed too.
	ended bool
	seen  sighting

	containers, initContainers map[string]view.Resources
	sidecars                   map[string]bool

	clusterQueue, localQueue, priorityClass string
	priority                                int32
	// taken means that it is part of a job, usable or not.
	taken bool
}

type podID struct {
	view.Key
	uid string
}

type pods map[podID]*pod

func keyOf(s series, name model.LabelName) view.Key {
	return view.Key{Namespace: s.get("namespace"), Name: s.get(name)}
}

func byPod(m *metric, more ...model.LabelName) query {
	return m.by(append([]model.LabelName{"namespace", "pod", "uid"}, more...)...)
}

// among gives the series of the known pods.
func (known pods) among(all iter.Seq[series]) iter.Seq2[*pod, series] {
	return func(yield func(*pod, series) bool) {
		for s := range all {
			if p := known[podID{keyOf(s, "pod"), s.get("uid")}]; p != nil && !yield(p, s) {
				return
			}
		}
	}
}

func (known pods) inOrder() []*pod {
	return slices.SortedFunc(maps.Values(known), func(a, b *pod) int {
		return cmp.Or(a.created.Compare(b.created), cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name),
			cmp.Compare(a.uid, b.uid))
	})
}

const otherPods = "pods belong to no job that can be replayed, and the room that they took is left free"

func (r *reader) readPods() pods {
	known, others := pods{}, map[model.Fingerprint]bool{}
	for s := range r.peaks(byPod(podInfo, "created_by_kind", "created_by_name", "priority_class")) {
		id, kind := podID{keyOf(s, "pod"), s.get("uid")}, s.get("created_by_kind")
		switch kind {
		case "<none>":
			kind = ""
			fallthrough
		case "", "Job", "RayCluster":
			known[id] = &pod{Key: id.Key, uid: id.uid, owner: owner{kind, keyOf(s, "created_by_name")},
				priorityClass: s.get("priority_class")}
		default:
			if !others[s.labels.Fingerprint()] {
				others[s.labels.Fingerprint()] = true
				r.record.LeaveOut(otherPods, id.Key.String())
			}
		}
	}
	if len(known) > 0 {
		r.readPodTimes(known)
		r.readRequests(known)
		r.readPodQueues(known)
		r.readPriorities(known)
	}
	return known
}

func (r *reader) readPodTimes(known pods) {
	for p, s := range known.among(r.peaks(byPod(podCreated))) {
		p.created = unix(s.value())
	}
	for p, s := range known.among(r.peaks(byPod(podScheduled))) {
		p.scheduled = unix(s.value())
	}
	// A container that restarts gets a later time.
	for p, s := range known.among(r.lows(byPod(podStarted, "container"))) {
		p.started = earliest(p.started, unix(s.value()))
	}
	for p, s := range known.among(r.lows(byPod(podReady))) {
		p.ready = earliest(p.ready, unix(s.value()))
	}
	for p, s := range known.among(r.peaks(byPod(podCompleted))) {
		p.completed = latest(p.completed, unix(s.value()))
	}
	for p, s := range known.among(r.peaks(byPod(podPhase).where("phase", "Succeeded", "Failed"))) {
		p.ended = p.ended || s.value() > 0
	}
	for _, p := range known {
		if r.found[podPhase] && !p.ended {
			p.completed = time.Time{}
		}
	}
}

func (r *reader) readRequests(known pods) {
	note := func(containers *map[string]view.Resources, s series) {
		if *containers == nil {
			*containers = map[string]view.Resources{}
		}
		requests := (*containers)[s.get("container")]
		raise(&requests, r.names.restore(s.get("resource")), s.value())
		(*containers)[s.get("container")] = requests
	}
	for p, s := range known.among(r.peaks(byPod(podRequests, "container", "resource"))) {
		note(&p.containers, s)
	}
	for p, s := range known.among(r.peaks(byPod(initRequests, "container", "resource"))) {
		note(&p.initContainers, s)
	}
	if !r.found[initRequests] {
		return
	}
	for p, s := range known.among(r.peaks(byPod(initInfo, "container").where("restart_policy", "Always"))) {
		if p.sidecars == nil {
			p.sidecars = map[string]bool{}
		}
		p.sidecars[s.get("container")] = true
	}
}

// requests are those of the containers and sidecars together, or of an init container if that needs more.
func (p *pod) requests() (total view.Resources) {
	for _, requests := range p.containers {
		total.AddTimes(requests, 1)
	}
	for name := range p.sidecars {
		total.AddTimes(p.initContainers[name], 1)
	}
	for _, requests := range p.initContainers {
		for name, value := range requests.All() {
			total.Raise(name, value)
		}
	}
	return total
}

func (r *reader) readPodQueues(known pods) {
	told := false
	for p, s := range known.among(r.peaks(byPod(podLabels, labelOf(clusterQueueLabel), labelOf(past.QueueLabel)))) {
		p.clusterQueue = cmp.Or(s.get(labelOf(clusterQueueLabel)), p.clusterQueue)
		p.localQueue = cmp.Or(s.get(labelOf(past.QueueLabel)), p.localQueue)
		told = told || p.clusterQueue != ""
	}
	r.found[podLabels] = told
}

// readPriorities learns each class's value from any pod of it. The scheduler's series have no uid.
func (r *reader) readPriorities(known pods) {
	classes, values, unknown := map[view.Key]string{}, map[string]int32{}, map[string]bool{}
	for _, p := range known.inOrder() {
		if p.priorityClass != "" {
			classes[p.Key] = p.priorityClass
		}
	}
	if len(classes) == 0 {
		return
	}
	for s := range r.peaks(podPriority.by("namespace", "pod", "priority")) {
		value, err := strconv.ParseInt(s.get("priority"), 10, 32)
		if class, ok := classes[keyOf(s, "pod")]; ok && err == nil {
			values[class] = int32(value)
		}
	}
	for _, p := range known {
		value, ok := values[p.priorityClass]
		p.priority = value
		if !ok && p.priorityClass != "" {
			unknown[p.priorityClass] = true
		}
	}
	if len(unknown) > 0 {
		r.remark("%s, for the values of the priority classes %s, which are taken as 0: scrape /metrics/resources of kube-scheduler",
			podPriority.name, listed(unknown))
	}
}

// watch finds out when some pods were first and last scraped.
func (r *reader) watch(known pods, some []*pod) {
	var uids []string
	for _, p := range some {
		uids = append(uids, p.uid)
	}
	for p, s := range known.among(r.scrapesOf(byPod(podCreated), "uid", uids)) {
		r.see(&p.seen, s)
	}
}

// end is when a pod completed or, if it was watched, went. It is zero for one that may still run.
func (r *reader) end(p *pod) time.Time { return cmp.Or(p.completed, r.vanished(p.seen)) }
