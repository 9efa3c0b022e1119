package kuberay

import (
	"errors"
	"fmt"
	"strconv"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/engine"
	"github.com/raysim/raysim/internal/fix"
	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// schedulerPlugins makes a PodGroup for each cluster with the gang label. Released operators never look at it again.
type schedulerPlugins struct {
	*Operator
	mended bool
}

var errOnlyClusters = errors.New("currently only RayCluster is supported, got *v1.RayJob")

func startSchedulerPlugins(o *Operator) *schedulerPlugins {
	s := &schedulerPlugins{Operator: o, mended: o.api.Env.KubeRay.UpdatePodGroups}
	kube.Watch(o.api, func(group *view.PodGroup, change kube.Change) {
		cluster, ok := group.Owner.(*view.RayCluster)
		if !ok || !change.Has(kube.Removed) || cluster.Gone {
			return
		}
		// The operator does not watch its PodGroups, so only a routine pass finds one missing.
		now := o.api.Now()
		o.clusters.queue.AddAfter(cluster, engine.NextTick(now, o.clusters.memoryOf(cluster).lastPass, routineRequeue)-now)
	})
	return s
}

func (*schedulerPlugins) name() string { return spec.CoschedulerName }

// isGang goes by the label's presence: "false" turns the gang on too.
func isGang(owner view.Object) bool {
	_, labelled := owner.Metadata().Labels[view.RayGangLabel]
	return labelled
}

func (s *schedulerPlugins) prepare(owner view.Object) error {
	cluster, ok := owner.(*view.RayCluster)
	if !ok {
		return errOnlyClusters
	}
	if !isGang(cluster) {
		return nil
	}
	group := view.Get[*view.PodGroup](&s.api.State, cluster.Key)
	if group == nil {
		return s.api.Create(&view.PodGroup{
			Meta: view.Meta{Key: cluster.Key, Owner: cluster, Source: cluster.Source}, Spec: podGroupFor(&cluster.Spec),
		})
	}
	if !s.mended {
		return nil
	}
	due := podGroupFor(&cluster.Spec)
	if due.MinMember != group.Spec.MinMember || group.Spec.MinResources == nil || !due.MinResources.Equal(*group.Spec.MinResources) {
		group.Spec = due
		s.api.Event(group, "Updated", "minMember is %d", due.MinMember)
		s.api.Changed(group, kube.SpecChanged)
	}
	return nil
}

func (*schedulerPlugins) mark(owner view.Object, _ string, template *view.Template) {
	if isGang(owner) {
		template.Labels = labels.Merge(template.Labels, labels.Set{view.PodGroupLabel: owner.Metadata().Name})
	}
}

func (s *schedulerPlugins) release(owner view.Object, _ *view.RayClusterSpec) bool {
	for group := range view.Owned[*view.PodGroup](owner) {
		if s.mended {
			s.api.Delete(group, s.api.Decide(released))
		}
	}
	return false
}

// tellStale explains a PodGroup that no longer matches its cluster.
func tellStale(q *diagnose.Inquiry, group *view.PodGroup) {
	const never = "KubeRay never updates a PodGroup"
	cluster, ofCluster := group.Owner.(*view.RayCluster)
	switch due := group.DueMembers(); {
	case ofCluster && cluster.Status.Suspended:
		q.Add(codeStalePodgroup, "the PodGroup outlived the suspend with a stale minMember of %d: %s", group.Spec.MinMember, never)
		q.Mend(noGang)
		q.Offer(keptInStep)
	case due != group.Spec.MinMember:
		q.Add(codeStalePodgroup, "minMember is stale: it is still %d though the cluster now has %s, as %s",
			group.Spec.MinMember, diagnose.Counted(due, "pod"), never)
		q.Mend(noGang)
		q.Offer(keptInStep)
		q.Offer(func(o fix.Scene) []fix.Change {
			return resizeGroup(o.Manifests.Find(group), podGroupFor(&cluster.Spec))
		})
	}
}

func resizeGroup(group *spec.Manifest, due view.PodGroupSpec) []fix.Change {
	if group == nil {
		return nil
	}
	const words = "set minMember of PodGroup %s to %d and its minResources to match, or delete it so that KubeRay makes it anew"
	return []fix.Change{{
		Words: fmt.Sprintf(words, group.Key.Name, due.MinMember), Target: group,
		Edits: []spec.Edit{
			{Path: "spec.minMember", Value: strconv.Itoa(due.MinMember)}, {Path: "spec.minResources", Value: fix.JSON(due.MinResources.List())},
		},
	}}
}
