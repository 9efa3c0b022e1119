package placement

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

// Codes are those of the filters.
var Codes diagnose.Codes

var (
	codeNoNodes       = Codes.New("no-nodes", diagnose.Blocks, "The cluster has no node.")
	codeNoRoom        = Codes.New("no-room", diagnose.Blocks, "Nodes have too little of a resource free.")
	codePodLimit      = Codes.New("pod-limit", diagnose.Blocks, "Nodes have no room for another pod.")
	codeHostPort      = Codes.New("host-port", diagnose.Blocks, "Nodes have a pod's host port in use.")
	codeSpreadLabel   = Codes.New("spread-label", diagnose.Blocks, "Nodes lack the label that a pod spreads by.")
	codeSpread        = Codes.New("spread", diagnose.Blocks, "Nodes would break a pod's spread constraint.")
	codeAntiAffinity  = Codes.New("anti-affinity", diagnose.Blocks, "Anti-affinity rules nodes out.")
	codePodAffinity   = Codes.New("pod-affinity", diagnose.Blocks, "Nodes lack a pod that another must be near.")
	codeSelector      = Codes.New("selector", diagnose.Blocks, "Nodes do not match a pod's selector or node affinity.")
	codeTaint         = Codes.New("taint", diagnose.Blocks, "Nodes have a taint that a pod does not tolerate.")
	codeCordon        = Codes.New("cordon", diagnose.Blocks, "Nodes are cordoned.")
	codeUnschedulable = Codes.New("unschedulable", diagnose.Blocks, "A scheduler turns a pod down for a reason that has no code of its own.")
)

// obstacle is how a cause tells of some filters. One and many follow the number of nodes.
type obstacle struct {
	code      diagnose.Code
	reasons   []Reason
	one, many string
	detail    func(*diagnose.Inquiry, *view.Pod) string
}

// obstacles are in the order in which they are told. A lack of room, which is not here, goes first.
var obstacles = []obstacle{
	{codeHostPort, []Reason{PortTaken}, "has the host port in use", "have the host port in use", hostPortsOf},
	{codeSpreadLabel, []Reason{NoTopologyLabel}, "lacks the label to spread by", "lack the label to spread by", nil},
	{codeSpread, []Reason{Skewed}, "would break its spread constraint", "would break its spread constraint", nil},
	{codeAntiAffinity, []Reason{AntiAffinityUnmet, Shunned}, "is ruled out by anti-affinity", "are ruled out by anti-affinity", nil},
	{codePodAffinity, []Reason{AffinityUnmet}, "lacks a pod that it must be near", "lack a pod that it must be near", nil},
	{codeSelector, []Reason{NotSelected, NotNamed}, "does not match its node selector", "do not match its node selector", selectorOf},
	{codeTaint, []Reason{Tainted}, "is tainted", "are tainted", taintsAgainst},
	{codeCordon, []Reason{Cordoned}, "is cordoned", "are cordoned", nil},
}

// sorted is in the order of the message, so that a cause reads alike from a model and from a cluster.
func (h Histogram) sorted() Histogram {
	return slices.SortedFunc(slices.Values(h), func(a, b bar) int { return strings.Compare(Histogram{a}.String(), Histogram{b}.String()) })
}

// Lacked is the first resource that some nodes have too little of, or "".
func (h Histogram) Lacked() corev1.ResourceName {
	for _, b := range h.sorted() {
		if b.Reason == Insufficient && b.Complaint != Lacks(corev1.ResourcePods) {
			return corev1.ResourceName(b.Detail)
		}
	}
	return ""
}

// Tell says why the nodes turned a pod down, and goes on to why none is added. An empty histogram means that there are none.
func (h Histogram) Tell(q *diagnose.Inquiry, pod *view.Pod) {
	var t link
	h = h.sorted()
	for _, b := range h {
		switch name := corev1.ResourceName(b.Detail); {
		case b.Reason != Insufficient:
		case name == corev1.ResourcePods:
			t.add(codePodLimit, b.nodes, diagnose.Agree(b.nodes, "has", "have")+" no room for another pod", "")
		default:
			t.add(codeNoRoom.With(b.Detail), b.nodes, diagnose.Agree(b.nodes, "lacks ", "lack ")+b.Detail, room(q, pod, name))
		}
	}
	for _, o := range obstacles {
		nodes, detail := h.count(o.reasons), ""
		if nodes > 0 && o.detail != nil {
			detail = o.detail(q, pod)
		}
		t.add(o.code, nodes, diagnose.Agree(nodes, o.one, o.many), detail)
	}
	for _, b := range h {
		if b.Reason == 0 {
			t.add(codeUnschedulable, b.nodes, diagnose.Agree(b.nodes, "says: ", "say: ")+b.Detail, "")
		}
	}
	if len(t.parts) == 0 {
		q.Add(codeNoNodes, "there are no nodes")
	} else {
		q.Add(t.code, "%s", strings.Join(t.parts, ", "))
	}
	q.NoNode(pod)
}

