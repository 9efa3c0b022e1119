package gangscheduling

import (
	"regexp"
	"strconv"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/placement"
	"github.com/raysim/raysim/internal/view"
)

// rosters are each group's pods that count towards its size.
type rosters map[view.Key][]*view.Pod

func membersOf(q *diagnose.Inquiry, pod *view.Pod) []*view.Pod {
	return diagnose.Once(q, func(q *diagnose.Inquiry) rosters {
		all := rosters{}
		for pod := range view.All[*view.Pod](q.State) {
			if key := groupKeyOf(pod.Namespace, pod.Spec); key.Name != "" && !pod.Ended() {
				all[key] = append(all[key], pod)
			}
		}
		return all
	})[groupKeyOf(pod.Namespace, pod.Spec)]
}

// tellIncomplete reports whether the pod's group is missing, or has too few pods to be tried.
func tellIncomplete(q *diagnose.Inquiry, pod *view.Pod) bool {
	key := groupKeyOf(pod.Namespace, pod.Spec)
	switch group, pods := view.Get[*PodGroup](q.State, key), len(membersOf(q, pod)); {
	case group == nil:
		q.Add(diagnose.GangWaits, "it waits for PodGroup %s", key.Name)
		q.Missing(group.Kind(), key.Name)
	case pods < group.Spec.MinCount:
		q.Add(diagnose.GangIncomplete, "its gang has %s, and its PodGroup's minCount is %d", diagnose.Counted(pods, "pod"), group.Spec.MinCount)
	default:
		return false
	}
	return true
}

func explainUntried(q *diagnose.Inquiry, pod *view.Pod) {
	if pod.Spec.SchedulingGroup != nil {
		tellIncomplete(q, pod)
	}
}

var (
	shortfallText = regexp.MustCompile(`pod group is unschedulable|minCount \((\d+)\) (?:cannot be|is not yet) satisfied`)
	minCountText  = regexp.MustCompile(`minCount \((\d+)\)`)
	priorityText  = regexp.MustCompile(`same priority as the pod group's priority, got (-?\d+) and (-?\d+)`)
)

// observe leaves the message of a pod that found no node to kube-scheduler's own reader.
func observe(pod *view.Pod, message string, _ *convert.Restorer) view.Reason {
	number := func(match []string, i int) int {
		if match == nil {
			return 1
		}
		n, _ := strconv.ParseInt(match[i], 10, 32)
		return int(n)
	}
	if match := priorityText.FindStringSubmatch(message); match != nil {
		return otherPriority{int32(number(match, 1)), int32(number(match, 2))}
	}
	if at := shortfallText.FindStringIndex(message); at != nil && at[0] == 0 {
		return &shortfall{minCount: number(minCountText.FindStringSubmatch(message), 1), observed: message}
	}
	if filters := placement.Observe(message); filters != nil && pod.Spec.SchedulingGroup != nil {
		return &misfit{filters: filters, observed: message}
	}
	return nil
}
