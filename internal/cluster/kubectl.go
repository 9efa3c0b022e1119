package cluster

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/view"
)

// kubectl implements view.API.
type kubectl struct{ *projection }

func (k kubectl) Get(obj view.Object) runtime.Object { return k.shown[obj].stored.API }

// Implied has nothing to add, as the view has what the controllers made.
func (kubectl) Implied(view.Kind) []view.Object { return nil }

func (k kubectl) Events(obj view.Object) (found []corev1.Event) {
	for _, event := range k.evidenceOf(k.shown[obj]).Events(k.shown[obj].stored.API) {
		found = append(found, *event)
	}
	return found
}

// Shows is false for the Events that lie outside the run's namespace, and for those of the lab's stand-in kubelet.
func (k kubectl) Shows(kind view.Kind, path string) bool {
	switch {
	case !strings.HasPrefix(path, "events["):
		return k.target.lab != nil || !strings.HasPrefix(path, "events") || !all.Kinds.Of(kind).ClusterScoped
	case k.target.lab == nil:
		return !all.Kinds.Of(kind).ClusterScoped
	}
	return kind != "Pod" || slices.Contains([]string{"events[Scheduled]", "events[FailedScheduling]", "events[Preempted]"}, path)
}
