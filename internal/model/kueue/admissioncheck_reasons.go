package kueue

import (
	"slices"

	kueueapi "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/view"
)

// checkFailure is a request that has failed, and why.
type checkFailure struct {
	check string
	why   *view.Decision
}

func (f checkFailure) String() string { return f.why.Message() }

func (f checkFailure) Tell(q *diagnose.Inquiry, subject view.Object) {
	q.Add(codeCheckFailed, "the ProvisioningRequest of its admission check %s failed", f.check)
	q.Tell(f.why, subject)
}

const noRequestAdvice = "leave that pod set out of the managedResources, or use HTTPMode and give each group a replica"

// tellUnchecked explains a workload that has quota, and is not admitted yet.
func tellUnchecked(q *diagnose.Inquiry, w *Workload) {
	queue := w.Status.Admission.ClusterQueue
	i := slices.IndexFunc(w.Status.Checks, func(check CheckState) bool { return check.State != kueueapi.CheckStateReady })
	if i < 0 {
		q.Add(codeAdmissionCheck, "it has quota in ClusterQueue %s, and Kueue has yet to find nodes for it", queue)
		q.Tell(w.Waiting, w)
		return
	}
	check := w.Status.Checks[i]
	q.Add(codeAdmissionCheck, "it has quota in ClusterQueue %s, and waits for that queue's admission check %s", queue, check.Name)
	q.Quote = check.Message
	if config := provisioningOf(q.State, check.Name); config != nil && config.Spec.refusal(w.Spec.PodSets) != "" {
		q.Add(codeNoRequest, "Kueue can make no ProvisioningRequest for it: %s", config.Spec.refusal(w.Spec.PodSets))
		q.Advice = noRequestAdvice
	}
	if request := requestOf(q.State, w, check.Name); request != nil {
		q.Tell(request.Waiting, request)
	}
}
