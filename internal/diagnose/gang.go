package diagnose

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

func (q *inquiry) groupOf(pod *view.Pod) *view.PodGroup {
	return view.Get[*view.PodGroup](q.State, view.Key{Namespace: pod.Namespace, Name: pod.Labels[view.PodGroupLabel]})
}

func (q *inquiry) membersOf(group *view.PodGroup) (members []*view.Pod) {
	pods := view.In[*view.Pod](q.State, group.Namespace)
	if cluster, ok := group.Owner.(*view.RayCluster); ok {
		pods = cluster.Pods()
	}
	for pod := range pods {
		if pod.Labels[view.PodGroupLabel] == group.Name && !pod.Ended() {
			members = append(members, pod)
		}
	}
	return members
}

// gang explains a pod that the coscheduling plugin holds back, and reports whether it is one.
func (q *inquiry) gang(pod *view.Pod) bool {
	name, labelled := pod.Labels[view.PodGroupLabel]
	group := q.groupOf(pod)
	if !labelled || group == nil && !strings.Contains(q.Quote, "PodGroup not found") {
		return false
	}
	if group == nil {
		q.missing("PodGroup", name)
		return true
	}
	members := q.membersOf(group)
	if len(members) < group.Spec.MinMember {
		q.add("gang-incomplete", "its gang has %s, and PodGroup %s waits for %d", counted(len(members), "pod"), name, group.Spec.MinMember)
		q.staleGroup(group)
		return true
	}
	switch culprit := worstPod(slices.Values(members)); {
	case strings.Contains(q.Quote, "resource gap"):
		q.resourceGap(group, members)
		q.staleGroup(group)
	case culprit != nil && culprit != pod && !culprit.Bound() && troubleOf(culprit) > troubleOf(pod):
		q.add("gang-waits", "it waits for the rest of its gang")
		q.pod(culprit, "another member")
	case strings.Contains(q.Quote, "enough sibling"):
		q.add("gang-forgotten", "its gang is whole now, but the scheduler tries it again only after 5 minutes")
	case q.Quote != "":
		q.add("gang-unplaceable", "its gang of %d cannot be placed whole", group.Spec.MinMember)
	default:
		return false
	}
	return true
}

func (q *inquiry) resourceGap(group *view.PodGroup, members []*view.Pod) {
	var free view.Resources
	for node := range view.All[*view.Node](q.State) {
		free.AddTimes(node.Spec.Allocatable, 1)
		free.AddTimes(node.Status.Requested, -1)
	}
	for _, member := range members {
		if member.Bound() {
			free.AddTimes(member.Spec.Requests, 1)
		}
	}
	var needs corev1.ResourceList
	if group.Spec.MinResources != nil {
		needs = group.Spec.MinResources.List()
	}
	for _, name := range slices.Sorted(maps.Keys(needs)) {
		if amount := needs[name]; view.ValueOf(name, amount) > free.Get(name) {
			q.add("gang-no-room:"+string(name), "its gang needs %s %s, and all nodes together have %s for it", &amount, name, view.Quantity(name, max(0, free.Get(name))))
			return
		}
	}
	q.add("gang-forgotten", "there is room for its gang now, but freed room does not wake a gang: it is tried again after 5 minutes")
}

// partOfGang adds to a pod that found no node that the others of its gang should not be running without it.
func (q *inquiry) partOfGang(pod *view.Pod) {
	if group := q.groupOf(pod); group != nil && group.Spec.MinMember < DueMembers(group) {
		q.add("gang-partial", "part of the cluster runs although the whole does not fit")
		q.staleGroup(group)
	}
}

// DueMembers is the size that a PodGroup of KubeRay's would have if it were made now. For any other it is the size it has.
func DueMembers(group *view.PodGroup) int {
	if cluster, ok := group.Owner.(*view.RayCluster); ok {
		return rules.PodGroupFor(&cluster.Spec).MinMember
	}
	return group.Spec.MinMember
}

func (q *inquiry) staleGroup(group *view.PodGroup) {
	const never = "KubeRay never updates a PodGroup"
	cluster, _ := group.Owner.(*view.RayCluster)
	switch due := DueMembers(group); {
	case cluster != nil && cluster.Status.Suspended:
		q.add("stale-podgroup", "the PodGroup outlived the suspend with a stale minMember of %d: %s", group.Spec.MinMember, never)
	case due != group.Spec.MinMember:
		q.add("stale-podgroup", "minMember is stale: it is still %d though the cluster now has %s, as %s", group.Spec.MinMember, counted(due, "pod"), never)
	}
}

func (q *inquiry) podGroupNamed(name string) {
	if group := view.Named[*view.PodGroup](q.State, name); group != nil {
		q.staleGroup(group)
	} else if group := view.Named[*view.VolcanoPodGroup](q.State, name); group != nil {
		q.leakIfEmpty(group)
	} else if name != "" {
		q.missing("PodGroup", name)
	} else {
		for group := range view.All[*view.PodGroup](q.State) {
			if len(q.Links) == 0 {
				q.staleGroup(group)
			}
		}
	}
}
