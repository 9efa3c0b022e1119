package kuberay

import (
	"fmt"
	"slices"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	volcanoapi "volcano.sh/apis/pkg/apis/scheduling/v1beta1"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/feature"
	"github.com/raysim/raysim/internal/fix"
	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/model/volcano"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

const priorityClassLabel = "ray.io/priority-class-name"

// volcanoScheduler keeps a PodGroup for every RayJob, and for every cluster that has none.
type volcanoScheduler struct{ *Operator }

func startVolcano(o *Operator) volcanoScheduler {
	kube.Watch(o.api, func(group *volcano.PodGroup, change kube.Change) {
		if cluster, ok := group.Owner.(*view.RayCluster); ok && change.Has(kube.SpecChanged|kube.Removed) && !cluster.Gone {
			o.clusters.queue.Add(cluster)
		}
	})
	return volcanoScheduler{o}
}

func (volcanoScheduler) name() string { return volcano.Name }

func ofJob(owner view.Object) bool {
	_, owned := owner.Metadata().Owner.(*view.RayJob)
	return owned
}

func groupKey(owner view.Object) view.Key {
	if ofJob(owner) {
		owner = owner.Metadata().Owner
	}
	return view.Key{Namespace: owner.Metadata().Namespace, Name: "ray-" + owner.Metadata().Name + "-pg"}
}

func (v volcanoScheduler) prepare(owner view.Object) error {
	switch owner := owner.(type) {
	case *view.RayJob:
		if owner.Spec.Cluster == nil {
			return fmt.Errorf("gang scheduling does not support RayJob %s referencing an existing RayCluster", owner.Key)
		}
		return v.sync(owner, volcanoGroupForJob(&owner.Spec, v.api.Versions))
	case *view.RayCluster:
		if !ofJob(owner) {
			return v.sync(owner, volcanoGroupFor(&owner.Spec, v.api.Versions))
		}
	}
	return nil
}

// sync creates or resizes a group. Its queue and priority stay as they were at first.
func (v volcanoScheduler) sync(owner view.Object, due volcano.PodGroupSpec) error {
	m, key := owner.Metadata(), groupKey(owner)
	group := view.Get[*volcano.PodGroup](&v.api.State, key)
	if group == nil {
		due.Queue, due.PriorityClassName = m.Labels[volcano.QueueLabel], m.Labels[priorityClassLabel]
		return v.api.Create(&volcano.PodGroup{
			Meta: view.Meta{Key: key, Owner: owner, Source: m.Source, Generated: m.Generated},
			Spec: due, Status: volcano.PodGroupStatus{Phase: volcano.Pending},
		})
	}
	v.resize(group, due)
	return nil
}

func (v volcanoScheduler) resize(group *volcano.PodGroup, due volcano.PodGroupSpec) (written bool) {
	has := &group.Spec
	sameSize := func(a, b volcano.SubGroups) bool { return a.Name == b.Name && a.Size == b.Size && a.Min == b.Min }
	if has.MinMember == due.MinMember && has.MinResources != nil && has.MinResources.Equal(*due.MinResources) &&
		slices.EqualFunc(has.SubGroups, due.SubGroups, sameSize) {
		return false
	}
	has.MinMember, has.MinResources, has.SubGroups = due.MinMember, due.MinResources, due.SubGroups
	v.api.Event(group, "Updated", "minMember is %d", due.MinMember)
	v.api.Changed(group, kube.SpecChanged)
	return true
}

func (volcanoScheduler) mark(owner view.Object, group string, template *view.Template) {
	template.Annotations = labels.Merge(template.Annotations, labels.Set{
		volcano.GroupAnnotation: groupKey(owner).Name, "volcano.sh/task-spec": group,
	})
	for _, key := range [...]string{volcano.QueueLabel, priorityClassLabel} {
		if value := owner.Metadata().Labels[key]; value != "" {
			template.Labels = labels.Merge(template.Labels, labels.Set{key: value})
		}
	}
}

// release gives back what a group reserves, in the versions that do. In the others it stays, and holds its queue's quota.
func (v volcanoScheduler) release(owner view.Object, left *view.RayClusterSpec) bool {
	group := view.Get[*volcano.PodGroup](&v.api.State, groupKey(owner))
	switch {
	case group == nil || owner.Metadata().Gone || ofJob(owner) || !v.api.Versions.On(releaseOf(owner)):
		return false
	case !v.api.Versions.On(shrinksReleasedGroups):
		v.api.Delete(group, v.api.Decide(released))
		return false
	case left == nil:
		return v.resize(group, volcano.PodGroupSpec{MinResources: &view.Resources{}})
	}
	return v.resize(group, volcanoGroupFor(left, v.api.Versions))
}

// volcanoGroupFor sizes the Volcano PodGroup of a cluster as KubeRay does: by minReplicas if it autoscales, and otherwise in full.
func volcanoGroupFor(cluster *view.RayClusterSpec, versions feature.Versions) volcano.PodGroupSpec {
	members, written := (*view.RayGroup).DesiredReplicas, func(g *view.RayGroup) int { return g.Replicas }
	if cluster.Autoscaling {
		members = func(g *view.RayGroup) int { return g.MinReplicas }
		written = members
	}
	spec := volcano.PodGroupSpec{MinResources: new(gangResources(cluster, written))}
	add := func(name, key string, hosts, replicas int) {
		spec.MinMember += hosts * replicas
		if versions.On(subGroupPolicy) && hosts > 0 {
			selector := labels.SelectorFromValidatedSet(labels.Set{view.RayGroupLabel: name})
			spec.SubGroups = append(spec.SubGroups, volcano.SubGroups{Name: name, Selector: selector, Size: hosts, Min: replicas, Key: key})
		}
	}
	add(view.HeadGroup, view.RayGroupLabel, 1, 1)
	for i := range cluster.Workers {
		switch group := &cluster.Workers[i]; {
		case group.Suspend:
		case group.Hosts > 1:
			add(group.Name, view.RayReplicaNameLabel, group.Hosts, members(group))
		default:
			add(group.Name, view.RayReplicaLabel, group.Hosts, members(group))
		}
	}
	return spec
}

// volcanoGroupForJob also reserves room for the submitter. That is no member, since it waits for the gang.
func volcanoGroupForJob(job *view.RayJobSpec, versions feature.Versions) volcano.PodGroupSpec {
	spec := volcanoGroupFor(job.Cluster, versions)
	switch job.Mode {
	case rayv1.K8sJobMode:
		spec.MinResources.AddTimes(gangShare(job.Submitter), 1)
	case rayv1.SidecarMode:
		spec.MinResources.AddTimes(gangShare(plainSubmitter()), 1)
	}
	return spec
}

// releaseOf is what gives back the reservation of a suspended RayCluster, or of a RayJob that has finished or is suspended or retrying.
func releaseOf(owner view.Object) *feature.Feature {
	switch job, isJob := owner.(*view.RayJob); {
	case !isJob:
		return releasesSuspendedClusters
	case job.Status.Phase.Final():
		return releasesFinishedGroups
	}
	return releasesSuspendedJobs
}

// tellLeak explains a group that still reserves room for an owner that wants none.
func tellLeak(q *diagnose.Inquiry, group *volcano.PodGroup) {
	owner, ofRay := group.Owner.(view.RayOwner)
	if !ofRay || group.Spec.MinMember == 0 || !owner.Suspended() && !view.Finished(owner) {
		return
	}
	state := "suspended"
	if view.Finished(owner) {
		state = "finished"
	}
	why := fmt.Sprint("KubeRay releases it only from ", releaseOf(owner).Since)
	if versions := q.Env.Versions(); view.Finished(owner) && versions.On(priorityQueue) {
		why = "KubeRay's write to release it met a conflict, and is not tried again"
		q.Advice = "delete the finished RayJob, and give the others a ttlSecondsAfterFinished of 5 or more"
		q.Offer(fix.On(owner, fix.Field("spec.ttlSecondsAfterFinished", "5", fix.Slight)))
	} else {
		q.Offer(upgradeTo(releaseOf(owner).Since))
	}
	q.Add(codeLeakedPodgroup, "PodGroup %s of the %s %s has no pods, yet holds its reservation: %s", group.Name, state, view.Describe(owner),
		why)
}

func claimVolcanoGroup(claims *rules.Claims, owner string) {
	*claims = append(*claims, rules.ObjectClaim{
		Kind: schema.GroupKind{Group: volcanoapi.GroupName, Kind: "PodGroup"}, Name: "ray-" + owner + "-pg",
		Effect: rules.Overwrites, Field: rules.NameField, Scheduler: volcano.Name,
	})
}
