package kueue

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"
	kueueapi "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

func compileWorkload(w *kueueapi.Workload, r *convert.Review) *Workload {
	spec := WorkloadSpec{Queue: string(w.Spec.QueueName), Priority: ptr.Deref(w.Spec.Priority, 0), Inactive: !ptr.Deref(w.Spec.Active, true)}
	if class := w.Spec.PriorityClassRef; class != nil {
		spec.PriorityClass, spec.PodPriority = class.Name, class.Kind == kueueapi.PodPriorityClassKind
	}
	checkWorkload(r, &w.Spec)
	if w.Spec.MaximumExecutionTimeSeconds != nil {
		spec.MaxExecution = convert.Seconds(w.Spec.MaximumExecutionTimeSeconds)
	}
	spec.Runtime = max(r.Runtime(w), time.Nanosecond)
	for i := range w.Spec.PodSets {
		written, path := &w.Spec.PodSets[i], convert.SpecPath.Child("podSets").Index(i)
		set := PodSet{Name: cmp.Or(string(written.Name), mainPodSet), Count: r.NotNegative(path.Child("count"), int(written.Count))}
		set.MinCount = min(set.Count, int(ptr.Deref(written.MinCount, written.Count)))
		set.Topology = compileTopologyRequest(written.TopologyRequest)
		set.Spec = r.CustomTemplate(&written.Template, path.Child("template")).Spec
		spec.PodSets = append(spec.PodSets, set)
	}
	return &Workload{Spec: spec}
}

func checkWorkload(r *convert.Review, api *kueueapi.WorkloadSpec) {
	reference(r, convert.SpecPath.Child("queueName"), string(api.QueueName))
	r.AtLeast(convert.SpecPath.Child("maximumExecutionTimeSeconds"), ptr.Deref(api.MaximumExecutionTimeSeconds, 1), 1)
	if class := api.PriorityClassRef; class != nil {
		path := convert.SpecPath.Child("priorityClassRef")
		r.Rule(api.Priority != nil, convert.SpecPath, "priority should not be nil when priorityClassRef is set")
		r.Require(path, "group", "kind", "name")
		reference(r, path.Child("name"), class.Name)
		r.Refuse(rules.OneOf(path.Child("group"), class.Group, kueueapi.WorkloadPriorityClassGroup, kueueapi.PodPriorityClassGroup)...)
		r.Refuse(rules.OneOf(path.Child("kind"), class.Kind, kueueapi.WorkloadPriorityClassKind, kueueapi.PodPriorityClassKind)...)
	}
	r.Between(convert.SpecPath.Child("podSets"), len(api.PodSets), 1, maxPodSets)
	names := sets.New[string]()
	for i, set := range api.PodSets {
		path, name := convert.SpecPath.Child("podSets").Index(i), cmp.Or(string(set.Name), mainPodSet)
		r.Require(path, "template")
		r.Once(names, path.Child("name"), name)
		if len(validation.IsDNS1123Label(name)) > 0 {
			r.Refuse(field.Invalid(path.Child("name"), name, path.Child("name").String()+" in body should match '^[a-z0-9]([-a-z0-9]*[a-z0-9])?$'"))
		}
		r.AtLeast(path.Child("minCount"), ptr.Deref(set.MinCount, 1), 1)
		r.Rule(ptr.Deref(set.MinCount, 0) <= max(set.Count, 0), path, "minCount should be positive and less or equal to count")
	}
}

const replacementAnnotation = "kueue.x-k8s.io/workload-slice-replacement-for"

func restoreWorkload(w *kueueapi.Workload, workload *Workload, r *convert.Restorer) {
	status := &workload.Status
	holds := func(condition string) bool { return meta.IsStatusConditionTrue(w.Status.Conditions, condition) }
	find := func(condition string) metav1.Condition {
		return ptr.Deref(meta.FindStatusCondition(w.Status.Conditions, condition), metav1.Condition{})
	}
	status.Finished = holds(kueueapi.WorkloadFinished)
	if status.Finished {
		status.FinishedAt = r.At(new(find(kueueapi.WorkloadFinished).LastTransitionTime))
	}
	status.Evicted = holds(kueueapi.WorkloadEvicted)
	status.PodsReady = holds(kueueapi.WorkloadPodsReady)
	restoreChecks(w.Status.AdmissionChecks, status)
	reserved := find(kueueapi.WorkloadQuotaReserved)
	if w.Status.Admission != nil {
		status.Admission = restoreAdmission(w.Status.Admission, workload.Spec.PodSets)
		status.Admission.At = r.Ended(&reserved.LastTransitionTime)
		status.Admission.Unchecked = !holds(kueueapi.WorkloadAdmitted) && len(w.Status.AdmissionChecks) > 0
	} else if reserved.Message != "" {
		workload.Waiting = r.Observed(observeWait(&reserved), &reserved.LastTransitionTime)
	}
	if condition := find(kueueapi.WorkloadEvicted); status.Evicted {
		status.Eviction = r.Observed(observeEviction(&condition, new(find(kueueapi.WorkloadPreempted)), r), &condition.LastTransitionTime)
		if workload.Waiting.Message() == condition.Message {
			workload.Waiting = status.Eviction
		}
	}
	if state := w.Status.RequeueState; state != nil {
		status.Requeues, status.RequeueAt = int(ptr.Deref(state.Count, 0)), max(0, r.Ended(state.RequeueAt))
	}
	if len(w.Status.ReclaimablePods) == 1 && len(workload.Spec.PodSets) == 1 {
		status.Reclaimed = max(0, int(w.Status.ReclaimablePods[0].Count))
	}
	status.Executed = convert.Seconds(new(ptr.Deref(w.Status.AccumulatedPastExecutionTimeSeconds, 0)))
	if _, name, set := strings.Cut(w.Annotations[replacementAnnotation], "/"); set && status.Admission == nil {
		old := convert.Restored[*Workload](r, view.Key{Namespace: workload.Namespace, Name: name})
		if old != nil && len(old.Spec.PodSets) == len(workload.Spec.PodSets) {
			status.Replaces = old
		}
	}
	for _, evictions := range ptr.Deref(w.Status.SchedulingStats, kueueapi.SchedulingStats{}).Evictions {
		if evictions.Reason == kueueapi.WorkloadEvictedByPreemption {
			status.Preemptions += int(evictions.Count)
		}
	}
	if job, ok := workload.Owner.(view.Batch); ok {
		job.Progress().Preemptions = max(job.Progress().Preemptions, status.Preemptions)
	}
}

