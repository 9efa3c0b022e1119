package clusterautoscaler

import (
	"fmt"
	"strings"
	"time"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/fix"
	"github.com/raysim/raysim/internal/model/cloud"
	"github.com/raysim/raysim/internal/view"
)

var (
	codes diagnose.Codes

	codeExpendable = codes.New("pod-expendable", diagnose.Blocks, "A pod's priority is too low for a node to be added.")
	codeNoPool     = codes.New("no-pool", diagnose.Blocks, "A new node of no pool would take a pod.")
	codeAtMax      = codes.New("pool-at-max", diagnose.Blocks, "A pool that would help is at its max.")
	codeGangUnseen = codes.New("gang-unseen", diagnose.Blocks, "Cluster Autoscaler sees only a part of a Volcano gang, and that fits.")
	codeSaid       = codes.New("node-autoscaler-says", diagnose.Blocks, "A cluster's node autoscaler has said why it adds a node, or none.")
	codeScaledDown = codes.New("scaled-down", diagnose.Preceded, "Cluster Autoscaler evicted a pod to remove its node.")
)

const noScaleUp = "pod didn't trigger scale-up"

type tooLowAPriority struct{}

func (tooLowAPriority) String() string { return noScaleUp }

func (tooLowAPriority) Tell(q *diagnose.Inquiry, _ view.Object) {
	q.Add(codeExpendable, "Cluster Autoscaler adds no node for a priority below -10")
	q.Mend(fix.Without("priorityClassName"))
}

// prospects is what the last scan found for like pods.
type prospects struct {
	// helping are the pools in which a new node would take them.
	helping []*view.Pool
	// hasRoom means that they all fit the nodes that are there or on their way.
	hasRoom bool
	// unseen counts the pods that Volcano holds back without calling them Unschedulable.
	unseen int
}

func (*prospects) String() string { return noScaleUp }

func (o *prospects) Tell(q *diagnose.Inquiry, _ view.Object) {
	if len(o.helping) == 0 {
		q.Add(codeNoPool.With(q.Root().Rule()), "no pool that autoscales has nodes that could take it")
		return
	}
	var code diagnose.Code
	var parts []string
	for _, pool := range o.helping {
		q.Offer(func(s fix.Scene) []fix.Change { return fix.Grow(s, pool) })
		own, words := o.standing(pool, q.State.Now)
		switch {
		case words == "":
			continue
		case own.Is(cloud.NodeComing):
			// Whatever holds the other pools back is beside the point.
			q.Add(own, "%s", words)
			return
		case len(parts) == 0:
			code = own
		case code != own && code.Rule() == code.Name:
			code = code.With(own.Name)
		}
		parts = append(parts, words)
	}
	if len(parts) > 0 {
		q.Add(code, "%s", strings.Join(parts, ", "))
	} else if o.hasRoom && o.unseen > 0 {
		q.Add(codeGangUnseen, "Cluster Autoscaler adds no node: it does not see the %s that Volcano calls Schedulable, and the rest fit "+
			"in their place", diagnose.Counted(o.unseen, "pod"))
		q.Advice = "raise the pool's min so that the whole gang fits"
	}
}

// said is an Event of a real node autoscaler.
type said struct {
	message string
	coming  bool
}

func (r said) String() string { return r.message }

func (r said) Tell(q *diagnose.Inquiry, _ view.Object) {
	q.Add(codeSaid, "the node autoscaler says: %s", r)
	if r.coming {
		q.Doubt = "that node may be on its way"
	}
}

// standing has no words for a pool that may grow and has no need to.
func (o *prospects) standing(pool *view.Pool, now time.Duration) (diagnose.Code, string) {
	code, words := cloud.Standing(pool)
	switch {
	case words != "", o.hasRoom:
		return code, words
	case pool.Size() >= pool.Max:
		return codeAtMax, fmt.Sprintf("pool %s is at its max of %d", pool.Name, pool.Max)
	case pool.BackoffUntil > now:
		const format = "pool %s is out of stock or too slow to start nodes, and Cluster Autoscaler passes it over for %s more"
		return cloud.OutOfStock, fmt.Sprintf(format, pool.Name, diagnose.Duration(pool.BackoffUntil-now))
	}
	return cloud.NodeComing, "Cluster Autoscaler has yet to grow pool " + pool.Name
}

// scaledDown is the node that was not needed.
type scaledDown string

func (scaledDown) PodReason() string { return "EvictionByEvictionAPI" }
func (r scaledDown) String() string  { return r.PodReason() }

func (r scaledDown) Tell(q *diagnose.Inquiry, _ view.Object) {
	q.Add(codeScaledDown, "Cluster Autoscaler removed node %s, which it found underused", string(r))
	q.Mend(fix.Annotate(safeToEvict, "false"))
}
