package karpenter

import (
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/raysim/raysim/internal/engine"
	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/model/cloud"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/view"
)

// machine is StateNode: a claim and its node.
type machine struct {
	pool string
	// nodePool is nil while none has that name.
	nodePool *NodePool
	account  *account
	// claim is in no State if a dump has only the node. The node is in none until it has booted.
	claim *NodeClaim
	node  *view.Node
	// offering is nil for a dump's node of a type that is not known.
	offering *offering
	// hash is that of the NodePool which it was made from.
	hash string

	// tenancy is nil after a change to a pod.
	tenancy        *tenancy
	nominatedUntil time.Duration
	// command is the one that is to remove it, until that is carried out or given up.
	command *command
	// said is the last word on why it is not disrupted.
	said string
	// drain is set once it is deleted.
	drain  *drain
	timers []*engine.Timer
}

func (m *machine) registered() bool { return m.claim.Status.NodeName != "" }

// going is MarkedForDeletion.
func (m *machine) going() bool { return m.command != nil || m.drain != nil }

func (m *machine) capacity(name corev1.ResourceName) int64 {
	switch {
	case name == nodesResource:
		return 1
	case m.offering != nil:
		return m.offering.Resources.Get(name)
	}
	return m.node.Spec.Allocatable.Get(name)
}

func (m *machine) price() float64 {
	if m.offering == nil {
		return 0
	}
	return m.offering.price
}

// at has something done later, unless the machine is gone by then.
func (c *Controller) at(m *machine, when time.Duration, act func()) {
	if when != view.Never {
		timer := c.api.NewTimer(name, act)
		timer.ResetAt(max(when, c.api.Now()))
		m.timers = append(m.timers, timer)
	}
}

// launch creates a claim, for which the cloud picks the cheapest offering.
func (c *Controller) launch(h *host) *machine {
	pool := h.template.pool
	claim := &NodeClaim{Spec: pool.Spec.terms, Status: newClaimStatus()}
	claim.Meta = view.Meta{
		Owner: pool, Source: pool.Source, Finalizers: []string{finalizer}, Annotations: pool.Spec.api.Template.Metadata.Annotations,
	}
	c.api.GenerateName(claim, pool.Name+"-")
	draws := c.api.Stream("node", claim.Name)
	m := &machine{pool: pool.Name, claim: claim, offering: h.offerings[0], hash: pool.Spec.hash}
	claim.Labels = c.resolveLabels(h.options, &draws)
	m.node = newNode(m, h.taints)
	if !c.settings.Unbilled {
		m.node.Status.PricePerHour = m.offering.price
	}
	c.assumeLabels(h.open)
	c.assumeOf(m.offering)
	c.track(m)
	_ = c.api.Create(claim) // Its name is free, and nothing reviews it.
	c.api.Event(claim, "Launched", "%s, %s", m.offering.Name, claim.Labels[capacityTypeLabel])

	const registrationTimeout = 15 * time.Minute
	if boot := c.bootOf(m.offering, &draws); boot <= registrationTimeout {
		c.at(m, c.api.Now()+boot, func() { c.register(m, &draws) })
	} else {
		c.at(m, c.api.Now()+registrationTimeout, func() { c.api.Delete(claim, c.api.Decide(disrupted{node: claim.Name, motive: expired})) })
	}
	return m
}

func (c *Controller) bootOf(o *offering, draws *random.Stream) time.Duration {
	if o.Boot != nil {
		return o.Boot.Draw(draws)
	}
	return c.api.Timing.NodeStart.Draw(draws)
}

// resolveLabels gives the cheapest offering's labels, and a value to each open label that needs one.
func (c *Controller) resolveLabels(o options, draws *random.Stream) map[string]string {
	labels := maps.Clone(o.offerings[0].labels)
	for _, r := range append(slices.Clip(o.open), requirement{Key: corev1.LabelTopologyZone}) {
		values := c.catalog.valuesOf(o, r.Key)
		if len(values) == 0 && (!c.catalog.knows(r.Key) || !o.open.allowAbsence(r.Key)) {
			values, _ = o.open.values(r.Key)
		}
		if _, resolved := labels[r.Key]; !resolved && len(values) > 0 {
			labels[r.Key] = values[draws.IntN(len(values))]
		}
	}
	return labels
}

func newNode(m *machine, taints []corev1.Taint) *view.Node {
	node := &view.Node{
		Meta:   view.Meta{Key: m.claim.Key, Generated: true, Source: m.claim.Source, Finalizers: []string{finalizer}},
		Status: view.NodeStatus{Ready: true, Pool: m.pool, Speed: 1},
	}
	node.Labels, node.Annotations = maps.Clone(m.claim.Labels), m.claim.Annotations
	node.Labels[corev1.LabelHostname] = node.Name
	node.Spec = view.NewNodeSpec(m.offering.allocatable, taints)
	return node
}

func (c *Controller) track(m *machine) {
	c.machines, c.byNode[m.node], c.byClaim[m.claim] = append(c.machines, m), m, m
	m.nodePool, m.account = view.Get[*NodePool](&c.api.State, view.Key{Name: m.pool}), c.accountOf(m.pool)
	c.bill(m, +1)
}

