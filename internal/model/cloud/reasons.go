package cloud

import (
	"fmt"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/fix"
	"github.com/raysim/raysim/internal/model"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

var (
	codes diagnose.Codes

	// NodeComing and OutOfStock are a node autoscaler's to use too.
	NodeComing = codes.New("node-coming", diagnose.Passes, "A node is on its way.")
	OutOfStock = codes.New("pool-out-of-stock", diagnose.Blocks, "The cloud has no node for a pool.")

	codeReclaimed = codes.New("reclaimed", diagnose.Preceded, "The cloud took a spot node back.")
)

// Component describes the cloud.
func Component() *model.Component {
	return &model.Component{
		Name: component, Parts: parts, Codes: codes, Explainer: diagnose.Explainer{NoNode: explainFixedPools}, Faults: offerFaults,
	}
}

// reclaimed is the spot node that was taken back.
type reclaimed string

func (reclaimed) PodReason() string { return "SpotReclaimed" }
func (r reclaimed) String() string  { return r.PodReason() }

func (r reclaimed) Tell(q *diagnose.Inquiry, _ view.Object) {
	q.Add(codeReclaimed, "the cloud took spot node %s back", string(r))
	q.Mend(fix.Onto(func(pool spec.NodePool) bool { return pool.Lifetime.IsZero() }))
}

// Standing says what has become of the machines that a pool has asked for. The words are empty if there are none.
func Standing(pool *view.Pool) (diagnose.Code, string) {
	switch {
	case pool.Starting == 1:
		return NodeComing, "a node is on its way in pool " + pool.Name
	case pool.Starting > 1:
		return NodeComing, fmt.Sprintf("%d nodes are on their way in pool %s", pool.Starting, pool.Name)
	case pool.Unfilled > 0:
		return OutOfStock, fmt.Sprintf("pool %s is out of stock", pool.Name)
	}
	return diagnose.Code{}, ""
}

// explainFixedPools is for the pools that only replace what they lose.
func explainFixedPools(q *diagnose.Inquiry, pod *view.Pod) {
	for _, pool := range q.State.Pools {
		if code, words := Standing(pool); words != "" && !pool.Autoscale && Suits(pool, pod.Spec) {
			q.Add(code, "%s", words)
			return
		}
	}
}
