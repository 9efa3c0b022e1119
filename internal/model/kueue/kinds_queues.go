package kueue

import (
	"math"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/conversion"
	kueuev1beta1 "sigs.k8s.io/kueue/apis/kueue/v1beta1"
	kueueapi "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

func kinds() []*convert.Mapping {
	return slices.Concat(
		bothVersions(converted[*kueuev1beta1.ClusterQueue, kueueapi.ClusterQueue], convert.Kind[*kueueapi.ClusterQueue, *ClusterQueue]{
			Name: "ClusterQueue", Resource: "clusterqueues", ClusterScoped: true,
			Compile: compileClusterQueue, Export: exportClusterQueue, Shown: "spec status.flavorsReservation status.flavorsUsage " +
				"status.pendingWorkloads status.reservingWorkloads status.admittedWorkloads status.conditions[Active].message",
			Restore: func(q *kueueapi.ClusterQueue, queue *ClusterQueue, _ *convert.Restorer) {
				queue.Status = view.QueueStatus{Pending: int(q.Status.PendingWorkloads), Admitted: int(q.Status.AdmittedWorkloads)}
				queue.wasActive = meta.IsStatusConditionTrue(q.Status.Conditions, kueueapi.ClusterQueueActive)
			},
		}),
		bothVersions(converted[*kueuev1beta1.LocalQueue, kueueapi.LocalQueue], convert.Kind[*kueueapi.LocalQueue, *LocalQueue]{
			Name: "LocalQueue", Resource: "localqueues", Compile: compileLocalQueue, Export: exportLocalQueue,
			Shown: "spec status.pendingWorkloads status.admittedWorkloads",
			Restore: func(q *kueueapi.LocalQueue, queue *LocalQueue, _ *convert.Restorer) {
				queue.Status = view.QueueStatus{Pending: int(q.Status.PendingWorkloads), Admitted: int(q.Status.AdmittedWorkloads)}
			},
		}),
		bothVersions(converted[*kueuev1beta1.Cohort, kueueapi.Cohort], convert.Kind[*kueueapi.Cohort, *Cohort]{
			Name: "Cohort", Resource: "cohorts", ClusterScoped: true, Compile: compileCohort, Export: exportCohort, Shown: "spec",
		}),
		bothVersions(upgradeFlavor, convert.Kind[*kueueapi.ResourceFlavor, *ResourceFlavor]{
			Name: "ResourceFlavor", Resource: "resourceflavors", ClusterScoped: true, Shown: "spec", Compile: compileFlavor,
			Export: func(f *ResourceFlavor, _ *view.State) *kueueapi.ResourceFlavor {
				spec := kueueapi.ResourceFlavorSpec{NodeLabels: f.Spec.NodeLabels, NodeTaints: f.Spec.NodeTaints, Tolerations: f.Spec.Tolerations}
				if f.Spec.Topology != "" {
					spec.TopologyName = new(kueueapi.TopologyReference(f.Spec.Topology))
				}
				return &kueueapi.ResourceFlavor{Spec: spec}
			},
		}),
		bothVersions(upgradePriorityClass, convert.Kind[*kueueapi.WorkloadPriorityClass, *WorkloadPriorityClass]{
			Name: "WorkloadPriorityClass", Resource: "workloadpriorityclasses", ClusterScoped: true,
			Compile: func(c *kueueapi.WorkloadPriorityClass, _ *convert.Review) *WorkloadPriorityClass {
				return &WorkloadPriorityClass{Spec: c.Value}
			},
			Export: func(c *WorkloadPriorityClass, _ *view.State) *kueueapi.WorkloadPriorityClass {
				return &kueueapi.WorkloadPriorityClass{Value: c.Spec}
			},
		}),
		bothVersions(converted[*kueuev1beta1.Workload, kueueapi.Workload], convert.Kind[*kueueapi.Workload, *Workload]{
			Name: "Workload", Resource: "workloads", Compile: compileWorkload, Restore: restoreWorkload, Export: exportWorkload,
			Shown: "spec.queueName spec.priority spec.priorityClassRef spec.active spec.podSets.name spec.podSets.count spec.podSets.minCount " +
				"spec.podSets.template.spec.containers.name spec.podSets.template.spec.containers.resources status.admission status.requeueState " +
				"status.reclaimablePods status.conditions[QuotaReserved].message status.conditions[Admitted] status.conditions[Evicted].message " +
				"status.conditions[Preempted].message status.conditions[PodsReady] status.conditions[Finished] events[Admitted] " +
				"events[Preempted] status.admissionChecks.name status.admissionChecks.state",
		}),
		topologyKinds(), checkKinds(),
	)
}

// bothVersions defines a kind as v1beta2, and as v1beta1 by way of an upgrade.
func bothVersions[T, O any, A interface {
	*T
	convert.APIObject
}, Old interface {
	*O
	convert.APIObject
}, V view.Object](upgrade func(Old) A, stored convert.Kind[A, V]) []*convert.Mapping {
	stored.APIVersion = kueueapi.GroupVersion.String()
	old := convert.Kind[Old, V]{
		APIVersion: kueuev1beta1.GroupVersion.String(), Name: stored.Name, Resource: stored.Resource, ClusterScoped: stored.ClusterScoped,
		Compile: func(obj Old, r *convert.Review) V { return stored.Compile(upgrade(obj), r) },
	}
	if stored.Restore != nil {
		old.Restore = func(obj Old, into V, r *convert.Restorer) { stored.Restore(upgrade(obj), into, r) }
	}
	return []*convert.Mapping{convert.Define(stored), convert.Define(old)}
}

// converted applies Kueue's own conversion, which can write to its source.
func converted[Old conversion.Convertible, T any, A interface {
	*T
	conversion.Hub
}](old Old) A {
	stored := A(new(T))
	if source, ok := old.DeepCopyObject().(conversion.Convertible); ok {
		_ = source.ConvertTo(stored) // It fails only for a hub of another kind.
	}
	return stored
}

func upgradeFlavor(old *kueuev1beta1.ResourceFlavor) *kueueapi.ResourceFlavor {
	var stored kueueapi.ResourceFlavor
	_ = kueuev1beta1.Convert_v1beta1_ResourceFlavor_To_v1beta2_ResourceFlavor(old, &stored, nil)
	return &stored
}

func upgradePriorityClass(old *kueuev1beta1.WorkloadPriorityClass) *kueueapi.WorkloadPriorityClass {
	return &kueueapi.WorkloadPriorityClass{ObjectMeta: old.ObjectMeta, Value: old.Value}
}

func compileFlavor(f *kueueapi.ResourceFlavor, r *convert.Review) *ResourceFlavor {
	const most = 8
	spec := f.Spec
	r.Between(convert.SpecPath.Child("nodeLabels"), len(spec.NodeLabels), 0, most)
	r.Between(convert.SpecPath.Child("nodeTaints"), len(spec.NodeTaints), 0, most)
	r.Between(convert.SpecPath.Child("tolerations"), len(spec.Tolerations), 0, most)
	r.Refuse(rules.ValidateLabels(spec.NodeLabels, convert.SpecPath.Child("nodeLabels"))...)
	for i, taint := range spec.NodeTaints {
		r.Refuse(rules.ValidateTaint(taint, convert.SpecPath.Child("nodeTaints").Index(i))...)
	}
	for i, t := range spec.Tolerations {
		path, exists := convert.SpecPath.Child("tolerations").Index(i), t.Operator == corev1.TolerationOpExists
		r.Rule(t.Key != "" || exists, path, "operator must be Exists when 'key' is empty, which means 'match all values and all keys'")
		r.Rule(t.TolerationSeconds == nil || t.Effect == corev1.TaintEffectNoExecute, path,
			"effect must be 'NoExecute' when 'tolerationSeconds' is set")
		r.Rule(exists || t.Operator == "" || t.Operator == corev1.TolerationOpEqual, path,
			"supported toleration values: 'Equal'(default), 'Exists'")
		r.Rule(!exists || t.Value == "", path, "a value must be empty when 'operator' is 'Exists'")
		r.Refuse(rules.OneOf(path.Child("effect"), t.Effect, corev1.TaintEffectNoSchedule, corev1.TaintEffectPreferNoSchedule,
			corev1.TaintEffectNoExecute)...)
	}
	r.Rule(spec.TopologyName == nil || len(spec.NodeLabels) > 0, convert.SpecPath, "at least one nodeLabel is required when topology is set")
	return &ResourceFlavor{Spec: FlavorSpec{
		NodeLabels: spec.NodeLabels, NodeTaints: spec.NodeTaints, Tolerations: spec.Tolerations, Topology: string(ptr.Deref(spec.TopologyName, "")),
	}}
}

func compileLocalQueue(q *kueueapi.LocalQueue, r *convert.Review) *LocalQueue {
	reference(r, convert.SpecPath.Child("clusterQueue"), string(q.Spec.ClusterQueue))
	return &LocalQueue{Spec: LocalQueueSpec{ClusterQueue: string(q.Spec.ClusterQueue), Stop: stopPolicy(r, q.Spec.StopPolicy)}}
}

func exportLocalQueue(q *LocalQueue, _ *view.State) *kueueapi.LocalQueue {
	admitted := int32(q.Status.Admitted)
	return &kueueapi.LocalQueue{
		Spec: kueueapi.LocalQueueSpec{
			ClusterQueue: kueueapi.ClusterQueueReference(q.Spec.ClusterQueue), StopPolicy: exportStopPolicy(q.Spec.Stop),
		},
		Status: kueueapi.LocalQueueStatus{PendingWorkloads: int32(q.Status.Pending), ReservingWorkloads: admitted, AdmittedWorkloads: admitted},
	}
}

func stopPolicy(r *convert.Review, written *kueueapi.StopPolicy) StopPolicy {
	policy := ptr.Deref(written, kueueapi.None)
	r.Refuse(rules.OneOf(convert.SpecPath.Child("stopPolicy"), policy, kueueapi.None, kueueapi.Hold, kueueapi.HoldAndDrain)...)
	if policy == kueueapi.None {
		return NotStopped
	}
	return StopPolicy(policy)
}

func exportStopPolicy(policy StopPolicy) *kueueapi.StopPolicy {
	if policy == NotStopped {
		return new(kueueapi.None)
	}
	return new(kueueapi.StopPolicy(policy))
}

func compileClusterQueue(q *kueueapi.ClusterQueue, r *convert.Review) *ClusterQueue {
	api := &q.Spec
	spec := ClusterQueueSpec{
		QuotaSpec:  quotaSpec(r, quotaHolder{parent: string(api.CohortName), groups: api.ResourceGroups, sharing: api.FairSharing}),
		StrictFIFO: api.QueueingStrategy == kueueapi.StrictFIFO, Stop: stopPolicy(r, api.StopPolicy),
		checks: compileCheckRules(api.AdmissionChecksStrategy),
	}
	r.Refuse(rules.OneOf(convert.SpecPath.Child("queueingStrategy"), api.QueueingStrategy, kueueapi.StrictFIFO, kueueapi.BestEffortFIFO)...)
	if api.NamespaceSelector != nil {
		spec.Namespaces = r.Selector(api.NamespaceSelector, convert.SpecPath.Child("namespaceSelector"))
	}
	compilePreemption(r, ptr.Deref(api.Preemption, kueueapi.ClusterQueuePreemption{}), &spec)
	compileFungibility(r, ptr.Deref(api.FlavorFungibility, kueueapi.FlavorFungibility{}), &spec)
	byUsage := api.AdmissionScope != nil && api.AdmissionScope.AdmissionMode == kueueapi.UsageBasedAdmissionFairSharing
	r.NotModelled(byUsage, convert.SpecPath.Child("admissionScope"), noPastUsage)
	return &ClusterQueue{Spec: spec}
}

func compilePreemption(r *convert.Review, api kueueapi.ClusterQueuePreemption, spec *ClusterQueueSpec) {
	path := convert.SpecPath.Child("preemption")
	policy := func(at *field.Path, written string, allowed ...PreemptionPolicy) PreemptionPolicy {
		faults := rules.OneOf(at, PreemptionPolicy(written), append([]PreemptionPolicy{PreemptNever, PreemptLowerPriority}, allowed...)...)
		r.Refuse(faults...)
		if written == "" || len(faults) > 0 {
			return PreemptNever
		}
		return PreemptionPolicy(written)
	}
	borrow := ptr.Deref(api.BorrowWithinCohort, kueueapi.BorrowWithinCohort{})
	spec.WithinQueue = policy(path.Child("withinClusterQueue"), string(api.WithinClusterQueue), PreemptLowerOrNewerEqualPriority)
	spec.ReclaimWithinCohort = policy(path.Child("reclaimWithinCohort"), string(api.ReclaimWithinCohort), PreemptAny)
	spec.BorrowWithinCohort = policy(path.Child("borrowWithinCohort", "policy"), string(borrow.Policy))
	spec.MaxPriorityThreshold, spec.PreemptionChosen = ptr.Deref(borrow.MaxPriorityThreshold, math.MaxInt32), api.WithinClusterQueue != ""
	r.Rule(spec.ReclaimWithinCohort != PreemptNever || spec.BorrowWithinCohort == PreemptNever, path,
		"reclaimWithinCohort=Never and borrowWithinCohort.Policy!=Never")
}

func compileFungibility(r *convert.Review, api kueueapi.FlavorFungibility, spec *ClusterQueueSpec) {
	path := convert.SpecPath.Child("flavorFungibility")
	r.Refuse(rules.OneOf(path.Child("whenCanBorrow"), api.WhenCanBorrow, kueueapi.MayStopSearch, kueueapi.TryNextFlavor)...)
	r.Refuse(rules.OneOf(path.Child("whenCanPreempt"), api.WhenCanPreempt, kueueapi.MayStopSearch, kueueapi.TryNextFlavor)...)
	preference := ptr.Deref(api.Preference, "")
	r.Refuse(rules.OneOf(path.Child("preference"), preference, kueueapi.BorrowingOverPreemption, kueueapi.PreemptionOverBorrowing)...)
	spec.BorrowTriesNext, spec.PreemptTriesNext = api.WhenCanBorrow == kueueapi.TryNextFlavor, api.WhenCanPreempt != kueueapi.MayStopSearch
	spec.PreferPreemption = preference == kueueapi.PreemptionOverBorrowing
	r.Rule(preference == "" || spec.BorrowTriesNext && spec.PreemptTriesNext, path,
		"preference can only be set when both whenCanBorrow and whenCanPreempt are TryNextFlavor")
}

func exportClusterQueue(queue *ClusterQueue, state *view.State) *kueueapi.ClusterQueue {
	spec := &queue.Spec
	searches := map[bool]kueueapi.FlavorFungibilityPolicy{true: kueueapi.TryNextFlavor, false: kueueapi.MayStopSearch}
	q := &kueueapi.ClusterQueue{Spec: kueueapi.ClusterQueueSpec{
		CohortName: kueueapi.CohortReference(spec.Parent), ResourceGroups: exportGroups(spec.Groups), FairSharing: exportWeight(spec.Weight),
		QueueingStrategy: kueueapi.BestEffortFIFO, StopPolicy: exportStopPolicy(spec.Stop), AdmissionChecksStrategy: exportCheckRules(spec.checks),
		FlavorFungibility: &kueueapi.FlavorFungibility{
			WhenCanBorrow: searches[spec.BorrowTriesNext], WhenCanPreempt: searches[spec.PreemptTriesNext],
		},
		Preemption: &kueueapi.ClusterQueuePreemption{
			WithinClusterQueue:  kueueapi.PreemptionPolicy(spec.WithinQueue),
			ReclaimWithinCohort: kueueapi.PreemptionPolicy(spec.ReclaimWithinCohort),
			BorrowWithinCohort:  &kueueapi.BorrowWithinCohort{Policy: kueueapi.BorrowWithinCohortPolicy(spec.BorrowWithinCohort)},
		},
	}}
	if spec.Namespaces != nil {
		q.Spec.NamespaceSelector = convert.ExportSelector(spec.Namespaces)
	}
	if spec.StrictFIFO {
		q.Spec.QueueingStrategy = kueueapi.StrictFIFO
	}
	if spec.PreferPreemption {
		q.Spec.FlavorFungibility.Preference = new(kueueapi.PreemptionOverBorrowing)
	}
	if spec.MaxPriorityThreshold != math.MaxInt32 {
		q.Spec.Preemption.BorrowWithinCohort.MaxPriorityThreshold = new(spec.MaxPriorityThreshold)
	}
	q.Status = queueStatus(queue, state, inactivity(state, queue))
	return q
}

func queueStatus(queue *ClusterQueue, state *view.State, inactivity string) kueueapi.ClusterQueueStatus {
	if queue.lag.last != nil {
		return *queue.lag.last
	}
	reserved, reserving := exportUsage(queue, state, (*Workload).Reserving)
	used, _ := exportUsage(queue, state, (*Workload).Admitted)
	return kueueapi.ClusterQueueStatus{
		FlavorsReservation: reserved, FlavorsUsage: used, Conditions: []metav1.Condition{activeCondition(queue, inactivity)},
		PendingWorkloads: int32(queue.Status.Pending + queue.lag.dropped), AdmittedWorkloads: int32(queue.Status.Admitted),
		ReservingWorkloads: max(reserving, int32(queue.Status.Admitted)),
	}
}

func activeCondition(queue *ClusterQueue, message string) metav1.Condition {
	if message == "" {
		return kueueCondition(kueueapi.ClusterQueueActive, true, kueueapi.ClusterQueueActiveReasonReady, "Can admit new workloads", queue.Created)
	}
	reason := kueueapi.ClusterQueueActiveReasonTopologyNotFound
	switch {
	case queue.Spec.Stop != NotStopped:
		reason = kueueapi.ClusterQueueActiveReasonStopped
	case queue.Deleting || strings.Contains(message, lacksFlavors):
		reason = kueueapi.ClusterQueueActiveReasonFlavorNotFound
	case strings.Contains(message, lacksChecks):
		reason = kueueapi.ClusterQueueActiveReasonAdmissionCheckNotFound
	case strings.Contains(message, hasInactiveChecks):
		reason = kueueapi.ClusterQueueActiveReasonAdmissionCheckInactive
	}
	return kueueCondition(kueueapi.ClusterQueueActive, false, reason, message, queue.Created)
}

func compileCohort(c *kueueapi.Cohort, r *convert.Review) *Cohort {
	return &Cohort{
		Spec: quotaSpec(r, quotaHolder{
			cohort: true, parent: string(c.Spec.ParentName), groups: c.Spec.ResourceGroups, sharing: c.Spec.FairSharing,
		}),
	}
}

func exportCohort(c *Cohort, _ *view.State) *kueueapi.Cohort {
	return &kueueapi.Cohort{Spec: kueueapi.CohortSpec{
		ParentName: kueueapi.CohortReference(c.Spec.Parent), ResourceGroups: exportGroups(c.Spec.Groups),
		FairSharing: exportWeight(c.Spec.Weight),
	}}
}

func exportWeight(weight float64) *kueueapi.FairSharing {
	if weight == 1 {
		return nil
	}
	return &kueueapi.FairSharing{Weight: resource.NewScaledQuantity(int64(math.Round(min(weight, 1e9)*1e9)), resource.Nano)}
}
