package kueue

import (
	"fmt"
	"slices"
	"strings"

	"github.com/raysim/raysim/internal/view"
)

// refusal is why a workload was not admitted. It becomes text only if somebody reads it.
type refusal struct {
	class *class
	// text, if set, is the whole message.
	text    string
	reasons []reason
	victims int
}

// reason is why one pod set does not simply fit in one flavor.
type reason struct {
	set int
	// text, if set, is the whole reason.
	text string
	view.FlavorResource
	// The amounts are earlier pod sets', this one's, and what is available or, with never, the most there could be.
	earlier, own, limit int64
	never               bool
}

func (r reason) String() string {
	amount := func(value int64) fmt.Stringer { return view.Quantity(r.Resource, value) }
	switch {
	case r.text != "":
		return r.text
	case r.never:
		const format = "insufficient quota for %s in flavor %s, previously considered podsets requests (%s) + current podset request (%s) > maximum capacity (%s)"
		return fmt.Sprintf(format, r.Resource, r.Flavor, amount(r.earlier), amount(r.own), amount(r.limit))
	}
	return fmt.Sprintf("insufficient unused quota for %s in flavor %s, %s more needed", r.Resource, r.Flavor, amount(r.earlier+r.own-r.limit))
}

func (r *refusal) String() string {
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
		if slices.Sort(reasons); len(reasons) > 0 {
			sets = append(sets, "couldn't assign flavors to pod set "+set.name+": "+strings.Join(reasons, ", "))
		}
	}
	text := strings.Join(sets, "; ")
	if r.victims > 0 {
		text += fmt.Sprintf(". Pending the preemption of %d workload(s)", r.victims)
	}
	return text
}

// policy is the rule that allowed a preemption.
type policy string

const (
	inQueue               policy = "InClusterQueue"
	reclamation           policy = "InCohortReclamation"
	reclaimWhileBorrowing policy = "InCohortReclaimWhileBorrowing"
	fairSharing           policy = "InCohortFairSharing"
)

// preemptionNotice is the message of the Evicted and Preempted conditions.
type preemptionNotice struct {
	by       *view.Workload
	policy   policy
	from, to *queue
}

func (n *preemptionNotice) String() string {
	// Names stand where Kueue has UIDs, since a reader can use them.
	return fmt.Sprintf("%s due to %s; preemptor path: %s; preemptee path: %s",
		view.PreemptorWords(n.by.Name, view.Root(n.by).Metadata().Name), view.PreemptionWords(string(n.policy)), n.from.node.Path(), n.to.node.Path())
}
