package kai

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"k8s.io/utils/ptr"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/fix"
	"github.com/raysim/raysim/internal/placement"
	"github.com/raysim/raysim/internal/view"
)

var (
	codes diagnose.Codes

	codeNoGroup   = codes.New("kai-no-group", diagnose.Blocks, "KAI's pod grouper makes no PodGroup for a pod.")
	codeNoQueue   = codes.New("kai-queue", diagnose.Blocks, "A gang's queue is missing, has no way to a root, or has queues below it.")
	codeOverLimit = codes.New("kai-over-limit", diagnose.Blocks, "A gang would take a KAI queue past its limit.")
	codeOverQuota = codes.New("kai-over-quota", diagnose.Blocks, "A gang that is not preemptible would take a KAI queue past its quota.")
	codeOutdated  = codes.New("kai-group-outdated", diagnose.Blocks, "KAI's PodGroup counts pods that their cluster does not want.")
	codeEvicted   = codes.New("kai-evicted", diagnose.Preceded, "KAI evicted a pod to make room: consolidation, reclaim or preempt.")
	codeStale     = codes.New("kai-stale-gang", diagnose.Preceded, "KAI evicted the rest of a gang that stayed below its minimum.")
)

// overQueue is a bound of a queue that a gang would pass.
type overQueue struct {
	queue              string
	ofQuota            bool
	resource           resource
	bound, used, asked float64
}

// units are the scale of each resource in KAI's messages, its unit, and its name.
var units = [resourceCount]struct {
	scale      float64
	unit, name string
}{cpu: {1000, "cores", "CPU cores"}, memory: {1e9, "GB", "memory"}, gpu: {1, "GPUs", "GPUs"}}

func (r resource) format(amount float64) string {
	return strconv.FormatFloat(amount/units[r].scale, 'g', 4, 64) + " " + units[r].unit
}

func (o *overQueue) String() string {
	r := o.resource
	if o.ofQuota {
		return fmt.Sprintf("Non-preemptible workload is over quota. Workload requested %s, but %s quota is %s, "+
			"while %s are already allocated for non-preemptible pods. Use a preemptible workload to go over quota.",
			r.format(o.asked), o.queue, r.format(o.bound), r.format(o.used))
	}
	return fmt.Sprintf("%s quota has reached the allowable limit of %s. Limit is %s, currently %s allocated and workload requested %s",
		o.queue, units[r].name, r.format(o.bound), r.format(o.used), r.format(o.asked))
}

func (o *overQueue) words() string {
	r, taken := o.resource, ""
	if o.used > 0 {
		taken = ", of which " + r.format(o.used) + " are taken"
	}
	if o.ofQuota {
		return fmt.Sprintf("its gang is not preemptible and needs %s, and the %s quota of queue %s is %s%s", r.format(o.asked), r,
			o.queue, r.format(o.bound), taken)
	}
	return fmt.Sprintf("its gang needs %s, and the %s limit of queue %s is %s%s", r.format(o.asked), r, o.queue, r.format(o.bound), taken)
}

func (o *overQueue) path() string {
	if o.ofQuota {
		return "spec.resources." + o.resource.String() + ".quota"
	}
	return "spec.resources." + o.resource.String() + ".limit"
}

func (o *overQueue) tell(q *diagnose.Inquiry) {
	code := codeOverLimit
	if o.ofQuota {
		code = codeOverQuota
	}
	q.Add(code.With(o.resource.String()), "%s", o.words())
	q.Offer(func(s fix.Scene) []fix.Change {
		queue := view.Get[*Queue](s.State, view.Key{Name: o.queue})
		if queue == nil || s.Manifests.Find(queue) == nil {
			return nil
		}
		needed := strconv.FormatFloat(math.Ceil((o.used+o.asked)/writtenUnits[o.resource]), 'f', -1, 64)
		words := fmt.Sprintf("set %s of queue %s to %s", o.path(), o.queue, needed)
		return []fix.Change{fix.Set(s.Manifests.Find(queue), o.path(), needed, words).Taking(fix.Capacity)}
	})
}

