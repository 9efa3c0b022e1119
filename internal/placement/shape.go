package placement

import (
	"encoding/binary"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	resourcehelper "k8s.io/component-helpers/resource"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"

	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

// Shape is all that placing a pod depends on, but for its labels. Pods of different templates
// share one if they ask for the same, so what was worked out for one pod serves the next.
type Shape struct {
	spec      *view.PodSpec
	namespace string
	priority  int32

	scoredCPU, scoredMemory int64
	ports                   []rules.HostPort
	// named is nil unless the node affinity allows only nodes of certain names.
	named     sets.Set[string]
	preferred *nodeaffinity.PreferredSchedulingTerms

	hardSpread, softSpread []*spread
	terms                  []*term
	// bearers are the pods of a shape with terms that hold room or are nominated.
	bearers map[*Pod]struct{}

	memo *memo
}

// Contradictory reports whether the node affinity asks for a node to have two names.
func (s *Shape) Contradictory() bool { return s.named != nil && s.named.Len() == 0 }

// shapeTable only saves work, so it starts afresh when it grows large.
type shapeTable struct {
	bySpec    map[specKey]*Shape
	byContent map[string]*Shape
	defaults  map[defaultsKey][]*spread
}

type specKey struct {
	spec      *view.PodSpec
	namespace string
}

func remember[K comparable, V any](table *map[K]V, key K, value V) {
	const most = 4096
	if *table == nil || len(*table) >= most {
		*table = map[K]V{}
	}
	(*table)[key] = value
}

func (c *Cache) shapeOf(pod *view.Pod) *Shape {
	key := specKey{pod.Spec, pod.Namespace}
	if shape := c.shapes.bySpec[key]; shape != nil {
		return shape
	}
	shape := &Shape{spec: pod.Spec, namespace: pod.Namespace, priority: pod.Priority(), ports: rules.HostPorts(pod.Spec)}
	shape.scoredCPU, shape.scoredMemory = scoredRequests(pod.Spec)
	labelKeys := ownLabelKeys(pod.Spec)
	content := shape.content(labelKeys, pod.Labels)
	if known := c.shapes.byContent[string(content)]; known != nil {
		shape = known
	} else {
		shape.readNodeAffinity()
		shape.readSpread(pod.Labels)
		shape.readTerms(c.state, pod.Labels)
		remember(&c.shapes.byContent, string(content), shape)
	}
	if len(labelKeys) == 0 {
		remember(&c.shapes.bySpec, key, shape)
	}
	return shape
}

// content is equal for two shapes only if every filter and score treats them alike.
func (s *Shape) content(labelKeys []string, podLabels map[string]string) []byte {
	spec := s.spec
	wishes := corev1.PodSpec{
		NodeSelector: spec.NodeSelector, Affinity: spec.Affinity, Tolerations: spec.Tolerations,
		TopologySpreadConstraints: spec.TopologySpreadConstraints, Priority: spec.Priority, PreemptionPolicy: spec.PreemptionPolicy,
	}
	content, _ := wishes.Marshal() // Generated code for these types has no way to fail.
	for _, amount := range []int64{spec.Requests.CPU, spec.Requests.Memory, s.scoredCPU, s.scoredMemory} {
		content = binary.AppendVarint(content, amount)
	}
	content = append(content, s.namespace...)
	for container := range rules.Containers(spec.PodSpec) {
		content = append(append(content, 0), container.Image...)
	}
	if len(spec.Requests.Others)+len(s.ports) > 0 {
		content = fmt.Append(content, spec.Requests.Others, s.ports)
	}
	for _, key := range labelKeys {
		value, has := podLabels[key]
		content = fmt.Appendf(content, " %q %t", value, has)
	}
	return content
}

// ownLabelKeys lists the pod's own labels that its selectors take in.
func ownLabelKeys(spec *view.PodSpec) []string {
	var keys []string
	for _, constraint := range spec.TopologySpreadConstraints {
		keys = append(keys, constraint.MatchLabelKeys...)
	}
	for _, written := range writtenTerms(spec.Affinity) {
		keys = slices.Concat(keys, written.MatchLabelKeys, written.MismatchLabelKeys)
	}
	return keys
}

var missingRequests = corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("100m"), corev1.ResourceMemory: resource.MustParse("200Mi")}

// scoredRequests is what LeastAllocated takes a pod to use, so that pods without requests spread too.
func scoredRequests(spec *view.PodSpec) (cpu, memory int64) {
	for container := range rules.Containers(spec.PodSpec) {
		_, hasCPU := container.Resources.Requests[corev1.ResourceCPU]
		_, hasMemory := container.Resources.Requests[corev1.ResourceMemory]
		if !hasCPU || !hasMemory {
			list := resourcehelper.PodRequests(&corev1.Pod{Spec: *spec.PodSpec}, resourcehelper.PodResourcesOptions{NonMissingContainerRequests: missingRequests})
			return list.Cpu().MilliValue(), list.Memory().Value()
		}
	}
	return spec.Requests.CPU, spec.Requests.Memory
}

func (s *Shape) readNodeAffinity() {
	if s.spec.Affinity == nil || s.spec.Affinity.NodeAffinity == nil {
		return
	}
	affinity := s.spec.Affinity.NodeAffinity
	if terms := affinity.PreferredDuringSchedulingIgnoredDuringExecution; len(terms) > 0 {
		// Terms that do not parse leave nil, and so no preference.
		s.preferred, _ = nodeaffinity.NewPreferredSchedulingTerms(terms)
	}
	if required := affinity.RequiredDuringSchedulingIgnoredDuringExecution; required != nil {
		s.named = namedNodes(required.NodeSelectorTerms)
	}
}

func namedNodes(terms []corev1.NodeSelectorTerm) sets.Set[string] {
	var named sets.Set[string]
	for _, term := range terms {
		var ofTerm sets.Set[string]
		for _, field := range term.MatchFields {
			if field.Key != metav1.ObjectNameField || field.Operator != corev1.NodeSelectorOpIn {
				continue
			}
			if values := sets.New(field.Values...); ofTerm == nil {
				ofTerm = values
			} else {
				ofTerm = ofTerm.Intersection(values)
			}
		}
		if ofTerm == nil {
			return nil
		}
		named = named.Union(ofTerm)
	}
	return named
}