// TellOther is for a scheduler's refusal that came before any node was looked at.
func TellOther(q *diagnose.Inquiry) { q.Add(codeUnschedulable, "the scheduler finds no node for it") }

func (h Histogram) count(reasons []Reason) (nodes int) {
	for _, b := range h {
		if slices.Contains(reasons, b.Reason) {
			nodes += b.nodes
		}
	}
	return nodes
}

// link is one that is built of several obstacles. Its code is the first one's, with the others as details.
type link struct {
	code  diagnose.Code
	parts []string
}

func (t *link) add(code diagnose.Code, nodes int, words, detail string) {
	if nodes == 0 {
		return
	}
	if detail != "" {
		words += " (" + detail + ")"
	}
	if len(t.parts) == 0 {
		t.code, t.parts = code, []string{diagnose.Counted(nodes, "node") + " " + words}
	} else {
		t.code, t.parts = t.code.With(code.Rule()), append(t.parts, strconv.Itoa(nodes)+" "+words)
	}
}

// room compares a pod's request with the nodes that would otherwise take it. What is free now says nothing of a wait that is over.
func room(q *diagnose.Inquiry, pod *view.Pod, name corev1.ResourceName) string {
	needs := pod.Spec.Requests.Get(name)
	var mostFree, largest int64
	seen := false
	for node := range view.All[*view.Node](q.State) {
		if !rules.Eligible(pod.Spec, node) {
			continue
		}
		largest = max(largest, node.Spec.Allocatable.Get(name))
		if free := node.Free(name); free < needs {
			mostFree, seen = max(mostFree, free), true
		}
	}
	switch {
	case !seen, (pod.Bound() || pod.Gone) && largest >= needs:
		return fmt.Sprintf("needs %s", view.Quantity(name, needs))
	case largest < needs:
		return fmt.Sprintf("needs %s, the largest has %s in all", view.Quantity(name, needs), view.Quantity(name, largest))
	}
	return fmt.Sprintf("needs %s, most free %s", view.Quantity(name, needs), view.Quantity(name, mostFree))
}

func selectorOf(q *diagnose.Inquiry, pod *view.Pod) string {
	if len(pod.Spec.NodeSelector) == 0 {
		return "its node affinity"
	}
	selector := labels.Set(pod.Spec.NodeSelector).String()
	for _, flavor := range q.State.SelectingFlavors(pod) {
		added, _ := flavor.NodeLabels()
		selector += fmt.Sprintf("; %s adds %s", view.Describe(flavor), labels.Set(added))
	}
	return selector
}

func hostPortsOf(_ *diagnose.Inquiry, pod *view.Pod) string {
	var ports []string
	for _, port := range rules.HostPorts(pod.Spec) {
		ports = append(ports, fmt.Sprint(port.Port))
	}
	if pod.Spec.HostNetwork {
		return diagnose.ListOf(ports) + ", since hostNetwork takes every container port"
	}
	return diagnose.ListOf(ports)
}

// taintsAgainst names the taints that the pod does not tolerate: where there are any, those of the nodes that it would fit.
func taintsAgainst(q *diagnose.Inquiry, pod *view.Pod) string {
	all, fitting := map[string]bool{}, map[string]bool{}
	for node := range view.All[*view.Node](q.State) {
		taint, blocked := rules.BlockingTaint(pod.Spec.Tolerations, node.Spec.Taints)
		if !blocked || rules.CordonBlocks(pod.Spec.Tolerations, node) {
			continue
		}
		name := strings.TrimSuffix(taint.Key+"="+taint.Value, "=")
		if _, lacking := rules.Lacking(pod.Spec, node); !lacking && rules.Selects(pod.Spec, node) {
			fitting[name] = true
		}
		all[name] = true
	}
	if len(fitting) > 0 {
		all = fitting
	}
	return diagnose.ListOf(slices.Sorted(maps.Keys(all)))
}
