package volcano

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/placement"
	"github.com/raysim/raysim/internal/view"
)

// attempt is what a job's turns in one cycle leave for its messages.
type attempt struct {
	misfits   []misfit
	offers    map[*view.Pod]offer
	overShare corev1.ResourceName
}

// misfit is a pod that found no node.
type misfit struct {
	pod     *view.Pod
	shape   *placement.Shape
	nodes   int
	reasons placement.Histogram
}

// offer is a place that a pod had, and gave up with its gang.
type offer struct {
	node      string
	pipelined bool
}

func (a *attempt) failedLike(p *placement.Pod) bool {
	return slices.ContainsFunc(a.misfits, func(m misfit) bool { return m.shape == p.Shape })
}

func (a *attempt) offer(pod *view.Pod, o offer) {
	if a.offers == nil {
		a.offers = map[*view.Pod]offer{}
	}
	a.offers[pod] = o
}

func (a *attempt) placeable(pod *view.Pod) bool {
	o, had := a.offers[pod]
	return had && !o.pipelined
}

func (m misfit) String() string {
	if m.nodes == 0 {
		return "0/0 nodes are unavailable"
	}
	return fmt.Sprintf("0/%d nodes are unavailable: %s.", m.nodes, m.reasons)
}

// verdict is a job at the end of a cycle, from which its messages are made when someone reads them.
type verdict struct {
	attempt
	tasks     taskCounts
	minMember int
	ready     bool
	// refusal is set while the group is not enqueued.
	refusal *notEnqueued
	// observed is the whole message, where a cluster gave it.
	observed string
}

// String is the message of the group's Unschedulable condition.
func (v *verdict) String() string {
	if v.observed != "" {
		return v.observed
	}
	return fmt.Sprintf("%d/%d tasks in gang unschedulable: %s", v.minMember-v.tasks.placed()-v.schedulable(), v.tasks.all(), v.summary())
}

func (v *verdict) schedulable() (count int) {
	for _, o := range v.offers {
		if !o.pipelined {
			count++
		}
	}
	return count
}

func (v *verdict) summary() string {
	var statuses, pending placement.Histogram
	statuses.Add(v.tasks.pending, placement.Said("Pending"))
	statuses.Add(v.tasks.bound, placement.Said("Bound"))
	statuses.Add(v.tasks.running, placement.Said("Running"))
	statuses.Add(v.tasks.releasing, placement.Said("Releasing"))
	statuses.Add(v.tasks.succeeded, placement.Said("Succeeded"))
	statuses.Add(v.tasks.failed, placement.Said("Failed"))
	statuses.Add(v.minMember, placement.Said("minAvailable"))
	text := "pod group is not ready, " + statuses.String()
	if v.ready {
		text = "pod group is ready, " + statuses.String()
	}
	if v.tasks.pending > 0 {
		pending.Add(v.schedulable(), placement.Said("Schedulable"))
		pending.Add(v.tasks.pending-v.schedulable(), placement.Said("Unschedulable"))
		text += "; Pending: " + pending.String()
	}
	if len(v.misfits) > 0 {
		text += fmt.Sprintf(". Origin reason is %s: %s", v.misfits[0].pod.Name, v.misfits[0])
	}
	return text
}

// podVerdict is the message of one pod of the job.
type podVerdict struct {
	*verdict
	pod *view.Pod
}

func (v podVerdict) String() string {
	if v.observed != "" {
		return v.observed
	}
	if o, had := v.offers[v.pod]; had && o.pipelined {
		return fmt.Sprintf("Pod %s can possibly be assigned to %s, once resource is released and minAvailable is satisfied", v.pod.Key, o.node)
	} else if had {
		return fmt.Sprintf("Pod %s can possibly be assigned to %s, once minAvailable is satisfied", v.pod.Key, o.node)
	}
	if m := v.misfit(); m != nil {
		return m.String()
	}
	return v.summary()
}

// Placeable is TaskSchedulingReason's giving the reason Schedulable, in place of Unschedulable.
func (v podVerdict) Placeable() bool { return v.placeable(v.pod) }

// report writes the status of the jobs that this cycle looked at. A new phase counts from the next cycle.
func (s *scheduler) report() {
	jobs := s.changed
	s.changed = nil
	for _, j := range jobs {
		j.changed = false
		if j.queue != nil && j.queue.spec != nil {
			s.explain(j)
			if phase := j.nextPhase(); phase != j.group.Status.Phase {
				s.setPhase(j, phase)
				s.touch(j)
			}
		}
	}
	s.api.ViewChanged()
}

func (s *scheduler) explain(j *job) {
	v := &verdict{attempt: j.attempt, tasks: j.tasks, minMember: j.group.Spec.MinMember, ready: j.ready()}
	if j.line != nil {
		v.refusal = &j.line.refusal
		if !j.refused {
			s.api.Event(j.group, "Unschedulable", "%s", v.refusal)
		}
	}
	j.refused = j.line != nil
	switch {
	case v.ready || len(j.pods) == 0:
		s.api.Proceed(j.group)
	case j.tasks.pending > 0:
		s.api.Wait(j.group, "Unschedulable", s.api.Decide(v))
	default:
		j.group.Waiting = s.api.Decide(v)
	}
	for _, pod := range j.pods {
		if p := s.cache.Known(pod); p == nil || p.Node != nil || pod.Bound() || len(pod.Spec.SchedulingGates) > 0 {
			continue
		}
		first, was := pod.Waiting == nil, pod.Placeable()
		pod.Waiting = s.api.Decide(podVerdict{v, pod})
		if first || was != pod.Placeable() {
			s.api.Changed(pod, kube.StatusChanged)
		}
	}
}

func (j *job) nextPhase() Phase {
	scheduled := j.tasks.placed() + j.tasks.failed
	switch {
	case j.tasks.running > 0 && j.tasks.placed() < j.group.Spec.MinMember:
		return Unknown
	case scheduled >= j.group.Spec.MinMember && j.tasks.bound+j.tasks.running == 0:
		return Completed
	case scheduled >= j.group.Spec.MinMember:
		return Running
	case j.group.Status.Phase == Inqueue:
		return Inqueue
	}
	return Pending
}

func (s *scheduler) setPhase(j *job, phase Phase) {
	j.group.Status.Phase = phase
	s.api.Event(j.group, string(phase), "")
	s.api.Changed(j.group, kube.StatusChanged)
}
