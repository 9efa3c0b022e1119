package kueue

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	kueueapi "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/view"
)

var topologyGate = corev1.PodSchedulingGate{Name: kueueapi.TopologySchedulingGate}

// ungater sends each pod of an admitted workload to a domain of its assignment, and keeps any further pod from the scheduler.
type ungater struct {
	*kueue
	passes *kube.Queue[view.Object]
	// patching are the pods that are on their way to a domain, with its labels.
	patching map[*view.Pod]labels.Set
}

func (k *kueue) startUngater() {
	u := &ungater{kueue: k, patching: map[*view.Pod]labels.Set{}}
	u.passes = kube.NewQueue(k.api, "Kueue's topology ungater", u.open)
	wake := func(root view.Object) {
		if k.sited(root) != nil {
			u.passes.Add(root)
		}
	}
	kube.Admit(k.api, u.gate)
	kube.Watch(k.api, func(pod *view.Pod, change kube.Change) {
		for _, t := range k.sites {
			if leaf := t.leafOf[pod.Status.Node]; leaf != nil {
				t.touch(leaf)
				k.siteChanges++
			}
		}
		if view.Count[*Topology](k.state) == 0 || !change.Has(kube.Added|kube.Ended|kube.Removed) {
			return
		}
		wake(view.Root(pod))
		if pod.Bound() && !change.Has(kube.Added) && !topologyRequestOf(pod.Annotations).explicit() && k.api.Versions.On(retriesAfterOtherPods) {
			k.retryTopologies()
		}
	})
	kube.Watch(k.api, func(w *Workload, _ kube.Change) { wake(view.Root(w)) })
}

// sited is a job's workload, if that is admitted with a topology.
func (k *kueue) sited(root view.Object) *workload {
	j := managed(root)
	if j == nil || j.workload == nil || !j.workload.Admitted() {
		return nil
	}
	if !slices.ContainsFunc(j.workload.Status.Admission.PodSets, func(set Assignment) bool { return set.Topology != nil }) {
		return nil
	}
	return j.workload
}

func (w *Workload) topologyOf(pod *view.Pod) *TopologyAssignment {
	for _, set := range w.Status.Admission.PodSets {
		if set.Name == podSetOf(pod) {
			return set.Topology
		}
	}
	return nil
}

// gate stands for what Kueue writes into the job's templates.
func (u *ungater) gate(r kube.Request[*view.Pod]) error {
	pod := r.Object
	w := u.sited(view.Root(pod))
	if r.Old != nil || w == nil || w.topologyOf(pod) == nil || slices.Contains(pod.Spec.SchedulingGates, topologyGate) {
		return nil
	}
	pod.Spec = withGate(pod.Spec, topologyGate)
	if !topologyRequestOf(pod.Annotations).explicit() {
		pod.Annotations = labels.Merge(pod.Annotations, labels.Set{kueueapi.PodSetUnconstrainedTopologyAnnotation: "true"})
	}
	return nil
}

// open is assignGatedPodsToDomainsGreedy. A pod that terminates still has its place.
func (u *ungater) open(root view.Object) kube.Result {
	w := u.sited(root)
	if w == nil {
		return kube.Result{}
	}
	var held []*view.Pod
	taken := map[seat]int{}
	for pod := range view.PodsUnder(root) {
		assignment, selector := w.topologyOf(pod), pod.Spec.NodeSelector
		if u.patching[pod] != nil {
			selector = u.patching[pod]
		}
		switch {
		case assignment == nil || pod.Ended():
		case u.patching[pod] == nil && slices.Contains(pod.Spec.SchedulingGates, topologyGate):
			held = append(held, pod)
		default:
			taken[seat{assignment, assignment.idOf(selector)}]++
		}
	}
	// full counts each assignment's first domains that are.
	full := map[*TopologyAssignment]int{}
	for _, pod := range held {
		assignment := w.topologyOf(pod)
		for ; full[assignment] < len(assignment.Domains); full[assignment]++ {
			d := assignment.Domains[full[assignment]]
			if at := (seat{assignment, domainID(d.Values)}); taken[at] < d.Count {
				taken[at]++
				u.send(pod, assignment.Levels, d.Values, u.api.Timing.APICall.Draw(&w.job.stream))
				break
			}
		}
	}
	return kube.Result{}
}

// seat is one domain of an assignment.
type seat struct {
	assignment *TopologyAssignment
	domain     string
}

func (u *ungater) send(pod *view.Pod, levels, values []string, takes time.Duration) {
	selector := labels.Set{}
	for i, level := range levels {
		selector[level] = values[i]
	}
	u.patching[pod] = selector
	u.api.After(takes, name, func() {
		delete(u.patching, pod)
		if pod.Gone {
			return
		}
		pod.Spec = withoutGate(pod.Spec, topologyGate).With(func(s *corev1.PodSpec) { s.NodeSelector = labels.Merge(s.NodeSelector, selector) })
		u.api.Changed(pod, kube.SpecChanged)
	})
}
