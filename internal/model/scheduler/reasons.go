package scheduler

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/utils/ptr"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/fix"
	"github.com/raysim/raysim/internal/placement"
	"github.com/raysim/raysim/internal/view"
)

var (
	codes diagnose.Codes

	codePodPreempting = codes.New("pod-preempting", diagnose.Passes, "A pod waits for its victims to stop.")
	codePreemptedPod  = codes.New("preempted-pod", diagnose.Preceded, "The scheduler preempted a pod for one of higher priority.")
	codeGangNoRoom    = codes.New("gang-no-room", diagnose.Blocks, "All nodes together have less free than a gang's minResources.")
	codeGangForgotten = codes.New("gang-forgotten", diagnose.Blocks,
		"A gang could start, but nothing wakes it before the scheduler's next flush.")
	codeGangPartial = codes.New("gang-partial", diagnose.Blocks, "Part of a gang runs without the rest.")
)

// objection is a plugin's reason to turn a pod down on all nodes alike.
type objection interface {
	text(pod string) string
	tell(*diagnose.Inquiry, *view.Pod)
}

type conflictingTerms struct{}

func (conflictingTerms) text(string) string                    { return "pod affinity terms conflict" }
func (conflictingTerms) tell(q *diagnose.Inquiry, _ *view.Pod) { placement.TellOther(q) }

type failedRecently struct{ group view.Key }

func (o failedRecently) text(string) string {
	return fmt.Sprintf("podGroup %s failed recently", o.group)
}
func (failedRecently) tell(q *diagnose.Inquiry, pod *view.Pod) { tellGang(q, pod) }

type gatedSiblings struct{}

func (gatedSiblings) text(pod string) string {
	return fmt.Sprintf("pre-filter pod %s cannot proceed due to gated pods in the same PodGroup", pod)
}

func (gatedSiblings) tell(q *diagnose.Inquiry, pod *view.Pod) { tellGang(q, pod) }

type tooFewSiblings struct{ siblings, minMember int }

func (o tooFewSiblings) text(pod string) string {
	const format = "pre-filter pod %s cannot find enough sibling pods, current pods number: %d, minMember of group: %d"
	return fmt.Sprintf(format, pod, o.siblings, o.minMember)
}

func (tooFewSiblings) tell(q *diagnose.Inquiry, pod *view.Pod) {
	told := tellIncomplete(q, pod) || tellCulprit(q, pod)
	if !told {
		q.Add(codeGangForgotten, "its gang is whole now, but the scheduler tries it again only after 5 minutes")
	}
}

// resourceGap is what a gang needs, and how much of that all nodes together are short of.
type resourceGap struct {
	needed, short view.Resources
	// gangs and gang are nil where a cluster gave it. Needed is then unknown.
	gangs *gangs
	gang  *gang
}

// text shows the insides of each quantity, since that is what the plugin prints.
func (o *resourceGap) text(string) string {
	gap := corev1.ResourceList{}
	for name, amount := range o.short.All() {
		quantity := resource.MustParse(view.Quantity(name, o.needed.Get(name)).String())
		quantity.Sub(*view.Quantity(name, o.needed.Get(name)-amount))
		gap[name] = quantity
	}
	return fmt.Sprintf("resource gap: %v", gap)
}

func (o *resourceGap) tell(q *diagnose.Inquiry, pod *view.Pod) {
	incomplete := tellIncomplete(q, pod)
	if incomplete {
		return
	}
	group := q.State.PodGroupOf(pod)
	if o.closed() {
		q.Add(codeGangForgotten, "there is room for its gang now, but freed room does not wake a gang: it is tried again after 5 minutes")
	} else {
		name := slices.Min(slices.Collect(maps.Keys(o.short.List())))
		needs := max(o.needed.Get(name), ptr.Deref(group.Spec.MinResources, view.Resources{}).Get(name), o.short.Get(name))
		q.Add(codeGangNoRoom.With(string(name)), "its gang needs %s %s, and all nodes together have %s for it",
			view.Quantity(name, needs), name, view.Quantity(name, needs-o.short.Get(name)))
	}
	q.Outdated(group)
}

// closed asks the plugin what it would find if anything woke it.
func (o *resourceGap) closed() bool {
	return o.gang != nil && o.gang.group != nil && (o.gang.group.Spec.MinResources == nil || o.gangs.resourceGap(o.gang) == nil)
}

// turnedAway is why a pod that had a node was rejected at Permit.
type turnedAway string

const (
	groupNotFound        turnedAway = "PodGroup not found"
	preemptedAtPermit    turnedAway = "preempted"
	rejectedInPostFilter turnedAway = "optimistic rejection in PostFilter"
	rejectedInUnreserve  turnedAway = "rejection in Unreserve"
	timedOut             turnedAway = "rejected due to timeout after waiting "
)

