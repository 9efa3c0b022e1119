package karpenter

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	apimeta "k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/model/cloud"
	"github.com/raysim/raysim/internal/view"
)

// observe reads which NodePool a node is of, and Karpenter's last word on a pod from its Events.
func observe(stored convert.APIObject, obj view.Object, r *convert.Restorer) {
	if node, isNode := obj.(*view.Node); isNode && node.Labels[nodePoolLabel] != "" {
		node.Status.Pool = node.Labels[nodePoolLabel]
	}
	pod, isPod := obj.(*view.Pod)
	if !isPod || pod.Bound() && !pod.Deleting {
		return
	}
	for _, event := range r.Events(stored) {
		at := &event.LastTimestamp
		if why, evicted := strings.CutPrefix(event.Message, evictedPod); evicted {
			given := cmp.Or(motive(strings.TrimSpace(why)), requested)
			pod.End = r.Observed(disrupted{node: pod.Status.NodeName, motive: given, pod: pod}, at)
		}
		if strings.HasPrefix(event.Message, failedToSchedule) {
			pod.Status.ScaleUp = r.Observed(observeRefusals(event.Message), at)
		}
		if strings.HasPrefix(event.Message, shouldSchedule) {
			pod.Status.ScaleUp = r.Observed(observedNomination(event.Message), at)
		}
	}
}

// refusalTexts match the parts of a message, in Karpenter's words of today and of before 1.5. A group is the detail or the NodePool.
var refusalTexts = []struct {
	obstacle
	*regexp.Regexp
}{
	{overLimits, regexp.MustCompile(`(?:exceed limits|limits have been exhausted) for nodepool(?:: "| \(NodePool=)?([^")]*)`)},
	{noInstanceTypes, regexp.MustCompile(`filtered out all available instance types()`)},
	{untolerated, regexp.MustCompile(`did not tolerate (?:taint \(taint=)?([^)]+)`)},
	{unknownLabel, regexp.MustCompile(`label "([^"]+)" does not have known values`)},
	{incompatible, regexp.MustCompile(`incompatible requirements, key [^,]+, (.*?) not in `)},
	{incompatible, regexp.MustCompile(`incompatible requirements, key (.*)`)},
	{unsatisfiable, regexp.MustCompile(`unsatisfiable topology constraint for (.*?key=\S+)`)},
	{tooFewValues, regexp.MustCompile(`minValues requirement is not met .*?\[([^]]+)\]`)},
	{tooSmall, regexp.MustCompile(`no instance type .*?(?:enough|required) resources()`)},
	{incompatible, regexp.MustCompile(`no instance type ()`)},
	{unsupported, regexp.MustCompile(`(using label \S+ is not allowed[a-z ]*|node selector term with matchFields is not supported)`)},
}

var poolText = regexp.MustCompile(`incompatible with nodepool "([^"]+)"`)

func observeRefusals(message string) *noNodePool {
	all := &noNodePool{observed: message}
	for part := range strings.SplitSeq(message, "; ") {
		for _, text := range refusalTexts {
			found := text.FindStringSubmatch(part)
			if found == nil {
				continue
			}
			r := refusal{obstacle: text.obstacle, detail: found[1]}
			if named := poolText.FindStringSubmatch(part); named != nil {
				r.pool = named[1]
			} else if r.obstacle == overLimits {
				r.pool = found[1]
			}
			all.refusals = append(all.refusals, r)
			break
		}
	}
	return all
}

// observedNomination is the message of a cluster's Event.
type observedNomination string

func (r observedNomination) String() string { return string(r) }

var claimText = regexp.MustCompile(`nodeclaim/([^,\s]+)`)

func (r observedNomination) Tell(q *diagnose.Inquiry, _ view.Object) {
	q.Quote = r.String()
	var claim *NodeClaim
	if named := claimText.FindStringSubmatch(string(r)); named != nil {
		claim = view.Get[*NodeClaim](q.State, view.Key{Name: named[1]})
	}
	switch {
	case claim != nil && claim.Waiting != nil:
		q.Tell(claim.Waiting, claim)
	case claim != nil && claim.Status.Initialized == view.Never, claim == nil && !strings.Contains(string(r), "node/"):
		q.Add(cloud.NodeComing, "Karpenter has asked for a node")
		q.Doubt = "that node may be on its way"
	default:
		tellSeesRoom(q)
	}
}

// observeClaim quotes why a claim has not become a node, once it has had the time or its launch has failed.
func observeClaim(c *apiNodeClaim, r *convert.Restorer) *view.Decision {
	const patience = 10 * time.Minute
	stages := []string{"Launched", "Registered", "Initialized"}
	i := slices.IndexFunc(stages, func(stage string) bool { return !apimeta.IsStatusConditionTrue(c.Status.Conditions, stage) })
	if i < 0 || apimeta.IsStatusConditionTrue(c.Status.Conditions, "Initialized") {
		return nil
	}
	condition := cmp.Or(apimeta.FindStatusCondition(c.Status.Conditions, stages[i]), &metav1.Condition{})
	failed := i == 0 && condition.Reason != "AwaitingReconciliation"
	if condition.Message == "" || !failed && r.Ended(&condition.LastTransitionTime) > -patience {
		return nil
	}
	return r.Observed(view.Text("NodeClaim "+c.Name+" is not "+stages[i]+": "+condition.Message), &condition.LastTransitionTime)
}

// explainNoNode speaks for a Karpenter that has said nothing, and whose instance types are not known.
func explainNoNode(q *diagnose.Inquiry, _ *view.Pod) {
	if q.State.Holds("NodePool") && len(q.Env.Karpenter.InstanceTypes) == 0 {
		q.Doubt = "Karpenter may add a node for it: give --env its instance types, or add Events to the dump"
	}
}
