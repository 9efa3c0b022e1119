package kueue

import (
	"cmp"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	kueueapi "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/engine"
	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

// hotSwap is Kueue's node controller, with the second pass that finds another node for the pods of one that has failed.
type hotSwap struct {
	*kueue
	pass *engine.Timer
	// notReady has since when each node has been so.
	notReady map[*view.Node]time.Duration
	// hosts is nil after a change to a node, when all holders have to be looked at.
	hosts map[string]*view.Node
}

func (k *kueue) startHotSwap() {
	h := &hotSwap{kueue: k, notReady: map[*view.Node]time.Duration{}}
	h.pass = k.api.NewTimer("Kueue's node controller", h.reconcile)
	wake := func() {
		const batch = 100 * time.Millisecond
		if view.Count[*Topology](k.state) > 0 {
			h.pass.NoLaterThan(k.api.Now() + batch + k.api.Timing.Watch.Draw(&k.stream))
		}
	}
	kube.Watch(k.api, func(node *view.Node, _ kube.Change) {
		if _, known := h.notReady[node]; node.Status.Ready || node.Gone {
			delete(h.notReady, node)
		} else if !known {
			h.notReady[node] = k.api.Now()
		}
		h.hosts = nil
		wake()
	})
	kube.Watch(k.api, func(_ *view.Pod, change kube.Change) {
		if change.Has(kube.SpecChanged | kube.Terminating | kube.Ended | kube.Removed) {
			wake()
		}
	})
}

// reconcile passes over a workload that runs on sound nodes, until one of those may have changed.
func (h *hotSwap) reconcile() {
	if h.hosts == nil {
		h.hosts = map[string]*view.Node{}
		for node := range view.All[*view.Node](h.state) {
			h.hosts[hostOf(node)] = node
		}
		for _, q := range h.queues {
			h.unsettled = slices.AppendSeq(h.unsettled, q.holders.all)
		}
	}
	due := slices.DeleteFunc(h.unsettled, func(w *workload) bool { return !w.holding })
	slices.SortFunc(due, func(a, b *workload) int {
		return cmp.Or(a.queue.node.Index-b.queue.node.Index, a.rank.compare(&b.rank))
	})
	h.unsettled = nil
	for _, w := range slices.Compact(due) {
		if len(w.footings) == 0 || w.job == nil || w.Status.Evicted {
			continue
		}
		sound := w.Admitted() && h.inspect(w, h.hosts)
		if !sound {
			h.unsettled = append(h.unsettled, w)
		}
	}
}

// inspect reports whether no node of the workload's is in trouble, and all its pods have theirs.
func (h *hotSwap) inspect(w *workload, nodes map[string]*view.Node) (sound bool) {
	sound = true
	var assigned, unhealthy []string
	pods := slices.Collect(view.PodsUnder(w.job.object))
	for i, set := range w.Status.Admission.PodSets {
		if !set.Topology.byHost() {
			continue
		}
		tolerations := h.withFlavors(w.Spec.PodSets[i].Spec, set).Tolerations
		for _, d := range set.Topology.Domains {
			host := d.Values[0]
			troubled, failed := h.judge(nodes[host], tolerations, pods)
			sound = sound && !troubled
			if !troubled {
				assigned = append(assigned, host)
			}
			if failed && !slices.Contains(unhealthy, host) {
				unhealthy = append(unhealthy, host)
			}
		}
	}
	for _, pod := range pods {
		sound = sound && (pod.Bound() || !pod.Active())
		host := pod.Spec.NodeSelector[corev1.LabelHostname]
		if pod.Active() && !pod.Bound() && nodes[host] != nil && w.topologyOf(pod).byHost() && len(pod.Spec.SchedulingGates) == 0 &&
			!slices.Contains(assigned, host) {
			h.api.Fail(pod, h.api.Decide(strandedOn(host)))
		}
	}
	switch {
	case len(unhealthy) > 1:
		const words = "Workload eviction triggered due to multiple TAS assigned node failures, including: "
		h.evict(w, evicted{kueueapi.WorkloadEvictedDueToNodeFailures, words + strings.Join(unhealthy, ", ")})
	case len(unhealthy) == 1 && !w.swapping:
		w.swapping = true
		admission := w.Status.Admission
		h.api.After(time.Second, name, func() {
			w.swapping = false
			if w.holding && w.Status.Admission == admission && !w.Status.Evicted {
				h.replace(w, unhealthy[0])
			}
		})
	}
	return sound
}

// judge is getWorkloadStatus. A node in trouble has failed a workload once none of its pods goes on there.
func (h *hotSwap) judge(node *view.Node, tolerations []corev1.Toleration, pods []*view.Pod) (troubled, failed bool) {
	const failureDelay = 30 * time.Second
	if node == nil {
		return true, true
	}
	lasting := slices.DeleteFunc(slices.Clone(tolerations), func(t corev1.Toleration) bool { return t.TolerationSeconds != nil })
	_, tainted := rules.BlockingTaint(lasting, node.Spec.Taints)
	if !tainted && !rules.CordonBlocks(lasting, node) && node.Status.Ready {
		return false, false
	}
	if since, down := h.notReady[node]; down && !h.api.Versions.On(waitsForPodsOfFailedNodes) {
		if h.api.Now() >= since+failureDelay {
			return true, true
		}
		h.pass.NoLaterThan(since + failureDelay)
	}
	return true, !slices.ContainsFunc(pods, func(pod *view.Pod) bool { return pod.Status.Node == node && pod.Active() })
}

// replace is findReplacementAssignment. Without a replacement the whole workload is evicted.
func (h *hotSwap) replace(w *workload, host string) {
	var sitings []siting
	sets := w.Status.Admission.PodSets
	for i, set := range sets {
		if !set.Topology.byHost() {
			continue
		}
		lost := set.Topology.indexOf(map[string]string{corev1.LabelHostname: host})
		if lost < 0 {
			continue
		}
		if s, needed := h.sitingOf(w.Workload, i, set.Topology.Domains[lost].Count, set.flavors()); needed {
			s.within = h.requiredDomain(&s, set.Topology, host)
			sitings = append(sitings, s)
		}
	}
	found, failure := h.site(sitings, false)
	if failure != nil {
		h.evict(w, evicted{kueueapi.WorkloadEvictedDueToNodeFailures, "Workload was evicted as there was no replacement for unhealthy node(s): " + host})
		w.Status.Eviction.Because = h.api.Decide(failure)
		return
	}
	for i, s := range sitings {
		merged := found[i]
		for _, d := range sets[s.set].Topology.Domains {
			if same := merged.indexOf(map[string]string{corev1.LabelHostname: d.Values[0]}); same >= 0 {
				merged.Domains[same].Count += d.Count
			} else if d.Values[0] != host {
				merged.Domains = append(merged.Domains, d)
			}
		}
		sets[s.set].Topology = merged
	}
	h.settle(w)
	h.api.Event(w.subject(), "NodeReplaced", "its pods of %s go elsewhere", host)
	h.changed(w.Workload, kube.StatusChanged)
	h.pass.NoLaterThan(h.api.Now())
}

// requiredDomain is where the pod set's other pods are, if they must be together. A slice that is left incomplete is filled up pod by pod.
func (h *hotSwap) requiredDomain(s *siting, assignment *TopologyAssignment, host string) []string {
	t, level := h.domainsOf(s.flavor), s.Level
	broken := s.SliceSize > 0 && s.count%s.SliceSize != 0
	if broken {
		level, s.SliceLevel, s.SliceSize = s.SliceLevel, "", 0
	}
	for _, d := range assignment.Domains {
		if leaf := t.leaves[d.Values[0]]; leaf != nil && d.Values[0] != host && (s.Required || broken) {
			return leaf.values[:slices.Index(t.topology.Spec, level)+1]
		}
	}
	return nil
}

// strandedOn is the node that a pod was sent to, and that it can no longer get onto.
type strandedOn string

func (strandedOn) PodReason() string { return "" }

func (strandedOn) String() string { return "Pod terminated by Kueue NodeController due to node taint" }

func (host strandedOn) Tell(q *diagnose.Inquiry, _ view.Object) {
	q.Add(codeStranded, "Kueue failed that pod, as it could not get onto its assigned node %s", string(host))
}