func (o turnedAway) text(string) string                    { return "1 " + string(o) }
func (turnedAway) tell(q *diagnose.Inquiry, pod *view.Pod) { tellGang(q, pod) }

func tellGang(q *diagnose.Inquiry, pod *view.Pod) {
	told := tellIncomplete(q, pod) || tellCulprit(q, pod)
	if !told {
		q.Add(diagnose.GangUnplaced, "its gang of %d cannot be placed whole", q.State.PodGroupOf(pod).Spec.MinMember)
	}
}

// tellIncomplete explains a pod whose gang lacks its PodGroup or some of its pods, and reports whether it is one.
func tellIncomplete(q *diagnose.Inquiry, pod *view.Pod) bool {
	group := q.State.PodGroupOf(pod)
	if group == nil {
		q.Missing("PodGroup", pod.Labels[view.PodGroupLabel])
		return true
	}
	members := len(membersOf(q, group))
	if members >= group.Spec.MinMember {
		return false
	}
	q.Add(diagnose.GangIncomplete,
		"its gang has %s, and PodGroup %s waits for %d", diagnose.Counted(members, "pod"), group.Name, group.Spec.MinMember)
	q.Outdated(group)
	return true
}

// tellCulprit goes on to a member that is worse off than the pod, and reports whether there is one.
func tellCulprit(q *diagnose.Inquiry, pod *view.Pod) bool {
	culprit := diagnose.WorstPod(slices.Values(membersOf(q, q.State.PodGroupOf(pod))))
	if culprit == nil || culprit.Bound() || diagnose.TroubleOf(culprit) <= diagnose.TroubleOf(pod) {
		return false
	}
	q.Add(diagnose.GangWaits, "it waits for the rest of its gang")
	q.Pod(culprit, "another member")
	return true
}

// rosters are each group's pods that have not ended.
type rosters map[view.Key][]*view.Pod

func membersOf(q *diagnose.Inquiry, group *view.PodGroup) []*view.Pod {
	return diagnose.Once(q, func(q *diagnose.Inquiry) rosters {
		all := rosters{}
		for pod := range view.All[*view.Pod](q.State) {
			if key := (view.Key{Namespace: pod.Namespace, Name: pod.Labels[view.PodGroupLabel]}); key.Name != "" && !pod.Ended() {
				all[key] = append(all[key], pod)
			}
		}
		return all
	})[group.Key]
}

// preempted is the end of a victim, whose own priority it holds.
type preempted struct {
	by       *view.Pod
	node     string
	priority int32
}

func (*preempted) PodReason() string { return corev1.PodReasonPreemptionByScheduler }
func (r *preempted) String() string  { return r.PodReason() }

func (r *preempted) Preemptor() view.Object { return r.by }

func (r *preempted) Deed(victim view.Object) string {
	return fmt.Sprintf("the scheduler makes room for it on node %s by evicting %s", r.node, describePod(victim))
}

func (r *preempted) Tell(q *diagnose.Inquiry, _ view.Object) {
	q.Add(codePreemptedPod, "the scheduler preempted that pod (priority %d) on node %s for %s (priority %d)",
		r.priority, r.node, describePod(r.by), r.by.Priority())
	q.Mend(fix.Outrank)
	q.Offer(fix.AnyPool)
}

func describePod(pod view.Object) string {
	if pod.Metadata().Owner == nil {
		return view.Describe(pod)
	}
	return view.Describe(pod) + " of " + view.Describe(view.Root(pod))
}

var codeUnboundClaim = codes.New("claim-unbound", diagnose.Blocks, "A cluster's pod waits for a PersistentVolumeClaim.")

// unboundClaim is a real scheduler's refusal of a pod whose volume is not there.
type unboundClaim struct {
	message string
	claims  []string
	// class and said are the StorageClass and the last Event of the first, if the dump holds it.
	class, said  string
	provisioning bool
}

func (r unboundClaim) String() string { return r.message }

func (r unboundClaim) Tell(q *diagnose.Inquiry, _ view.Object) {
	words := "its PersistentVolumeClaim " + cmp.Or(strings.Join(r.claims, " or "), "that it names") + " is not bound"
	if r.said != "" {
		words += ": " + r.said
	}
	q.Add(codeUnboundClaim, "%s", words)
	q.Offers = nil // No room would help.
	q.Quote, q.Advice = r.message, "create the claim if it is missing, and see that its StorageClass exists and can make the volume"
	if r.class != "" {
		q.Advice = "see that StorageClass " + r.class + " exists and can make the volume, or make the claim anew with another"
	}
	if r.provisioning {
		q.Doubt = "the volume is being made"
	}
}
