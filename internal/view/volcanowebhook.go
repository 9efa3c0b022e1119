package view

import "fmt"

// VolcanoQueueRefusal is the answer of Volcano's webhook to a new PodGroup whose queue is missing or closed.
type VolcanoQueueRefusal struct {
	Queue  string
	Closed bool
}

func (r *VolcanoQueueRefusal) Error() string {
	const denied = `admission webhook "validatepodgroup.volcano.sh" denied the request: `
	if r.Closed {
		return fmt.Sprintf(denied+"can only submit PodGroup to queue with state `Open`, queue `%s` status is `Closed`.", r.Queue)
	}
	return fmt.Sprintf(denied+"unable to find queue: queue.scheduling.volcano.sh %q not found", r.Queue)
}

// VolcanoRefusalOf is what the webhook would now say to a PodGroup in a namespace and a queue, or nil. The chart exempts kube-system.
func VolcanoRefusalOf(s *State, namespace, queueName string) *VolcanoQueueRefusal {
	queue := Get[*VolcanoQueue](s, Key{Name: queueName})
	switch {
	case queueName == "" || namespace == "kube-system":
		return nil
	case queue == nil && queueName != VolcanoDefaultQueue, queue != nil && queue.Spec.Closed:
		return &VolcanoQueueRefusal{Queue: queueName, Closed: queue != nil}
	}
	return nil
}

// VolcanoQueueAnnotation names the queue of the group that Volcano makes for a pod.
const VolcanoQueueAnnotation = "scheduling.volcano.sh/queue-name"
