package clusterautoscaler

import (
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/placement"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

const (
	safeToEvict       = "cluster-autoscaler.kubernetes.io/safe-to-evict"
	scaleDownDisabled = "cluster-autoscaler.kubernetes.io/scale-down-disabled"
	safeVolumes       = "cluster-autoscaler.kubernetes.io/safe-to-evict-local-volumes"
	deletionCandidate = "DeletionCandidateOfClusterAutoscaler"
	toBeDeleted       = "ToBeDeletedByClusterAutoscaler"

	unremovableRecheck = 5 * time.Minute
	longestTermination = 10 * time.Minute
	mostLeaving        = 10
)

func (g *group) shrinkable() bool { return g.Nodes > g.Min }

// standing is what the autoscaler remembers of a node.
type standing struct {
	// group is nil for a node of no pool that autoscales, and for one that is on its way.
	group *group
	// unneededIn is the last round in which it was unneeded, and unneededSince when that began.
	unneededIn    int
	unneededSince time.Duration
	// unremovableUntil is when it is next looked at, if its pods could not move.
	unremovableUntil time.Duration
}

func (a *autoscaler) standingOf(node *view.Node) *standing {
	s := view.NoteOf[standing](node)
	if s == nil {
		s = &standing{}
		view.SetNote(node, s)
	}
	for i := 0; s.group == nil && i < len(a.groups); i++ {
		if a.groups[i].Has(node) {
			s.group = a.groups[i]
		}
	}
	return s
}

func (a *autoscaler) unneeded(node *view.Node) bool { return a.standingOf(node).unneededIn == a.round }

// planScaleDown keeps the list of unneeded nodes, and returns those that have been on it long enough.
func (a *autoscaler) planScaleDown() (doomed []*view.Node) {
	a.round++
	budgets := rules.Allowance{}
	for _, n := range a.cache.Nodes() {
		s := a.standingOf(n.Node)
		if s.group == nil || !s.group.shrinkable() || !a.eligible(n, s.unremovableUntil) {
			continue
		}
		rehoused := a.rehouse(n, budgets)
		if !rehoused {
			s.unremovableUntil = a.api.Now() + unremovableRecheck
			continue
		}
		if s.unneededIn != a.round-1 {
			s.unneededSince = a.api.Now()
		}
		s.unneededIn = a.round
		wait := a.settings.ScaleDownUnneededTime
		if !n.Status.Ready {
			wait = a.settings.ScaleDownUnreadyTime
		}
		if a.elapsed(max(s.unneededSince+wait, a.lastScaleUp+a.settings.ScaleDownDelayAfterAdd)) {
			doomed = append(doomed, n.Node)
		}
	}
	return doomed
}

// eligible is unremovableReasonAndNodeUtilization. A node that could not be emptied is passed over for a time, and then looked at
// only if something has changed meanwhile, since the answer would otherwise be the same.
func (a *autoscaler) eligible(n *placement.Node, until time.Duration) bool {
	if !a.settings.ScaleDownEnabled || n.Node == a.leaving || n.Annotations[scaleDownDisabled] == "true" || !a.underused(n) {
		return false
	}
	return until <= a.api.Now() || a.lastChange >= until-unremovableRecheck && a.elapsed(until)
}

// underused reports whether little enough of a node is requested. Of a GPU node, only the GPUs count.
func (a *autoscaler) underused(n *placement.Node) bool {
	cpu, memory, gpus := n.Requested().CPU, n.Requested().Memory, n.Requested().GPUs()
	// Only a silent node keeps a pod long past its grace period.
	for i := 0; (n.Status.Silent || expendable(a.cache.LowestPriority())) && i < len(n.Pods()); i++ {
		if p := n.Pods()[i]; expendable(p.Priority()) || a.longTerminating(p.Pod) {
			cpu, memory, gpus = cpu-p.Spec.Requests.CPU, memory-p.Spec.Requests.Memory, gpus-p.Spec.Requests.GPUs()
		}
	}
	within := func(used, has int64, threshold spec.Rate) bool {
		share := float64(used) / float64(max(has, 1))
		return share < float64(threshold) || share == float64(threshold) && a.api.Versions.On(thresholdIsInclusive)
	}
	has := &n.Spec.Allocatable
	if has.GPUs() > 0 {
		return within(gpus, has.GPUs(), a.settings.ScaleDownGPUUtilizationThreshold)
	}
	return within(cpu, has.CPU, a.settings.ScaleDownUtilizationThreshold) && within(memory, has.Memory, a.settings.ScaleDownUtilizationThreshold)
}

// longTerminating is IsPodLongTerminating, which adds the grace period to a timestamp that includes it already.
func (a *autoscaler) longTerminating(pod *view.Pod) bool {
	const margin = 30 * time.Second
	return pod.Deleting && a.elapsed(pod.DeletedAt+2*kube.GracePeriod(pod)+margin)
}

// updateSoftTaints steers new pods away from the nodes that are unneeded, so many in a scan.
func (a *autoscaler) updateSoftTaints() {
	budget := mostLeaving
	isSoft := func(taint corev1.Taint) bool { return taint.Key == deletionCandidate }
	for _, n := range a.cache.Nodes() {
		unneeded := a.unneeded(n.Node)
		if budget == 0 || n.Node == a.leaving || unneeded == slices.ContainsFunc(n.Spec.Taints, isSoft) || a.standingOf(n.Node).group == nil {
			continue
		}
		budget--
		n.Spec.Taints = slices.DeleteFunc(slices.Clone(n.Spec.Taints), isSoft)
		if unneeded {
			n.Spec.Taints = append(n.Spec.Taints, corev1.Taint{Key: deletionCandidate, Effect: corev1.TaintEffectPreferNoSchedule})
		}
		a.api.Changed(n.Node, kube.SpecChanged)
	}
}

// rehouse supposes that a node's pods move to nodes that stay, and reports whether they all can.
func (a *autoscaler) rehouse(n *placement.Node, budgets rules.Allowance) bool {
	stays := func(p *placement.Pod) bool { return !p.Deleting && !expendable(p.Priority()) }
	if slices.ContainsFunc(n.Pods(), func(p *placement.Pod) bool { return stays(p) && a.pins(p.Pod) }) {
		return false
	}
	elsewhere := func(other *placement.Node) bool { return other != n && !a.unneeded(other.Node) }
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
		if pod.Owner == nil || a.settings.SkipNodesWithCustomControllerPods {
			return true
		}
	}
	blocks := func(v corev1.Volume) bool {
		onDisk := v.HostPath != nil || v.EmptyDir != nil && v.EmptyDir.Medium != corev1.StorageMediumMemory
		return onDisk && !slices.Contains(strings.Split(pod.Annotations[safeVolumes], ","), v.Name)
	}
	return a.settings.SkipNodesWithLocalStorage && slices.ContainsFunc(pod.Spec.Volumes, blocks) ||
		a.settings.SkipNodesWithSystemPods && pod.Namespace == metav1.NamespaceSystem && !a.budgeted(pod) && !a.elapsed(pod.Created+time.Hour)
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
		g, empty := a.standingOf(node).group, !slices.ContainsFunc(node.Status.Pods, func(p *view.Pod) bool { return !a.longTerminating(p) })
		staying := g.Nodes
		if g.Has(a.leaving) {
			staying--
		}
		if room == 0 || staying <= g.Min || !empty && a.leaving != nil {
			continue
		}
		room--
		a.api.Event(node, "ScaleDown", "unneeded for %v", a.api.Now()-a.standingOf(node).unneededSince)
		a.api.Emit(node, "ScaleDown", "marked the node as toBeDeleted/unschedulable")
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