// restoreAdmission has one assignment for each pod set, in their order.
func restoreAdmission(api *kueueapi.Admission, sets []PodSet) *Admission {
	admission := &Admission{ClusterQueue: string(api.ClusterQueue)}
	for _, set := range sets {
		assignment := Assignment{Name: set.Name, Count: set.Count}
		for _, written := range api.PodSetAssignments {
			if cmp.Or(string(written.Name), mainPodSet) != set.Name {
				continue
			}
			assignment.Count = max(0, int(ptr.Deref(written.Count, int32(set.Count))))
			assignment.Topology = restoreTopologyAssignment(written.TopologyAssignment)
			for _, name := range slices.Sorted(maps.Keys(written.Flavors)) {
				used := FlavorAmount{FlavorResource: FlavorResource{Flavor: string(written.Flavors[name]), Resource: name}}
				if amount, listed := written.ResourceUsage[name]; listed {
					used.Value = max(0, view.ValueOf(name, amount))
				} else {
					used.Value = times(set.Spec.Requests.Get(name), assignment.Count)
				}
				assignment.Usage = append(assignment.Usage, used)
			}
		}
		admission.PodSets = append(admission.PodSets, assignment)
	}
	return admission
}

func exportWorkload(workload *Workload, state *view.State) *kueueapi.Workload {
	spec, status := &workload.Spec, &workload.Status
	w := &kueueapi.Workload{
		Spec: kueueapi.WorkloadSpec{QueueName: kueueapi.LocalQueueName(spec.Queue), Priority: new(spec.Priority), Active: new(!spec.Inactive)},
	}
	if spec.PodPriority {
		w.Spec.PriorityClassRef = kueueapi.NewPodPriorityClassRef(spec.PriorityClass)
	} else if spec.PriorityClass != "" {
		w.Spec.PriorityClassRef = kueueapi.NewWorkloadPriorityClassRef(spec.PriorityClass)
	}
	if spec.MaxExecution > 0 {
		w.Spec.MaximumExecutionTimeSeconds = convert.InSeconds[int32](spec.MaxExecution)
	}
	for _, set := range spec.PodSets {
		exported := kueueapi.PodSet{
			Name: kueueapi.PodSetReference(set.Name), Count: int32(set.Count), Template: corev1.PodTemplateSpec{Spec: *queuedPodSpec(set.QueuedPod)},
			TopologyRequest: exportTopologyRequest(set.Topology),
		}
		if set.MinCount < set.Count {
			exported.MinCount = new(int32(set.MinCount))
		}
		w.Spec.PodSets = append(w.Spec.PodSets, exported)
	}
	w.Status = kueueapi.WorkloadStatus{Conditions: workloadConditions(workload, state), Admission: exportAdmission(status.Admission)}
	w.Status.AdmissionChecks = exportChecks(status)
	if status.Requeues+status.Retries > 0 {
		w.Status.RequeueState = &kueueapi.RequeueState{Count: new(int32(max(status.Requeues, status.Retries)))}
		if status.RequeueAt > 0 {
			w.Status.RequeueState.RequeueAt = convert.Timestamp(status.RequeueAt)
		}
	}
	if status.Reclaimed > 0 {
		w.Status.ReclaimablePods = []kueueapi.ReclaimablePod{{Name: w.Spec.PodSets[0].Name, Count: int32(status.Reclaimed)}}
	}
	if status.Executed > 0 {
		w.Status.AccumulatedPastExecutionTimeSeconds = convert.InSeconds[int32](status.Executed)
	}
	if job, ok := workload.Owner.(view.Batch); ok && job.Progress().Preemptions > 0 {
		preemptions := kueueapi.WorkloadSchedulingStatsEviction{
			Reason: kueueapi.WorkloadEvictedByPreemption, Count: int32(job.Progress().Preemptions),
		}
		w.Status.SchedulingStats = &kueueapi.SchedulingStats{Evictions: []kueueapi.WorkloadSchedulingStatsEviction{preemptions}}
	}
	return w
}

