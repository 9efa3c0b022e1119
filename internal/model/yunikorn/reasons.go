package yunikorn

import (
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/fix"
	"github.com/raysim/raysim/internal/placement"
	"github.com/raysim/raysim/internal/view"
)

var (
	codes diagnose.Codes

	codePlaceholders = codes.New("yunikorn-placeholders", diagnose.Blocks, "A pod waits until all placeholders of its application have nodes.")
	codeOverMax      = codes.New("yunikorn-queue-full", diagnose.Blocks, "A pod would take a YuniKorn queue past its max.")
	codeFailed       = codes.New("yunikorn-failed", diagnose.Blocks,
		"YuniKorn rejected an application, or its gang timed out in the Hard style.")
	codeGivenUp = codes.New("yunikorn-gang-given-up", diagnose.Preceded,
		"A gang timed out in the Soft style, and its pods are placed singly.")
)

// noNode has no filters where a cluster gave it.
type noNode struct{ filters placement.Histogram }

const waitsForRoom, skipped = "request is waiting for cluster resources become available", "cannot be scheduled due to quota"

func (*noNode) String() string { return waitsForRoom }

// GaveWay implements diagnose.Rejection.
func (*noNode) GaveWay() bool { return false }

// Lacked implements diagnose.Rejection.
func (n *noNode) Lacked() corev1.ResourceName { return n.filters.Lacked() }

func (n *noNode) Tell(q *diagnose.Inquiry, pod view.Object) {
	q.Quote = waitsForRoom
	if n.filters == nil && view.Count[*view.Node](q.State) > 0 {
		placement.TellOther(q)
		return
	}
	n.filters.Tell(q, pod.(*view.Pod))
}

// overMax is a bound of a queue. Without a resource it is that on running applications, and without a queue a cluster gave it.
type overMax struct {
	queue            string
	resource         corev1.ResourceName
	asked, used, max int64
}

func (*overMax) String() string { return "request " + skipped }

// ConditionReason implements view.NotForNodes.
func (*overMax) ConditionReason() string { return "SchedulingSkipped" }

func (o *overMax) Tell(q *diagnose.Inquiry, _ view.Object) {
	switch {
	case o.queue == "":
		q.Add(codeOverMax, "YuniKorn skips it, as its queue has reached its max")
	case o.resource == "":
		q.Add(codeOverMax, "queue %s runs its maxapplications of %d", o.queue, o.max)
		q.Offer(raiseMax(o.queue))
	default:
		amount := func(value int64) fmt.Stringer { return view.Quantity(o.resource, value) }
		q.Add(codeOverMax.With(string(o.resource)), "it needs %s %s, and queue %s has %s of its max of %s in use",
			amount(o.asked), o.resource, o.queue, amount(o.used), amount(o.max))
		q.Offer(raiseMax(o.queue))
	}
}

// The reasons on the pods of an application that fails.
const rejected, timedOut = "ApplicationRejected", "ResourceReservationTimeout"

type appFailed struct{ id, reason, why string }

func (f appFailed) PodReason() string { return f.reason }
func (f appFailed) String() string    { return f.why }

func (f appFailed) Tell(q *diagnose.Inquiry, _ view.Object) {
	if f.reason == rejected {
		q.Add(codeFailed, "YuniKorn rejected application %s: %s", f.id, f.why)
		q.Offer(raiseMax(""))
	} else {
		q.Add(codeFailed, "YuniKorn failed application %s, as its placeholders timed out in the Hard style", f.id)
		q.Offer(fix.AnyPool)
	}
}

// afterFailure is on a pod that joins an application which gets no further. YuniKorn itself says nothing.
type afterFailure struct{ failure *view.Decision }

func (afterFailure) String() string { return "its application gets no further" }

// ConditionReason implements view.NotForNodes.
func (afterFailure) ConditionReason() string { return "" }

func (a afterFailure) Tell(q *diagnose.Inquiry, pod view.Object) {
	q.Tell(a.failure, pod)
	q.Advice = "remove that cause and give it another " + AppLabel + ": YuniKorn places no later pod of such an application"
}

// placeholdersGone is the ID of an application whose first pod, which owns them, went while they were being placed.
type placeholdersGone string

func (placeholdersGone) String() string { return "its placeholders are gone" }

func (id placeholdersGone) Tell(q *diagnose.Inquiry, _ view.Object) {
	q.Add(codePlaceholders, "the placeholders of application %s went before all had nodes, and YuniKorn makes no others", string(id))
}

type gangGivenUp time.Duration

func (gangGivenUp) String() string { return "its gang timed out" }

func (after gangGivenUp) Tell(q *diagnose.Inquiry, _ view.Object) {
	q.Add(codeGivenUp, "YuniKorn gave its gang up after %s, and places the pods singly", diagnose.Duration(time.Duration(after)))
}

func released(why string) diagnose.Deleted {
	return diagnose.Deleted("YuniKorn released the placeholder, as " + why)
}
