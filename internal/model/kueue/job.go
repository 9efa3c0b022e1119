package kueue

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/engine"
	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/view"
)

// job is a Job or a Ray object that Kueue manages, until it has finished.
type job struct {
	*kueue
	object   view.Queueable
	workload *workload
	// scaleUp is the Workload that waits to replace that of an elastic job.
	scaleUp *workload
	// edited means that somebody else has changed the spec since the last pass.
	edited bool
	// foundRunning means that it ran when the trial began.
	foundRunning, hadWorkload bool
	// refusedAt is when making a Workload first failed, and otherwise Never.
	refusedAt time.Duration
	made      int

	pass   engine.Timer
	stream random.Stream
}

// managed is nil for an object that Kueue does not manage, or for none.
func managed(obj view.Object) *job {
	if obj == nil {
		return nil
	}
	return view.NoteOf[job](obj)
}

func (k *kueue) jobChanged(obj view.Queueable, change kube.Change) {
	if owner := obj.Metadata().Owner; owner != nil {
		if !change.Has(kube.Added) || obj.Metadata().Created >= 0 {
			k.watchChild(obj)
		}
		// A job's status lags behind that of its cluster, which is what its pods' readiness is read from.
		if j := managed(owner); j != nil && (k.config.WaitForPodsReady != nil || k.rules.Elastic(owner)) {
			j.edited = j.edited || k.rules.Elastic(owner) && change.Has(kube.SpecChanged)
			j.notice()
		}
		return
	}
	j := managed(obj)
	switch {
	case k.writing && change == kube.SpecChanged:
	case j == nil && finished(obj):
		if change.Has(kube.SpecChanged) {
			k.discardOutgrown(obj)
		}
	case j == nil:
		if change.Has(kube.Added|kube.SpecChanged) && k.rules.Manages(&k.api.State, obj) {
			k.manage(obj).foundRunning = change.Has(kube.Added) && !obj.Suspended()
		}
	case change.Has(kube.Removed):
		j.close()
	default:
		// An elastic service's counts are read only once its cluster is the active one.
		j.edited = j.edited || change.Has(kube.SpecChanged) || obj.Kind() == "RayService" && k.rules.Elastic(obj)
		j.notice()
	}
}

func (k *kueue) manage(obj view.Queueable) *job {
	j := &job{kueue: k, object: obj, refusedAt: view.Never, stream: k.api.Stream(name, obj.Metadata().Name)}
	j.pass = k.api.MakeTimer("Kueue's job controller", j.reconcile)
	view.SetNote(obj, j)
	for owned := range view.Owned[*Workload](obj) {
		if w := tracked(owned); w != nil {
			j.adopt(w)
		}
	}
	if !obj.Suspended() {
		// It may have run all along, so its quota has to count before anything new is admitted.
		j.pass.Reset(time.Nanosecond)
		return j
	}
	k.lastCreation = max(k.lastCreation, k.api.Now()+k.api.Timing.Watch.Draw(&j.stream)) + k.api.Timing.APICall.Draw(&j.stream)
	j.pass.ResetAt(k.lastCreation)
	return j
}

func (j *job) close() {
	j.pass.Stop()
	view.SetNote[job](j.object, nil)
	for _, w := range []*workload{j.workload, j.scaleUp} {
		if w != nil {
			w.job = nil
		}
	}
}

func (j *job) adopt(w *workload) {
	w.job, j.hadWorkload = j, true
	if j.workload == nil {
		j.workload = w
	} else {
		j.scaleUp = w
	}
}

func (j *job) lose(w *workload) {
	if j.workload == w {
		j.workload = j.scaleUp
	}
	j.scaleUp = nil
	j.wake()
}

func (j *job) wake() {
	if !j.pass.IsSet() {
		j.pass.Reset(j.api.Timing.Watch.Draw(&j.stream) + j.api.Timing.APICall.Draw(&j.stream))
	}
}

// notice wakes the controller only for a change that gives it something to do, as most do not.
func (j *job) notice() {
	if j.step() != nil {
		j.wake()
	}
}

func (j *job) reconcile() {
	if step := j.step(); step != nil {
		step(j)
		if managed(j.object) == j && j.refusedAt == view.Never {
			j.notice()
		}
	}
}

// step is the first thing that is due, in the order of the real controller's checks, or nil.
func (j *job) step() func(*job) {
	w, suspended := j.workload, j.object.Suspended()
	switch {
	case finished(j.object):
		return (*job).complete
	case j.edited:
		return (*job).follow
	case w == nil && !suspended && j.foundRunning && !j.hadWorkload:
		return (*job).assumeAdmitted
	case w == nil && !suspended:
		return (*job).suspend
	case w == nil && !j.object.Active():
		return (*job).createWorkload
	case w == nil:
		return nil
	case j.reclaimable() != w.Status.Reclaimed:
		return (*job).reclaim
	case j.config.WaitForPodsReady != nil && w.Admitted() && j.object.PodsReady() != w.Status.PodsReady:
		return func(j *job) { j.setPodsReady(j.workload, j.object.PodsReady()) }
	case !suspended && (w.Status.Evicted || !w.Admitted()):
		return (*job).suspend
	case w.Status.Evicted && w.Status.Admission != nil && !j.object.Active():
		return (*job).vacate
	case suspended && w.Admitted() && !w.Status.Evicted:
		return (*job).start
	}
	return nil
}

