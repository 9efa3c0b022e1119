package convert

import (
	"encoding/json"
	"fmt"
	"io"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"

	"github.com/raysim/raysim/internal/output"
	"github.com/raysim/raysim/internal/secret"
	"github.com/raysim/raysim/internal/view"
)

// epoch is the wall time at which every simulated trial begins, so that reruns give the same bytes.
var epoch = time.Date(2026, time.January, 1, 0, 0, 0, 0, time.UTC)

// Timestamp is nil for view.Never.
func Timestamp(at time.Duration) *metav1.Time {
	if at == view.Never {
		return nil
	}
	return &metav1.Time{Time: epoch.Add(at)}
}

// ConditionStatus is "True" or "False".
func ConditionStatus[T ~string](holds bool) T {
	if holds {
		return "True"
	}
	return "False"
}

// Export converts an object back to its API type.
func (c *Catalog) Export(obj view.Object, state *view.State) APIObject {
	mapping, m := c.Of(obj.Kind()), obj.Metadata()
	exported := mapping.export(obj, state)
	exported.GetObjectKind().SetGroupVersionKind(mapping.GVK)
	exported.SetName(m.Name)
	exported.SetNamespace(m.Namespace)
	exported.SetUID(UID(m))
	exported.SetLabels(view.LabelsOf(obj))
	exported.SetFinalizers(m.Finalizers)
	exported.SetAnnotations(m.Annotations)
	exported.SetCreationTimestamp(*Timestamp(m.Created))
	if m.Generated {
		exported.SetGenerateName(m.Name[:max(0, len(m.Name)-5)])
	}
	if m.Deleting {
		exported.SetDeletionTimestamp(Timestamp(m.DeletedAt))
	}
	if m.Owner != nil {
		gvk, owner := c.Of(m.Owner.Kind()).GVK, m.Owner.Metadata()
		exported.SetOwnerReferences([]metav1.OwnerReference{{
			APIVersion: gvk.GroupVersion().String(), Kind: gvk.Kind, Name: owner.Name, UID: UID(owner), Controller: new(true),
		}})
	}
	return exported
}

// UID is that of an exported object.
func UID(m *view.Meta) types.UID {
	return types.UID(fmt.Sprintf("00000000-0000-0000-0000-%012x", m.UID))
}

// WriteState writes every object of a state as `kubectl get -o json` would.
func (c *Catalog) WriteState(w io.Writer, state *view.State) error {
	var objects []APIObject
	for obj := range state.Objects() {
		objects = append(objects, c.Export(obj, state))
	}
	return WriteList(w, objects)
}

// WriteList writes objects as a v1 List, without their secrets.
func WriteList(w io.Writer, objects []APIObject) error {
	all := list{APIVersion: "v1", Kind: "List", Items: make([]map[string]any, len(objects))}
	secrets := &secret.Set{}
	for i, obj := range objects {
		content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(obj.DeepCopyObject())
		if err != nil {
			return err
		}
		secrets.Redact(content)
		all.Items[i] = content
	}
	return all.write(w, secrets)
}

// RedactList writes a List again, without the secrets that came from other objects than its own.
func RedactList(w io.Writer, written io.Reader, secrets *secret.Set) error {
	var all list
	decoder := json.NewDecoder(written)
	decoder.UseNumber()
	err := decoder.Decode(&all)
	if err != nil {
		return err
	}
	return all.write(w, secrets)
}

// list has its kind last, as kubectl's has, which shows that a file is whole.
type list struct {
	APIVersion string           `json:"apiVersion"`
	Items      []map[string]any `json:"items"`
	Kind       string           `json:"kind"`
}

func (l list) write(w io.Writer, secrets *secret.Set) error {
	for _, item := range l.Items {
		secrets.HideCopies(item)
	}
	return output.JSON(w, l)
}
