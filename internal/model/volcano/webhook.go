package volcano

import (
	"fmt"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/view"
)

// QueueRefusal is the answer of Volcano's webhook to a new PodGroup whose queue is missing or closed.
type QueueRefusal struct {
	Queue  string
	Closed bool
}

func (r *QueueRefusal) Error() string {
	const denied = `admission webhook "validatepodgroup.volcano.sh" denied the request: `
	if r.Closed {
		return fmt.Sprintf(denied+"can only submit PodGroup to queue with state `Open`, queue `%s` status is `Closed`.", r.Queue)
	}
	return fmt.Sprintf(denied+"unable to find queue: queue.scheduling.volcano.sh %q not found", r.Queue)
}

// refusalOf is what the webhook would now say to a PodGroup in a namespace and a queue, or nil. The chart exempts kube-system.
func refusalOf(s *view.State, namespace, queueName string) *QueueRefusal {
	queue := view.Get[*Queue](s, view.Key{Name: queueName})
	switch {
	case queueName == "" || namespace == "kube-system":
		return nil
	case queue == nil && queueName != defaultQueue, queue != nil && queue.Spec.Closed:
		return &QueueRefusal{Queue: queueName, Closed: queue != nil}
	}
	return nil
}

// MissingKind implements view.Dangling.
func (r *QueueRefusal) MissingKind() view.Kind {
	if r.Closed {
		return ""
	}
	return "Queue"
}

// Tell explains what follows from the refusal, and then the refusal itself.
func (r *QueueRefusal) Tell(q *diagnose.Inquiry, consequence string) {
	q.Add(codeVolcanoRefused, "%s", consequence)
	q.Quote = r.Error()
	if r.Closed {
		q.Add(codeVolcanoQueueClosed, "Queue %s is closed", r.Queue)
	} else {
		q.Mend(createQueue(r.Queue))
		q.Missing("Queue", r.Queue)
	}
}
