package workloads

import (
	"math"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

type deployments struct {
	api   *kube.API
	queue *kube.Queue[*view.Deployment]
}

func startDeployments(api *kube.API) {
	c := &deployments{api: api}
	c.queue = kube.NewQueue(api, "the Deployment controller", c.reconcile)
	kube.Admit(api, func(r kube.Request[*view.Deployment]) error {
		if r.Old != nil && r.Old.Spec.Selector.String() != r.Object.Spec.Selector.String() {
			return errSelectorChanged
		}
		return nil
	})
	kube.Watch(api, func(d *view.Deployment, _ kube.Change) { c.queue.Add(d) })
	kube.Watch(api, func(set *view.ReplicaSet, _ kube.Change) {
		if d, ok := set.Owner.(*view.Deployment); ok {
			c.queue.Add(d)
		}
	})
	kube.Watch(api, func(pod *view.Pod, change kube.Change) {
		if set, ok := pod.Owner.(*view.ReplicaSet); ok && !change.Has(kube.Added|kube.Bound) {
			if d, ok := set.Owner.(*view.Deployment); ok {
				c.queue.Add(d)
			}
		}
	})
}

// rollout is a Deployment's ReplicaSets in one pass.
type rollout struct {
	*view.Deployment
	current *view.ReplicaSet
	// old are oldest first.
	old         []*view.ReplicaSet
	oldReplicas int
}

func (c *deployments) reconcile(d *view.Deployment) kube.Result {
	if d.Deleting {
		return kube.Result{}
	}
	r := rollout{Deployment: d}
	for set := range view.Owned[*view.ReplicaSet](d) {
		if set.Spec.TemplateHash == d.Spec.TemplateHash {
			r.current = set
		} else {
			r.old, r.oldReplicas = append(r.old, set), r.oldReplicas+set.Spec.Replicas
		}
	}
	before := view.NoteOf[size](d)
	view.SetNote(d, new(sizeOf(d)))
	if before != nil && before.replicas != d.Spec.Replicas {
		c.resize(&r, *before)
		c.queue.Add(d)
		return kube.Result{}
	}
	switch {
	case d.Spec.Paused && r.current != nil && r.oldReplicas == 0:
		c.scale(r.current, d.Spec.Replicas)
	case d.Spec.Paused:
	case d.Spec.Recreate:
		c.recreate(&r)
	default:
		return c.roll(&r)
	}
	return kube.Result{}
}

// size is what the controller notes on each ReplicaSet: the replicas that were wanted, and those with the surge.
type size struct{ replicas, most int }

func sizeOf(d *view.Deployment) size {
	if d.Spec.Recreate || d.Spec.Replicas == 0 {
		return size{d.Spec.Replicas, d.Spec.Replicas}
	}
	return size{d.Spec.Replicas, d.Spec.Replicas + rules.Scaled(d.Spec.MaxSurge, d.Spec.Replicas, true)}
}

// resize is DeploymentController.scale. In the middle of a rollout, each ReplicaSet keeps its share.
func (c *deployments) resize(r *rollout, before size) {
	var active []*view.ReplicaSet
	most := sizeOf(r.Deployment).most
	left := most
	for set := range view.Owned[*view.ReplicaSet](r.Deployment) {
		if set.Spec.Replicas > 0 {
			active, left = append(active, set), left-set.Spec.Replicas
		}
	}
	if len(active) == 1 {
		c.scale(active[0], r.Spec.Replicas)
	}
	if len(active) < 2 || r.Spec.Recreate || left == 0 {
		return
	}
	bounded := func(a, b int) int { return max(a, b) }
	if left > 0 {
		slices.Reverse(active)
		bounded = func(a, b int) int { return min(a, b) }
	}
	slices.SortStableFunc(active, func(a, b *view.ReplicaSet) int { return b.Spec.Replicas - a.Spec.Replicas })
	for _, set := range active {
		if left != 0 {
			share := int(math.Round(float64(set.Spec.Replicas*most) / float64(max(before.most, 1))))
			change := bounded(share-set.Spec.Replicas, left)
			c.scale(set, set.Spec.Replicas+change)
			left -= change
		}
	}
	c.scale(active[0], max(0, active[0].Spec.Replicas+left))
}

func (c *deployments) recreate(r *rollout) {
	stopping := false
	for _, set := range r.old {
		c.scale(set, 0)
		for pod := range view.Owned[*view.Pod](set) {
			stopping = stopping || !pod.Ended()
		}
	}
	if !stopping {
		c.scaleCurrent(r, r.Spec.Replicas)
	}
}

func (c *deployments) roll(r *rollout) kube.Result {
	wanted := r.Spec.Replicas
	surge, unavailable := rules.Scaled(r.Spec.MaxSurge, wanted, true), rules.Scaled(r.Spec.MaxUnavailable, wanted, false)
	if surge == 0 && unavailable == 0 {
		unavailable = 1
	}
	grown := wanted + surge - r.oldReplicas
	if r.current != nil {
		grown = max(grown, r.current.Spec.Replicas)
	}
	c.scaleCurrent(r, min(wanted, max(grown, 0)))
	if r.current == nil || r.oldReplicas == 0 {
		return kube.Result{}
	}

	// New pods that are not available yet use up the allowance, or a broken revision would take the old one down.
	available, recheck := c.available(r.current, r.Spec.MinReady)
	least := max(0, wanted-unavailable)
	allowance := r.oldReplicas + available - least
	for _, set := range r.old {
		healthy, _ := c.available(set, r.Spec.MinReady)
		healthy = min(healthy, set.Spec.Replicas)
		unhealthy := min(set.Spec.Replicas-healthy, max(allowance, 0))
		c.scale(set, set.Spec.Replicas-unhealthy)
		allowance, available = allowance-unhealthy, available+healthy
	}
	spare := min(available-least, allowance)
	for _, set := range r.old {
		fewer := min(set.Spec.Replicas, max(spare, 0))
		c.scale(set, set.Spec.Replicas-fewer)
		spare -= fewer
	}
	return kube.Result{After: recheck}
}

// available counts the pods that have been ready for long enough, and says when another will have.
func (c *deployments) available(set *view.ReplicaSet, minReady time.Duration) (n int, recheck time.Duration) {
	for pod := range view.Owned[*view.Pod](set) {
		if !pod.Active() || !pod.Status.Ready {
			continue
		}
		if left := minReady - (c.api.Now() - min(pod.Status.ReadyAt, c.api.Now())); left <= 0 {
			n++
		} else if recheck == 0 || left < recheck {
			recheck = left
		}
	}
	return n, recheck
}

func (c *deployments) scaleCurrent(r *rollout, replicas int) {
	if r.current != nil {
		c.scale(r.current, replicas)
		return
	}
	spec := r.Spec.ReplicaSetSpec
	spec.Replicas = replicas
	spec.Template.Labels = labels.Merge(spec.Template.Labels, labels.Set{appsv1.DefaultDeploymentUniqueLabelKey: spec.TemplateHash})
	if revision, _ := labels.SelectorFromSet(labels.Set{appsv1.DefaultDeploymentUniqueLabelKey: spec.TemplateHash}).Requirements(); len(revision) > 0 {
		spec.Selector = spec.Selector.Add(revision...)
	}
	set := &view.ReplicaSet{Spec: spec, Meta: view.Meta{
		Key: view.Key{Namespace: r.Namespace, Name: r.Name + "-" + spec.TemplateHash}, Labels: spec.Template.Labels, Source: r.Source, Owner: r.Deployment,
	}}
	if c.api.Create(set) == nil {
		r.current = set
	}
}

func (c *deployments) scale(set *view.ReplicaSet, replicas int) {
	if set.Spec.Replicas != replicas {
		set.Spec.Replicas = replicas
		c.api.Event(set, "Scaled", "to %d", replicas)
		c.api.Changed(set, kube.SpecChanged)
	}
}
