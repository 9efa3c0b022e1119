package volcano

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/fix"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// queueOffer is for the manifest of a Queue, if there is one.
func queueOffer(q *diagnose.Inquiry, name string, menders ...fix.Mender) {
	if queue := view.Get[*Queue](q.State, view.Key{Name: name}); queue != nil {
		q.Offer(fix.On(queue, menders...))
	}
}

func moreCapability(name corev1.ResourceName, needs int64) fix.Mender {
	return func(_ fix.Scene, m *spec.Manifest) []fix.Change {
		now := m.Object.(*Queue).Spec.Capability.Get(name)
		if now == 0 {
			return nil
		}
		amounts := fix.Multiples(name, *view.Quantity(name, max(now, needs)))
		if needs > now {
			amounts = slices.Insert(amounts, 0, view.Quantity(name, needs).String())
		}
		return fix.Each(amounts, func(amount string) fix.Change {
			words := fmt.Sprintf("raise the capability of %s to %s %s", m, amount, name)
			return fix.Set(m, fmt.Sprintf("spec.capability[%q]", name), amount, words).Taking(fix.Capacity)
		})
	}
}

func createQueue(name string) fix.Mender {
	return func(_ fix.Scene, m *spec.Manifest) []fix.Change {
		queue := fmt.Sprintf("{apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: %q}, spec: {weight: 1}}", name)
		return []fix.Change{{Words: "create the Queue " + name, Target: m, Added: []string{queue}, Toll: fix.Capacity}}
	}
}
