package kueue

import (
	"cmp"
	"regexp"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	kueueapi "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/view"
)

var (
	shortageText  = regexp.MustCompile(`insufficient (unused )?quota for (\S+) in flavor ([^,]+),`)
	victimsText   = regexp.MustCompile(`Pending the preemption of (\d+) workload`)
	preemptorText = regexp.MustCompile(`\(UID: ([^,]+),`)
)

// observeWait reads a QuotaReserved condition that is false.
func observeWait(reserved *metav1.Condition) view.Reason {
	switch message := reserved.Message; {
	case message == (awaitingPodsReady{}).String():
		return awaitingPodsReady{}
	case reserved.Reason == kueueapi.WorkloadInadmissible:
		return inadmissible(message)
	case message == noLongerFits, message == overlappingTargets:
		return &refusal{text: message}
	}
	r := &refusal{text: reserved.Message}
	for _, found := range shortageText.FindAllStringSubmatch(r.text, -1) {
		lacking := FlavorResource{Flavor: found[3], Resource: corev1.ResourceName(found[2])}
		r.reasons = append(r.reasons, reason{FlavorResource: lacking, never: found[1] == ""})
	}
	if m := observeMisfit(r.text); m != nil {
		r.reasons = append(r.reasons, reason{text: r.text, misfit: m})
	}
	if found := victimsText.FindStringSubmatch(r.text); found != nil {
		r.victims, _ = strconv.Atoi(found[1])
	}
	if len(r.reasons) == 0 {
		return view.Text(r.text)
	}
	return r
}

// observeEviction reads an Evicted condition that is true, beside the Preempted one.
func observeEviction(condition, preempted *metav1.Condition, r *convert.Restorer) eviction {
	if condition.Reason != kueueapi.WorkloadEvictedByPreemption {
		return evicted{condition.Reason, condition.Message}
	}
	why := &preemption{policy: policy(preempted.Reason), observed: cmp.Or(condition.Message, condition.Reason)}
	if found := preemptorText.FindStringSubmatch(condition.Message); found != nil {
		why.by, _ = r.ByUID(found[1]).(*Workload)
	}
	return why
}
