package convert

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

// checkQueueing notes where an object asks Kueue for something that the model does not do.
func (r *Review) checkQueueing(obj metav1.Object, kind view.Kind) {
	if len(obj.GetOwnerReferences()) > 0 {
		return
	}
	labels := metadataPath.Child("labels")
	r.unmodelled(obj.GetLabels()[view.QueueLabel] != "" && (kind == "Pod" || kind == "Deployment"), labels.Key(view.QueueLabel),
		"Kueue's integration for this kind is left out, so its pods run without quota")
	const prebuilt = "kueue.x-k8s.io/prebuilt-workload-name"
	r.unmodelled(obj.GetLabels()[prebuilt] != "", labels.Key(prebuilt), "the job gets a Workload of its own")
}

// checkTopologyRequest notes a pod template that asks for topology-aware scheduling.
func (r *Review) checkTopologyRequest(t *corev1.PodTemplateSpec, path *field.Path) {
	for _, key := range []string{kueue.PodSetRequiredTopologyAnnotation, kueue.PodSetPreferredTopologyAnnotation, kueue.PodSetSliceRequiredTopologyAnnotation} {
		r.unmodelled(t.Annotations[key] != "", path.Child("metadata", "annotations").Key(key), "the pods are placed one by one, wherever they fit")
	}
}

func compileWorkload(w *kueue.Workload, r *Review) *view.Workload {
	spec := view.WorkloadSpec{Queue: string(w.Spec.QueueName), Priority: ptr.Deref(w.Spec.Priority, 0), Inactive: !ptr.Deref(w.Spec.Active, true)}
	if class := w.Spec.PriorityClassRef; class != nil {
		spec.PriorityClass, spec.PodPriority = class.Name, class.Kind == kueue.PodPriorityClassKind
		r.rule(w.Spec.Priority != nil, specPath, "priority should not be nil when priorityClassRef is set")
	}
	if w.Spec.MaximumExecutionTimeSeconds != nil {
		spec.MaxExecution = seconds(w.Spec.MaximumExecutionTimeSeconds)
	}
	spec.Runtime = max(r.runtime(w), time.Nanosecond)
	r.between(specPath.Child("podSets"), len(w.Spec.PodSets), 1, rules.MaxPodSets)
	names := sets.New[string]()
	for i := range w.Spec.PodSets {
		written, path := &w.Spec.PodSets[i], specPath.Child("podSets").Index(i)
		set := view.PodSet{Name: cmp.Or(string(written.Name), view.MainPodSet), Count: r.notNegative(path.Child("count"), int(written.Count))}
		set.MinCount, set.Spec = min(set.Count, int(ptr.Deref(written.MinCount, written.Count))), r.podSpec(&written.Template.Spec, path.Child("template", "spec"))
		r.once(names, path.Child("name"), set.Name)
		r.rule(ptr.Deref(written.MinCount, 0) <= max(written.Count, 0) && set.MinCount >= 0, path, "minCount should be positive and less or equal to count")
		spec.PodSets = append(spec.PodSets, set)
	}
	return &view.Workload{Spec: spec}
}

const replacementAnnotation = "kueue.x-k8s.io/workload-slice-replacement-for"

var preemptorUID = regexp.MustCompile(`\(UID: ([^,]+),`)

