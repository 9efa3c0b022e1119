package scheduler

import (
	"fmt"
	"strings"

	"github.com/raysim/raysim/internal/placement"
	"github.com/raysim/raysim/internal/rules"
)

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
	version rules.Version
	// nodes is 0 if there were none.
	nodes int
	// objection is set if the pod was turned down before any node was looked at; otherwise filters is.
	objection wording
	filters   placement.Histogram
	// Why preemption did not help is in one of these. Both are empty if it did, or was not tried.
	ineligible string
	preemption placement.Histogram
	// gang is the coscheduling plugin's last word, if it had one.
	gang wording
}

// wording is a part of a message, which may name the pod.
type wording func(pod string) string

func words(text string) wording { return func(string) string { return text } }

func (r *rejection) text(pod string) string {
	if r.nodes == 0 {
		return "no nodes available to schedule pods"
	}
	reasons := r.filters.String()
	if r.objection != nil {
		reasons = r.objection(pod)
	}
	text := r.frame(reasons)
	if r.ineligible == "" && len(r.preemption) == 0 {
		return text
	}
	var remedies []string
	if r.version.AtLeast(1, 34) {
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
	if !r.version.AtLeast(1, 29) {
		text += "."
	}
	return text
}

func (r *rejection) frame(reasons string) string {
	return fmt.Sprintf("0/%d nodes are available: %s.", r.nodes, reasons)
}

// notice is what a pod's status holds. It reads through the queue's entry, so one attempt can speak for many like pods.
type notice struct {
	entry *entry
	pod   string
}

func (n notice) String() string { return n.entry.rejection.text(n.pod) }
