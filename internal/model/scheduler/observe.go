package scheduler

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/utils/ptr"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/placement"
	"github.com/raysim/raysim/internal/view"
)

var (
	siblingsText = regexp.MustCompile(`current pods number: (\d+), minMember of group: (\d+)`)
	gapText      = regexp.MustCompile(`([\w./-]+):\{\{(\d+) (-?\d+)\}`)
	permitText   = regexp.MustCompile(`^0/1 nodes are available: 1 (.*)\.$`)
)

// observe reads kube-scheduler's message about a pod back into the reason that the model would have given.
func observe(pod *view.Pod, message string, from *convert.Restorer) view.Reason {
	if strings.Contains(strings.ToLower(message), "persistentvolumeclaim") && placement.Observe(message) == nil {
		return observeClaims(pod, message, from)
	}
	r := &rejection{observed: message, objection: observeObjection(message)}
	if r.objection == nil {
		r.filters = placement.Observe(message)
	}
	known := r.objection != nil || r.filters != nil && strings.Contains(message, " nodes are available: ") ||
		strings.HasPrefix(message, noNodes)
	if !known {
		return nil
	}
	return &notice{entry: &entry{rejection: r}, pod: pod.Name}
}

func observeObjection(message string) objection {
	siblings, permit := siblingsText.FindStringSubmatch(message), permitText.FindStringSubmatch(message)
	switch {
	case siblings != nil:
		have, _ := strconv.Atoi(siblings[1])
		wanted, _ := strconv.Atoi(siblings[2])
		return tooFewSiblings{have, wanted}
	case strings.Contains(message, "resource gap: "):
		return observeGap(message)
	case strings.Contains(message, " failed recently"):
		return failedRecently{}
	case strings.Contains(message, " due to gated pods "):
		return gatedSiblings{}
	case strings.Contains(message, conflictingTerms{}.text("")):
		return conflictingTerms{}
	case permit == nil:
		return nil
	}
	why := turnedAway(permit[1])
	fixed := []turnedAway{groupNotFound, preemptedAtPermit, rejectedInPostFilter, rejectedInUnreserve}
	if slices.Contains(fixed, why) || strings.HasPrefix(permit[1], string(timedOut)) {
		return why
	}
	return nil
}

func observeGap(message string) objection {
	gap := &resourceGap{}
	for _, amount := range gapText.FindAllStringSubmatch(message, -1) {
		name := corev1.ResourceName(amount[1])
		quantity, _ := resource.ParseQuantity(amount[2] + "e" + amount[3]) // The pattern lets through only numbers.
		gap.short.AddAmount(name, view.ValueOf(name, quantity))
	}
	if gap.short.Equal(view.Resources{}) {
		return nil
	}
	return gap
}

// observeClaims looks for the first of a pod's claims that is not bound, and for what was last said of it.
func observeClaims(pod *view.Pod, message string, from *convert.Restorer) unboundClaim {
	r := unboundClaim{message: message}
	for _, volume := range pod.Spec.Volumes {
		name := pod.Name + "-" + volume.Name
		if volume.PersistentVolumeClaim != nil {
			name = volume.PersistentVolumeClaim.ClaimName
		} else if volume.Ephemeral == nil {
			continue
		}
		claim := from.Claim(view.Key{Namespace: pod.Namespace, Name: name})
		if claim != nil && claim.Status.Phase == corev1.ClaimBound {
			continue
		}
		r.claims = append(r.claims, name)
		if claim != nil && r.said == "" {
			r.class = ptr.Deref(claim.Spec.StorageClassName, "")
			for _, event := range from.Events(claim) {
				r.said, r.provisioning = event.Message, event.Type == corev1.EventTypeNormal && from.At(&event.FirstTimestamp) > -2*time.Minute
			}
		}
	}
	return r
}

// beyondModel reports whether a cluster has refused a pod for something that the model does not look at, and so cannot overrule.
func beyondModel(waiting *view.Decision) bool {
	if waiting == nil || !waiting.Observed {
		return false
	}
	known, ok := waiting.Reason.(*notice)
	return !ok || known.entry.rejection.filters.Unknown()
}
