package clusterautoscaler

import (
	"testing"

	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/model/cloud"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// heldBack is a gang scheduler's word on a pod, for which it may have a place.
type heldBack bool

func (heldBack) String() string    { return "held back" }
func (h heldBack) Placeable() bool { return bool(h) }

func TestAPodThatGoesWhileItsGangHoldsItBackIsForgotten(t *testing.T) {
	env := spec.DefaultEnvironment(nil)
	env.NodePools = []spec.NodePool{{Name: "n", Autoscale: true, Max: 1}}
	api := kube.NewAPI(&env, 1, nil)
	a := start(api, cloud.New(api).Pools)
	pod := &view.Pod{Meta: view.Meta{Key: view.Key{Name: "p"}}, Spec: testSpecs()[0], Status: view.NewPodStatus()}
	api.Restore(pod)
	for _, placeable := range []heldBack{false, true} {
		pod.Waiting = &view.Decision{Reason: placeable}
		api.Changed(pod, kube.StatusChanged)
	}
	known := a.cache.Known(pod) != nil
	api.Remove(pod, nil)
	if !known || a.cache.Known(pod) != nil || len(a.unseen) > 0 {
		t.Errorf("it was known: %v; the cache still has %v, and %d pods are unseen", known, a.cache.Known(pod), len(a.unseen))
	}
}
