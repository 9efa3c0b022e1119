package scheduler

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/feature"
	"github.com/raysim/raysim/internal/placement"
	"github.com/raysim/raysim/internal/view"
)

const noNodes = "no nodes available to schedule pods"

// failure is how an attempt ended without a node.
type failure struct {
	*rejection
	by      rejectors
	fixable int
	// relational means that the pod's labels had a part in it.
	relational bool
}

// rejection is the scheduler's message as a value. Few of them are ever read.
type rejection struct {
	versions *feature.Versions
	// nodes is 0 if there were none.
	nodes int
	// objection is set if the pod was turned down before any node was looked at, or after one was found; otherwise filters is.
	objection objection
	filters   placement.Histogram
	// Why preemption did not help is in one of these. Both are empty if it did, or was not tried.
	ineligible string
	preemption placement.Histogram
	// gang is the coscheduling plugin's last word, if it had one.
	gang func(pod string) string
	// observed is the whole message, where a cluster gave it.
	observed string
}

func (r *rejection) text(pod string) string {
	switch {
	case r.observed != "":
		return r.observed
	case r.nodes == 0:
		return noNodes
	}
	reasons := r.filters.String()
	if r.objection != nil {
		reasons = r.objection.text(pod)
	}
	text := r.frame(reasons)
	if r.ineligible == "" && len(r.preemption) == 0 {
		return text
	}
	var remedies []string
	if r.versions.On(dynamicResources) {
		remedies = append(remedies, "no new claims to deallocate")
	}
	if r.ineligible != "" {
		remedies = append(remedies, "preemption: "+r.ineligible)
	} else {
		remedies = append(remedies, "preemption: "+r.frame(r.preemption.String()))
	}
	if r.gang != nil {
		remedies = append(remedies, r.gang(pod))
	}
	text += " " + strings.Join(remedies, ", ")
	if !r.versions.On(singleFullStop) {
		text += "."
	}
	return text
}

func (r *rejection) frame(reasons string) string {
	return fmt.Sprintf("0/%d nodes are available: %s.", r.nodes, reasons)
}

// notice is the reason on a pod. It reads through the queue's entry, so one attempt can speak for many like pods.
type notice struct {
	entry *entry
	pod   string
}

func (n *notice) String() string { return n.entry.rejection.text(n.pod) }

// GaveWay implements diagnose.Rejection.
func (n *notice) GaveWay() bool {
	why, atPermit := n.entry.rejection.objection.(turnedAway)
	return atPermit && why != groupNotFound && why != preemptedAtPermit
}

// Lacked implements diagnose.Rejection.
func (n *notice) Lacked() corev1.ResourceName { return n.entry.rejection.filters.Lacked() }

// Tell implements diagnose.Reason.
func (n *notice) Tell(q *diagnose.Inquiry, subject view.Object) {
	pod, r := subject.(*view.Pod), n.entry.rejection
	// A pod at Permit is nominated too, and has no victims.
	node := view.Named[*view.Node](q.State, pod.Status.NominatedNode)
	if r.objection == nil && node != nil && slices.ContainsFunc(node.Status.Pods, func(p *view.Pod) bool { return p.Deleting }) {
		q.Add(codePodPreempting, "it waits for the pods that it preempted on %s to stop", node.Name)
		return
	}
	q.Quote = n.String()
	if r.objection != nil {
		r.objection.tell(q, pod)
		return
	}
	r.filters.Tell(q, pod)
	if group := q.State.PodGroupOf(pod); group != nil && len(r.filters) > 0 && group.Spec.MinMember < group.DueMembers() {
		q.Add(codeGangPartial, "part of the cluster runs although the whole does not fit")
		q.Outdated(group)
	}
}
