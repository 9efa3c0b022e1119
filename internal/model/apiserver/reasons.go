package apiserver

import (
	"errors"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

var (
	codes diagnose.Codes

	podRefused       = codes.New("pod-refused", diagnose.Blocks, "The API server refuses an owner's pods.")
	classConflict    = codes.New("class-conflict", diagnose.Blocks, "A pod contradicts its PriorityClass or RuntimeClass.")
	quotaUnspecified = codes.New("quota-unspecified", diagnose.Blocks, "A ResourceQuota tracks what a container does not set.")
	quotaExceeded    = codes.New("quota-exceeded", diagnose.Blocks, "A ResourceQuota is used up.")
	limitRange       = codes.New("limit-range", diagnose.Blocks, "A LimitRange forbids a pod.")
	podSecurity      = codes.New("pod-security", diagnose.Blocks, "A pod does not meet its namespace's Pod Security level.")
	podInvalid       = codes.New("pod-invalid", diagnose.Blocks, "A pod is not valid.")
)

// PodsRefused is why an owner's last pod could not be created.
type PodsRefused struct {
	Err error
	// Whose names the pods in a sentence.
	Whose string
}

// ObservePodsRefused reads the message of a ReplicaFailure condition.
func ObservePodsRefused(message, whose string) PodsRefused {
	return PodsRefused{observedRefusal{rules.ObserveRefusal(message), message}, whose}
}

// observedRefusal keeps the cluster's own words.
type observedRefusal struct {
	read    *rules.PodRefusal
	message string
}

func (r observedRefusal) Error() string { return r.message }
func (r observedRefusal) Unwrap() error { return r.read }

func (r PodsRefused) String() string { return r.Err.Error() }

// Tell implements diagnose.Reason.
func (r PodsRefused) Tell(q *diagnose.Inquiry, _ view.Object) {
	q.Quote = r.String()
	q.Add(podRefused, "the API server refuses %s", r.Whose)
	refusal, ofPod := errors.AsType[*rules.PodRefusal](r.Err)
	if !ofPod {
		refusal = &rules.PodRefusal{By: rules.ByValidation, Message: r.String()}
	}
	q.Mend(admissionChanges(refusal))
	switch ofClass := refusal.By == rules.ByPriorityClass || refusal.By == rules.ByRuntimeClass; {
	case ofClass && refusal.Name != "":
		q.Missing(view.Kind(refusal.By), refusal.Name)
		last := &q.Codes[len(q.Codes)-1]
		*last = last.With(string(refusal.By))
	case ofClass:
		q.Add(classConflict, "the pod contradicts its %s", refusal.By)
	case refusal.Unspecified != "":
		q.Add(quotaUnspecified, "ResourceQuota %s tracks what a container does not set: %s", refusal.Name, refusal.Unspecified)
	case refusal.Exceeded != "":
		q.Add(quotaExceeded, "ResourceQuota %s is used up (%s)", refusal.Name, refusal.Exceeded)
	case refusal.By == rules.ByPodSecurity:
		q.Add(podSecurity, "Pod Security, by its namespace's label pod-security.kubernetes.io/enforce, forbids it")
		q.Advice = rules.MendPodSecurity
	case refusal.By == rules.ByLimitRange:
		q.Add(limitRange, "a LimitRange forbids it: %s", refusal.Message)
	default:
		q.Add(podInvalid, "%s", refusal.Message)
	}
}