func restoreWorkload(w *kueue.Workload, workload *view.Workload, r *restorer) {
	status := &workload.Status
	holds := func(condition string) bool { return meta.IsStatusConditionTrue(w.Status.Conditions, condition) }
	find := func(condition string) metav1.Condition {
		return ptr.Deref(meta.FindStatusCondition(w.Status.Conditions, condition), metav1.Condition{})
	}
	status.Finished, status.Evicted, status.PodsReady = holds(kueue.WorkloadFinished), holds(kueue.WorkloadEvicted), holds(kueue.WorkloadPodsReady)
	reserved := find(kueue.WorkloadQuotaReserved)
	if w.Status.Admission != nil {
		status.Admission = restoreAdmission(w.Status.Admission, workload.Spec.PodSets)
		status.Admission.At = r.ended(&reserved.LastTransitionTime)
		status.Admission.Unchecked = !holds(kueue.WorkloadAdmitted) && len(w.Status.AdmissionChecks) > 0
	} else if reserved.Message != "" {
		status.Pending = view.Text(reserved.Message)
	}
	if evicted := find(kueue.WorkloadEvicted); status.Evicted {
		status.Eviction = &view.Eviction{Reason: view.EvictionReason(evicted.Reason), At: r.ended(&evicted.LastTransitionTime), Message: view.Text(evicted.Message)}
		if match := preemptorUID.FindStringSubmatch(evicted.Message); match != nil {
			status.Eviction.Policy = find(kueue.WorkloadPreempted).Reason
			status.Eviction.By, _ = r.byUID[types.UID(match[1])].(*view.Workload)
		}
	}
	if state := w.Status.RequeueState; state != nil {
		status.Requeues, status.RequeueAt = int(ptr.Deref(state.Count, 0)), max(0, r.ended(state.RequeueAt))
	}
	if len(w.Status.ReclaimablePods) == 1 && len(workload.Spec.PodSets) == 1 {
		status.Reclaimed = max(0, int(w.Status.ReclaimablePods[0].Count))
	}
	status.Executed = seconds(new(ptr.Deref(w.Status.AccumulatedPastExecutionTimeSeconds, 0)))
	if _, name, set := strings.Cut(w.Annotations[replacementAnnotation], "/"); set && status.Admission == nil {
		if old := restored[*view.Workload](r, view.Key{Namespace: workload.Namespace, Name: name}); old != nil && len(old.Spec.PodSets) == len(workload.Spec.PodSets) {
			status.Replaces = old
		}
	}
	if job, ok := workload.Owner.(view.Batch); ok && w.Status.SchedulingStats != nil {
		for _, evictions := range w.Status.SchedulingStats.Evictions {
			if evictions.Reason == kueue.WorkloadEvictedByPreemption {
				job.Progress().Preemptions += int(evictions.Count)
			}
		}
	}
}

// restoreAdmission has one assignment for each pod set, in their order.
func restoreAdmission(api *kueue.Admission, sets []view.PodSet) *view.Admission {
	admission := &view.Admission{ClusterQueue: string(api.ClusterQueue)}
	for _, set := range sets {
		assignment := view.Assignment{Name: set.Name, Count: set.Count}
		for _, written := range api.PodSetAssignments {
			if cmp.Or(string(written.Name), view.MainPodSet) != set.Name {
				continue
			}
			assignment.Count = max(0, int(ptr.Deref(written.Count, int32(set.Count))))
			for _, name := range slices.Sorted(maps.Keys(written.Flavors)) {
				used := view.FlavorAmount{FlavorResource: view.FlavorResource{Flavor: string(written.Flavors[name]), Resource: name}}
				if amount, listed := written.ResourceUsage[name]; listed {
					used.Value = max(0, view.ValueOf(name, amount))
				} else {
					used.Value = rules.Times(set.Spec.Requests.Get(name), assignment.Count)
				}
				assignment.Usage = append(assignment.Usage, used)
			}
		}
		admission.PodSets = append(admission.PodSets, assignment)
	}
	return admission
}

func exportWorkload(workload *view.Workload, state *view.State) *kueue.Workload {
	spec, status := &workload.Spec, &workload.Status
	w := &kueue.Workload{Spec: kueue.WorkloadSpec{QueueName: kueue.LocalQueueName(spec.Queue), Priority: new(spec.Priority), Active: new(!spec.Inactive)}}
	if spec.PodPriority {
		w.Spec.PriorityClassRef = kueue.NewPodPriorityClassRef(spec.PriorityClass)
	} else if spec.PriorityClass != "" {
		w.Spec.PriorityClassRef = kueue.NewWorkloadPriorityClassRef(spec.PriorityClass)
	}
	if spec.MaxExecution > 0 {
		w.Spec.MaximumExecutionTimeSeconds = inSeconds[int32](spec.MaxExecution)
	}
	for _, set := range spec.PodSets {
		exported := kueue.PodSet{Name: kueue.PodSetReference(set.Name), Count: int32(set.Count), Template: corev1.PodTemplateSpec{Spec: *rules.QueuedPodSpec(set.QueuedPod)}}
		if set.MinCount < set.Count {
			exported.MinCount = new(int32(set.MinCount))
		}
		w.Spec.PodSets = append(w.Spec.PodSets, exported)
	}
	w.Status = kueue.WorkloadStatus{Conditions: workloadConditions(workload, state), Admission: exportAdmission(status.Admission)}
	if status.Requeues > 0 {
		w.Status.RequeueState = &kueue.RequeueState{Count: new(int32(status.Requeues))}
		if status.RequeueAt > 0 {
			w.Status.RequeueState.RequeueAt = timestamp(status.RequeueAt)
		}
	}
	if status.Reclaimed > 0 {
		w.Status.ReclaimablePods = []kueue.ReclaimablePod{{Name: w.Spec.PodSets[0].Name, Count: int32(status.Reclaimed)}}
	}
	if status.Executed > 0 {
		w.Status.AccumulatedPastExecutionTimeSeconds = inSeconds[int32](status.Executed)
	}
	if job, ok := workload.Owner.(view.Batch); ok && job.Progress().Preemptions > 0 {
		preemptions := kueue.WorkloadSchedulingStatsEviction{Reason: kueue.WorkloadEvictedByPreemption, Count: int32(job.Progress().Preemptions)}
		w.Status.SchedulingStats = &kueue.SchedulingStats{Evictions: []kueue.WorkloadSchedulingStatsEviction{preemptions}}
	}
	return w
}

