package nodelifecycle

import (
	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/view"
)

var (
	codes diagnose.Codes

	codeDrained   = codes.New("drained", diagnose.Preceded, "A drain evicted a pod.")
	codeTainted   = codes.New("taint-evicted", diagnose.Preceded, "A NoExecute taint, such as that of a silent node, evicted a pod.")
	codeCollected = codes.New("node-gone", diagnose.Preceded, "A pod was collected, as its node was gone.")
)

// drained is the node that was drained.
type drained string

func (drained) PodReason() string { return "EvictionByEvictionAPI" }
func (r drained) String() string  { return r.PodReason() }

func (r drained) Tell(q *diagnose.Inquiry, _ view.Object) {
	q.Add(codeDrained, "node %s was drained", string(r))
}

type tainted struct {
	node   string
	silent bool
}

func (tainted) PodReason() string { return "DeletionByTaintManager" }
func (r tainted) String() string  { return r.PodReason() }

func (r tainted) Tell(q *diagnose.Inquiry, _ view.Object) {
	if r.silent {
		q.Add(codeTainted, "node %s was unreachable for longer than that pod tolerated", r.node)
	} else {
		q.Add(codeTainted, "node %s had a NoExecute taint that that pod did not tolerate", r.node)
	}
}

// collected is the node that will never confirm the pod's end.
type collected string

func (collected) PodReason() string { return "DeletionByPodGC" }
func (r collected) String() string  { return r.PodReason() }

func (r collected) Tell(q *diagnose.Inquiry, _ view.Object) {
	q.Add(codeCollected, "node %s was gone or out of service", string(r))
}
