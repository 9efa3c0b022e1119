package kai

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"time"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/view"
)

// regroup is the pod grouper. Only a change to a pod that still exists brings its group up to date with the owner.
func (s *scheduler) regroup(pod *view.Pod) kube.Result {
	t, top := s.tasks[pod], view.Root(pod)
	if t == nil || top.Metadata().Gone || groupsItself(pod) {
		return kube.Result{}
	}
	due, owner, obstacle := groupFor(&s.api.State, pod)
	if obstacle != nil {
		if !pod.Bound() && t.job == nil {
			s.api.Event(pod, "PodGrouperWarning", "%s", obstacle)
		}
		s.ungrouped[top] = append(s.ungrouped[top], pod)
		return kube.Result{}
	}
	m := owner.Metadata()
	key := view.Key{Namespace: m.Namespace, Name: cmp.Or(pod.Annotations[groupAnnotation], groupNameOf(owner))}
	group := view.Get[*PodGroup](&s.api.State, key)
	if group == nil {
		group = &PodGroup{Meta: view.Meta{Key: key, Owner: owner, Source: m.Source, Generated: m.Generated}, Spec: due}
		err := s.api.Create(group)
		if err != nil {
			return kube.Result{}
		}
	}
	due.queue = group.Spec.queue
	if !due.equal(&group.Spec) {
		group.Spec = due
		s.api.Event(group, "Updated", "minMember is %d", due.minMember)
		s.api.Changed(group, kube.SpecChanged)
	}
	own := pod.Labels[view.RayGroupLabel]
	if t.subGroup != own && slices.ContainsFunc(due.subGroups, func(sub subGroup) bool { return sub.name == own }) {
		t.subGroup = own
		s.touch(t.job)
	}
	if pod.Annotations[groupAnnotation] == "" {
		pod.Annotations = labels.Merge(pod.Annotations, labels.Set{groupAnnotation: key.Name})
		s.join(t, key)
	}
	s.wake()
	return kube.Result{}
}

// groupNameOf ends in the owner's UID, which a dump's object has had anew.
func groupNameOf(owner view.Object) string {
	for group := range view.Owned[*PodGroup](owner) {
		return group.Name
	}
	return fmt.Sprintf("pg-%s-%s", owner.Metadata().Name, convert.UID(owner.Metadata()))
}

// ownerChanged stands in for the retries of pods that could not be grouped, which come at most a minute apart.
func (s *scheduler) ownerChanged(owner view.RayOwner, change kube.Change) {
	top := view.Root(owner)
	for _, pod := range s.ungrouped[top] {
		if !change.Has(kube.Removed) {
			s.grouper.AddAfter(pod, min(max(s.api.Now()-pod.Created, period), time.Minute)/2)
		}
	}
	delete(s.ungrouped, top)
}

// groupsItself reports whether a pod's user has seen to its PodGroup.
func groupsItself(pod *view.Pod) bool {
	const skip = "kai.scheduler/skip-podgrouper"
	return pod.Annotations[skip] == "true" || view.Root(pod).Metadata().Annotations[skip] == "true" ||
		pod.Owner == nil && pod.Annotations[groupAnnotation] != ""
}

func (s *PodGroupSpec) equal(o *PodGroupSpec) bool {
	return s.minMember == o.minMember && slices.Equal(s.subGroups, o.subGroups) && s.priorityClassName == o.priorityClassName &&
		s.preemptibility == o.preemptibility
}

// groupFor is GetPodGroupMetadata. Each pod of a Deployment is a group by itself.
func groupFor(state *view.State, pod *view.Pod) (due PodGroupSpec, owner view.Object, obstacle *ungroupable) {
	owner = view.Root(pod)
	due = groupOfOwner(state, owner, pod.Labels, pod.Spec)
	switch top := owner.(type) {
	case *view.Deployment:
		owner = pod
	case view.RayOwner:
		obstacle = due.sizeFor(clusterOf(top))
	}
	return due, owner, obstacle
}

// clusterOf is the spec that sizes an owner's group, or nil. During an upgrade it is the old cluster's.
func clusterOf(top view.RayOwner) *view.RayClusterSpec {
	var cluster *view.RayCluster
	switch top := top.(type) {
	case *view.RayCluster:
		cluster = top
	case *view.RayJob:
		cluster = top.Status.Cluster
	case *view.RayService:
		for owned := range view.Owned[*view.RayCluster](top) {
			if owned.Name == cmp.Or(top.Status.Active.Name, top.Status.Pending.Name) {
				cluster = owned
			}
		}
	}
	if cluster == nil || cluster.Gone {
		return nil
	}
	return &cluster.Spec
}

func groupOfOwner(state *view.State, top view.Object, podLabels map[string]string, pod *view.PodSpec) PodGroupSpec {
	m := top.Metadata()
	label := func(key string) string { return cmp.Or(m.Labels[key], podLabels[key]) }
	due := PodGroupSpec{minMember: 1, queue: cmp.Or(label(QueueLabel), label("project"), defaultQueue), priorityClassName: "train"}
	if written := preemptibility(label("kai.scheduler/preemptibility")); written == preemptible || written == nonPreemptible {
		due.preemptibility = written
	}
	switch top.(type) {
	case *view.Deployment:
		due.priorityClassName = "inference"
	case *view.Job:
		if stated, err := strconv.ParseUint(m.Annotations["kai.scheduler/batch-min-member"], 10, 31); err == nil {
			due.minMember = int(stated)
		}
	}
	class := cmp.Or(label("priorityClassName"), pod.PriorityClassName)
	if shippedClasses[class] > 0 || view.Get[*view.PriorityClass](state, view.Key{Name: class}) != nil {
		due.priorityClassName = class
	}
	if _, ofRay := top.(view.RayOwner); ofRay {
		due.priorityClassName = cmp.Or(m.Labels["ray.io/priority-class-name"], due.priorityClassName)
	}
	return due
}

// sizeFor is calcJobNumOfPodsAndSubGroups. It looks for a field `suspended`, so a group with `suspend` still counts.
func (s *PodGroupSpec) sizeFor(cluster *view.RayClusterSpec) *ungroupable {
	if cluster == nil {
		return &ungroupable{}
	}
	s.subGroups = []subGroup{{view.HeadGroup, 1}}
	for _, group := range cluster.Workers {
		if group.MinReplicas > group.Replicas {
			return &ungroupable{group: group.Name, replicas: group.Replicas, minReplicas: group.MinReplicas}
		}
		if replicas := cmp.Or(group.MinReplicas, group.Replicas); replicas > 0 {
			s.minMember += replicas * group.Hosts
			s.subGroups = append(s.subGroups, subGroup{group.Name, replicas * group.Hosts})
		}
	}
	return nil
}