func exportAdmission(admission *view.Admission) *kueue.Admission {
	if admission == nil {
		return nil
	}
	exported := &kueue.Admission{ClusterQueue: kueue.ClusterQueueReference(admission.ClusterQueue)}
	for _, set := range admission.PodSets {
		one := kueue.PodSetAssignment{
			Name: kueue.PodSetReference(set.Name), Count: new(int32(set.Count)),
			Flavors: map[corev1.ResourceName]kueue.ResourceFlavorReference{}, ResourceUsage: corev1.ResourceList{},
		}
		for _, used := range set.Usage {
			one.Flavors[used.Resource], one.ResourceUsage[used.Resource] = kueue.ResourceFlavorReference(used.Flavor), *view.Quantity(used.Resource, used.Value)
		}
		exported.PodSetAssignments = append(exported.PodSetAssignments, one)
	}
	return exported
}

func kueueCondition(kind string, holds bool, reason, message string, since time.Duration) metav1.Condition {
	return metav1.Condition{Type: kind, Status: conditionStatus[metav1.ConditionStatus](holds), Reason: reason, Message: message, LastTransitionTime: *timestamp(since)}
}

func workloadConditions(workload *view.Workload, state *view.State) []metav1.Condition {
	var conditions []metav1.Condition
	add := func(kind string, holds bool, reason, message string, since time.Duration) {
		conditions = append(conditions, kueueCondition(kind, holds, reason, message, since))
	}
	status := &workload.Status
	if admission := status.Admission; admission != nil {
		add(kueue.WorkloadQuotaReserved, true, "QuotaReserved", "Quota reserved in ClusterQueue "+admission.ClusterQueue, admission.At)
		add(kueue.WorkloadAdmitted, !admission.Unchecked, "Admitted", "The workload is admitted", admission.At)
	} else if message := workload.PendingMessage(); message != "" {
		reason := "Pending"
		if strings.HasPrefix(message, "LocalQueue ") || strings.HasPrefix(message, "ClusterQueue ") {
			reason = kueue.WorkloadInadmissible
		} else if message == rules.AwaitingPodsReady {
			reason = "Waiting"
		}
		add(kueue.WorkloadQuotaReserved, false, reason, message, workload.Created)
	}
	if eviction := status.Eviction; eviction != nil {
		message := eviction.Message.String()
		if by := eviction.By; by != nil {
			message = view.PreemptorWords(string(uid(&by.Meta)), string(uid(view.Root(by).Metadata()))) + message[strings.Index(message, ")")+1:]
		}
		if !status.Evicted {
			message = "Previously: " + message
		}
		add(kueue.WorkloadEvicted, status.Evicted, string(eviction.Reason), message, eviction.At)
		if eviction.Policy != "" {
			add(kueue.WorkloadPreempted, status.Evicted, eviction.Policy, message, eviction.At)
		}
	}
	if status.PodsReady {
		add(kueue.WorkloadPodsReady, true, kueue.WorkloadStarted, "All pods reached readiness and the workload is running", state.Now)
	}
	if job, ok := workload.Owner.(view.Batch); status.Finished && ok && job.Phase() == view.JobFailed {
		add(kueue.WorkloadFinished, true, kueue.WorkloadFinishedReasonFailed, "", state.Now)
	} else if status.Finished {
		add(kueue.WorkloadFinished, true, kueue.WorkloadFinishedReasonSucceeded, "", state.Now)
	}
	return conditions
}
