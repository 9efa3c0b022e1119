package check

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/view"
)

// Facts are a state as a recording has it: by section, object and field, each value as JSON gives it.
type Facts map[string]map[string]map[string]any

// FactsOf reads a List, as --state writes it on any target.
func FactsOf(state []byte) (Facts, error) {
	objects, err := decodeList(state)
	if err != nil {
		return nil, err
	}
	sections, pods := map[string]map[string]any{}, map[string]*podFacts{}
	note := func(section, name string, fields any) {
		if sections[section] == nil {
			sections[section] = map[string]any{}
		}
		sections[section][name] = fields
	}
	for _, obj := range objects {
		name := objects.stableName(obj)
		if pod, isPod := obj.(*corev1.Pod); isPod {
			pods[name] = pods[name].with(pod)
			note("pods", name, pods[name])
		}
		switch fact := all.Fact(obj); {
		case fact == nil:
		case fact.Named:
			note(fact.Section, obj.GetName(), fact.Fields)
		default:
			note(fact.Section, name, fact.Fields)
		}
	}
	text, err := json.Marshal(sections)
	if err != nil {
		return nil, err
	}
	var facts Facts
	err = json.Unmarshal(text, &facts)
	return facts, err
}

// Against lists where got differs from what was recorded. Partial allows objects that the recording does not name.
func (want Facts) Against(got Facts, partial bool) []string {
	var gaps []string
	for section, objects := range want {
		for name := range got[section] {
			if _, recorded := objects[name]; !recorded && !partial {
				gaps = append(gaps, fmt.Sprintf("%s %s should not exist", section, name))
			}
		}
		for name, fields := range objects {
			for field, value := range fields {
				if seen := got[section][name][field]; !reflect.DeepEqual(seen, value) {
					gaps = append(gaps, fmt.Sprintf("%s %s %s: got %v, want %v", section, name, field, seen, value))
				}
			}
		}
	}
	slices.Sort(gaps)
	return gaps
}

type objectID struct{ kind, namespace, name string }

type objectSet map[objectID]convert.APIObject

func kindOf(obj convert.APIObject) string { return obj.GetObjectKind().GroupVersionKind().Kind }

func decodeList(text []byte) (objectSet, error) {
	var list unstructured.UnstructuredList
	err := list.UnmarshalJSON(text)
	if err != nil {
		return nil, err
	}
	objects := objectSet{}
	for _, item := range list.Items {
		obj := all.Kinds.NewObject(item.GroupVersionKind())
		err := runtime.DefaultUnstructuredConverter.FromUnstructured(item.Object, obj)
		if err != nil {
			return nil, err
		}
		objects[objectID{item.GetKind(), item.GetNamespace(), item.GetName()}] = obj
	}
	return objects, nil
}

// stableName names an object after its topmost owner, since its own name is generated.
func (s objectSet) stableName(obj convert.APIObject) string {
	for _, ref := range obj.GetOwnerReferences() {
		switch owner := s[objectID{ref.Kind, obj.GetNamespace(), ref.Name}]; {
		case owner == nil:
			return strings.ToLower(ref.Kind) + "/(gone)"
		case kindOf(obj) == "Job" && ref.Kind == "RayCluster":
			return s.stableName(owner) + "/clean-up"
		case kindOf(obj) == "Job":
			return s.stableName(owner) + "/submitter"
		case kindOf(obj) == "Pod" && ref.Kind == "RayCluster":
			return s.stableName(owner) + "/" + obj.GetLabels()[view.RayGroupLabel]
		default:
			return s.stableName(owner)
		}
	}
	if obj.GetNamespace() != corev1.NamespaceDefault && obj.GetLabels()["app"] == obj.GetNamespace() && obj.GetNamespace() != "" {
		// A program's own helper, in the namespace that is named for it.
		return strings.ToLower(kindOf(obj)) + "/" + obj.GetNamespace()
	}
	return strings.ToLower(kindOf(obj)) + "/" + obj.GetName()
}

// podFacts are those of all the pods that have one stable name.
type podFacts struct {
	Phases   map[corev1.PodPhase]int `json:"phases"`
	Nodes    map[string]int          `json:"nodes"`
	Messages []string                `json:"messages"`
}

func (p *podFacts) with(pod *corev1.Pod) *podFacts {
	if p == nil {
		p = &podFacts{map[corev1.PodPhase]int{}, map[string]int{}, []string{}}
	}
	p.Phases[pod.Status.Phase]++
	if pod.Spec.NodeName != "" {
		p.Nodes[pod.Spec.NodeName]++
		return p
	}
	message := ""
	for _, condition := range pod.Status.Conditions {
		if condition.Type == corev1.PodScheduled {
			message = condition.Message
		}
	}
	p.Messages = slices.Compact(slices.Sorted(slices.Values(append(p.Messages, message))))
	return p
}
