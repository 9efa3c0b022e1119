package kueue

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	resourcehelper "k8s.io/component-helpers/resource"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"
	"k8s.io/utils/ptr"

	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

// queuedPodSpec returns a copy of the spec that a Workload holds for a pod.
func queuedPodSpec(pod QueuedPod) *corev1.PodSpec {
	spec := pod.Spec.DeepCopy()
	if pod.CleansRedis && len(spec.Containers) > 0 {
		requests := &spec.Containers[0].Resources.Requests
		cleanup := view.ResourceList("200m", "256Mi")
		rules.FillIn(requests, cleanup)
		for name, least := range cleanup {
			if least.Cmp((*requests)[name]) > 0 {
				(*requests)[name] = least
			}
		}
	}
	if pod.Submits {
		spec.Containers = append(spec.Containers, view.SubmitterContainer(""))
	}
	return spec
}

// Demand is what one pod counts for in Kueue.
type Demand struct {
	// Requests is sorted by name. An explicit zero is listed, since it still gets a flavor.
	Requests []view.Amount
	// Whole also has the resources that quota leaves out.
	Whole view.Resources
	// Invalid is why Kueue will not consider the pod, if so.
	Invalid string
}

// Demand applies a namespace's defaults as Kueue does. Unlike the API server, it prefers a LimitRange's default request to the pod's limit.
func (q Queueing) Demand(state *view.State, namespace string, pod QueuedPod) Demand {
	spec := queuedPodSpec(pod)
	class := view.Get[*view.RuntimeClass](state, view.Key{Name: ptr.Deref(spec.RuntimeClassName, "")})
	if class != nil && class.Spec.Overhead != nil && len(spec.Overhead) == 0 {
		spec.Overhead = class.Spec.Overhead.PodFixed
	}
	limitRanges := slices.Collect(view.In[*view.LimitRange](state, namespace))
	rules.DefaultResources(spec, limitRanges)
	rules.RequestLimits(spec)

	demand := Demand{Invalid: invalidDemand(spec, limitRanges)}
	requests := resourcehelper.PodRequests(&corev1.Pod{Spec: *spec}, resourcehelper.PodResourcesOptions{})
	demand.Whole = view.NewResources(requests)
	for _, name := range slices.Sorted(maps.Keys(requests)) {
		if !slices.ContainsFunc(q.ExcludedPrefixes, func(prefix string) bool { return strings.HasPrefix(string(name), prefix) }) {
			demand.Requests = append(demand.Requests, view.Amount{Name: name, Value: max(0, view.ValueOf(name, requests[name]))})
		}
	}
	return demand
}

func invalidDemand(spec *corev1.PodSpec, limitRanges []*view.LimitRange) string {
	for container := range rules.Containers(spec) {
		for _, name := range slices.Sorted(maps.Keys(container.Resources.Limits)) {
			if request := container.Resources.Requests[name]; request.Cmp(container.Resources.Limits[name]) > 0 {
				return fmt.Sprintf("resources validation failed: %s of container %s: requests must not exceed its limits", name, container.Name)
			}
		}
	}
	for _, limitRange := range limitRanges {
		for _, item := range limitRange.Spec {
			if fault := requestsOutside(spec, item); fault != "" {
				return "resources didn't satisfy LimitRange constraints: " + fault
			}
		}
	}
	return ""
}

func requestsOutside(spec *corev1.PodSpec, item corev1.LimitRangeItem) string {
	var lists []corev1.ResourceList
	switch item.Type {
	case corev1.LimitTypePod:
		lists = append(lists, resourcehelper.PodRequests(&corev1.Pod{Spec: *spec}, resourcehelper.PodResourcesOptions{}))
	case corev1.LimitTypeContainer:
		for container := range rules.Containers(spec) {
			// Its limits are held against the bounds too, though the message speaks of requests. Those of a whole pod are not.
			lists = append(lists, container.Resources.Requests, container.Resources.Limits)
		}
	}
	for _, requests := range lists {
		for _, name := range slices.Sorted(maps.Keys(requests)) {
			if most, set := item.Max[name]; set && most.Cmp(requests[name]) < 0 {
				return string(name) + ": requests must not be above the limitRange max"
			}
			if least, set := item.Min[name]; set && least.Cmp(requests[name]) > 0 {
				return string(name) + ": requests must not be below the limitRange min"
			}
		}
	}
	return ""
}

