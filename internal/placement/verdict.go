package placement

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/rules"
)

// Reason is why a filter turns a node down. The zero Reason is none.
type Reason uint8

// The reasons, in the order of the filters.
const (
	NotNamed Reason = iota + 1
	Cordoned
	Tainted
	NotSelected
	PortTaken
	Insufficient
	NoTopologyLabel
	Skewed
	AffinityUnmet
	AntiAffinityUnmet
	Shunned
)

var reasonTexts = [...]string{
	NotNamed:          "node(s) didn't satisfy plugin(s) [NodeAffinity]",
	Cordoned:          "node(s) were unschedulable",
	Tainted:           "node(s) had untolerated taint(s)",
	NotSelected:       "node(s) didn't match Pod's node affinity/selector",
	PortTaken:         "node(s) didn't have free ports for the requested pod ports",
	NoTopologyLabel:   "node(s) didn't match pod topology spread constraints (missing required label)",
	Skewed:            "node(s) didn't match pod topology spread constraints",
	AffinityUnmet:     "node(s) didn't match pod affinity rules",
	AntiAffinityUnmet: "node(s) didn't match pod anti-affinity rules",
	Shunned:           "node(s) didn't satisfy existing pods anti-affinity rules",
}

// Verdict is the filters' word on one node. The zero Verdict lets the pod in.
type Verdict struct {
	Reason Reason
	// Fixable means that taking pods off the node might help.
	Fixable bool
	lacking shortage
}

// Fits reports whether the pod may go to the node.
func (v Verdict) Fits() bool { return v.Reason == 0 }

// shortage has a bit for each thing that a node has too little of.
type shortage uint16

const (
	lacksSlot shortage = 1 << iota
	lacksCPU
	lacksMemory
)

// lacksOther is the bit of a pod's ith other resource. Any past the thirteenth share the last.
func lacksOther(i int) shortage { return lacksMemory << min(i+1, 13) }

// Complaint is one thing that keeps a pod off a node.
type Complaint struct {
	Reason Reason
	// Detail is the resource that is Insufficient, or a taint where it is named. With no Reason, it is the whole text.
	Detail string
}

// Said is a complaint that is only words.
func Said(text string) Complaint { return Complaint{Detail: text} }

// Lacks is the complaint that there is too little of a resource.
func Lacks(name corev1.ResourceName) Complaint { return Complaint{Insufficient, string(name)} }

// String is in the scheduler's words.
func (c Complaint) String() string {
	switch {
	case c.Reason == 0:
		return c.Detail
	case c == Lacks(corev1.ResourcePods):
		return tooManyPods
	case c.Reason == Insufficient:
		return insufficient + c.Detail
	case c.Reason == Tainted && c.Detail != "":
		return namedTaint + c.Detail
	}
	return reasonTexts[c.Reason]
}

const (
	tooManyPods  = "Too many pods"
	insufficient = "Insufficient "
	namedTaint   = "node(s) had untolerated taint "
)

// Describe spells out a verdict on a node, which may lack several things.
func (q *Query) Describe(v Verdict, n *Node) []Complaint {
	spec := q.pod.Shape.spec
	switch {
	case q.namesTaint(v):
		taint, _ := rules.BlockingTaint(spec.Tolerations, n.Spec.Taints)
		return []Complaint{{Tainted, "{" + taint.Key + ": " + taint.Value + "}"}}
	case v.Reason != Insufficient:
		return []Complaint{{Reason: v.Reason}}
	}
	var complaints []Complaint
	for i, name := range [...]corev1.ResourceName{corev1.ResourcePods, corev1.ResourceCPU, corev1.ResourceMemory} {
		if v.lacking&(1<<i) != 0 {
			complaints = append(complaints, Lacks(name))
		}
	}
	for i, other := range spec.Requests.Others {
		if v.lacking&lacksOther(i) != 0 {
			complaints = append(complaints, Lacks(other.Name))
		}
	}
	return complaints
}

// Histogram counts nodes by their complaints.
type Histogram []bar

type bar struct {
	Complaint
	nodes int
}

// Add counts some nodes under each of the complaints.
func (h *Histogram) Add(nodes int, complaints ...Complaint) {
	if nodes == 0 {
		return
	}
	for _, complaint := range complaints {
		if i := slices.IndexFunc(*h, func(b bar) bool { return b.Complaint == complaint }); i >= 0 {
			(*h)[i].nodes += nodes
		} else {
			*h = append(*h, bar{complaint, nodes})
		}
	}
}

// String sorts the reasons as text, count included, so "10 ..." comes before "2 ...".
func (h Histogram) String() string {
	parts := make([]string, len(h))
	for i, b := range h {
		parts[i] = fmt.Sprintf("%d %s", b.nodes, b.Complaint)
	}
	slices.Sort(parts)
	return strings.Join(parts, ", ")
}
