package karpenter

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/fix"
	"github.com/raysim/raysim/internal/model/cloud"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

var (
	codes diagnose.Codes

	codeAtLimits   = codes.New("nodepool-at-limits", diagnose.Blocks, "A NodePool that would help is at its limits.")
	codeNoNodePool = codes.New("no-nodepool", diagnose.Blocks, "A new node of no NodePool would take a pod.")
	codeSeesRoom   = codes.New("karpenter-sees-room", diagnose.Blocks,
		"Karpenter finds room for a pod on a node that its scheduler does not use.")
	codeDraining  = codes.New("karpenter-draining", diagnose.Blocks, "A pod keeps a node that Karpenter is draining.")
	codeDisrupted = codes.New("karpenter-disrupted", diagnose.Preceded, "Karpenter evicted a pod to remove its node.")
)

// obstacle is a kind of refusal.
type obstacle uint8

const (
	overLimits obstacle = iota
	noInstanceTypes
	untolerated
	unknownLabel
	incompatible
	unsatisfiable
	tooSmall
	tooFewValues
	unsupported
)

// phrases has Karpenter's words for each obstacle, and ours after a NodePool's name. A detail goes in place of %s.
var phrases = [...]struct{ theirs, ours string }{
	overLimits:      {"all available instance types exceed limits for nodepool", "is at its limits"},
	noInstanceTypes: {"nodepool requirements filtered out all available instance types", "allows none of the instance types"},
	untolerated:     {"did not tolerate taint (taint=%s)", "has the taint %s"},
	unknownLabel:    {`incompatible requirements, label "%s" does not have known values`, "does not name the label %s"},
	incompatible:    {"incompatible requirements, key %s", "has no node with %s"},
	unsatisfiable:   {"unsatisfiable topology constraint for %s", "has no node that keeps to its %s"},
	tooSmall:        {"no instance type has enough resources", "has no instance type with enough %s"},
	tooFewValues: {
		"minValues requirement is not met for label(s) (label(s)=[%s])", "would be left with fewer values of %s than its minValues",
	},
	unsupported: {"%s", "is not tried: %s"},
}

// refusal is why a node, or a NodePool's new one, does not take a pod.
type refusal struct {
	obstacle
	// pool is empty where a cluster's message does not name it.
	pool, detail string
	// limit is the resource without whose limit the NodePool would take the pod. Beyond is what else is in the way, past the limits.
	limit  corev1.ResourceName
	beyond *refusal
}

func (r refusal) String() string {
	text := strings.Replace(phrases[r.obstacle].theirs, "%s", r.detail, 1)
	if r.obstacle == overLimits {
		text += " (NodePool=" + r.pool + ")"
	}
	return text
}

func (r refusal) atLimits() bool { return r.limit != "" || r.obstacle == overLimits && r.beyond == nil }

func (r refusal) words() string {
	who := "a NodePool "
	if r.pool != "" {
		who = "NodePool " + r.pool + " "
	}
	if r.beyond != nil {
		r.obstacle, r.detail = r.beyond.obstacle, r.beyond.detail
	}
	return who + strings.Replace(phrases[r.obstacle].ours, "%s", cmp.Or(r.detail, "of what the pod asks for"), 1)
}

// noNodePool has a refusal for each NodePool.
type noNodePool struct {
	refusals []refusal
	// observed is the whole message, where a cluster gave it.
	observed string
}

const failedToSchedule = "Failed to schedule pod, "

func (r *noNodePool) String() string {
	if r.observed != "" {
		return r.observed
	}
	texts := make([]string, len(r.refusals))
	for i, refusal := range r.refusals {
		texts[i] = refusal.String()
	}
	return failedToSchedule + strings.Join(texts, "; ")
}

// Tell names a NodePool that is only full, if there is one: whatever keeps the pod out of the others is then beside the point.
func (r *noNodePool) Tell(q *diagnose.Inquiry, subject view.Object) {
	q.Quote = r.String()
	if i := slices.IndexFunc(r.refusals, refusal.atLimits); i >= 0 {
		tellLimits(q, r.refusals[i])
		return
	}
	parts := []string{"its own message says why"}
	for i, refusal := range r.refusals {
		parts = append(parts[:i], refusal.words())
	}
	q.Add(codeNoNodePool, "Karpenter adds no node: %s", strings.Join(parts, ", "))
	q.Mend(fix.Unselect)
	pod, _ := subject.(*view.Pod)
	for pool := range view.All[*NodePool](q.State) {
		if pod != nil {
			q.Offer(fix.Tolerating(pod, pool.Spec.api.Template.Spec.Taints))
		}
	}
}

