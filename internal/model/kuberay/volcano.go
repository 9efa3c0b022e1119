package kuberay

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

const priorityClassLabel = "ray.io/priority-class-name"

// volcano keeps a PodGroup for every RayJob, and for every cluster that has none.
type volcano struct{ *Operator }

func startVolcano(o *Operator) volcano {
	kube.Watch(o.api, func(group *view.VolcanoPodGroup, change kube.Change) {
		if cluster, ok := group.Owner.(*view.RayCluster); ok && change.Has(kube.SpecChanged|kube.Removed) && !cluster.Gone {
			o.clusters.queue.Add(cluster)
		}
	})
	return volcano{o}
}

func (volcano) name() string { return view.VolcanoScheduler }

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

func (v volcano) prepare(owner view.Object) error {
	switch owner := owner.(type) {
	case *view.RayJob:
		if owner.Spec.Cluster == nil {
			return fmt.Errorf("gang scheduling does not support RayJob %s referencing an existing RayCluster", owner.Key)
		}
		return v.sync(owner, rules.VolcanoGroupForJob(&owner.Spec, v.version))
	case *view.RayCluster:
		if !ofJob(owner) {
			return v.sync(owner, rules.VolcanoGroupFor(&owner.Spec, v.version))
		}
	}
	return nil
}

// sync creates or resizes a group. Its queue and priority stay as they were at first.
func (v volcano) sync(owner view.Object, due view.VolcanoPodGroupSpec) error {
	m, key := owner.Metadata(), groupKey(owner)
	group := view.Get[*view.VolcanoPodGroup](&v.api.State, key)
	if group == nil {
		due.Queue, due.PriorityClassName = m.Labels[view.VolcanoQueueLabel], m.Labels[priorityClassLabel]
		return v.api.Create(&view.VolcanoPodGroup{
			Meta: view.Meta{Key: key, Owner: owner, Source: m.Source, Generated: m.Generated},
			Spec: due, Status: view.VolcanoPodGroupStatus{Phase: view.VolcanoPending},
		})
	}
	has := &group.Spec
	sameSize := func(a, b view.VolcanoSubGroups) bool { return a.Name == b.Name && a.Size == b.Size && a.Min == b.Min }
	if has.MinMember != due.MinMember || has.MinResources == nil || !has.MinResources.Equal(*due.MinResources) || !slices.EqualFunc(has.SubGroups, due.SubGroups, sameSize) {
		has.MinMember, has.MinResources, has.SubGroups = due.MinMember, due.MinResources, due.SubGroups
		v.api.Event(group, "Updated", "minMember is %d", due.MinMember)
		v.api.Changed(group, kube.SpecChanged)
	}
	return nil
}

func (volcano) mark(owner view.Object, group string, template *view.Template) {
	template.Annotations = labels.Merge(template.Annotations, labels.Set{view.VolcanoGroupAnnotation: groupKey(owner).Name, "volcano.sh/task-spec": group})
	for _, key := range [...]string{view.VolcanoQueueLabel, priorityClassLabel} {
		if value := owner.Metadata().Labels[key]; value != "" {
			template.Labels = labels.Merge(template.Labels, labels.Set{key: value})
		}
	}
}

// release gives back what a group reserves, in the versions that do. In the others it stays, and holds its queue's quota.
func (v volcano) release(owner view.Object) {
	group := view.Get[*view.VolcanoPodGroup](&v.api.State, groupKey(owner))
	mended := rules.VolcanoReleasedFrom(owner)
	if group == nil || owner.Metadata().Gone || ofJob(owner) || !v.version.AtLeast(mended[:]...) {
		return
	}
	if !v.version.AtLeast(1, 6, 1) {
		v.api.Delete(group)
		return
	}
	due := view.VolcanoPodGroupSpec{MinResources: &view.Resources{}}
	if _, isJob := owner.(*view.RayJob); isJob {
		for cluster := range view.Owned[*view.RayCluster](owner) {
			due = rules.VolcanoGroupFor(&cluster.Spec, v.version)
		}
	}
	// The group exists, so this is no creation that could be refused.
	_ = v.sync(owner, due)
}
