package cluster

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/view"
)

// podSet is the pods that replace one another.
type podSet struct {
	owner types.UID
	group string
}

// followLosses gives a new pod the oldest loss of its set as its origin, since no cluster says which pod replaces which.
// It goes by the watch's changes, as a lost pod may be gone before the next view.
func (inv *inventory) followLosses(e *entry, c change, isNew bool) {
	owner := metav1.GetControllerOf(c.object)
	if c.object.GetKind() != "Pod" || owner == nil || e.lost || !inv.owns(c.object) {
		return
	}
	set := podSet{owner.UID, c.object.GetLabels()[view.RayGroupLabel]}
	if losses := inv.losses[set]; isNew && len(losses) > 0 {
		e.origin, inv.losses[set] = losses[0], losses[1:]
	}
	phase, _, _ := unstructured.NestedString(c.object.Object, "status", "phase")
	if !c.gone && c.object.GetDeletionTimestamp() == nil && phase != string(view.PodFailed) {
		return
	}
	if loss := inv.lossOf(e); loss != nil {
		e.lost = true
		inv.losses[set] = append(inv.losses[set], &view.Decision{At: inv.at(c.at), Reason: loss, Observed: true})
	}
}

// lossOf is nil unless a step took the pod away, or its status says who did.
func (inv *inventory) lossOf(e *entry) view.Loss {
	if e.taken != nil {
		return e.taken
	}
	stored, err := inv.compile(e)
	if err != nil {
		return nil
	}
	pods, err := all.Kinds.Restore([]convert.Stored{stored}, &convert.Evidence{}, inv.origin)
	if err != nil {
		return nil
	}
	loss, _ := view.ReasonOf[view.Loss](pods[0].Metadata().End)
	return loss
}