func (c *Controller) register(m *machine, draws *random.Stream) {
	m.claim.Status.NodeName, m.claim.Status.Initialized = m.node.Name, c.api.Now()
	err := c.api.Create(m.node)
	if err != nil {
		// A step took the name meanwhile.
		c.forget(m, nil)
		return
	}
	c.startLife(m, draws)
	c.api.Changed(m.claim, kube.StatusChanged)
}

// startLife sets the times at which a node expires, and at which the cloud wants it back.
func (c *Controller) startLife(m *machine, draws *random.Stream) {
	m.account.countNodes(+1)
	c.at(m, later(m.claim.Created, m.claim.Spec.expireAfter), func() {
		// A dump's claim may have come since, with another time.
		if c.api.Now() >= later(m.claim.Created, m.claim.Spec.expireAfter) {
			c.terminator.delete(m, expired)
		}
	})
	if lifetime := c.settings.SpotLifetime; !lifetime.IsZero() && m.node.Labels[capacityTypeLabel] == spot {
		c.at(m, c.api.Now()+lifetime.Draw(draws), func() { cloud.Reclaim(c.api, m.node, c.settings.SpotNotice) })
	}
	c.disruption.proceed()
}

// adopt takes in a node of a dump. Its claim, if the dump has that, comes later.
func (c *Controller) adopt(node *view.Node) {
	m := &machine{pool: node.Labels[nodePoolLabel], node: node, offering: c.catalog.offeringOf(node.Labels)}
	m.claim = &NodeClaim{
		Meta: view.Meta{Key: node.Key, Created: node.Created, Gone: true}, Spec: terms{view.Never, view.Never}, Status: newClaimStatus(),
	}
	m.claim.Status.NodeName, m.claim.Status.Initialized = node.Name, node.Created
	if !c.settings.Unbilled {
		node.Status.PricePerHour = m.price()
	}
	c.track(m)
	c.at(m, c.api.Now(), func() {
		if pool := m.nodePool; pool != nil {
			m.hash = pool.Spec.hash
			if m.claim.Gone {
				m.claim.Spec = pool.Spec.terms
			}
		}
		c.startLife(m, new(c.api.Stream("node", node.Name)))
	})
}

func (c *Controller) claimChanged(claim *NodeClaim, change kube.Change) {
	m := c.byClaim[claim]
	if m == nil && change.Has(kube.Added) {
		m = c.byNode[view.Get[*view.Node](&c.api.State, view.Key{Name: claim.Status.NodeName})]
		if m != nil {
			delete(c.byClaim, m.claim)
			m.claim, c.byClaim[claim] = claim, m
		}
	}
	switch {
	case m != nil && claim.Deleting:
		c.terminator.begin(m, claim.End)
	case claim.Held():
		c.api.RemoveFinalizer(claim, finalizer)
	}
	c.changed(change.Has(kube.Added))
}

func (c *Controller) nodeChanged(node *view.Node, change kube.Change) {
	if c.byNode[node] == nil && change.Has(kube.Added) && node.Labels[nodePoolLabel] != "" {
		c.adopt(node)
	}
	c.list(node, change)
	switch m := c.byNode[node]; {
	case m == nil:
	case node.Gone:
		c.forget(m, node.End)
	case node.Deleting:
		c.terminator.begin(m, node.End)
	case node.Status.Noticed:
		c.assumeInterruptionQueue()
		if ptr.Deref(c.settings.InterruptionQueue, true) {
			c.terminator.delete(m, interrupted)
		}
	}
	c.changed(change.Has(kube.Added | kube.Removed))
}

// forget is the end of a machine, whoever has ended it.
func (c *Controller) forget(m *machine, why *view.Decision) {
	if c.byNode[m.node] == nil {
		return
	}
	for _, timer := range m.timers {
		timer.Stop()
	}
	c.machines = slices.DeleteFunc(c.machines, func(other *machine) bool { return other == m })
	delete(c.byNode, m.node)
	delete(c.byClaim, m.claim)
	if m.registered() {
		m.account.countNodes(-1)
	}
	if m.going() {
		c.terminator.busy--
	}
	c.bill(m, -1)
	c.api.Remove(m.claim, why)
	c.api.RemoveFinalizer(m.claim, finalizer)
	c.disruption.proceed()
	c.changed(true)
}

// notePodEvent is the podevents controller.
func (c *Controller) notePodEvent(m *machine) {
	const dedupeTimeout = 10 * time.Second
	if last := &m.claim.Status.LastPodEvent; *last == view.Never || c.api.Now()-*last >= dedupeTimeout {
		*last = c.api.Now()
	}
}

// settledAt is when the claim is Consolidatable, as things stand.
func (m *machine) settledAt() time.Duration {
	pool, since := m.nodePool, m.claim.Status.LastPodEvent
	if since == view.Never {
		since = m.claim.Status.Initialized
	}
	if pool == nil {
		return view.Never
	}
	return later(since, pool.Spec.consolidateAfter)
}

// checkDrift is areStaticFieldsDrifted and areRequirementsDrifted.
func (c *Controller) checkDrift(m *machine, pool *NodePool) {
	unmet := slices.ContainsFunc(pool.Spec.api.Template.Spec.Requirements, func(r requirement) bool {
		return !r.normalized().matches(m.node.Labels)
	})
	switch at := &m.claim.Status.DriftedAt; {
	case m.hash == "":
	case m.hash == pool.Spec.hash && !unmet:
		*at = view.Never
	case *at == view.Never:
		*at = c.api.Now()
		c.api.Event(m.claim, "Drifted", "")
	}
}