func tellLimits(q *diagnose.Inquiry, r refusal) {
	pool := view.Get[*NodePool](q.State, view.Key{Name: r.pool})
	var limits []string
	var edits []spec.Edit
	for i := 0; pool != nil && i < len(pool.Spec.limits); i++ {
		if limit := pool.Spec.limits[i]; r.limit == "" || r.limit == limit.Name {
			limits = append(limits, fmt.Sprintf("%s %s", view.Quantity(limit.Name, limit.Value), limit.Name))
			edits = append(edits, spec.Edit{Path: limitPath(limit.Name), Value: view.Quantity(limit.Name, 2*limit.Value).String()})
		}
	}
	if len(limits) == 0 {
		q.Add(codeAtLimits, "Karpenter adds no node: %s", r.words())
		return
	}
	q.Add(codeAtLimits, "Karpenter adds no node: one more would take NodePool %s past its limit of %s", r.pool, strings.Join(limits, " or "))
	// A node added by hand, or fewer pods, would pass the try and hide the advice.
	q.Offers, q.Advice = nil, "raise that limit"
	q.Offer(func(s fix.Scene) []fix.Change {
		if m := s.Manifests.Find(pool); m != nil {
			return []fix.Change{{Words: "double that limit of NodePool " + r.pool, Target: m, Edits: edits, Toll: fix.Capacity}}
		}
		return nil
	})
}

func limitPath(name corev1.ResourceName) string { return fmt.Sprintf("spec.limits[%q]", name) }

// nominated is where Karpenter expects a pod to go.
type nominated struct {
	node *view.Node
	// machine is nil for a node that is not Karpenter's.
	machine *machine
}

const shouldSchedule = "Pod should schedule on: "

func (r nominated) String() string {
	if r.machine == nil {
		return shouldSchedule + "node/" + r.node.Name
	}
	return shouldSchedule + "nodeclaim/" + r.machine.claim.Name
}

func (r nominated) Tell(q *diagnose.Inquiry, _ view.Object) {
	const lag = 30 * time.Second
	if m := r.machine; m != nil && (!m.registered() || q.State.Now-m.claim.Status.Initialized < lag) {
		q.Add(cloud.NodeComing, "a node is on its way in NodePool %s", m.pool)
		return
	}
	tellSeesRoom(q)
}

func tellSeesRoom(q *diagnose.Inquiry) {
	q.Add(codeSeesRoom, "Karpenter adds no node: it knows nothing of gangs or queues, and finds room for this pod on one that is there")
}

// disrupted is why a node goes, and with it the pods on it.
type disrupted struct {
	node   string
	motive motive
	// pod is the one that was evicted. Forced means that the terminationGracePeriod overrode whatever guarded it.
	pod    *view.Pod
	forced bool
}

func (r disrupted) PodReason() string {
	if r.forced {
		return ""
	}
	return "EvictionByEvictionAPI"
}

const evictedPod = "Evicted pod: "

func (r disrupted) String() string { return evictedPod + string(r.motive) }

var deeds = map[motive]string{
	underutilized: "Karpenter consolidated node %s, as its pods would fit elsewhere for less",
	empty:         "Karpenter removed node %s, which it counts as empty",
	drifted:       "Karpenter replaced node %s, as its NodePool had changed",
	expired:       "Karpenter drained node %s, which had reached its NodePool's expireAfter",
	interrupted:   "Karpenter drained spot node %s on the cloud's notice",
}

func (r disrupted) Tell(q *diagnose.Inquiry, _ view.Object) {
	words := fmt.Sprintf(cmp.Or(deeds[r.motive], "Karpenter drained node %s, which was deleted"), r.node)
	if r.forced {
		words += ", and at the end of its terminationGracePeriod spared no pod"
	}
	q.Offer(r.calmPools)
	if r.pod != nil && !r.forced && r.motive != interrupted && r.motive != requested {
		words += "; the annotation " + doNotDisrupt + `: "true" on the pod would have kept it`
		q.Offer(fix.On(r.pod, protect))
	}
	q.Add(codeDisrupted.With(strings.ToLower(strings.Fields(string(r.motive))[0])), "%s", words)
}

// explainHeld says which pod a node's drain waits for.
func explainHeld(q *diagnose.Inquiry, obj view.Object) {
	node, _ := obj.(*view.Node)
	if claim, isClaim := obj.(*NodeClaim); isClaim {
		node = view.Get[*view.Node](q.State, view.Key{Name: claim.Status.NodeName})
	}
	if node == nil || !slices.Contains(obj.Metadata().Finalizers, finalizer) {
		return
	}
	switch pod, guard := blockerOf(q.State, node); {
	case guard != nil:
		q.Add(codeDraining, "Karpenter drains it, and %s allows no eviction of a pod of %s", view.Describe(guard), view.Describe(view.Root(pod)))
		q.Offer(fix.On(guard, fix.AllowOne))
	case pod != nil:
		q.Add(codeDraining, "Karpenter drains it, and waits for a pod of %s that has the annotation %s", view.Describe(view.Root(pod)),
			doNotDisrupt)
	default:
		q.Add(diagnose.PodTerminating, "Karpenter is draining it")
	}
}
