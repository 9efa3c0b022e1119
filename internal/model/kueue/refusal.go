package kueue

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/view"
)

// Kueue's words for a workload that it turns down whatever the flavors.
const (
	namespaceMismatch  = "Workload namespace doesn't match ClusterQueue selector"
	overlappingTargets = "Workload has overlapping preemption targets with another workload"
	noLongerFits       = "Workload no longer fits after processing another workload"
)

// refusal is why a workload was not admitted. It becomes text only if somebody reads it.
type refusal struct {
	// class is nil where a cluster gave it.
	class *class
	// text, if set, is the whole message.
	text    string
	reasons []reason
	victims int
	// unmade, if set, is the queue from which the three above are yet to be worked out.
	unmade *queue
}

// reason is why one pod set does not simply fit in one flavor.
type reason struct {
	set int
	// text, if set, is why the flavor does not suit. Otherwise a Resource without a Flavor is one that the queue does not cover.
	text string
	// misfit, if set, is how a topology has too little room.
	misfit *misfit
	FlavorResource
	// The amounts are earlier pod sets', this one's, and what is available or, with never, the most there could be.
	earlier, own, limit int64
	never               bool
}

func (r reason) String() string {
	amount := func(value int64) fmt.Stringer { return view.Quantity(r.Resource, value) }
	switch {
	case r.text != "":
		return r.text
	case r.misfit != nil:
		return r.misfit.String()
	case r.Flavor == "":
		return "resource " + string(r.Resource) + " unavailable in ClusterQueue"
	case r.never:
		const format = "insufficient quota for %s in flavor %s, previously considered podsets requests (%s) + current podset request (%s) > maximum capacity (%s)"
		return fmt.Sprintf(format, r.Resource, r.Flavor, amount(r.earlier), amount(r.own), amount(r.limit))
	}
	return fmt.Sprintf("insufficient unused quota for %s in flavor %s, %s more needed", r.Resource, r.Flavor, amount(r.earlier+r.own-r.limit))
}

func (r *refusal) String() string {
	r.make()
	if r.text != "" {
		return r.text
	}
	var sets []string
	for i, set := range r.class.sets {
		var reasons []string
		for _, reason := range r.reasons {
			if reason.set == i {
				reasons = append(reasons, reason.String())
			}
		}
		slices.Sort(reasons)
		if len(reasons) > 0 {
			sets = append(sets, "couldn't assign flavors to pod set "+set.name+": "+strings.Join(reasons, ", "))
		}
	}
	text := strings.Join(sets, "; ")
	if r.victims > 0 {
		text += fmt.Sprintf(". Pending the preemption of %d workload(s)", r.victims)
	}
	return text
}

func (r *refusal) misfit() *misfit {
	for _, why := range r.reasons {
		if why.misfit != nil {
			return why.misfit
		}
	}
	return nil
}

// short lists the resources that quota was lacking for. Accelerators are what people ration, so they come first.
func (r *refusal) short() (names []corev1.ResourceName) {
	for _, why := range r.reasons {
		if why.text == "" && why.Flavor != "" && !slices.Contains(names, why.Resource) {
			names = append(names, why.Resource)
		}
	}
	slices.SortFunc(names, func(a, b corev1.ResourceName) int {
		return cmp.Or(strings.Count(string(b), "/")-strings.Count(string(a), "/"), cmp.Compare(a, b))
	})
	return names
}

// outdated reports whether all that the scheduler found lacking has been freed since.
func (r *refusal) outdated(node *quotaNode) bool {
	lacked := false
	for _, why := range r.reasons {
		if r.class == nil || why.text != "" || why.misfit != nil || why.never {
			continue
		}
		slot, listed := node.quotas.Slot(why.FlavorResource)
		if !listed || why.earlier+why.own > node.Available(slot) {
			return false
		}
		lacked = true
	}
	return lacked
}

// Tell implements diagnose.Reason.
func (r *refusal) Tell(q *diagnose.Inquiry, subject view.Object) {
	r.make()
	w := subject.(*Workload)
	queue, k := queueOf(q.State, w), diagnose.Once(q, newBooks)
	node := k.charged.Queue(queue.Name)
	q.Quote = r.String()
	victims := slices.DeleteFunc(slices.Clone(w.Status.Preempting), func(v *Workload) bool { return v.Gone || !v.Reserving() })
	switch {
	case len(victims) > 0:
		q.Add(codeAwaitingVictims, "it has preempted %s, and waits for that quota", someOf(victims, describeJob))
	case r.class == nil && r.victims > 0:
		q.Add(codeAwaitingVictims, "it has preempted %s, and waits for that quota", diagnose.Counted(r.victims, "workload"))
	case r.text == noLongerFits || r.text == overlappingTargets:
		q.Add(codeQuotaWithheld, "it would take quota that another queue of the cohort keeps for its own first workload")
	case r.misfit() != nil:
		r.misfit().Tell(q, w)
		q.Quote = r.String()
	case len(r.short()) == 0:
		q.Add(diagnose.JobStarting, "Kueue has yet to try it")
	case r.outdated(node):
		tellNotRetried(q, k, node)
	default:
		tellShortage(q, k, w, queue, r.short())
	}
}
