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
	*family
	*relations
	*appetite
	users
	// spec is that of the first pod of this shape. Those of its parts may differ in what is not theirs.
	spec *view.PodSpec
}

// appetite is what the scores of one node depend on that are not scaled against other nodes: the amounts and the images.
type appetite struct {
	users
	cpu, memory, scoredCPU, scoredMemory int64
}

// family is what the filters of one node depend on, but for the amounts that a pod asks for.
type family struct {
	users
	spec     *view.PodSpec
	priority int32
	ports    []rules.HostPort
	// named is nil unless the node affinity allows only nodes of certain names.
	named     sets.Set[string]
	preferred *nodeaffinity.PreferredSchedulingTerms
	// coverage counts the domains that take part in each kind of hard spread, as of an epoch.
	coverage map[string]coverage
}

// relations is how the pods of a family in one namespace stand to other pods.
type relations struct {
	users
	of        *family
	namespace string

	hardSpread, softSpread []*spread
	defaults               map[defaultsKey][]*spread
	terms                  []*term
	// bearers are the pods with these terms that hold room or are nominated.
	bearers map[*Pod]struct{}
}

// users counts the pods that the cache knows.
type users int

func (u users) unused() bool { return u == 0 }

func (s *Shape) use(sign users) {
	s.users += sign
	s.family.users += sign
	s.relations.users += sign
	s.appetite.users += sign
}

// Contradictory reports whether the node affinity asks for a node to have two names.
func (s *Shape) Contradictory() bool { return s.named != nil && s.named.Len() == 0 }

// shapeTable finds each part of a shape by its content, which is equal for two only if every filter and score treats them alike.
type shapeTable struct {
	// last is the latest answer of bySpec, as pods of one template come in runs.
	lastKey   specKey
	last      *Shape
	bySpec    map[specKey]*Shape
	shapes    map[string]*Shape
	families  map[string]*family
	relations map[string]*relations
	appetites map[string]*appetite
	// misses counts down the lookups by content until the next sweep.
	misses  int
	content []byte
}

type specKey struct {
	spec      *view.PodSpec
	namespace string
}

// sweep drops what no pod uses.
func (t *shapeTable) sweep() {
	const fewestMisses = 256
	t.bySpec, t.lastKey = map[specKey]*Shape{}, specKey{}
	t.shapes, t.families, t.relations, t.appetites = inUse(t.shapes), inUse(t.families), inUse(t.relations), inUse(t.appetites)
	t.misses = max(fewestMisses, len(t.shapes))
}

func inUse[V interface{ unused() bool }](all map[string]V) map[string]V {
	used := map[string]V{}
	for content, v := range all {
		if !v.unused() {
			used[content] = v
		}
	}
	return used
}

func intern[V any](table map[string]*V, content []byte, build func() *V) *V {
	v := table[string(content)]
	if v == nil {
		v = build()
		table[string(content)] = v
	}
	return v
}

func (c *Cache) shapeOf(pod *view.Pod) *Shape {
	t, spec, key := &c.shapes, pod.Spec, specKey{pod.Spec, pod.Namespace}
	if key == t.lastKey {
		return t.last
	}
	if shape := t.bySpec[key]; shape != nil {
		t.lastKey, t.last = key, shape
		return shape
	}
	if t.misses == 0 {
		t.sweep()
	}
	t.misses--

	ports, labelKeys := rules.HostPorts(spec), ownLabelKeys(spec)
	t.content = appendFamily(t.content[:0], spec, ports)
	f := intern(t.families, t.content, func() *family { return newFamily(pod, ports) })
	t.content = appendRelations(t.content, pod, labelKeys)
	r := intern(t.relations, t.content, func() *relations { return newRelations(c.state, f, pod) })
	cpu, memory := scoredRequests(spec)
	start := len(t.content)
	t.content = appendAmounts(t.content, spec, cpu, memory)
	a := intern(t.appetites, t.content[start:], func() *appetite {
		return &appetite{cpu: spec.Requests.CPU, memory: spec.Requests.Memory, scoredCPU: cpu, scoredMemory: memory}
	})
	shape := intern(t.shapes, t.content, func() *Shape { return &Shape{family: f, relations: r, appetite: a, spec: spec} })
	if len(labelKeys) == 0 {
		t.bySpec[key] = shape
	}
	return shape
}

func appendSpec(content []byte, spec *corev1.PodSpec) []byte {
	size := spec.Size()
	content = slices.Grow(binary.AppendVarint(content, int64(size)), size)
	_, _ = spec.MarshalToSizedBuffer(content[len(content):][:size]) // Generated code for these types has no way to fail.
	return content[:len(content)+size]
}

func appendFamily(content []byte, spec *view.PodSpec, ports []rules.HostPort) []byte {
	wishes := corev1.PodSpec{
		NodeSelector: spec.NodeSelector, Tolerations: spec.Tolerations, Priority: spec.Priority, PreemptionPolicy: spec.PreemptionPolicy,
	}
	if spec.Affinity != nil && spec.Affinity.NodeAffinity != nil {
		wishes.Affinity = &corev1.Affinity{NodeAffinity: spec.Affinity.NodeAffinity}
	}
	content = appendSpec(content, &wishes)
	for _, other := range spec.Requests.Others {
		content = append(append(content, other.Name...), ' ')
	}
	if len(ports) > 0 {
		content = fmt.Append(content, ports)
	}
	return append(content, 0)
}

func appendRelations(content []byte, pod *view.Pod, labelKeys []string) []byte {
	if spec := pod.Spec; spec.Affinity != nil || len(spec.TopologySpreadConstraints) > 0 {
		content = appendSpec(content, &corev1.PodSpec{Affinity: spec.Affinity, TopologySpreadConstraints: spec.TopologySpreadConstraints})
	}
	for _, key := range labelKeys {
		value, has := pod.Labels[key]
		content = fmt.Appendf(content, " %q %t", value, has)
	}
	return append(append(content, pod.Namespace...), 0)
}

func appendAmounts(content []byte, spec *view.PodSpec, scoredCPU, scoredMemory int64) []byte {
	for _, amount := range [...]int64{spec.Requests.CPU, spec.Requests.Memory, scoredCPU, scoredMemory} {
		content = binary.AppendVarint(content, amount)
	}
	for _, other := range spec.Requests.Others {
		content = binary.AppendVarint(content, other.Value)
	}
	for container := range rules.Containers(spec.PodSpec) {
		content = append(append(content, 0), container.Image...)
	}
	return content
}

func newRelations(state *view.State, f *family, pod *view.Pod) *relations {
	r := &relations{of: f, namespace: pod.Namespace}
	r.hardSpread, r.softSpread = r.spreads(pod, corev1.DoNotSchedule), r.spreads(pod, corev1.ScheduleAnyway)
	r.readTerms(state, pod)
	return r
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

func newFamily(pod *view.Pod, ports []rules.HostPort) *family {
	f := &family{spec: pod.Spec, priority: pod.Priority(), ports: ports}
	if f.spec.Affinity == nil || f.spec.Affinity.NodeAffinity == nil {
		return f
	}
	affinity := f.spec.Affinity.NodeAffinity
	if terms := affinity.PreferredDuringSchedulingIgnoredDuringExecution; len(terms) > 0 {
		// Terms that do not parse leave nil, and so no preference.
		f.preferred, _ = nodeaffinity.NewPreferredSchedulingTerms(terms)
	}
	if required := affinity.RequiredDuringSchedulingIgnoredDuringExecution; required != nil {
		f.named = namedNodes(required.NodeSelectorTerms)
	}
	return f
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
