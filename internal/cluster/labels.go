package cluster

import (
	"crypto/sha256"
	"fmt"
	"os"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

const (
	// runLabel holds the id of the run that created an object.
	runLabel = "raysim/run"
	// homeLabel holds that run's namespace, on a cluster-scoped object.
	homeLabel = "raysim/namespace"
	// starterLabel tells the runs that were started here from other people's.
	starterLabel = "raysim/starter"
)

// starter stands for this user on this machine, and names neither.
func starter() string {
	host, _ := os.Hostname()
	return fmt.Sprintf("%.6x", sha256.Sum256(fmt.Append(nil, host, " ", os.Getuid())))
}

// setText leaves a mistyped parent as it is, for the API server to refuse.
func setText(obj *object, value string, path ...string) {
	if parent, found, _ := unstructured.NestedFieldNoCopy(obj.Object, path[:len(path)-1]...); found && parent == nil {
		unstructured.RemoveNestedField(obj.Object, path[:len(path)-1]...)
	}
	_ = unstructured.SetNestedField(obj.Object, value, path...)
}

// stamp labels an object as this run's.
func (t *Target) stamp(obj *object) {
	setText(obj, t.run, "metadata", "labels", runLabel)
	if t.lab != nil {
		return
	}
	setText(obj, starter(), "metadata", "labels", starterLabel)
	if obj.GetNamespace() == "" {
		setText(obj, t.options.Namespace, "metadata", "labels", homeLabel)
	}
	// These kinds adopt whatever their selector matches, and would take it along when they are deleted.
	selector, _, _ := unstructured.NestedMap(obj.Object, "spec", "selector")
	switch kind := obj.GroupVersionKind().GroupKind(); {
	case len(selector) == 0:
		return
	case kind.Group == "apps", kind.String() == "Job.batch":
		setText(obj, t.run, "spec", "selector", "matchLabels", runLabel)
	case kind.String() == "ReplicationController":
		setText(obj, t.run, "spec", "selector", runLabel)
	default:
		return
	}
	setText(obj, t.run, "spec", "template", "metadata", "labels", runLabel)
}
