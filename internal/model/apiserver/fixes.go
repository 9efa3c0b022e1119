package apiserver

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/raysim/raysim/internal/fix"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// admissionChanges are for an object whose pods the API server refuses.
func admissionChanges(refusal *rules.PodRefusal) fix.Mender {
	return func(o fix.Scene, m *spec.Manifest) []fix.Change {
		switch {
		case refusal.Exceeded != "":
			return raiseResourceQuotas(o, m)
		case refusal.By == rules.ByPodSecurity:
			return append(restrict(o, m), relaxLevel(o, m)...)
		case refusal.By == rules.ByLimitRange:
			return append(widenRanges(o, m), evenOut(m)...)
		case refusal.Name == "" && refusal.By == rules.ByPriorityClass:
			return append(fix.Without("priority")(o, m), fix.Without("preemptionPolicy")(o, m)...)
		case refusal.Name != "" && refusal.By != rules.ByResourceQuota:
			return classChanges(o, m, view.Kind(refusal.By), refusal.Name)
		}
		return evenOut(m)
	}
}

func classChanges(o fix.Scene, m *spec.Manifest, kind view.Kind, name string) []fix.Change {
	field, created := ".priorityClassName", fmt.Sprintf("{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: %q}, value: 0}", name)
	if kind == "RuntimeClass" {
		field, created = ".runtimeClassName", fmt.Sprintf("{apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: %q}, handler: runc}", name)
	}
	create := fix.Change{Words: fmt.Sprintf("create the %s %s", kind, name), Target: m, Added: []string{created}, Toll: fix.Capacity}
	near := o.Nearest(kind, "", name)
	if near == "" {
		return []fix.Change{create}
	}
	rename := fix.Change{Words: fmt.Sprintf("change the %s from %s to %s", kind, name, near), Target: m}
	for _, source := range m.PodSources() {
		if m.Text(source.Path()+field) == name {
			rename.Edits = append(rename.Edits, spec.Edit{Path: source.Path() + field, Value: strconv.Quote(near)})
		}
	}
	return []fix.Change{rename, create}
}

// evenOut gives each request a limit to match, which is what quotas on limits, GPUs and a LimitRange's low default all want.
func evenOut(m *spec.Manifest) []fix.Change {
	even := fix.Change{Target: m}
	var named []string
	for _, source := range m.PodSources() {
		for _, list := range []string{"containers", "initContainers"} {
			for i := range m.Len(source.Path() + "." + list) {
				c := source.Spec.Containers[min(i, len(source.Spec.Containers)-1)]
				if list == "initContainers" {
					c = source.Spec.InitContainers[i]
				}
				for _, name := range slices.Sorted(maps.Keys(c.Resources.Requests)) {
					request, limit := c.Resources.Requests[name], c.Resources.Limits[name]
					if extended := strings.Contains(string(name), "/"); limit.Cmp(request) < 0 || extended && limit.Cmp(request) != 0 {
						path := fmt.Sprintf("%s.%s[%d].resources.limits.%s", source.Path(), list, i, name)
						even.Edits = append(even.Edits, spec.Edit{Path: path, Value: request.String()})
						named = append(named, fmt.Sprintf("limits.%s to %s in %s", name, &request, c.Name))
					}
				}
			}
		}
	}
	var changes []fix.Change
	for i := range even.Edits {
		changes = append(changes, fix.Change{Words: "set " + named[i], Target: m, Edits: even.Edits[i : i+1]})
	}
	const mostSingles = 4
	even.Words = "set " + strings.Join(named, ", ")
	const limitRange = "{apiVersion: v1, kind: LimitRange, metadata: {name: added-defaults, namespace: %q}, " +
		"spec: {limits: [{type: Container, default: {cpu: 500m, memory: 512Mi}}]}}"
	defaults := fix.Change{
		Words: "add a LimitRange that gives containers default requests and limits", Toll: fix.Drastic,
		Target: m, Added: []string{fmt.Sprintf(limitRange, m.Key.Namespace)},
	}
	if len(changes) > 1 {
		changes = append(changes[:min(len(changes), mostSingles)], even)
	}
	return append(changes, defaults)
}

