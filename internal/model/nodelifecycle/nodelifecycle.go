// Package nodelifecycle is the faults that a step can bring on a node, and the controllers that answer them: node lifecycle,
// taint eviction and pod collection.
//
// It follows Kubernetes 1.28 to 1.36. It leaves out DaemonSets, and a node's conditions other than Ready.
package nodelifecycle

import (
	"time"

	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// Faults brings faults on the nodes of one trial.
type Faults struct {
	api *kube.API
	// These start with the first fault that needs them.
	lifecycle *lifecycle
	drains    *drains
}

// Start runs the controllers.
func Start(api *kube.API) *Faults {
	startPodCollection(api)
	startTaintEviction(api)
	return &Faults{api: api}
}

// Fail makes a node go silent.
func (f *Faults) Fail(step *spec.Fail, draws random.Stream) error {
	if f.lifecycle == nil {
		f.lifecycle = startLifecycle(f.api)
	}
	node, err := f.find(step.Node)
	if node != nil {
		f.lifecycle.silence(node, length(step.For, draws))
	}
	return err
}

// Drain cordons a node and evicts its pods.
func (f *Faults) Drain(step *spec.Drain, draws random.Stream) error {
	if f.drains == nil {
		f.drains = startDrains(f.api)
	}
	node, err := f.find(step.Node)
	if node != nil {
		f.drains.begin(node, length(step.For, draws))
		// kubectl takes the pods that have ended too, and no budget protects those.
		for _, pod := range node.EndedPods() {
			f.api.Delete(pod, f.api.Decide(drained(node.Name)))
		}
	}
	return err
}

func length(written random.Delay, draws random.Stream) time.Duration {
	if written.IsZero() {
		return view.Never
	}
	return written.Draw(&draws)
}

func (f *Faults) find(name string) (*view.Node, error) {
	if node := view.Get[*view.Node](&f.api.State, view.Key{Name: name}); node != nil {
		return node, nil
	}
	return nil, &view.Refusal{Object: "Node " + name, Message: `nodes "` + name + `" not found`}
}
