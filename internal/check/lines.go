package check

import (
	"cmp"
	"fmt"
	"path"
	"reflect"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/model"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/view"
)

// Lines are the facts of a state, sorted, with one line for each object.
type Lines []string

// LinesOf reads the view of any target.
func LinesOf(state *view.State) Lines {
	objects := objectSet{}
	for obj := range state.Objects() {
		api := state.API.Get(obj).(convert.APIObject)
		objects[objectID{kindOf(api), api.GetNamespace(), api.GetName()}] = api
	}
	var lines Lines
	for id, obj := range objects {
		name := objects.stableName(obj)
		var words []string
		if pod, isPod := obj.(*corev1.Pod); isPod {
			words = objects.podWords(pod)
		} else if fact := all.Fact(obj); fact != nil {
			words = fieldWords(reflect.ValueOf(fact.Fields))
		} else {
			continue
		}
		if id.kind == "Node" {
			name = objects.nodeName(id.name)
		}
		if obj.GetDeletionTimestamp() != nil {
			words = append(words, "deleting")
		}
		lines = append(lines, strings.Join(append([]string{id.kind, strings.TrimPrefix(name, strings.ToLower(id.kind)+"/")}, words...), " "))
	}
	slices.Sort(lines)
	return lines
}

func (s objectSet) nodeName(name string) string {
	if node := s[objectID{kind: "Node", name: name}]; node != nil {
		return path.Join(cmp.Or(node.GetLabels()[model.AlikeLabel], name), node.GetLabels()[corev1.LabelInstanceTypeStable])
	}
	return name
}

func (s objectSet) podWords(pod *corev1.Pod) []string {
	words := []string{string(pod.Status.Phase)}
	if pod.Spec.NodeName != "" {
		words = append(words, "on="+s.nodeName(pod.Spec.NodeName))
	}
	for _, c := range pod.Status.Conditions {
		switch {
		case c.Type == corev1.PodReady && c.Status == corev1.ConditionTrue:
			words = append(words, "ready")
		case c.Type == corev1.PodScheduled && c.Status != corev1.ConditionTrue, c.Type == corev1.DisruptionTarget && c.Status == corev1.ConditionTrue:
			words = append(words, c.Reason)
		}
	}
	slices.Sort(words[1:])
	return words
}

// fieldWords leaves out the fields that are empty.
func fieldWords(fields reflect.Value) (words []string) {
	for field, value := range fields.Fields() {
		name, text := field.Tag.Get("json"), strings.TrimPrefix(fmt.Sprint(value), "map")
		switch {
		case value.IsZero() || text == "[]":
		case value.Kind() == reflect.Bool:
			words = append(words, name)
		default:
			words = append(words, name+"="+text)
		}
	}
	return words
}

// Minus returns the lines that others lack, as often as they do.
func (l Lines) Minus(others Lines) (left Lines) {
	for _, line := range l {
		for len(others) > 0 && others[0] < line {
			others = others[1:]
		}
		if len(others) > 0 && others[0] == line {
			others = others[1:]
		} else {
			left = append(left, line)
		}
	}
	return left
}
