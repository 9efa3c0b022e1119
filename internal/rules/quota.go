package rules

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/view"
)

// quotaEntry is what a name in a ResourceQuota, such as "limits.cpu", counts.
type quotaEntry struct {
	resource corev1.ResourceName
	limits   bool
}

func parseQuotaEntry(name corev1.ResourceName) (quotaEntry, bool) {
	text := string(name)
	if rest, ok := strings.CutPrefix(text, "requests."); ok {
		return quotaEntry{resource: corev1.ResourceName(rest)}, name != corev1.ResourceRequestsStorage
	}
	if rest, ok := strings.CutPrefix(text, "limits."); ok {
		return quotaEntry{resource: corev1.ResourceName(rest), limits: true}, overcommittable(corev1.ResourceName(rest))
	}
	if name == corev1.ResourcePods || name == "count/pods" {
		return quotaEntry{resource: corev1.ResourcePods}, true
	}
	return quotaEntry{resource: name}, overcommittable(name) || strings.HasPrefix(text, corev1.ResourceHugePagesPrefix)
}

// QuotaCountsPods reports whether a name in a ResourceQuota's `hard` is one that pods use up.
func QuotaCountsPods(name corev1.ResourceName) bool {
	_, ok := parseQuotaEntry(name)
	return ok
}

func (e quotaEntry) usedBy(spec *view.PodSpec) int64 {
	switch {
	case e.resource == corev1.ResourcePods:
		return 1
	case e.limits:
		return spec.Limits.Get(e.resource)
	}
	return spec.Requests.Get(e.resource)
}

// Charge adds sign times an admitted pod to a quota's usage, if the pod is within its scopes.
func Charge(used map[corev1.ResourceName]int64, quota *view.ResourceQuota, spec *view.PodSpec, sign int64) {
	if !inScope(quota.Spec, spec) {
		return
	}
	for name := range quota.Spec.Hard {
		if entry, ok := parseQuotaEntry(name); ok {
			used[name] += sign * entry.usedBy(spec)
		}
	}
}

// QuotaUsed counts a quota's usage afresh. Pending and terminating pods count too.
func QuotaUsed(state *view.State, quota *view.ResourceQuota) map[corev1.ResourceName]int64 {
	used := map[corev1.ResourceName]int64{}
	for pod := range view.In[*view.Pod](state, quota.Namespace) {
		if !pod.Ended() {
			Charge(used, quota, pod.Spec, +1)
		}
	}
	return used
}

// CheckQuota returns why a quota refuses one more admitted pod, or nil.
func CheckQuota(quota *view.ResourceQuota, spec *view.PodSpec) *PodRefusal {
	if !inScope(quota.Spec, spec) {
		return nil
	}
	var unspecified, requested, used, limited []string
	for _, name := range slices.Sorted(maps.Keys(quota.Spec.Hard)) {
		entry, ok := parseQuotaEntry(name)
		if !ok {
			continue
		}
		if containers := entry.unspecifiedIn(spec.PodSpec); len(containers) > 0 {
			unspecified = append(unspecified, fmt.Sprintf("%s for: %s", name, strings.Join(containers, ",")))
		}
		hard, wanted := quota.Spec.Hard[name], entry.usedBy(spec)
		if wanted > 0 && quota.Used[name]+wanted > view.ValueOf(entry.resource, hard) {
			requested = append(requested, fmt.Sprintf("%s=%s", name, view.Quantity(entry.resource, wanted)))
			used = append(used, fmt.Sprintf("%s=%s", name, view.Quantity(entry.resource, quota.Used[name])))
			limited = append(limited, fmt.Sprintf("%s=%s", name, &hard))
		}
	}
	switch {
	case len(unspecified) > 0:
		missing := strings.Join(unspecified, "; ")
		return &PodRefusal{
			By: ByResourceQuota, Name: quota.Name, Unspecified: missing,
			Message: "failed quota: " + quota.Name + ": must specify " + missing,
		}
	case len(requested) > 0:
		amounts := fmt.Sprintf("requested: %s, used: %s, limited: %s",
			strings.Join(requested, ","), strings.Join(used, ","), strings.Join(limited, ","))
		return &PodRefusal{
			By: ByResourceQuota, Name: quota.Name, Exceeded: amounts, Message: "exceeded quota: " + quota.Name + ", " + amounts,
		}
	}
	return nil
}

// unspecifiedIn names the containers that leave out the entry. Only CPU and memory must be given.
func (e quotaEntry) unspecifiedIn(spec *corev1.PodSpec) []string {
	if e.resource != corev1.ResourceCPU && e.resource != corev1.ResourceMemory || spec.Resources != nil {
		return nil
	}
	var names []string
	for container := range Containers(spec) {
		given := container.Resources.Requests
		if e.limits {
			given = container.Resources.Limits
		}
		if _, ok := given[e.resource]; !ok {
			names = append(names, container.Name)
		}
	}
	slices.Sort(names)
	return names
}

func inScope(quota *corev1.ResourceQuotaSpec, spec *view.PodSpec) bool {
	for _, scope := range quota.Scopes {
		if !matchesScope(corev1.ScopedResourceSelectorRequirement{ScopeName: scope, Operator: corev1.ScopeSelectorOpExists}, spec) {
			return false
		}
	}
	return quota.ScopeSelector == nil || !slices.ContainsFunc(quota.ScopeSelector.MatchExpressions,
		func(scope corev1.ScopedResourceSelectorRequirement) bool { return !matchesScope(scope, spec) })
}

func matchesScope(scope corev1.ScopedResourceSelectorRequirement, spec *view.PodSpec) bool {
	bestEffort := spec.Requests.CPU == 0 && spec.Requests.Memory == 0
	switch scope.ScopeName {
	case corev1.ResourceQuotaScopeTerminating:
		return spec.ActiveDeadlineSeconds != nil
	case corev1.ResourceQuotaScopeNotTerminating:
		return spec.ActiveDeadlineSeconds == nil
	case corev1.ResourceQuotaScopeBestEffort:
		return bestEffort
	case corev1.ResourceQuotaScopeNotBestEffort:
		return !bestEffort
	case corev1.ResourceQuotaScopePriorityClass:
		switch scope.Operator {
		case corev1.ScopeSelectorOpIn, corev1.ScopeSelectorOpNotIn:
			return slices.Contains(scope.Values, spec.PriorityClassName) == (scope.Operator == corev1.ScopeSelectorOpIn)
		default:
			return (spec.PriorityClassName != "") == (scope.Operator == corev1.ScopeSelectorOpExists)
		}
	}
	return false
}
