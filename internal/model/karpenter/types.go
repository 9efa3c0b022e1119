package karpenter

import (
	"math"
	"slices"
	"time"

	"github.com/robfig/cron/v3"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

// NodePool is Karpenter's NodePool.
type NodePool struct {
	view.Meta
	Spec *NodePoolSpec
}

// Kind implements view.Object.
func (*NodePool) Kind() view.Kind { return "NodePool" }

// MakesNodes implements view.NodeSource.
func (p *NodePool) MakesNodes() bool { return p.Spec.api.Replicas == nil }

// NodePoolSpec has the defaults of the CRD. A duration that is not set, or is Never, is view.Never.
type NodePoolSpec struct {
	api *apiNodePoolSpec
	terms
	weight int
	// limits has an amount for each resource that is bounded, 0 included.
	limits           []view.Amount
	policy           policy
	consolidateAfter time.Duration
	budgets          []budget
	// hash changes with the parts of the template that make a node drift.
	hash string
}

// nodesResource is the name under which limits count nodes.
const nodesResource corev1.ResourceName = "nodes"

// terms are what a NodeClaim keeps of its NodePool's template.
type terms struct{ expireAfter, terminationGracePeriod time.Duration }

type policy string

const (
	whenEmpty                policy = "WhenEmpty"
	whenEmptyOrUnderutilized policy = "WhenEmptyOrUnderutilized"
	balanced                 policy = "Balanced"
)

// motive is why a node goes. Budgets apply to the first three.
type motive string

const (
	underutilized motive = "Underutilized"
	empty         motive = "Empty"
	drifted       motive = "Drifted"
	expired       motive = "Expired"
	interrupted   motive = "Interrupted"
	// requested means that somebody else deleted the node, its claim or its pool.
	requested motive = "Forceful Termination"
)

type budget struct {
	nodes   intstr.IntOrString
	reasons []motive
	// schedule is nil for a budget that always applies.
	schedule cron.Schedule
	duration time.Duration
}

// allowedDisruptions is GetAllowedDisruptionsByReason.
func (s *NodePoolSpec) allowedDisruptions(now time.Time, nodes int, why motive) int {
	allowed := math.MaxInt32
	for _, b := range s.budgets {
		active := b.schedule == nil || !b.schedule.Next(now.Add(-b.duration)).After(now)
		if active && (b.reasons == nil || slices.Contains(b.reasons, why)) {
			allowed = min(allowed, rules.Scaled(b.nodes, nodes, true))
		}
	}
	return allowed
}

// NodeClaim is one machine, from when it is asked for.
type NodeClaim struct {
	view.Meta
	Spec   terms
	Status NodeClaimStatus
}

// Kind implements view.Object.
func (*NodeClaim) Kind() view.Kind { return "NodeClaim" }

// NodeClaimStatus has view.Never for what has not happened.
type NodeClaimStatus struct {
	NodeName                             string
	Initialized, LastPodEvent, DriftedAt time.Duration
}

func newClaimStatus() NodeClaimStatus {
	return NodeClaimStatus{Initialized: view.Never, LastPodEvent: view.Never, DriftedAt: view.Never}
}

// later adds a duration that may be view.Never.
func later(at, by time.Duration) time.Duration {
	if at == view.Never || by == view.Never {
		return view.Never
	}
	return at + by
}
