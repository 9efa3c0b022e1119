package kai

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/view"
)

func tellQueue(q *diagnose.Inquiry, name string) {
	switch fault, missing := queueFault(queuesIn(q.State), name); {
	case missing != "":
		q.Add(codeNoQueue, "KAI passes its gang over: %s", fault)
		q.Mend(createQueue(missing))
		q.Missing((*Queue).Kind(nil), missing)
	case fault != "":
		q.Add(codeNoQueue, "KAI passes its gang over: %s", fault)
	default:
		q.Add(diagnose.GangUnplaced, "KAI has not placed its gang")
	}
}

// queueFault says why no job runs in a queue, with the name of the queue that is missing if that is why.
func queueFault(queues []*Queue, name string) (fault, missing string) {
	if _, planted := plant(queues); planted[name] != nil {
		if len(planted[name].children) > 0 {
			return "queue " + name + " has queues below it, and only a leaf takes jobs", ""
		}
		return "", ""
	}
	for above, steps := name, 0; steps <= len(queues); steps++ {
		i := slices.IndexFunc(queues, func(q *Queue) bool { return q.Name == above })
		if i < 0 && above == name {
			return "it is sent to queue " + name, name
		}
		if i < 0 {
			return "queue " + name + " is below queue " + above, above
		}
		above = queues[i].Spec.api.ParentQueue
	}
	return "the parents of queue " + name + " form a circle", ""
}

func groupKeyOf(pod *view.Pod) view.Key {
	return view.Key{Namespace: pod.Namespace, Name: pod.Annotations[groupAnnotation]}
}

func groupOf(state *view.State, pod *view.Pod) *PodGroup {
	return view.Get[*PodGroup](state, groupKeyOf(pod))
}

// members are each group's pods that count towards its size.
type members map[view.Key][]*view.Pod

func listMembers(q *diagnose.Inquiry) members {
	all := members{}
	for pod := range view.All[*view.Pod](q.State) {
		if pod.Spec.SchedulerName == Name && pod.Active() && len(pod.Spec.SchedulingGates) == 0 {
			all[groupKeyOf(pod)] = append(all[groupKeyOf(pod)], pod)
		}
	}
	return all
}

// tellIncomplete reports whether some subgroup has too few pods.
func tellIncomplete(q *diagnose.Inquiry, group *PodGroup) bool {
	for _, sub := range group.Spec.podSets() {
		pods := slices.DeleteFunc(slices.Clone(diagnose.Once(q, listMembers)[group.Key]), func(pod *view.Pod) bool {
			return len(group.Spec.subGroups) > 0 && cmp.Or(pod.Labels[subGroupLabel], pod.Labels[view.RayGroupLabel]) != sub.name
		})
		if len(pods) < sub.minMember {
			q.Add(diagnose.GangIncomplete, "%s has %s, and its PodGroup waits for %d", sub.words(), diagnose.Counted(len(pods), "pod"),
				sub.minMember)
			tellOutdated(q, group)
			return true
		}
	}
	return false
}

func (s subGroup) words() string {
	if s.name == defaultSubGroup || s.name == "" {
		return "its gang"
	}
	return "its gang's subgroup " + s.name
}

// tellOutdated explains a subgroup that asks for more pods than its worker group wants.
func tellOutdated(q *diagnose.Inquiry, gang view.Gang) {
	group, ours := gang.(*PodGroup)
	top, ofRay := gang.Metadata().Owner.(view.RayOwner)
	if !ours || !ofRay || clusterOf(top) == nil {
		return
	}
	for _, workers := range clusterOf(top).Workers {
		i := slices.IndexFunc(group.Spec.subGroups, func(sub subGroup) bool { return sub.name == workers.Name })
		switch {
		case i < 0 || group.Spec.subGroups[i].minMember <= workers.DesiredPods():
			continue
		case workers.Suspend:
			q.Add(codeOutdated, "worker group %s is suspended, and KAI's pod grouper does not read that field", workers.Name)
			q.Mend(countsNone)
		case cmp.Or(workers.MinReplicas, workers.Replicas) > workers.DesiredReplicas():
			q.Add(codeOutdated, "KAI's pod grouper counts the replicas of worker group %s, and not its maxReplicas", workers.Name)
		default:
			q.Add(codeOutdated, "worker group %s now wants %s, and KAI's pod grouper looks again only when a pod that is left changes",
				workers.Name, diagnose.Counted(workers.DesiredPods(), "pod"))
			q.Advice = "change an annotation on one of the cluster's pods"
		}
		return
	}
}

// explainUntried speaks of a pod that KAI has given no word.
func explainUntried(q *diagnose.Inquiry, pod *view.Pod) {
	if pod.Spec.SchedulerName != Name || q.Env.KAI == nil && view.Count[*Queue](q.State)+view.Count[*PodGroup](q.State) == 0 {
		return
	}
	group := groupOf(q.State, pod)
	_, _, obstacle := groupFor(q.State, pod)
	switch {
	case group == nil && groupsItself(pod):
		q.Missing(group.Kind(), pod.Annotations[groupAnnotation])
	case group == nil && obstacle != nil && obstacle.group != "":
		q.Add(codeNoGroup, "KAI's pod grouper makes no PodGroup for it: %s", obstacle.words())
		q.Quote = obstacle.String()
	case group == nil || !tellIncomplete(q, group):
		q.Untried()
	}
}

// ungroupable is why the grouper fails. Without a group, the owner names no cluster.
type ungroupable struct {
	group                 string
	replicas, minReplicas int
}

func (u *ungroupable) String() string {
	if u.group == "" {
		return "failed to extract rayClusterName"
	}
	return fmt.Sprintf("ray-cluster replicas for a workerGroupsSpec can't be less than minReplicas. Given %d replicas and %d minReplicas.",
		u.replicas, u.minReplicas)
}

func (u *ungroupable) words() string {
	return fmt.Sprintf("worker group %s has replicas %d, below its minReplicas of %d", u.group, u.replicas, u.minReplicas)
}
