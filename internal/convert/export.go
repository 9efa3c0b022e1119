package convert

import (
	"fmt"
	"io"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/yaml"

	"github.com/raysim/raysim/internal/output"
	"github.com/raysim/raysim/internal/view"
)

// epoch is the wall time at which every simulated trial begins, so that reruns give the same bytes.
var epoch = time.Date(2026, time.January, 1, 0, 0, 0, 0, time.UTC)

// timestamp is nil for view.Never.
func timestamp(at time.Duration) *metav1.Time {
	if at == view.Never {
		return nil
	}
	return &metav1.Time{Time: epoch.Add(at)}
}

func conditionStatus[T ~string](holds bool) T {
	if holds {
		return "True"
	}
	return "False"
}

// Export converts an object back to its API type.
func Export(obj view.Object, state *view.State) APIObject {
	mapping, m := Of(obj.Kind()), obj.Metadata()
	exported := mapping.export(obj, state)
	exported.GetObjectKind().SetGroupVersionKind(mapping.GVK)
	exported.SetName(m.Name)
	exported.SetNamespace(m.Namespace)
	exported.SetUID(uid(m))
	exported.SetLabels(m.Labels)
	exported.SetAnnotations(m.Annotations)
	exported.SetCreationTimestamp(*timestamp(m.Created))
	if m.Generated {
		exported.SetGenerateName(m.Name[:max(0, len(m.Name)-5)])
	}
	if m.Deleting {
		exported.SetDeletionTimestamp(timestamp(state.Now))
	}
	if m.Owner != nil {
		gvk, owner := Of(m.Owner.Kind()).GVK, m.Owner.Metadata()
		exported.SetOwnerReferences([]metav1.OwnerReference{{
			APIVersion: gvk.GroupVersion().String(), Kind: gvk.Kind, Name: owner.Name, UID: uid(owner), Controller: new(true),
		}})
	}
	return exported
}

func uid(m *view.Meta) types.UID {
	return types.UID(fmt.Sprintf("00000000-0000-0000-0000-%012x", m.UID))
}

// WriteState writes every object of a state as `kubectl get -o json` would.
func WriteState(w io.Writer, state *view.State) error {
	var objects []APIObject
	for obj := range state.Objects() {
		objects = append(objects, Export(obj, state))
	}
	return WriteList(w, objects)
}

// WriteList writes objects as a v1 List, without the values of environment variables and passwords.
func WriteList(w io.Writer, objects []APIObject) error {
	list := &unstructured.UnstructuredList{}
	list.SetAPIVersion("v1")
	list.SetKind("List")
	for _, obj := range objects {
		content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(obj.DeepCopyObject())
		if err != nil {
			return err
		}
		redact(content)
		list.Items = append(list.Items, unstructured.Unstructured{Object: content})
	}
	return output.JSON(w, list)
}

// redact goes by key, at any depth, since every kind embeds pod templates somewhere else.
func redact(content any) {
	switch content := content.(type) {
	case []any:
		for _, item := range content {
			redact(item)
		}
	case map[string]any:
		for key, value := range content {
			switch key {
			case "env":
				variables, _ := value.([]any)
				for _, variable := range variables {
					fields, _ := variable.(map[string]any)
					delete(fields, "value")
				}
			case "env_vars", "redis-password", "redisPassword", "managedFields", corev1.LastAppliedConfigAnnotation:
				delete(content, key)
			case "serveConfigV2", "runtimeEnvYAML":
				text, _ := value.(string)
				content[key] = redactYAML(text)
			default:
				redact(value)
			}
		}
	}
}

func redactYAML(text string) string {
	var content map[string]any
	if err := yaml.Unmarshal([]byte(text), &content); err != nil || content == nil {
		return ""
	}
	redact(content)
	redacted, _ := yaml.Marshal(content)
	return string(redacted)
}