// raiseResourceQuotas raises each amount to what the namespace uses with all of the object's pods.
func raiseResourceQuotas(o fix.Scene, m *spec.Manifest) []fix.Change {
	var changes []fix.Change
	for quota := range view.In[*view.ResourceQuota](o.State, m.Key.Namespace) {
		used := maps.Clone(quota.Used)
		if live := o.State.Find(m.Object.Kind(), m.Key); live != nil {
			for pod := range view.PodsUnder(live) {
				if !pod.Ended() {
					rules.Charge(used, quota, pod.Spec, -1)
				}
			}
		}
		for _, source := range m.PodSources() {
			if admission := rules.AdmitPod(o.State, rules.Plugins{}, m.Key.Namespace, source.Spec); admission.Spec != nil {
				rules.Charge(used, quota, admission.Spec, int64(source.Count))
			}
		}
		raise := fix.Change{Target: o.Manifests.Find(quota), Toll: fix.Capacity}
		var named []fix.Amount
		for _, name := range slices.Sorted(maps.Keys(used)) {
			resource := corev1.ResourceName(strings.TrimPrefix(strings.TrimPrefix(string(name), "requests."), "limits."))
			if due, path := view.Quantity(resource, used[name]), "spec.hard."+string(name); due.Cmp(quota.Spec.Hard[name]) > 0 {
				raise.Edits = append(raise.Edits, spec.Edit{Path: path, Value: due.String()})
				named = append(named, fix.Amount{Path: path, Name: string(name), To: "to " + due.String()})
			}
		}
		if len(named) > 0 && raise.Target != nil {
			changes = append(changes, raise.Saying(fix.Amounts{Before: "raise ", After: " in ResourceQuota " + quota.Name, Set: named}))
		}
	}
	return changes
}

// restrict gives every container the securityContext that the strictest level of Pod Security asks for.
func restrict(_ fix.Scene, m *spec.Manifest) []fix.Change {
	c := fix.Change{Words: "give the containers of " + m.String() + " a restricted securityContext", Target: m}
	confine := func(container string) {
		for _, field := range [][2]string{
			{"allowPrivilegeEscalation", "false"}, {"runAsNonRoot", "true"}, {"capabilities.drop", "[ALL]"},
			{"seccompProfile.type", "RuntimeDefault"},
		} {
			c.Edits = append(c.Edits, spec.Edit{Path: container + ".securityContext." + field[0], Value: field[1]})
		}
	}
	for _, pods := range fix.Templates(m) {
		for _, list := range []string{"initContainers", "containers"} {
			for i := range m.Len(pods.Path() + "." + list) {
				confine(fmt.Sprintf("%s.%s[%d]", pods.Path(), list, i))
			}
		}
	}
	if cluster, at := view.ClusterSpecOf(m.Object); cluster != nil && cluster.Autoscaling {
		confine(at + ".autoscalerOptions")
	}
	return []fix.Change{c}
}

func relaxLevel(s fix.Scene, m *spec.Manifest) (changes []fix.Change) {
	namespace := view.Get[*view.Namespace](s.State, view.Key{Name: m.Key.Namespace})
	for _, level := range []string{"baseline", "privileged"} {
		if namespace != nil && len(changes) == 0 && namespace.Labels[enforceLabel] != level {
			changes = fix.On(namespace, fix.Field(`metadata.labels["`+enforceLabel+`"]`, level, fix.Drastic))(s)
		}
	}
	return changes
}

const enforceLabel = "pod-security.kubernetes.io/enforce"

// widenRanges offers to raise each maximum of the namespace's LimitRanges, and to drop each minimum.
func widenRanges(s fix.Scene, m *spec.Manifest) (changes []fix.Change) {
	for limits := range view.In[*view.LimitRange](s.State, m.Key.Namespace) {
		written := s.Of(limits)
		for i := 0; written != nil && i < written.Len("spec.limits"); i++ {
			for _, name := range []corev1.ResourceName{corev1.ResourceCPU, corev1.ResourceMemory} {
				if least := fmt.Sprintf("spec.limits[%d].min.%s", i, name); written.Has(least) {
					changes = append(changes, fix.Field(least, "null", fix.Drastic)(s, written)...)
				}
				path := fmt.Sprintf("spec.limits[%d].max.%s", i, name)
				most, err := resource.ParseQuantity(written.Text(path))
				if err != nil {
					continue
				}
				changes = append(changes, fix.Each(fix.Multiples(name, most), func(amount string) fix.Change {
					return fix.Set(written, path, amount, fmt.Sprintf("raise the max of %s to %s %s", written, amount, name)).Taking(fix.Capacity)
				})...)
			}
		}
	}
	return changes
}
