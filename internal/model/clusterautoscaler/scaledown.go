package clusterautoscaler

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/placement"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

const (
	safeToEvict       = "cluster-autoscaler.kubernetes.io/safe-to-evict"
	scaleDownDisabled = "cluster-autoscaler.kubernetes.io/scale-down-disabled"
	toBeDeleted       = "ToBeDeletedByClusterAutoscaler"

	unreadyTime        = 20 * time.Minute
	longestTermination = 10 * time.Minute
	mostLeaving        = 10
)

func (g *group) shrinkable() bool { return g.Nodes > g.Min }

func (a *autoscaler) groupOf(node *view.Node) *group {
	for _, g := range a.groups {
		if g.Has(node) {
			return g
		}
	}
	return nil
}

// planScaleDown keeps the list of unneeded nodes, and returns those that have been on it long enough.
func (a *autoscaler) planScaleDown() (doomed []*view.Node) {
	unneeded, budgets := map[*view.Node]time.Duration{}, rules.Allowance{}
	anyExpendable := expendable(a.cache.LowestPriority())
	for _, n := range a.cache.Nodes() {
		if g := a.groupOf(n.Node); g == nil || !g.shrinkable() || n.Node == a.leaving || !underused(n, anyExpendable) || !a.rehouse(n, unneeded, budgets) {
			continue
		}
		since, known := a.unneeded[n.Node]
		if !known {
			since = a.api.Now()
		}
		unneeded[n.Node] = since
		wait := a.settings.ScaleDownUnneededTime
		if !n.Status.Ready {
			wait = unreadyTime
		}
		if a.elapsed(max(since+wait, a.lastScaleUp+a.settings.ScaleDownDelayAfterAdd)) {
			doomed = append(doomed, n.Node)
		}
	}
	a.unneeded = unneeded
	return doomed
}

// underused reports whether less than half of a node is requested. Of a GPU node, only the GPUs count.
func underused(n *placement.Node, anyExpendable bool) bool {
	cpu, memory, gpus := n.Requested().CPU, n.Requested().Memory, n.Requested().GPUs()
	for i := 0; anyExpendable && i < len(n.Pods()); i++ {
		if p := n.Pods()[i]; expendable(p.Priority()) {
			cpu, memory, gpus = cpu-p.Spec.Requests.CPU, memory-p.Spec.Requests.Memory, gpus-p.Spec.Requests.GPUs()
		}
	}
	switch has := &n.Spec.Allocatable; {
	case n.Annotations[scaleDownDisabled] == "true":
		return false
	case has.GPUs() > 0:
		return 2*gpus < has.GPUs()
	default:
		return 2*cpu < max(has.CPU, 1) && 2*memory < max(has.Memory, 1)
	}
}

// rehouse supposes that a node's pods move to nodes that stay, and reports whether they all can.
func (a *autoscaler) rehouse(n *placement.Node, unneeded map[*view.Node]time.Duration, budgets rules.Allowance) bool {
	stays := func(p *placement.Pod) bool { return !p.Deleting && !expendable(p.Priority()) }
	if slices.ContainsFunc(n.Pods(), func(p *placement.Pod) bool { return stays(p) && a.pins(p.Pod) }) {
		return false
	}
	elsewhere := func(other *placement.Node) bool {
		_, goes := unneeded[other.Node]
		return other != n && !goes
	}
	kept := len(a.moves)
	for _, p := range slices.Clone(n.Pods()) {
		a.suppose(p, nil)
		if stays(p) && (budgets.Spend(&a.api.State, p.Pod) != nil || !a.placeAnywhere(p, elsewhere)) {
			a.undo(kept)
			return false
		}
	}
	return true
}

// pins reports whether a pod keeps its node from being removed. Ray's do, since the autoscaler does not know their controller.
func (a *autoscaler) pins(pod *view.Pod) bool {
	if safe := pod.Annotations[safeToEvict]; safe == "true" || safe == "false" {
		return safe == "false"
	}
	switch pod.Owner.(type) {
	case *view.ReplicaSet, *view.Job:
	default:
		return true
	}
	onDisk := func(v corev1.Volume) bool {
		return v.HostPath != nil || v.EmptyDir != nil && v.EmptyDir.Medium != corev1.StorageMediumMemory
	}
	return slices.ContainsFunc(pod.Spec.Volumes, onDisk) ||
		pod.Namespace == metav1.NamespaceSystem && !a.budgeted(pod) && !a.elapsed(pod.Created+time.Hour)
}

func (a *autoscaler) budgeted(pod *view.Pod) bool {
	for budget := range view.In[*view.DisruptionBudget](&a.api.State, pod.Namespace) {
		if rules.Guards(budget, pod) {
			return true
		}
	}
	return false
}

// scaleDown removes up to ten nodes, of which one may have pods.
func (a *autoscaler) scaleDown(doomed []*view.Node) {
	room := mostLeaving
	slices.SortStableFunc(doomed, func(x, y *view.Node) int { return min(len(x.Status.Pods), 1) - min(len(y.Status.Pods), 1) })
	for _, node := range doomed {
		g, empty := a.groupOf(node), len(node.Status.Pods) == 0
		staying := g.Nodes
		if g.Has(a.leaving) {
			staying--
		}
		if room == 0 || staying <= g.Min || !empty && a.leaving != nil {
			continue
		}
		room--
		a.api.Event(node, "ScaleDown", "unneeded for %v", a.api.Now()-a.unneeded[node])
		node.End = a.api.Decide(scaledDown(node.Name))
		if empty {
			a.api.Remove(node, node.End)
			continue
		}
		a.leaving, a.leaveBy = node, a.api.Now()+longestTermination
		node.Spec.Taints = append(slices.Clip(node.Spec.Taints), corev1.Taint{Key: toBeDeleted, Effect: corev1.TaintEffectNoSchedule})
		a.api.Changed(node, kube.SpecChanged)
		for _, pod := range slices.Clone(node.Status.Pods) {
			a.api.Delete(pod, node.End)
		}
	}
}

func (a *autoscaler) finishLeaving() {
	if node := a.leaving; node != nil && (len(node.Status.Pods) == 0 || a.elapsed(a.leaveBy)) {
		a.api.Remove(node, node.End)
	}
}
