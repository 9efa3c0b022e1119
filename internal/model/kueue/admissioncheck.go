package kueue

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	kueueapi "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/model/provisioning"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

// beginChecks gives a workload that is getting quota the checks of its flavors. Those of other controllers pass at once.
func (k *kueue) beginChecks(w *workload, admission *Admission) {
	w.Status.Checks = nil
	for _, name := range k.queue(admission.ClusterQueue).spec.checksFor(admission.flavors()...) {
		check := CheckState{Name: name, State: kueueapi.CheckStateReady}
		if provisioningOf(k.state, name) != nil {
			check.State, admission.Unchecked = kueueapi.CheckStatePending, true
		}
		w.Status.Checks = append(w.Status.Checks, check)
	}
	k.recheckSoon(w)
}

func (k *kueue) recheckSoon(w *workload) {
	w.deadlines.recheck = k.api.Now() + k.api.Timing.Watch.Draw(&k.stream) + k.api.Timing.APICall.Draw(&k.stream) + time.Nanosecond
}

func (k *kueue) requestChanged(request *provisioning.Request, change kube.Change) {
	owner, _ := request.Owner.(*Workload)
	ended := request.Status.Provisioned || request.Status.Failed
	if w := tracked(owner); w != nil && (ended || change.Has(kube.Removed)) {
		k.recheckSoon(w)
		k.supervise(w)
	}
}

// checkDuty is nextDuty for a workload that has quota, and is not admitted yet.
func (k *kueue) checkDuty(w *workload) (time.Duration, func(*kueue, *workload)) {
	local, queue := localQueueOf(k.state, w.Workload), queueOf(k.state, w.Workload)
	if local == nil || local.Spec.Stop != NotStopped || queue == nil || queue.Spec.Stop != NotStopped || queue.Deleting {
		return k.api.Now(), (*kueue).unreserve
	}
	return cmp.Or(w.deadlines.recheck, view.Never), (*kueue).syncChecks
}

// syncChecks is the provisioning controller's pass, and the workload controller's after it.
func (k *kueue) syncChecks(w *workload) {
	w.deadlines.recheck = 0
	ready := true
	for i := range w.Status.Checks {
		check := &w.Status.Checks[i]
		if config := provisioningOf(k.state, check.Name); config != nil && check.State == kueueapi.CheckStatePending {
			switch request := k.requestFor(w, check.Name, &config.Spec); {
			case request == nil || request.Status.Provisioned:
				check.State = kueueapi.CheckStateReady
			case request.Status.Failed:
				k.failCheck(w, checkFailure{check.Name, request.Waiting}, &config.Spec)
				return
			}
		}
		ready = ready && check.State == kueueapi.CheckStateReady
	}
	if ready && k.secondPass(w) {
		k.withdraw(w)
		admission := w.Status.Admission
		admission.Unchecked, admission.Checking, admission.At = false, k.api.Now()-admission.At, k.api.Now()
		k.enter(w)
		k.announceAdmission(w)
	}
}

func requestName(w *Workload, check string) string {
	return fmt.Sprintf("%s-%s-%d", w.Name, check, w.Status.Retries+1)
}

func requestOf(state *view.State, w *Workload, check string) *provisioning.Request {
	return view.Get[*provisioning.Request](state, view.Key{Namespace: w.Namespace, Name: requestName(w, check)})
}

// requestFor makes the request if it is missing. It is nil if no pod set needs one.
func (k *kueue) requestFor(w *workload, check string, config *ProvisioningSpec) *provisioning.Request {
	if request := requestOf(k.state, w.Workload, check); request != nil {
		return request
	}
	spec := provisioning.RequestSpec{Class: config.Class}
	for _, merged := range config.podSets(w.Spec.PodSets) {
		set := provisioning.PodSet{Name: w.Spec.PodSets[merged[0]].Name, Spec: k.admittedSpec(w.Workload, merged[0])}
		for _, i := range merged {
			set.Count += w.Status.Admission.PodSets[i].Count
		}
		spec.PodSets = append(spec.PodSets, set)
	}
	if len(spec.PodSets) == 0 {
		return nil
	}
	key := view.Key{Namespace: w.Namespace, Name: requestName(w.Workload, check)}
	request := &provisioning.Request{Meta: view.Meta{Key: key, Owner: w.Workload, Source: w.Source, Generated: true}, Spec: spec}
	if refusal := config.refusal(w.Spec.PodSets); refusal != "" {
		i := slices.IndexFunc(w.Status.Checks, func(c CheckState) bool { return c.Name == check })
		w.Status.Checks[i].Message = "Error creating ProvisioningRequest: " + refusal
		return request
	}
	_ = k.api.Create(request) // It fails only in a namespace that is being deleted.
	return request
}

// admittedSpec is a pod set's template with its flavors, and with limits for the requests that it lacks.
func (k *kueue) admittedSpec(w *Workload, set int) *view.PodSpec {
	spec := queuedPodSpec(w.Spec.PodSets[set].QueuedPod)
	rules.RequestLimits(spec)
	return k.withFlavors(view.NewPodSpec(spec), w.Status.Admission.PodSets[set])
}

// failCheck is the state Retry, and Rejected once the retries are used up.
func (k *kueue) failCheck(w *workload, failure checkFailure, config *ProvisioningSpec) {
	retries := w.Status.Retries + 1
	if retries > config.Retries {
		k.deactivate(w, kueueapi.WorkloadEvictedByAdmissionCheck, "Admission check(s): "+failure.check+", were rejected")
	} else {
		w.Status.RequeueAt = k.api.Now() + config.Backoff.Nth(retries)
		k.evict(w, evicted{kueueapi.WorkloadEvictedByAdmissionCheck, "At least one admission check is false"})
		w.Status.Retries = retries
	}
	w.Status.Eviction.Because = k.api.Decide(failure)
}

// endChecks follows an eviction or the end, which take a workload's requests away.
func (k *kueue) endChecks(w *workload) {
	for i := range w.Status.Checks {
		if check := &w.Status.Checks[i]; check.State != kueueapi.CheckStatePending && !w.Status.Finished {
			check.State, w.Status.Retries = kueueapi.CheckStatePending, 0
		}
	}
	if w.Spec.Inactive {
		w.Status.Retries = 0
	}
	for _, request := range slices.Collect(view.Owned[*provisioning.Request](w.Workload)) {
		k.api.Delete(request, k.api.Decide(diagnose.Deleted("its workload has no more use for it")))
	}
}
