package convert

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	nodev1 "k8s.io/api/node/v1"
	policyv1 "k8s.io/api/policy/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"
	coscheduling "sigs.k8s.io/scheduler-plugins/apis/scheduling/v1alpha1"

	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

func policyKinds() []*Mapping {
	return []*Mapping{
		define(kind[*schedulingv1.PriorityClass, *view.PriorityClass]{
			apiVersion: "scheduling.k8s.io/v1", name: "PriorityClass", resource: "priorityclasses", clusterScoped: true,
			compile: compilePriorityClass,
			export:  func(c *view.PriorityClass, _ *view.State) *schedulingv1.PriorityClass { return c.Spec.DeepCopy() },
		}),
		define(kind[*nodev1.RuntimeClass, *view.RuntimeClass]{
			apiVersion: "node.k8s.io/v1", name: "RuntimeClass", resource: "runtimeclasses", clusterScoped: true,
			compile: compileRuntimeClass,
			export:  func(c *view.RuntimeClass, _ *view.State) *nodev1.RuntimeClass { return c.Spec.DeepCopy() },
		}),
		define(kind[*corev1.LimitRange, *view.LimitRange]{
			apiVersion: "v1", name: "LimitRange", resource: "limitranges", compile: compileLimitRange,
			export: func(l *view.LimitRange, _ *view.State) *corev1.LimitRange {
				return &corev1.LimitRange{Spec: corev1.LimitRangeSpec{Limits: l.Spec}}
			},
		}),
		define(kind[*corev1.ResourceQuota, *view.ResourceQuota]{
			apiVersion: "v1", name: "ResourceQuota", resource: "resourcequotas", compile: compileQuota, export: exportQuota,
		}),
		define(kind[*policyv1.PodDisruptionBudget, *view.DisruptionBudget]{
			apiVersion: "policy/v1", name: "PodDisruptionBudget", resource: "poddisruptionbudgets", compile: compileBudget, export: exportBudget,
		}),
		define(kind[*coscheduling.PodGroup, *view.PodGroup]{
			apiVersion: "scheduling.x-k8s.io/v1alpha1", name: "PodGroup", resource: "podgroups", compile: compilePodGroup, export: exportPodGroup,
		}),
	}
}

func compilePriorityClass(c *schedulingv1.PriorityClass, r *Review) *view.PriorityClass {
	if c.Value > 1_000_000_000 && !strings.HasPrefix(c.Name, "system-") {
		r.refuse(field.Forbidden(field.NewPath("value"), "maximum allowed value of a user defined priority is 1000000000"))
	}
	r.refuse(rules.OneOf(field.NewPath("preemptionPolicy"), ptr.Deref(c.PreemptionPolicy, ""), corev1.PreemptLowerPriority, corev1.PreemptNever)...)
	return &view.PriorityClass{Spec: c}
}

func compileRuntimeClass(c *nodev1.RuntimeClass, r *Review) *view.RuntimeClass {
	if c.Handler == "" {
		r.refuse(field.Required(field.NewPath("handler"), ""))
	}
	return &view.RuntimeClass{Spec: c}
}

func compileLimitRange(l *corev1.LimitRange, r *Review) *view.LimitRange {
	for i := range l.Spec.Limits {
		item, path := &l.Spec.Limits[i], specPath.Child("limits").Index(i)
		if item.Type == "" {
			r.refuse(field.Required(path.Child("type"), ""))
		}
		r.refuse(rules.OneOf(path.Child("type"), item.Type, corev1.LimitTypePod, corev1.LimitTypeContainer, corev1.LimitTypePersistentVolumeClaim)...)
		rules.DefaultLimitRange(item)
		r.checkRising(path, []string{"min", "defaultRequest", "default", "max"}, item.Min, item.DefaultRequest, item.Default, item.Max)
	}
	return &view.LimitRange{Spec: l.Spec.Limits}
}

// checkRising refuses a resource whose amount in one list is above that in a later one.
func (r *Review) checkRising(path *field.Path, names []string, lists ...corev1.ResourceList) {
	for i, lower := range lists {
		for _, resource := range slices.Sorted(maps.Keys(lower)) {
			low := lower[resource]
			for j := i + 1; j < len(lists); j++ {
				if high, set := lists[j][resource]; set && low.Cmp(high) > 0 {
					r.refuse(field.Invalid(path.Child(names[i]).Key(string(resource)), low.String(),
						names[i]+" value "+low.String()+" is greater than "+names[j]+" value "+high.String()))
					break
				}
			}
		}
	}
}