// verdict is why a session has not placed a job. The zero verdict is that it did not try.
type verdict struct {
	missingQueue, missingSubGroup string
	over                          *overQueue
	// misfit is the pod that found no node, after so many of its subgroup had.
	misfit *view.Pod
	nodes  placement.Histogram
	set    subGroup
	placed int
	// observed is the whole message, where a cluster gave it.
	observed string
}

// equal spares writing both out.
func (v *verdict) equal(o *verdict) bool {
	return v.missingQueue == o.missingQueue && v.missingSubGroup == o.missingSubGroup && ptr.Equal(v.over, o.over) && v.misfit == o.misfit &&
		slices.Equal(v.nodes, o.nodes) && v.set == o.set && v.placed == o.placed && v.observed == o.observed
}

// podVerdict is the message of one pod of the job.
type podVerdict struct {
	*verdict
	pod *view.Pod
}

const noNodes, lacksResource = "no nodes with enough resources were found", "node(s) didn't have enough resources: "

func (v podVerdict) String() string {
	switch {
	case v.observed != "":
		return v.observed
	case v.missingQueue != "":
		return fmt.Sprintf("QueueDoesNotExist: Queue '%s' does not exist.", v.missingQueue)
	case v.missingSubGroup != "":
		return fmt.Sprintf("Pod references subgroup %q, which does not exist in PodGroup", v.missingSubGroup)
	case v.over != nil:
		return v.over.String()
	case v.misfit == nil:
		return "Unable to schedule pod"
	case v.misfit == v.pod:
		return v.nodesText()
	}
	return fmt.Sprintf("PodSchedulingErrors: Resources were found for %d pods from all sub-groups "+
		"while sub-group %s requires %d pods for gang scheduling. "+
		"Additional pods cannot be scheduled in this sub-group due to: %s", v.placed, v.set.name, v.set.minMember, v.nodesText())
}

var resourceWords = strings.NewReplacer("Insufficient cpu", lacksResource+"CPU cores", "Insufficient "+string(nvidiaGPU),
	lacksResource+"GPUs", "Insufficient ", lacksResource, ", ", ". \n")

func (v *verdict) nodesText() string {
	if len(v.nodes) == 0 {
		return noNodes
	}
	return noNodes + ": " + resourceWords.Replace(v.nodes.String()) + "."
}

// GaveWay implements diagnose.Rejection.
func (v podVerdict) GaveWay() bool { return v.misfit != v.pod && v.set.name != "" }

// Lacked implements diagnose.Rejection.
func (v podVerdict) Lacked() corev1.ResourceName { return v.nodes.Lacked() }

// Tell implements diagnose.Reason.
func (v podVerdict) Tell(q *diagnose.Inquiry, _ view.Object) {
	// The message of a gang that is no longer whole is left as it was.
	if group := groupOf(q.State, v.pod); group != nil && tellIncomplete(q, group) {
		return
	}
	q.Quote = v.String()
	switch {
	case v.over != nil:
		v.over.tell(q)
	case v.missingSubGroup != "":
		q.Add(codeOutdated, "its PodGroup has no subgroup %s", v.missingSubGroup)
	case v.misfit == v.pod:
		v.nodes.Tell(q, v.pod)
	case v.GaveWay():
		q.Add(diagnose.GangWaits, "it waits for the rest of its gang")
		if culprit := v.culprit(q); culprit != nil {
			q.Pod(culprit, "another member")
		} else {
			v.nodes.Tell(q, v.pod)
		}
	default:
		name := v.missingQueue
		if group := groupOf(q.State, v.pod); group != nil {
			name = group.Spec.queue
		}
		tellQueue(q, name)
	}
}

func (v podVerdict) culprit(q *diagnose.Inquiry) *view.Pod {
	for _, pod := range diagnose.Once(q, listMembers)[groupKeyOf(v.pod)] {
		if other, judged := view.ReasonOf[podVerdict](pod.Waiting); judged && other.misfit == pod && !pod.Bound() {
			return pod
		}
	}
	return nil
}
