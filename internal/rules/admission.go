package rules

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/raysim/raysim/internal/view"
)

// Admission is a pod spec as the API server would store it, or why it would not.
type Admission struct {
	Spec    *view.PodSpec
	Refusal *PodRefusal
}

// Plugins are the admission plugins that are off by default, and that managed clusters turn on.
type Plugins struct{ ExtendedResourceToleration bool }

// AdmitPod applies defaulting, the admission plugins and validation. Quotas depend on the moment, so CheckQuota is apart.
func AdmitPod(state *view.State, plugins Plugins, namespace string, written *view.PodSpec) Admission {
	spec := written.DeepCopy()
	RequestLimits(spec)
	limitRanges := slices.Collect(view.In[*view.LimitRange](state, namespace))
	DefaultResources(spec, limitRanges)
	if refusal := setPriority(state, spec); refusal != nil {
		return Admission{Refusal: refusal}
	}
	tolerateOutages(spec)
	if plugins.ExtendedResourceToleration {
		tolerateExtendedResources(spec)
	}
	if refusal := applyRuntimeClass(state, spec); refusal != nil {
		return Admission{Refusal: refusal}
	}
	if faults := ValidatePod(spec); len(faults) > 0 {
		return Admission{Refusal: &PodRefusal{By: ByValidation, Message: faults.ToAggregate().Error(), Field: faults[0].Field}}
	}
	admitted := view.NewPodSpec(spec)
	if err := checkLimitRanges(admitted, limitRanges); err != nil {
		return Admission{Refusal: &PodRefusal{By: ByLimitRange, Message: err.Error()}}
	}
	if refusal := checkPodSecurity(state, namespace, spec); refusal != nil {
		return Admission{Refusal: refusal}
	}
	return Admission{Spec: admitted}
}

// RequestLimits makes each limit stand in for a missing request.
func RequestLimits(spec *corev1.PodSpec) {
	for container := range Containers(spec) {
		FillIn(&container.Resources.Requests, container.Resources.Limits)
	}
	if spec.Resources == nil {
		return
	}
	// A pod-level limit stands in only where no container has a request to add up.
	unrequested := maps.Clone(spec.Resources.Limits)
	for container := range Containers(spec) {
		for name := range container.Resources.Requests {
			delete(unrequested, name)
		}
	}
	FillIn(&spec.Resources.Requests, unrequested)
}

// FillIn gives a list the defaults that it lacks.
func FillIn(list *corev1.ResourceList, defaults corev1.ResourceList) {
	for name, quantity := range defaults {
		if _, set := (*list)[name]; set {
			continue
		}
		if *list == nil {
			*list = corev1.ResourceList{}
		}
		(*list)[name] = quantity
	}
}

// PodPriority is the priority that a class gives; the empty name asks for the default.
func PodPriority(state *view.State, className string) (priority int32, policy *corev1.PreemptionPolicy, found bool) {
	switch className {
	case "system-cluster-critical":
		return 2_000_000_000, nil, true
	case "system-node-critical":
		return 2_000_001_000, nil, true
	}
	for class := range view.All[*view.PriorityClass](state) {
		if class.Name == className || className == "" && class.Spec.GlobalDefault {
			return class.Spec.Value, class.Spec.PreemptionPolicy, true
		}
	}
	return 0, nil, className == ""
}

func setPriority(state *view.State, spec *corev1.PodSpec) *PodRefusal {
	priority, policy, found := PodPriority(state, spec.PriorityClassName)
	if !found {
		return &PodRefusal{
			By: ByPriorityClass, Name: spec.PriorityClassName,
			Message: "no PriorityClass with name " + spec.PriorityClassName + " was found",
		}
	}
	if spec.Priority != nil && *spec.Priority != priority {
		const format = "the integer value of priority (%d) must not be provided in pod spec; " +
			"priority admission controller computed %d from the given PriorityClass name"
		return &PodRefusal{By: ByPriorityClass, Message: fmt.Sprintf(format, *spec.Priority, priority)}
	}
	computed := ptr.Deref(policy, corev1.PreemptLowerPriority)
	if spec.PreemptionPolicy != nil && *spec.PreemptionPolicy != computed {
		const format = "the string value of PreemptionPolicy (%s) must not be provided in pod spec; " +
			"priority admission controller computed %s from the given PriorityClass name"
		return &PodRefusal{By: ByPriorityClass, Message: fmt.Sprintf(format, *spec.PreemptionPolicy, computed)}
	}
	spec.Priority, spec.PreemptionPolicy = &priority, &computed
	return nil
}

func tolerateOutages(spec *corev1.PodSpec) {
	for _, key := range []string{corev1.TaintNodeNotReady, corev1.TaintNodeUnreachable} {
		if !Tolerated(spec.Tolerations, corev1.Taint{Key: key, Effect: corev1.TaintEffectNoExecute}) {
			spec.Tolerations = append(spec.Tolerations, corev1.Toleration{
				Key: key, Operator: corev1.TolerationOpExists, Effect: corev1.TaintEffectNoExecute, TolerationSeconds: new(int64(300)),
			})
		}
	}
}

// tolerateExtendedResources lets a pod that asks for a device onto the nodes that are tainted with the device's name.
func tolerateExtendedResources(spec *corev1.PodSpec) {
	for container := range Containers(spec) {
		for _, name := range slices.Sorted(maps.Keys(container.Resources.Requests)) {
			extended := strings.Contains(string(name), "/") && !strings.Contains(string(name), corev1.ResourceDefaultNamespacePrefix)
			toleration := corev1.Toleration{Key: string(name), Operator: corev1.TolerationOpExists, Effect: corev1.TaintEffectNoSchedule}
			if extended && !slices.Contains(spec.Tolerations, toleration) {
				spec.Tolerations = append(spec.Tolerations, toleration)
			}
		}
	}
}

// applyRuntimeClass adds the overhead, node selector and tolerations of the pod's class.
func applyRuntimeClass(state *view.State, spec *corev1.PodSpec) *PodRefusal {
	name := ptr.Deref(spec.RuntimeClassName, "")
	if name == "" {
		return nil
	}
	class := view.Get[*view.RuntimeClass](state, view.Key{Name: name})
	if class == nil {
		return &PodRefusal{By: ByRuntimeClass, Name: name, Message: fmt.Sprintf("pod rejected: RuntimeClass %q not found", name)}
	}
	if overhead := class.Spec.Overhead; overhead != nil {
		spec.Overhead = overhead.PodFixed.DeepCopy()
	}
	scheduling := class.Spec.Scheduling
	if scheduling == nil {
		return nil
	}
	for _, key := range slices.Sorted(maps.Keys(scheduling.NodeSelector)) {
		wanted := scheduling.NodeSelector[key]
		if own, set := spec.NodeSelector[key]; set && own != wanted {
			const format = "conflict: runtimeClass.scheduling.nodeSelector[%s] = %s; pod.spec.nodeSelector[%s] = %s"
			return &PodRefusal{By: ByRuntimeClass, Message: fmt.Sprintf(format, key, wanted, key, own)}
		}
		if spec.NodeSelector == nil {
			spec.NodeSelector = map[string]string{}
		}
		spec.NodeSelector[key] = wanted
	}
	for _, toleration := range scheduling.Tolerations {
		if !slices.ContainsFunc(spec.Tolerations, func(own corev1.Toleration) bool { return own.MatchToleration(&toleration) }) {
			spec.Tolerations = append(spec.Tolerations, toleration)
		}
	}
	return nil
}
