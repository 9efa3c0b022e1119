package view

import (
	"iter"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/labels"
)

// Gang is a kind that makes a scheduler place pods all together or not at all.
type Gang interface {
	Object
	MinMember() int
}

// Queue is a kind that jobs wait in. One without a namespace holds quota, and one with a namespace leads to such.
type Queue interface {
	Object
	Counts() *QueueStatus
	// Nominal is the queue's own quota.
	Nominal() Resources
}

// QueueStatus counts the tickets of a queue.
type QueueStatus struct {
	Pending, Admitted int
	// Preemptions counts those of its tickets so far.
	Preemptions int
	// Waits is nil in a dump, which has no record of jobs that are gone.
	Waits *Waits
	// Retired sums up the waits of its jobs that were.
	Retired SplitWait
}

// SplitWait is jobs' waiting in seconds: for quota, and after admission for their pods.
type SplitWait struct{ ForQuota, ForPods float64 }

func (w *SplitWait) add(ticket Ticket, now time.Duration) {
	if job, ok := ticket.Metadata().Owner.(Batch); ok {
		wait := Wait(job, now)
		queued := min(wait, ticket.FirstAdmitted()-job.Metadata().Created)
		w.ForQuota, w.ForPods = w.ForQuota+queued.Seconds(), w.ForPods+(wait-queued).Seconds()
	}
}

// SplitWaitIn is that of all of a queue's jobs.
func (s *State) SplitWaitIn(queue Queue) SplitWait {
	sum := queue.Counts().Retired
	for ticket := range s.TicketsIn(queue) {
		sum.add(ticket, s.Now)
	}
	return sum
}

// Ticket is a job's place in a queue. Its owner is that job, if there is one.
type Ticket interface {
	Object
	Standing() Standing
	// Queues returns the one whose quota it holds or waits for, and the one that it names. Either may be nil.
	Queues(*State) (charged, named Queue)
	// PriorityName is that of its class, or else its number.
	PriorityName() string
	// Quota is what it holds now.
	Quota() Resources
	// Flavors are those that its admission gave it.
	Flavors(*State) []Flavor
	// PodLabels are those that its admission gives to its job's pods.
	PodLabels() labels.Set
	// FirstAdmitted is when it first got quota, as far as is known, or Never.
	FirstAdmitted() time.Duration
	// Preempted is the latest eviction if that was a Preemption, and otherwise nil.
	Preempted() *Decision
}

// Standing is where a ticket is in its life.
type Standing struct {
	// Pending means that it is in line. Admitted stays true while it is being Evicted, and once it has Finished.
	Pending, Admitted, Evicted, Inactive, Finished bool
	// Preemptions are those that a cluster has recorded.
	Preemptions int
}

// Flavor is a kind of node, to which a queue steers the pods that it admits.
type Flavor interface {
	Object
	// NodeLabels are added to the pods' node selector. Path leads to them in the manifest.
	NodeLabels() (labels map[string]string, path string)
}

// TicketOf returns the ticket of a job, or nil. Of several it is the oldest that has not finished.
func TicketOf(job Object) Ticket {
	var found Ticket
	left := job.Metadata().tickets
	for dependent := range job.Metadata().Dependents() {
		if left == 0 {
			break
		}
		ticket, ok := dependent.(Ticket)
		if !ok {
			continue
		}
		found, left = ticket, left-1
		if !ticket.Standing().Finished {
			break
		}
	}
	return found
}

func countTicket(dependent Object, sign int32) {
	if _, is := dependent.(Ticket); is {
		dependent.Metadata().Owner.Metadata().tickets += sign
	}
}

// Admitted reports whether a queue has admitted a job and not evicted it since.
func Admitted(job Object) bool {
	ticket := TicketOf(job)
	return ticket != nil && ticket.Standing().Admitted && !ticket.Standing().Evicted
}

// SelectingFlavors are those whose labels a queue put into a pod's node selector.
func (s *State) SelectingFlavors(pod *Pod) []Flavor {
	ticket := TicketOf(Root(pod))
	if ticket == nil {
		return nil
	}
	return slices.DeleteFunc(ticket.Flavors(s), func(flavor Flavor) bool {
		added, _ := flavor.NodeLabels()
		return len(added) == 0 || !labels.SelectorFromValidatedSet(added).Matches(labels.Set(pod.Spec.NodeSelector))
	})
}

// NamedQueue finds a queue that holds quota by name, or else one in a namespace. It returns nil if there is neither.
func (s *State) NamedQueue(name string) Queue {
	for kind := range kindsOf[Queue](s) {
		if queue := s.Find(kind, Key{Name: name}); queue != nil {
			return queue.(Queue)
		}
	}
	return NamedAny[Queue](s, name)
}

// TicketsIn lists a queue's tickets, finished ones too, oldest first.
func (s *State) TicketsIn(queue Queue) iter.Seq[Ticket] {
	return func(yield func(Ticket) bool) {
		for ticket := range Every[Ticket](s) {
			charged, named := ticket.Queues(s)
			if (charged == queue || named == queue) && !yield(ticket) {
				return
			}
		}
	}
}

// WaitsIn returns the waits of a queue's jobs: all there have been if the target keeps a record, and otherwise those of the jobs that it shows.
func (s *State) WaitsIn(queue Queue) *Waits {
	if kept := queue.Counts().Waits; kept != nil {
		return kept
	}
	var waits Waits
	for ticket := range s.TicketsIn(queue) {
		job := Root(ticket)
		since := job.Metadata().Created
		waits.Begin(since)
		if began := Began(job); began != Never {
			waits.End(since, min(began, s.Now))
		}
	}
	return &waits
}
