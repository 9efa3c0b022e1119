// Package karpenter is Karpenter's controllers: provisioning, the life of a NodeClaim, disruption and termination.
//
// It follows Karpenter 1.14. It leaves out static NodePools, reserved capacity, NodeOverlays, node repair, DaemonSets,
// volumes and a provider's own drift, and its cloud is never out of stock.
package karpenter

import (
	"cmp"
	"slices"

	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

const name = "Karpenter"

// Controller is one installation. It does nothing where it has no instance types.
type Controller struct {
	api      *kube.API
	settings *spec.Karpenter
	catalog  *catalog
	stream   random.Stream
	stamps   kube.Stamps

	// templates has the weightiest NodePool first, and is nil after a change to any.
	templates []*template
	// machines has the oldest first.
	machines []*machine
	byNode   map[*view.Node]*machine
	byClaim  map[*NodeClaim]*machine
	accounts []*account
	// nodes are all of the cluster's, by name. Shunning counts the pods on them with anti-affinity, and budgets the disruption budgets.
	nodes    []fleetNode
	shunning view.ByUID[bool]
	budgets  int

	provisioner *provisioner
	disruption  *disruption
	terminator  *terminator
}

// Start runs the controllers.
func Start(api *kube.API) *Controller {
	c := &Controller{api: api, settings: &api.Env.Karpenter}
	if len(c.settings.InstanceTypes) == 0 {
		return c
	}
	c.catalog, c.byNode, c.byClaim = newCatalog(c.settings), map[*view.Node]*machine{}, map[*NodeClaim]*machine{}
	c.stream, c.stamps = api.Stream(name, ""), api.Stamps(name)
	c.provisioner, c.disruption, c.terminator = newProvisioner(c), newDisruption(c), &terminator{Controller: c}
	kube.Watch(api, c.poolChanged)
	kube.Watch(api, c.claimChanged)
	kube.Watch(api, c.nodeChanged)
	kube.Watch(api, c.podChanged)
	kube.Watch(api, func(*view.DisruptionBudget, kube.Change) {
		c.budgets = view.Count[*view.DisruptionBudget](&api.State)
		c.terminator.retryBlocked()
		c.changed(false)
	})
	return c
}

// changed wakes the loops. Only some changes make Karpenter think about consolidation again before five minutes are up.
func (c *Controller) changed(unconsolidates bool) {
	c.provisioner.wake()
	c.disruption.wake(unconsolidates)
}

func (c *Controller) poolChanged(pool *NodePool, _ kube.Change) {
	c.templates = nil
	for _, m := range c.machines {
		if m.pool != pool.Name {
			continue
		}
		m.nodePool = nil
		if !pool.Gone {
			m.nodePool = pool
			c.checkDrift(m, pool)
		}
	}
	c.changed(true)
}

func (c *Controller) podChanged(pod *view.Pod, change kube.Change) {
	c.provisioner.podChanged(pod)
	c.terminator.retryBlocked()
	if pod.Bound() && shuns(pod) && !pod.Gone && !pod.Ended() {
		c.shunning.Set(&pod.Meta, true)
	} else {
		c.shunning.Delete(&pod.Meta)
	}
	if m := c.byNode[pod.Status.Node]; m != nil {
		m.tenancy = nil
		if change.Has(kube.Bound | kube.Ended | kube.Terminating) {
			c.notePodEvent(m)
		}
		c.terminator.wake(m)
	}
	c.changed(change.Has(kube.Bound|kube.Removed) || change.Has(kube.Added) && pod.Bound())
}

func (c *Controller) currentTemplates() []*template {
	if c.templates == nil {
		c.templates = c.catalog.templatesOf(&c.api.State, c.settings.Zones)
		for _, t := range c.templates {
			c.assumeLabels(t.open)
		}
	}
	return c.templates
}

// templatesOf is in the order of OrderByWeight.
func (c *catalog) templatesOf(state *view.State, zones []string) (templates []*template) {
	for pool := range view.All[*NodePool](state) {
		if pool.MakesNodes() && !pool.Deleting {
			templates = append(templates, c.newTemplate(pool, zones))
		}
	}
	slices.SortFunc(templates, func(a, b *template) int {
		return cmp.Or(b.pool.Spec.weight-a.pool.Spec.weight, cmp.Compare(b.pool.Name, a.pool.Name))
	})
	return templates
}

// remainingOf takes the machines that count off a NodePool's limits.
func (c *Controller) remainingOf(pool *NodePool, counts func(*machine) bool) []view.Amount {
	remaining := slices.Clone(pool.Spec.limits)
	for i, left := range remaining {
		for _, m := range c.machines {
			if m.pool == pool.Name && counts(m) {
				remaining[i].Value -= m.capacity(left.Name)
			}
		}
	}
	return remaining
}
