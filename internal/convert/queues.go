package convert

import (
	"math"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/conversion"
	kueuev1beta1 "sigs.k8s.io/kueue/apis/kueue/v1beta1"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

func kueueKinds() []*Mapping {
	return slices.Concat(
		bothVersions(converted[*kueuev1beta1.ClusterQueue, kueue.ClusterQueue], kind[*kueue.ClusterQueue, *view.ClusterQueue]{
			name: "ClusterQueue", resource: "clusterqueues", clusterScoped: true, compile: compileClusterQueue, export: exportClusterQueue,
			restore: func(q *kueue.ClusterQueue, queue *view.ClusterQueue, _ *restorer) {
				queue.Status = view.QueueStatus{Pending: int(q.Status.PendingWorkloads), Admitted: int(q.Status.AdmittedWorkloads)}
			},
		}),
		bothVersions(converted[*kueuev1beta1.LocalQueue, kueue.LocalQueue], kind[*kueue.LocalQueue, *view.LocalQueue]{
			name: "LocalQueue", resource: "localqueues", compile: compileLocalQueue, export: exportLocalQueue,
			restore: func(q *kueue.LocalQueue, queue *view.LocalQueue, _ *restorer) {
				queue.Status = view.QueueStatus{Pending: int(q.Status.PendingWorkloads), Admitted: int(q.Status.AdmittedWorkloads)}
			},
		}),
		bothVersions(converted[*kueuev1beta1.Cohort, kueue.Cohort], kind[*kueue.Cohort, *view.Cohort]{
			name: "Cohort", resource: "cohorts", clusterScoped: true, compile: compileCohort, export: exportCohort,
		}),
		bothVersions(upgradeFlavor, kind[*kueue.ResourceFlavor, *view.ResourceFlavor]{
			name: "ResourceFlavor", resource: "resourceflavors", clusterScoped: true, compile: compileFlavor,
			export: func(f *view.ResourceFlavor, _ *view.State) *kueue.ResourceFlavor {
				return &kueue.ResourceFlavor{Spec: kueue.ResourceFlavorSpec{NodeLabels: f.Spec.NodeLabels, NodeTaints: f.Spec.NodeTaints, Tolerations: f.Spec.Tolerations}}
			},
		}),
		bothVersions(upgradePriorityClass, kind[*kueue.WorkloadPriorityClass, *view.WorkloadPriorityClass]{
			name: "WorkloadPriorityClass", resource: "workloadpriorityclasses", clusterScoped: true,
			compile: func(c *kueue.WorkloadPriorityClass, _ *Review) *view.WorkloadPriorityClass {
				return &view.WorkloadPriorityClass{Spec: c.Value}
			},
			export: func(c *view.WorkloadPriorityClass, _ *view.State) *kueue.WorkloadPriorityClass {
				return &kueue.WorkloadPriorityClass{Value: c.Spec}
			},
		}),
		bothVersions(converted[*kueuev1beta1.Workload, kueue.Workload], kind[*kueue.Workload, *view.Workload]{
			name: "Workload", resource: "workloads", compile: compileWorkload, restore: restoreWorkload, export: exportWorkload,
		}),
	)
}

// bothVersions defines a kind as v1beta2, and as v1beta1 by way of an upgrade.
func bothVersions[T, O any, A interface {
	*T
	APIObject
}, Old interface {
	*O
	APIObject
}, V view.Object](upgrade func(Old) A, stored kind[A, V]) []*Mapping {
	stored.apiVersion = kueue.GroupVersion.String()
	old := kind[Old, V]{
		apiVersion: kueuev1beta1.GroupVersion.String(), name: stored.name, resource: stored.resource, clusterScoped: stored.clusterScoped,
		compile: func(obj Old, r *Review) V { return stored.compile(upgrade(obj), r) },
	}
	if stored.restore != nil {
		old.restore = func(obj Old, into V, r *restorer) { stored.restore(upgrade(obj), into, r) }
	}
	return []*Mapping{define(stored), define(old)}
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

func upgradeFlavor(old *kueuev1beta1.ResourceFlavor) *kueue.ResourceFlavor {
	var stored kueue.ResourceFlavor
	_ = kueuev1beta1.Convert_v1beta1_ResourceFlavor_To_v1beta2_ResourceFlavor(old, &stored, nil)
	return &stored
}

func upgradePriorityClass(old *kueuev1beta1.WorkloadPriorityClass) *kueue.WorkloadPriorityClass {
	return &kueue.WorkloadPriorityClass{ObjectMeta: old.ObjectMeta, Value: old.Value}
}

func compileFlavor(f *kueue.ResourceFlavor, r *Review) *view.ResourceFlavor {
	const most = 8
	spec := f.Spec
	r.between(specPath.Child("nodeLabels"), len(spec.NodeLabels), 0, most)
	r.between(specPath.Child("nodeTaints"), len(spec.NodeTaints), 0, most)
	r.between(specPath.Child("tolerations"), len(spec.Tolerations), 0, most)
	r.refuse(rules.ValidateLabels(spec.NodeLabels, specPath.Child("nodeLabels"))...)
	for i, taint := range spec.NodeTaints {
		r.refuse(rules.ValidateTaint(taint, specPath.Child("nodeTaints").Index(i))...)
	}
	for i, t := range spec.Tolerations {
		path, exists := specPath.Child("tolerations").Index(i), t.Operator == corev1.TolerationOpExists
		r.rule(t.Key != "" || exists, path, "operator must be Exists when 'key' is empty, which means 'match all values and all keys'")
		r.rule(t.TolerationSeconds == nil || t.Effect == corev1.TaintEffectNoExecute, path, "effect must be 'NoExecute' when 'tolerationSeconds' is set")
		r.rule(exists || t.Operator == "" || t.Operator == corev1.TolerationOpEqual, path, "supported toleration values: 'Equal'(default), 'Exists'")
		r.rule(!exists || t.Value == "", path, "a value must be empty when 'operator' is 'Exists'")
		r.refuse(rules.OneOf(path.Child("effect"), t.Effect, corev1.TaintEffectNoSchedule, corev1.TaintEffectPreferNoSchedule, corev1.TaintEffectNoExecute)...)
	}
	r.rule(spec.TopologyName == nil || len(spec.NodeLabels) > 0, specPath, "at least one nodeLabel is required when topology is set")
	r.unmodelled(spec.TopologyName != nil, specPath.Child("topologyName"), "workloads are admitted by quota alone, whether or not their pods fit the nodes")
	return &view.ResourceFlavor{Spec: view.FlavorSpec{NodeLabels: spec.NodeLabels, NodeTaints: spec.NodeTaints, Tolerations: spec.Tolerations}}
}

// rule refuses as a validation rule of a CRD does.
func (r *Review) rule(holds bool, path *field.Path, message string) {
	if !holds {
		r.refuse(field.Invalid(path, field.OmitValueType{}, message))
	}
}

func (r *Review) between(path *field.Path, items, least, most int) {
	if items < least {
		r.refuse(field.Required(path, ""))
	} else if items > most {
		r.refuse(field.TooMany(path, items, most))
	}
}

func compileLocalQueue(q *kueue.LocalQueue, r *Review) *view.LocalQueue {
	r.reference(specPath.Child("clusterQueue"), string(q.Spec.ClusterQueue))
	return &view.LocalQueue{Spec: view.LocalQueueSpec{ClusterQueue: string(q.Spec.ClusterQueue), Stop: r.stopPolicy(q.Spec.StopPolicy)}}
}

func exportLocalQueue(q *view.LocalQueue, _ *view.State) *kueue.LocalQueue {
	admitted := int32(q.Status.Admitted)
	return &kueue.LocalQueue{
		Spec:   kueue.LocalQueueSpec{ClusterQueue: kueue.ClusterQueueReference(q.Spec.ClusterQueue), StopPolicy: exportStopPolicy(q.Spec.Stop)},
		Status: kueue.LocalQueueStatus{PendingWorkloads: int32(q.Status.Pending), ReservingWorkloads: admitted, AdmittedWorkloads: admitted},
	}
}

func (r *Review) stopPolicy(written *kueue.StopPolicy) view.StopPolicy {
	policy := ptr.Deref(written, kueue.None)
	r.refuse(rules.OneOf(specPath.Child("stopPolicy"), policy, kueue.None, kueue.Hold, kueue.HoldAndDrain)...)
	if policy == kueue.None {
		return view.NotStopped
	}
	return view.StopPolicy(policy)
}

func exportStopPolicy(policy view.StopPolicy) *kueue.StopPolicy {
	if policy == view.NotStopped {
		return new(kueue.None)
	}
	return new(kueue.StopPolicy(policy))
}

func compileClusterQueue(q *kueue.ClusterQueue, r *Review) *view.ClusterQueue {
	api := &q.Spec
	spec := view.ClusterQueueSpec{
		QuotaSpec:  r.quotaSpec(quotaHolder{parent: string(api.CohortName), groups: api.ResourceGroups, sharing: api.FairSharing}),
		StrictFIFO: api.QueueingStrategy == kueue.StrictFIFO, Stop: r.stopPolicy(api.StopPolicy),
	}
	r.refuse(rules.OneOf(specPath.Child("queueingStrategy"), api.QueueingStrategy, kueue.StrictFIFO, kueue.BestEffortFIFO)...)
	if api.NamespaceSelector != nil {
		spec.Namespaces = r.selector(api.NamespaceSelector, specPath.Child("namespaceSelector"))
	}
	r.preemption(ptr.Deref(api.Preemption, kueue.ClusterQueuePreemption{}), &spec)
	r.fungibility(ptr.Deref(api.FlavorFungibility, kueue.FlavorFungibility{}), &spec)
	r.unmodelled(api.AdmissionChecksStrategy != nil, specPath.Child("admissionChecksStrategy"),
		"admission checks, such as ProvisioningRequest and MultiKueue, are taken to pass at once")
	r.unmodelled(api.AdmissionScope != nil && api.AdmissionScope.AdmissionMode == kueue.UsageBasedAdmissionFairSharing, specPath.Child("admissionScope"),
		"workloads are ordered by priority and age, not by their LocalQueue's past usage")
	return &view.ClusterQueue{Spec: spec}
}

func (r *Review) preemption(api kueue.ClusterQueuePreemption, spec *view.ClusterQueueSpec) {
	path := specPath.Child("preemption")
	policy := func(at *field.Path, written string, allowed ...view.PreemptionPolicy) view.PreemptionPolicy {
		faults := rules.OneOf(at, view.PreemptionPolicy(written), append([]view.PreemptionPolicy{view.PreemptNever, view.PreemptLowerPriority}, allowed...)...)
		if r.refuse(faults...); written == "" || len(faults) > 0 {
			return view.PreemptNever
		}
		return view.PreemptionPolicy(written)
	}
	borrow := ptr.Deref(api.BorrowWithinCohort, kueue.BorrowWithinCohort{})
	spec.WithinQueue = policy(path.Child("withinClusterQueue"), string(api.WithinClusterQueue), view.PreemptLowerOrNewerEqualPriority)
	spec.ReclaimWithinCohort = policy(path.Child("reclaimWithinCohort"), string(api.ReclaimWithinCohort), view.PreemptAny)
	spec.BorrowWithinCohort = policy(path.Child("borrowWithinCohort", "policy"), string(borrow.Policy))
	spec.MaxPriorityThreshold, spec.PreemptionChosen = ptr.Deref(borrow.MaxPriorityThreshold, math.MaxInt32), api.WithinClusterQueue != ""
	r.rule(spec.ReclaimWithinCohort != view.PreemptNever || spec.BorrowWithinCohort == view.PreemptNever, path, "reclaimWithinCohort=Never and borrowWithinCohort.Policy!=Never")
}

func (r *Review) fungibility(api kueue.FlavorFungibility, spec *view.ClusterQueueSpec) {
	path := specPath.Child("flavorFungibility")
	r.refuse(rules.OneOf(path.Child("whenCanBorrow"), api.WhenCanBorrow, kueue.MayStopSearch, kueue.TryNextFlavor)...)
	r.refuse(rules.OneOf(path.Child("whenCanPreempt"), api.WhenCanPreempt, kueue.MayStopSearch, kueue.TryNextFlavor)...)
	preference := ptr.Deref(api.Preference, "")
	r.refuse(rules.OneOf(path.Child("preference"), preference, kueue.BorrowingOverPreemption, kueue.PreemptionOverBorrowing)...)
	spec.BorrowTriesNext, spec.PreemptTriesNext = api.WhenCanBorrow == kueue.TryNextFlavor, api.WhenCanPreempt != kueue.MayStopSearch
	spec.PreferPreemption = preference == kueue.PreemptionOverBorrowing
	r.rule(preference == "" || spec.BorrowTriesNext && spec.PreemptTriesNext, path, "preference can only be set when both whenCanBorrow and whenCanPreempt are TryNextFlavor")
}

func exportClusterQueue(queue *view.ClusterQueue, state *view.State) *kueue.ClusterQueue {
	spec := &queue.Spec
	searches := map[bool]kueue.FlavorFungibilityPolicy{true: kueue.TryNextFlavor, false: kueue.MayStopSearch}
	q := &kueue.ClusterQueue{Spec: kueue.ClusterQueueSpec{
		CohortName: kueue.CohortReference(spec.Parent), ResourceGroups: exportGroups(spec.Groups), FairSharing: exportWeight(spec.Weight),
		QueueingStrategy: kueue.BestEffortFIFO, StopPolicy: exportStopPolicy(spec.Stop),
		FlavorFungibility: &kueue.FlavorFungibility{WhenCanBorrow: searches[spec.BorrowTriesNext], WhenCanPreempt: searches[spec.PreemptTriesNext]},
		Preemption: &kueue.ClusterQueuePreemption{
			WithinClusterQueue: kueue.PreemptionPolicy(spec.WithinQueue), ReclaimWithinCohort: kueue.PreemptionPolicy(spec.ReclaimWithinCohort),
			BorrowWithinCohort: &kueue.BorrowWithinCohort{Policy: kueue.BorrowWithinCohortPolicy(spec.BorrowWithinCohort)},
		},
	}}
	if spec.Namespaces != nil {
		q.Spec.NamespaceSelector = exportSelector(spec.Namespaces)
	}
	if spec.StrictFIFO {
		q.Spec.QueueingStrategy = kueue.StrictFIFO
	}
	if spec.PreferPreemption {
		q.Spec.FlavorFungibility.Preference = new(kueue.PreemptionOverBorrowing)
	}
	if spec.MaxPriorityThreshold != math.MaxInt32 {
		q.Spec.Preemption.BorrowWithinCohort.MaxPriorityThreshold = new(spec.MaxPriorityThreshold)
	}
	usage, admitted := exportUsage(queue, state), int32(queue.Status.Admitted)
	q.Status = kueue.ClusterQueueStatus{
		FlavorsReservation: usage, FlavorsUsage: usage, Conditions: []metav1.Condition{activeCondition(queue, state)},
		PendingWorkloads: int32(queue.Status.Pending), ReservingWorkloads: admitted, AdmittedWorkloads: admitted,
	}
	return q
}

func activeCondition(queue *view.ClusterQueue, state *view.State) metav1.Condition {
	message := rules.Inactivity(state, queue)
	switch {
	case message == "":
		return kueueCondition(kueue.ClusterQueueActive, true, kueue.ClusterQueueActiveReasonReady, "Can admit new workloads", queue.Created)
	case queue.Spec.Stop != view.NotStopped:
		return kueueCondition(kueue.ClusterQueueActive, false, kueue.ClusterQueueActiveReasonStopped, message, queue.Created)
	}
	return kueueCondition(kueue.ClusterQueueActive, false, kueue.ClusterQueueActiveReasonFlavorNotFound, message, queue.Created)
}

func compileCohort(c *kueue.Cohort, r *Review) *view.Cohort {
	return &view.Cohort{Spec: r.quotaSpec(quotaHolder{cohort: true, parent: string(c.Spec.ParentName), groups: c.Spec.ResourceGroups, sharing: c.Spec.FairSharing})}
}

func exportCohort(c *view.Cohort, _ *view.State) *kueue.Cohort {
	return &kueue.Cohort{Spec: kueue.CohortSpec{
		ParentName: kueue.CohortReference(c.Spec.Parent), ResourceGroups: exportGroups(c.Spec.Groups), FairSharing: exportWeight(c.Spec.Weight),
	}}
}

func exportWeight(weight float64) *kueue.FairSharing {
	if weight == 1 {
		return nil
	}
	return &kueue.FairSharing{Weight: resource.NewScaledQuantity(int64(math.Round(min(weight, 1e9)*1e9)), resource.Nano)}
}
