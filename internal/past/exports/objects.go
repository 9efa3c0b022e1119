package exports

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	kueueapi "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/past"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// ref is what an owner reference leads to. The UID tells a job from an earlier one of its name.
type ref struct {
	kind, namespace, name string
	uid                   types.UID
}

func refTo(kind string, obj metav1.Object) ref {
	return ref{kind, obj.GetNamespace(), obj.GetName(), obj.GetUID()}
}

// ownerOf is the zero ref for an object without one.
func ownerOf(obj metav1.Object) ref {
	owners := obj.GetOwnerReferences()
	if len(owners) == 0 {
		return ref{}
	}
	return ref{owners[0].Kind, obj.GetNamespace(), owners[0].Name, owners[0].UID}
}

// dump is the objects of a `kubectl get`.
type dump struct {
	record *past.Record
	// workloads and pods go by their owner. Of several workloads, the latest counts.
	workloads map[ref]*kueueapi.Workload
	pods      map[ref][]*corev1.Pod
	// jobs has the Jobs and RayJobs that are there.
	jobs map[ref]bool
	// clusterQueues are those that the LocalQueues were seen to lead to.
	clusterQueues map[view.Key]string
	// kinds counts what became a job.
	kinds   map[string]int
	evicted int
	flavors map[kueueapi.ResourceFlavorReference]bool
}

func readDump(source input.Source, path string, record *past.Record) error {
	env := spec.DefaultEnvironment(all.Kinds)
	manifests, err := spec.ReadManifests(source, &env, []string{path})
	if err != nil {
		return err
	}
	d := &dump{
		record: record, workloads: map[ref]*kueueapi.Workload{}, pods: map[ref][]*corev1.Pod{}, jobs: map[ref]bool{},
		clusterQueues: map[view.Key]string{}, kinds: map[string]int{}, flavors: map[kueueapi.ResourceFlavorReference]bool{},
	}
	objects := make([]metav1.Object, len(manifests))
	for i, m := range manifests {
		objects[i] = d.index(m)
	}
	seen := map[ref]bool{}
	for i, m := range manifests {
		if objects[i] == nil {
			continue
		}
		self := refTo(m.GVK.Kind, objects[i])
		if !seen[self] {
			d.add(m, objects[i], self)
		}
		seen[self] = true
	}
	d.leaveOutWaitsForNodes()
	err = readCluster(manifests, record)
	d.account()
	return err
}

// index returns the object, if it is of a kind that can be a job.
func (d *dump) index(m *spec.Manifest) metav1.Object {
	switch obj := m.API.(type) {
	case *corev1.Pod:
		d.pods[ownerOf(obj)] = append(d.pods[ownerOf(obj)], obj)
	case *batchv1.Job, *rayv1.RayJob:
		d.jobs[refTo(m.GVK.Kind, obj)] = true
		return obj
	}
	if !slices.Contains([]string{"Job", "RayJob", "Workload"}, m.GVK.Kind) {
		return nil
	}
	// What is read of a Workload is the same in each of Kueue's versions.
	w := &kueueapi.Workload{}
	err := json.Unmarshal(m.JSON(), w)
	if err != nil || m.GVK.GroupKind() != kueueapi.GroupVersion.WithKind("Workload").GroupKind() {
		d.record.LeaveOut("objects that cannot be read as a Job, a RayJob or a Workload", m.String())
		return nil
	}
	if known := d.workloads[ownerOf(w)]; known == nil || known.CreationTimestamp.Before(&w.CreationTimestamp) {
		d.workloads[ownerOf(w)] = w
	}
	if w.Status.Admission != nil {
		d.clusterQueues[view.Key{Namespace: w.Namespace, Name: string(w.Spec.QueueName)}] = string(w.Status.Admission.ClusterQueue)
	}
	return w
}

func (d *dump) add(m *spec.Manifest, object metav1.Object, self ref) {
	job, owner, workload := past.Job{Submitted: object.GetCreationTimestamp().Time}, ownerOf(object), d.workloads[self]
	switch obj := object.(type) {
	case *batchv1.Job:
		// Such a Job is a part of another, whose times count.
		if owner.kind == "RayJob" || owner.kind == "RayCluster" || owner != (ref{}) && d.workloads[owner] != nil {
			return
		}
		d.readJob(&job, obj, d.pods[self])
	case *rayv1.RayJob:
		job.Ray, job.Admitted, job.Ended = true, timeOf(obj.Status.StartTime), timeOf(obj.Status.EndTime)
		job.Started = timeOf(obj.Status.RayJobStatusInfo.StartTime)
	case *kueueapi.Workload:
		if d.jobs[owner] || owner != (ref{}) && d.workloads[owner] != obj {
			return
		}
		workload, job.Ray = obj, owner.kind == "RayJob"
	}
	if workload != nil {
		d.readWorkload(&job, workload)
	} else {
		d.readUnqueued(&job, m)
	}
	switch {
	case job.Submitted.IsZero():
		d.record.LeaveOut("objects that no cluster has stored", m.String())
	case job.Ended.IsZero():
		d.record.LeaveOut("jobs that have not ended", m.String())
	case job.Admitted.IsZero():
		d.record.LeaveOut(neverStarted, m.String())
	case job.Ended.Before(job.Admitted):
		d.record.LeaveOut("jobs whose times are out of order", m.String())
	case len(job.PodSets) == 0:
		d.record.LeaveOut("jobs that have no pods of their own", m.String())
	default:
		d.record.Jobs = append(d.record.Jobs, job)
		d.kinds[m.GVK.Kind]++
	}
}

func timeOf(t *metav1.Time) time.Time {
	if t == nil {
		return time.Time{}
	}
	return t.Time
}