func exportAdmission(admission *Admission) *kueueapi.Admission {
	if admission == nil {
		return nil
	}
	exported := &kueueapi.Admission{ClusterQueue: kueueapi.ClusterQueueReference(admission.ClusterQueue)}
	for _, set := range admission.PodSets {
		one := kueueapi.PodSetAssignment{
			Name: kueueapi.PodSetReference(set.Name), Count: new(int32(set.Count)),
			Flavors: map[corev1.ResourceName]kueueapi.ResourceFlavorReference{}, ResourceUsage: corev1.ResourceList{},
			TopologyAssignment: exportTopologyAssignment(set.Topology),
		}
		for _, used := range set.Usage {
			one.Flavors[used.Resource] = kueueapi.ResourceFlavorReference(used.Flavor)
			one.ResourceUsage[used.Resource] = *view.Quantity(used.Resource, used.Value)
		}
		exported.PodSetAssignments = append(exported.PodSetAssignments, one)
	}
	return exported
}

func kueueCondition(kind string, holds bool, reason, message string, since time.Duration) metav1.Condition {
	return metav1.Condition{
		Type: kind, Status: convert.ConditionStatus[metav1.ConditionStatus](holds), Reason: reason, Message: message,
		LastTransitionTime: *convert.Timestamp(since),
	}
}

func workloadConditions(workload *Workload, state *view.State) []metav1.Condition {
	var conditions []metav1.Condition
	add := func(kind string, holds bool, reason, message string, since time.Duration) {
		conditions = append(conditions, kueueCondition(kind, holds, reason, message, since))
	}
	status := &workload.Status
	if admission := status.Admission; admission != nil {
		add(kueueapi.WorkloadQuotaReserved, true, "QuotaReserved", "Quota reserved in ClusterQueue "+admission.ClusterQueue, admission.At-admission.Checking)
		if !admission.Unchecked {
			add(kueueapi.WorkloadAdmitted, true, "Admitted", "The workload is admitted", admission.At)
		}
	} else if waiting := lastWord(workload); waiting != nil {
		reason, message := "Pending", waiting.Message()
		switch why := waiting.Reason.(type) {
		case inadmissible:
			reason = kueueapi.WorkloadInadmissible
		case awaitingPodsReady:
			reason = "Waiting"
		case *preemption:
			message = why.message(uidOf)
		}
		add(kueueapi.WorkloadQuotaReserved, false, reason, message, workload.Created)
	}
	if decision := status.Eviction; decision != nil {
		if status.Admission == nil {
			add(kueueapi.WorkloadAdmitted, false, "NoReservation", "The workload has no reservation", decision.At)
		}
		message := decision.Message()
		preempted, isPreemption := decision.Reason.(*preemption)
		if isPreemption {
			message = preempted.message(uidOf)
		}
		past := func(kind, reason string) {
			if status.Evicted {
				add(kind, true, reason, message, decision.At)
			} else {
				add(kind, false, kueueapi.WorkloadQuotaReserved, "Previously: "+message, decision.At)
			}
		}
		past(kueueapi.WorkloadEvicted, evictionOf(workload).condition())
		if isPreemption {
			past(kueueapi.WorkloadPreempted, string(preempted.policy))
		}
	}
	if status.PodsReady {
		add(kueueapi.WorkloadPodsReady, true, cmp.Or(status.Readiness, kueueapi.WorkloadStarted), "All pods reached readiness and the workload is running", state.Now)
	} else if status.Readiness != "" {
		add(kueueapi.WorkloadPodsReady, false, status.Readiness, "Not all pods are ready or succeeded", state.Now)
	}
	if status.Finished {
		add(kueueapi.WorkloadFinished, true, cmp.Or(status.Superseded, endOf(workload.Owner)), "", status.FinishedAt)
	}
	return conditions
}

// lastWord is why a workload has no quota. Until the scheduler has tried one that was evicted, that is its eviction.
func lastWord(w *Workload) *view.Decision {
	if w.Waiting.Message() != "" {
		return w.Waiting
	}
	return w.Status.Eviction
}

// endOf takes a RayJob that was stopped for a failure.
func endOf(owner view.Object) string {
	job, ends := owner.(view.Batch)
	ray, ofRay := owner.(*view.RayJob)
	if ofRay && ray.Status.Entrypoint != rayv1.JobStatusSucceeded || ends && !ofRay && job.Phase() == view.JobFailed {
		return kueueapi.WorkloadFinishedReasonFailed
	}
	return kueueapi.WorkloadFinishedReasonSucceeded
}

func uidOf(m *view.Meta) string { return string(convert.UID(m)) }
