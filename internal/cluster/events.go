package cluster

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/raysim/raysim/internal/convert"
)

// noteEvent keeps an Event that the API server has since let expire, as the trial has seen it.
func (inv *inventory) noteEvent(obj *object) {
	event := &corev1.Event{}
	err := runtime.DefaultUnstructuredConverter.FromUnstructured(obj.Object, event)
	if err != nil {
		return
	}
	if inv.target.lab == nil {
		event.Namespace, event.InvolvedObject.Namespace = inv.target.alias, inv.target.alias
	}
	event.Message = inv.target.secrets.HideEcho(event.Message)
	about := event.InvolvedObject.UID
	// A name ends with the time of the first.
	i, repeated := slices.BinarySearchFunc(inv.events[about], event, func(a, b *corev1.Event) int { return cmp.Compare(a.Name, b.Name) })
	if repeated {
		inv.events[about][i] = event
	} else {
		inv.events[about] = slices.Insert(inv.events[about], i, event)
	}
	if e := inv.entries[about]; e != nil {
		inv.stale.Insert(e)
	}
}

func (inv *inventory) evidenceOf(e *entry) *convert.Evidence {
	evidence := &convert.Evidence{}
	for _, event := range inv.events[e.object.GetUID()] {
		evidence.Add(event)
	}
	return evidence
}
