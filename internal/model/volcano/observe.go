package volcano

import (
	"regexp"
	"strings"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/placement"
	"github.com/raysim/raysim/internal/view"
)

var offerText = regexp.MustCompile(`can possibly be assigned to ([^,]+), once (resource is released)?`)

// observe reads Volcano's message about a pod back into as much of a verdict as it shows.
func observe(pod *view.Pod, message string, _ *convert.Restorer) view.Reason {
	if pod.Spec.SchedulerName != Name {
		return nil
	}
	v := &verdict{observed: message}
	switch reasons, offered := placement.Observe(message), offerText.FindStringSubmatch(message); {
	case offered != nil:
		v.offer(pod, offer{node: offered[1], pipelined: offered[2] != ""})
	case strings.HasPrefix(message, "0/"):
		v.misfits = []misfit{{pod: pod, reasons: reasons}}
	case !strings.HasPrefix(message, "pod group is "):
		return nil
	}
	return podVerdict{v, pod}
}

// observeGroup reads the message of a group's Unschedulable condition.
func observeGroup(group *PodGroup, message string) view.Reason {
	if !strings.Contains(message, " tasks in gang unschedulable: ") {
		return view.Text(message)
	}
	return &verdict{observed: message, minMember: group.Spec.MinMember}
}