// flavorMismatch is why a pod may not use a flavor, in Kueue's words, or "".
func flavorMismatch(spec *view.PodSpec, flavor *ResourceFlavor) string {
	if taint, blocked := rules.BlockingTaint(slices.Concat(spec.Tolerations, flavor.Spec.Tolerations), flavor.Spec.NodeTaints); blocked {
		return fmt.Sprintf("untolerated taint {%s %s %s <nil>} in flavor %s", taint.Key, taint.Value, taint.Effect, flavor.Name)
	}
	if !allowsLabels(spec, flavor.Spec.NodeLabels) {
		return fmt.Sprintf("flavor %s doesn't match node affinity", flavor.Name)
	}
	return ""
}

// allowsLabels matches the pod's selector and required affinity, cut down to the keys that are among the labels.
func allowsLabels(spec *view.PodSpec, labels map[string]string) bool {
	for key, wanted := range spec.NodeSelector {
		if value, has := labels[key]; has && value != wanted {
			return false
		}
	}
	if spec.Affinity == nil || spec.Affinity.NodeAffinity == nil || spec.Affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution == nil {
		return true
	}
	var cut corev1.NodeSelector
	for _, term := range spec.Affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution.NodeSelectorTerms {
		relevant := slices.DeleteFunc(slices.Clone(term.MatchExpressions), func(e corev1.NodeSelectorRequirement) bool {
			_, has := labels[e.Key]
			return !has
		})
		if len(relevant) == 0 {
			return true
		}
		cut.NodeSelectorTerms = append(cut.NodeSelectorTerms, corev1.NodeSelectorTerm{MatchExpressions: relevant})
	}
	matches, _ := nodeaffinity.NewLazyErrorNodeSelector(&cut).Match(&corev1.Node{ObjectMeta: metav1.ObjectMeta{Labels: labels}})
	return matches || len(cut.NodeSelectorTerms) == 0
}

// withFlavor returns the spec with a flavor's node labels and tolerations added, as admission leaves it.
func withFlavor(spec *view.PodSpec, flavor FlavorSpec) *view.PodSpec {
	if len(flavor.NodeLabels) == 0 && len(flavor.Tolerations) == 0 {
		return spec
	}
	return spec.With(func(s *corev1.PodSpec) {
		if s.NodeSelector == nil && len(flavor.NodeLabels) > 0 {
			s.NodeSelector = map[string]string{}
		}
		maps.Copy(s.NodeSelector, flavor.NodeLabels)
		for _, toleration := range flavor.Tolerations {
			if !slices.ContainsFunc(s.Tolerations, func(own corev1.Toleration) bool { return own.MatchToleration(&toleration) }) {
				s.Tolerations = append(s.Tolerations, toleration)
			}
		}
	})
}

// Need is what a pod asks of one resource group.
type Need struct {
	Group *ResourceGroup
	// Each is per pod, for the covered resources that the pod names. Pods count too, where they are covered.
	Each []view.Amount
}

// Needs sorts a pod's requests into a queue's resource groups. Uncovered is the first that has none, and so never fits.
func Needs(queue *ClusterQueueSpec, demand Demand) (needs []Need, uncovered corev1.ResourceName) {
	for i := range queue.Groups {
		need := Need{Group: &queue.Groups[i]}
		for _, name := range need.Group.Covered {
			if name == corev1.ResourcePods {
				need.Each = append(need.Each, view.Amount{Name: name, Value: 1})
			} else if i := slices.IndexFunc(demand.Requests, func(a view.Amount) bool { return a.Name == name }); i >= 0 {
				need.Each = append(need.Each, demand.Requests[i])
			}
		}
		if len(need.Each) > 0 {
			needs = append(needs, need)
		}
	}
	for _, request := range demand.Requests {
		if request.Value > 0 &&
			!slices.ContainsFunc(queue.Groups, func(g ResourceGroup) bool { return slices.Contains(g.Covered, request.Name) }) {
			return needs, request.Name
		}
	}
	return needs, ""
}
