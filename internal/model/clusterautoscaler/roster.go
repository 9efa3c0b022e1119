package clusterautoscaler

import (
	"cmp"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/model/cloud"
	"github.com/raysim/raysim/internal/placement"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

const (
	safeToEvict       = "cluster-autoscaler.kubernetes.io/safe-to-evict"
	scaleDownDisabled = "cluster-autoscaler.kubernetes.io/scale-down-disabled"
	safeVolumes       = "cluster-autoscaler.kubernetes.io/safe-to-evict-local-volumes"
)

// standing is what the autoscaler remembers of a node.
type standing struct {
	*placement.Node
	// group is nil for a node of no pool that autoscales, and for one that is on its way.
	group *group
	// revision rises with each change to the node itself.
	revision int
	// unneededIn is the last round in which it was unneeded, and unneededSince when that began.
	unneededIn    int
	unneededSince time.Duration
	// unremovableUntil is when it is next looked at, if its pods could not move.
	unremovableUntil time.Duration

	reading
	// guests are the pods that are supposed to come in this round, and taken is what they request.
	guests []*tenant
	taken  view.Resources
}

// reading is what follows from a node and its pods. Upstream works it out in each scan, and here it holds until either changes.
type reading struct {
	generation uint64
	// tenants are the pods that would have to move, oldest first.
	tenants []*tenant
	// free and slots are the room that the pods leave.
	free  view.Resources
	slots int
	// lingering means that a pod is being deleted, and so may cease to count as time passes.
	underused, lingering, ready, exempt, softlyTainted bool
}

// tenant is a pod that would have to move.
type tenant struct {
	pod      *placement.Pod
	requests view.Resources
	// pins means that it keeps its node, and system that it may do so for a time.
	pins, system bool
	// hint is where it was last supposed to go, and suited that node's revision then, or 0 if the pod may have changed since.
	hint   *standing
	suited int
}

// takeRoll lists the nodes in the order of a search, each with a reading that is up to date and without guests.
func (a *autoscaler) takeRoll() {
	if !a.rolled {
		clear(a.roll)
		a.roll, a.rolled = a.roll[:0], true
		for _, n := range a.cache.Nodes() {
			a.roll = append(a.roll, a.standingOf(n))
		}
	}
	for _, s := range a.roll {
		if s.generation != s.Generation() || s.lingering {
			a.read(s)
		}
		clear(s.guests)
		s.guests, s.taken = s.guests[:0], view.Resources{Others: s.taken.Others[:0]}
	}
}

func (a *autoscaler) standingOf(n *placement.Node) *standing {
	if missing := n.Slot() + 1 - len(a.bySlot); missing > 0 {
		a.bySlot = append(a.bySlot, make([]*standing, missing)...)
	}
	if a.bySlot[n.Slot()] == nil {
		a.bySlot[n.Slot()] = &standing{Node: n, revision: 1}
	}
	return a.bySlot[n.Slot()]
}

// nodeChanged takes in a node that came, changed or went.
func (a *autoscaler) nodeChanged(node *view.Node, change kube.Change) {
	n := a.cache.Node(node)
	if n != nil && node.Gone {
		a.removeNode(n)
	} else {
		a.cache.SyncNode(node, change.Has(kube.SpecChanged))
		s := a.standingOf(a.cache.Node(node))
		s.generation, s.revision, a.rolled = 0, s.revision+1, false
	}
	if node.Gone && node == a.leaving {
		a.leaving = nil
	}
	a.changed()
}

func (a *autoscaler) comingChanged(m *cloud.Machine, coming bool) {
	if coming {
		a.cache.AddNode(m.Node)
		a.rolled = false
	} else {
		a.removeNode(a.cache.Node(m.Node))
	}
	a.changed()
}

// removeNode leaves the hints that name the node with a standing that is of none.
func (a *autoscaler) removeNode(n *placement.Node) {
	*a.standingOf(n) = standing{}
	a.bySlot[n.Slot()], a.rolled = nil, false
	a.cache.RemoveNode(n)
}

func (a *autoscaler) read(s *standing) {
	node := s.Node.Node
	if i := slices.IndexFunc(a.groups, func(g *group) bool { return g.Has(node) }); i >= 0 {
		s.group = a.groups[i]
	}
	s.reading = reading{
		generation: s.Generation(), free: node.Spec.Allocatable.Clone(), slots: node.Spec.MaxPods - len(s.Pods()),
		ready: node.Status.Ready, exempt: node.Annotations[scaleDownDisabled] == "true",
		softlyTainted: slices.ContainsFunc(node.Spec.Taints, isSoftTaint),
	}
	s.free.AddTimes(s.Requested(), -1)
	counted := s.Requested().Clone()
	for _, p := range s.Pods() {
		if expendable(p.Priority()) || a.longTerminating(p.Pod) {
			counted.AddTimes(p.Spec.Requests, -1)
		}
		if !expendable(p.Priority()) && !p.Deleting {
			s.tenants = append(s.tenants, a.tenantOf(p))
		}
		s.lingering = s.lingering || p.Deleting
	}
	slices.SortFunc(s.tenants, func(x, y *tenant) int { return cmp.Compare(x.pod.UID, y.pod.UID) })
	s.underused = a.underused(counted, node.Spec.Allocatable)
}

// underused reports whether little enough of a node is requested. Of a GPU node, only the GPUs count.
func (a *autoscaler) underused(used, has view.Resources) bool {
	within := func(used, has int64, threshold spec.Rate) bool {
		share := float64(used) / float64(max(has, 1))
		return share < float64(threshold) || share == float64(threshold) && a.api.Versions.On(thresholdIsInclusive)
	}
	if has.GPUs() > 0 {
		return within(used.GPUs(), has.GPUs(), a.settings.ScaleDownGPUUtilizationThreshold)
	}
	threshold := a.settings.ScaleDownUtilizationThreshold
	return within(used.CPU, has.CPU, threshold) && within(used.Memory, has.Memory, threshold)
}

// longTerminating is IsPodLongTerminating, which adds the grace period to a timestamp that includes it already.
func (a *autoscaler) longTerminating(pod *view.Pod) bool {
	const margin = 30 * time.Second
	return pod.Deleting && a.elapsed(pod.DeletedAt+2*kube.GracePeriod(pod)+margin)
}

// tenantOf says whether a pod keeps its node from being removed. Ray's do, since the autoscaler does not know their controller.
func (a *autoscaler) tenantOf(p *placement.Pod) *tenant {
	t := view.NoteOf[tenant](p.Pod)
	if t == nil {
		t = &tenant{}
		view.SetNote(p.Pod, t)
	}
	*t = tenant{pod: p, requests: p.Spec.Requests, hint: t.hint}
	if safe := p.Annotations[safeToEvict]; safe == "true" || safe == "false" {
		t.pins = safe == "false"
		return t
	}
	switch p.Owner.(type) {
	case *view.ReplicaSet, *view.Job:
	default:
		t.pins = p.Owner == nil || a.settings.SkipNodesWithCustomControllerPods
	}
	blocks := func(v corev1.Volume) bool {
		onDisk := v.HostPath != nil || v.EmptyDir != nil && v.EmptyDir.Medium != corev1.StorageMediumMemory
		return onDisk && !slices.Contains(strings.Split(p.Annotations[safeVolumes], ","), v.Name)
	}
	t.pins = t.pins || a.settings.SkipNodesWithLocalStorage && slices.ContainsFunc(p.Spec.Volumes, blocks)
	t.system = a.settings.SkipNodesWithSystemPods && p.Namespace == metav1.NamespaceSystem
	return t
}

func (a *autoscaler) keepsItsNode(t *tenant) bool {
	return t.pins || t.system && !a.budgeted(t.pod.Pod) && !a.elapsed(t.pod.Created+time.Hour)
}

func (a *autoscaler) budgeted(pod *view.Pod) bool {
	for budget := range view.In[*view.DisruptionBudget](&a.api.State, pod.Namespace) {
		if rules.Guards(budget, pod) {
			return true
		}
	}
	return false
}
