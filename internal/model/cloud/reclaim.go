package cloud

import (
	"slices"
	"time"

	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/view"
)

// Reclaim gives notice for a node, and takes it back after that time.
func Reclaim(api *kube.API, node *view.Node, notice time.Duration) {
	if node.Status.Noticed {
		return
	}
	node.Status.Noticed = true
	api.Event(node, "SpotInterrupted", "the cloud will take the node back in %s", notice)
	api.Changed(node, kube.StatusChanged)
	api.After(notice, component, func() { shutDown(api, node) })
}

// shutDown ends a spot node: its kubelet fails the pods, and the Node is deleted. No finalizer outlasts the machine.
func shutDown(api *kube.API, node *view.Node) {
	if node.Gone {
		return
	}
	api.Event(node, "Reclaimed", "the cloud took the spot node back")
	why := api.Decide(reclaimed(node.Name))
	for _, pod := range slices.Clone(node.Status.Pods) {
		api.Fail(pod, why)
	}
	api.SetFinalizers(node, nil)
	api.Remove(node, why)
}