func (j *job) complete() {
	j.close()
	for _, w := range []*workload{j.workload, j.scaleUp} {
		if w != nil {
			j.finish(w)
		}
	}
}

func (j *job) vacate() {
	if j.scaleUp != nil {
		j.discard(j.scaleUp)
	}
	j.edited = j.edited || j.rules.Elastic(j.object)
	j.unreserve(j.workload)
}

func (j *job) discard(w *workload) {
	j.forget(w)
	j.api.Remove(w.Workload, j.api.Decide(mismatched))
}

const mismatched = diagnose.Deleted("it no longer matched its job")

func (j *job) createWorkload() {
	spec, err := j.rules.WorkloadSpec(&j.api.State, j.object)
	if err == nil {
		err = j.create(spec, WorkloadStatus{})
	}
	if err == nil {
		j.refusedAt = view.Never
	} else if j.refusedAt == view.Never {
		j.refusedAt, j.refused = j.api.Now(), append(j.refused, j)
		j.api.Event(j.object, "NoWorkload", "%v", err)
	}
}

// assumeAdmitted stands in for the Workloads that a dump leaves out: a job that runs holds quota, in the first flavors that suit it.
func (j *job) assumeAdmitted() {
	spec, _ := j.rules.WorkloadSpec(&j.api.State, j.object)
	guess := &workload{Workload: &Workload{Meta: view.Meta{Key: j.object.Metadata().Key}, Spec: spec}}
	object := queueOf(&j.api.State, guess.Workload)
	if object == nil || len(spec.PodSets) > maxPodSets {
		j.close()
		return
	}
	a := attempt{queue: j.queue(object.Name), workload: guess}
	guess.class = j.classOf(a.queue, guess)
	for _, set := range guess.class.sets {
		a.counts = append(a.counts, set.count)
		for _, group := range set.groups {
			a.picks = append(a.picks, flavorAssignment{
				flavor: max(0, slices.IndexFunc(group.flavors, func(f flavorOption) bool { return f.mismatch == "" })),
			})
		}
	}
	admission := a.admission()
	admission.At = j.object.Metadata().Created
	if j.create(spec, WorkloadStatus{Admission: admission}) != nil {
		j.close()
	}
}

func (j *job) create(spec WorkloadSpec, status WorkloadStatus) error {
	m := j.object.Metadata()
	j.made++
	suffix := j.api.Stream("Workload name", m.Name).Nth(j.made)
	// The bit above the five digits keeps their leading zeros.
	digits := strconv.AppendInt(make([]byte, 0, 6), int64(1<<20|suffix.IntN(1<<20)), 16)[1:]
	key := view.Key{Namespace: m.Namespace, Name: strings.ToLower(string(j.object.Kind())) + "-" + m.Name + "-" + string(digits)}
	obj := &Workload{Meta: view.Meta{Key: key, Source: m.Source, Generated: true, Owner: j.object}, Spec: spec, Status: status}
	obj.Unique = m.OneOff && j.made == 1
	if m.Created < 0 && !j.hadWorkload && j.refusedAt == view.Never && j.api.State.Find(obj.Kind(), key) == nil {
		// The dump left out a Workload that is as old as its job, and keeps that place in line.
		obj.Created = m.Created
		j.api.Restore(obj)
		return nil
	}
	if j.api.Emitting() {
		j.api.Emit(j.object, "CreatedWorkload", "Created Workload: %s", key)
	}
	return j.api.Create(obj)
}

// retryRefused gives the jobs that lack a class their next try. Nothing watches for one, so that comes only with the back-off.
func (k *kueue) retryRefused() {
	k.refused = slices.DeleteFunc(k.refused, func(j *job) bool { return j.refusedAt == view.Never || managed(j.object) != j })
	for _, j := range k.refused {
		next, wait := j.refusedAt, 5*time.Millisecond
		for ; next <= k.api.Now(); wait = min(2*wait, 1000*time.Second) {
			next += wait
		}
		j.pass.NoLaterThan(next)
	}
}

// reclaimable counts the pods of a Job that its remaining completions have no use for.
func (j *job) reclaimable() int {
	batch, ok := j.object.(*view.Job)
	if !ok || !j.config.FeatureGates.ReclaimablePods || batch.Spec.Parallelism <= 1 || batch.Status.Succeeded == 0 {
		return 0
	}
	completions := batch.Spec.Completions
	if completions < 0 {
		completions = batch.Spec.Parallelism
	}
	return min(max(0, batch.Spec.Parallelism-max(0, completions-batch.Status.Succeeded)), j.workload.Spec.PodSets[0].Count)
}

func (j *job) reclaim() {
	j.workload.Status.Reclaimed = j.reclaimable()
	j.reenter(j.workload)
	j.changed(j.workload.Workload, kube.StatusChanged)
}