func (d *dump) readJob(job *past.Job, obj *batchv1.Job, pods []*corev1.Pod) {
	job.Admitted, job.Ended = timeOf(obj.Status.StartTime), timeOf(obj.Status.CompletionTime)
	for _, condition := range obj.Status.Conditions {
		if (condition.Type == batchv1.JobFailed || condition.Type == batchv1.JobComplete) && condition.Status == corev1.ConditionTrue {
			job.Ended = condition.LastTransitionTime.Time
		}
	}
	for _, pod := range pods {
		for _, container := range pod.Status.ContainerStatuses {
			ran := container.State.Terminated
			if ran != nil && !ran.StartedAt.IsZero() && (job.Started.IsZero() || ran.StartedAt.Time.Before(job.Started)) {
				job.Started = ran.StartedAt.Time
			}
		}
	}
}

// readWorkload prefers the workload's word to the job's: its times are those of the quota, and its pod sets lack what admission added.
func (d *dump) readWorkload(job *past.Job, w *kueueapi.Workload) {
	since := func(kind string) time.Time {
		if !meta.IsStatusConditionTrue(w.Status.Conditions, kind) {
			return time.Time{}
		}
		return meta.FindStatusCondition(w.Status.Conditions, kind).LastTransitionTime.Time
	}
	job.Admitted = cmp.Or(since(kueueapi.WorkloadQuotaReserved), since(kueueapi.WorkloadAdmitted), job.Admitted)
	job.Ended = cmp.Or(since(kueueapi.WorkloadFinished), job.Ended)
	job.Namespace, job.LocalQueue, job.Queue = w.Namespace, string(w.Spec.QueueName), string(w.Spec.QueueName)
	if w.Spec.Priority != nil {
		job.Priority = *w.Spec.Priority
	}
	if stats := w.Status.SchedulingStats; stats != nil && len(stats.Evictions) > 0 {
		d.evicted++
	}
	admitted := map[kueueapi.PodSetReference]*int32{}
	if admission := w.Status.Admission; admission != nil {
		job.Queue = string(admission.ClusterQueue)
		for _, assigned := range admission.PodSetAssignments {
			admitted[assigned.Name] = assigned.Count
			d.flavors[assigned.Flavors[corev1.ResourceCPU]] = true
		}
	}
	for i := range w.Spec.PodSets {
		set := &w.Spec.PodSets[i]
		job.PodSets = appendPodSet(job.PodSets, int(*cmp.Or(admitted[set.Name], &set.Count)), view.NewPodSpec(&set.Template.Spec))
	}
}

// readUnqueued also reads a job whose Workload is not in the dump.
func (d *dump) readUnqueued(job *past.Job, m *spec.Manifest) {
	job.LocalQueue = m.API.GetLabels()[past.QueueLabel]
	if job.LocalQueue != "" {
		job.Namespace = m.Key.Namespace
		job.Queue = cmp.Or(d.clusterQueues[view.Key{Namespace: job.Namespace, Name: job.LocalQueue}], job.LocalQueue)
	}
	owner, ok := m.Object.(view.PodOwner)
	if !ok {
		return
	}
	for _, set := range owner.PodSets() {
		if set.Template.Spec != nil && (set.Role != view.Submitter || len(job.PodSets) > 0) {
			job.PodSets = appendPodSet(job.PodSets, set.Count, set.Template.Spec)
		}
	}
}

func appendPodSet(sets []past.PodSet, count int, pod *view.PodSpec) []past.PodSet {
	if count == 0 {
		return sets
	}
	placement := &past.Placement{NodeSelector: pod.NodeSelector, Tolerations: pod.Tolerations, PriorityClassName: pod.PriorityClassName}
	if pod.Affinity != nil && pod.Affinity.NodeAffinity != nil {
		placement.Affinity = &corev1.Affinity{NodeAffinity: pod.Affinity.NodeAffinity}
	}
	return append(sets, past.PodSet{Count: count, Requests: past.RequestsOf(pod), Placement: placement})
}

// leaveOutWaitsForNodes mends the admission of jobs that no queue held back. Their startTime is that of their creation,
// so they are taken to have got their nodes as shortly before their work began as the quicker of them did.
func (d *dump) leaveOutWaitsForNodes() {
	leads := map[bool][]time.Duration{}
	blind := 0
	for _, job := range d.record.Jobs {
		switch {
		case job.Queue != "":
		case job.Started.IsZero():
			blind++
		default:
			leads[job.Ray] = append(leads[job.Ray], max(0, job.Started.Sub(job.Admitted)))
		}
	}
	for _, some := range leads {
		slices.Sort(some)
	}
	for i := range d.record.Jobs {
		job := &d.record.Jobs[i]
		if some := leads[job.Ray]; job.Queue == "" && !job.Started.IsZero() {
			job.Admitted = job.Started.Add(-min(job.Started.Sub(job.Admitted), some[len(some)/4]))
		}
	}
	if blind > 0 {
		d.miss("the pods of %d Jobs without a queue: their wait for nodes counts as run time", blind)
	}
}

func (d *dump) miss(format string, args ...any) {
	d.record.Missed = append(d.record.Missed, fmt.Sprintf(format, args...))
}

func (d *dump) account() {
	for _, kind := range slices.Sorted(maps.Keys(d.kinds)) {
		d.record.Taken = append(d.record.Taken, diagnose.Counted(d.kinds[kind], kind)+": times, pods, queue and priority")
	}
	if d.evicted > 0 {
		d.miss("the earlier runs of %d workloads that were evicted: their wait counts until their last admission", d.evicted)
	}
	delete(d.flavors, "")
	if len(d.flavors) > 1 && d.record.Manifests == nil {
		d.miss("the quotas of %d flavors, which are taken as one: add clusterqueues and resourceflavors to the dump", len(d.flavors))
	}
}
