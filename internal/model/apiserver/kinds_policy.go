package apiserver

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	nodev1 "k8s.io/api/node/v1"
	policyv1 "k8s.io/api/policy/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

func policyKinds() []*convert.Mapping {
	return []*convert.Mapping{
		convert.Define(convert.Kind[*schedulingv1.PriorityClass, *view.PriorityClass]{
			APIVersion: "scheduling.k8s.io/v1", Name: "PriorityClass", Resource: "priorityclasses", ClusterScoped: true,
			Compile: compilePriorityClass,
			Export:  func(c *view.PriorityClass, _ *view.State) *schedulingv1.PriorityClass { return c.Spec.DeepCopy() },
		}),
		convert.Define(convert.Kind[*nodev1.RuntimeClass, *view.RuntimeClass]{
			APIVersion: "node.k8s.io/v1", Name: "RuntimeClass", Resource: "runtimeclasses", ClusterScoped: true,
			Compile: compileRuntimeClass,
			Export:  func(c *view.RuntimeClass, _ *view.State) *nodev1.RuntimeClass { return c.Spec.DeepCopy() },
		}),
		convert.Define(convert.Kind[*corev1.LimitRange, *view.LimitRange]{
			APIVersion: "v1", Name: "LimitRange", Resource: "limitranges", Compile: compileLimitRange,
			Export: func(l *view.LimitRange, _ *view.State) *corev1.LimitRange {
				return &corev1.LimitRange{Spec: corev1.LimitRangeSpec{Limits: l.Spec}}
			},
		}),
		convert.Define(convert.Kind[*corev1.ResourceQuota, *view.ResourceQuota]{
			APIVersion: "v1", Name: "ResourceQuota", Resource: "resourcequotas", Compile: compileQuota, Export: exportQuota,
			Shown: "spec status",
		}),
		convert.Define(convert.Kind[*policyv1.PodDisruptionBudget, *view.DisruptionBudget]{
			APIVersion: "policy/v1", Name: "PodDisruptionBudget", Resource: "poddisruptionbudgets", Compile: compileBudget, Export: exportBudget,
		}),
	}
}

func compilePriorityClass(c *schedulingv1.PriorityClass, r *convert.Review) *view.PriorityClass {
	if c.Value > 1_000_000_000 && !strings.HasPrefix(c.Name, "system-") {
		r.Refuse(field.Forbidden(field.NewPath("value"), "maximum allowed value of a user defined priority is 1000000000"))
	}
	r.Refuse(rules.OneOf(field.NewPath("preemptionPolicy"), ptr.Deref(c.PreemptionPolicy, ""), corev1.PreemptLowerPriority,
		corev1.PreemptNever)...)
	return &view.PriorityClass{Spec: c}
}

func compileRuntimeClass(c *nodev1.RuntimeClass, r *convert.Review) *view.RuntimeClass {
	if c.Handler == "" {
		r.Refuse(field.Required(field.NewPath("handler"), ""))
	}
	return &view.RuntimeClass{Spec: c}
}

func compileLimitRange(l *corev1.LimitRange, r *convert.Review) *view.LimitRange {
	for i := range l.Spec.Limits {
		item, path := &l.Spec.Limits[i], convert.SpecPath.Child("limits").Index(i)
		if item.Type == "" {
			r.Refuse(field.Required(path.Child("type"), ""))
		}
		r.Refuse(rules.OneOf(path.Child("type"), item.Type, corev1.LimitTypePod, corev1.LimitTypeContainer,
			corev1.LimitTypePersistentVolumeClaim)...)
		rules.DefaultLimitRange(item)
		checkRising(r, path, []string{"min", "defaultRequest", "default", "max"}, item.Min, item.DefaultRequest, item.Default, item.Max)
	}
	return &view.LimitRange{Spec: l.Spec.Limits}
}

// checkRising refuses a resource whose amount in one list is above that in a later one.
func checkRising(r *convert.Review, path *field.Path, names []string, lists ...corev1.ResourceList) {
	for i, lower := range lists {
		for _, resource := range slices.Sorted(maps.Keys(lower)) {
			low := lower[resource]
			for j := i + 1; j < len(lists); j++ {
				if high, set := lists[j][resource]; set && low.Cmp(high) > 0 {
					r.Refuse(field.Invalid(path.Child(names[i]).Key(string(resource)), low.String(),
						names[i]+" value "+low.String()+" is greater than "+names[j]+" value "+high.String()))
					break
				}
			}
		}
	}
}

func compileQuota(q *corev1.ResourceQuota, r *convert.Review) *view.ResourceQuota {
	hard := convert.SpecPath.Child("hard")
	r.CheckAmounts(q.Spec.Hard, hard)
	for _, name := range slices.Sorted(maps.Keys(q.Spec.Hard)) {
		r.NotModelled(strings.HasPrefix(string(name), "count/") && !rules.QuotaCountsPods(name) || name == corev1.ResourceServices,
			hard.Key(string(name)), "only pods and their resources are counted")
	}
	r.NotModelled(slices.Contains(q.Spec.Scopes, corev1.ResourceQuotaScopeCrossNamespacePodAffinity), convert.SpecPath.Child("scopes"),
		"the quota covers no pod")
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

func compileBudget(b *policyv1.PodDisruptionBudget, r *convert.Review) *view.DisruptionBudget {
	if b.Spec.MinAvailable != nil && b.Spec.MaxUnavailable != nil {
		r.Refuse(field.Invalid(convert.SpecPath, field.OmitValueType{}, "minAvailable and maxUnavailable cannot be both set"))
	}
	r.CheckShare(b.Spec.MinAvailable, convert.SpecPath.Child("minAvailable"))
	r.CheckShare(b.Spec.MaxUnavailable, convert.SpecPath.Child("maxUnavailable"))
	r.NotModelled(ptr.Deref(b.Spec.UnhealthyPodEvictionPolicy, "") == policyv1.AlwaysAllow,
		convert.SpecPath.Child("unhealthyPodEvictionPolicy"),
		"the budget guards a pod that is not ready too")
	return &view.DisruptionBudget{Spec: view.DisruptionBudgetSpec{
		Selector: r.Selector(b.Spec.Selector, convert.SpecPath.Child("selector")), MinAvailable: b.Spec.MinAvailable,
		MaxUnavailable: b.Spec.MaxUnavailable,
	}}
}

func exportBudget(b *view.DisruptionBudget, state *view.State) *policyv1.PodDisruptionBudget {
	return &policyv1.PodDisruptionBudget{
		Spec: policyv1.PodDisruptionBudgetSpec{
			Selector: convert.ExportSelector(b.Spec.Selector), MinAvailable: b.Spec.MinAvailable, MaxUnavailable: b.Spec.MaxUnavailable,
		},
		Status: policyv1.PodDisruptionBudgetStatus{DisruptionsAllowed: int32(rules.DisruptionsAllowed(state, b))},
	}
}