func compileQuota(q *corev1.ResourceQuota, r *Review) *view.ResourceQuota {
	hard := specPath.Child("hard")
	r.checkAmounts(q.Spec.Hard, hard)
	for _, name := range slices.Sorted(maps.Keys(q.Spec.Hard)) {
		r.unmodelled(strings.HasPrefix(string(name), "count/") && !rules.QuotaCountsPods(name) || name == corev1.ResourceServices,
			hard.Key(string(name)), "only pods and their resources are counted")
	}
	r.unmodelled(slices.Contains(q.Spec.Scopes, corev1.ResourceQuotaScopeCrossNamespacePodAffinity), specPath.Child("scopes"), "the quota covers no pod")
	return &view.ResourceQuota{Spec: &q.Spec}
}

func exportQuota(q *view.ResourceQuota, _ *view.State) *corev1.ResourceQuota {
	used := corev1.ResourceList{}
	for name, value := range q.Used {
		_, resource, qualified := strings.Cut(string(name), ".")
		if !qualified {
			resource = string(name)
		}
		used[name] = *view.Quantity(corev1.ResourceName(resource), value)
	}
	return &corev1.ResourceQuota{Spec: *q.Spec, Status: corev1.ResourceQuotaStatus{Hard: q.Spec.Hard, Used: used}}
}

func compileBudget(b *policyv1.PodDisruptionBudget, r *Review) *view.DisruptionBudget {
	if b.Spec.MinAvailable != nil && b.Spec.MaxUnavailable != nil {
		r.refuse(field.Invalid(specPath, field.OmitValueType{}, "minAvailable and maxUnavailable cannot be both set"))
	}
	r.checkShare(b.Spec.MinAvailable, specPath.Child("minAvailable"))
	r.checkShare(b.Spec.MaxUnavailable, specPath.Child("maxUnavailable"))
	return &view.DisruptionBudget{Spec: view.DisruptionBudgetSpec{
		Selector: r.selector(b.Spec.Selector, specPath.Child("selector")), MinAvailable: b.Spec.MinAvailable, MaxUnavailable: b.Spec.MaxUnavailable,
	}}
}

func exportBudget(b *view.DisruptionBudget, state *view.State) *policyv1.PodDisruptionBudget {
	return &policyv1.PodDisruptionBudget{
		Spec:   policyv1.PodDisruptionBudgetSpec{Selector: exportSelector(b.Spec.Selector), MinAvailable: b.Spec.MinAvailable, MaxUnavailable: b.Spec.MaxUnavailable},
		Status: policyv1.PodDisruptionBudgetStatus{DisruptionsAllowed: int32(rules.DisruptionsAllowed(state, b))},
	}
}

func (r *Review) checkShare(share *intstr.IntOrString, path *field.Path) {
	if share == nil {
		return
	}
	if n, err := intstr.GetScaledValueFromIntOrPercent(share, 100, true); err != nil || n < 0 {
		r.refuse(field.Invalid(path, share.String(), "must be a non-negative integer or a percentage"))
	}
}

// selector matches nothing if it is nil, and everything if it is empty.
func (r *Review) selector(s *metav1.LabelSelector, path *field.Path) labels.Selector {
	selector, err := metav1.LabelSelectorAsSelector(s)
	if err != nil {
		r.refuse(field.Invalid(path, field.OmitValueType{}, err.Error()))
		return labels.Nothing()
	}
	return selector
}

func exportSelector(s labels.Selector) *metav1.LabelSelector {
	if _, selects := s.Requirements(); !selects {
		return nil
	}
	exported, _ := metav1.ParseToLabelSelector(s.String())
	return exported
}

func compilePodGroup(g *coscheduling.PodGroup, r *Review) *view.PodGroup {
	spec := view.PodGroupSpec{
		MinMember:      r.notNegative(specPath.Child("minMember"), int(g.Spec.MinMember)),
		TimeoutSeconds: int(ptr.Deref(g.Spec.ScheduleTimeoutSeconds, 0)),
	}
	if len(g.Spec.MinResources) > 0 {
		r.checkSizes(g.Spec.MinResources, specPath.Child("minResources"))
		spec.MinResources = new(view.NewResources(g.Spec.MinResources))
	}
	return &view.PodGroup{Spec: spec}
}

func exportPodGroup(g *view.PodGroup, _ *view.State) *coscheduling.PodGroup {
	spec := coscheduling.PodGroupSpec{MinMember: int32(g.Spec.MinMember)}
	if g.Spec.MinResources != nil {
		spec.MinResources = g.Spec.MinResources.List()
	}
	if g.Spec.TimeoutSeconds > 0 {
		spec.ScheduleTimeoutSeconds = new(int32(g.Spec.TimeoutSeconds))
	}
	return &coscheduling.PodGroup{Spec: spec}
}
