package provisioning

import (
	"reflect"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/view"
)

// The provisioning classes that are modelled.
const (
	CheckCapacity = "check-capacity.autoscaling.x-k8s.io"
	AtomicScaleUp = "best-effort-atomic-scale-up.autoscaling.x-k8s.io"
	// Queued is GKE's. It takes only one pod set.
	Queued = "queued-provisioning.gke.io"
)

// Request is a ProvisioningRequest. Its Waiting is why it is not provisioned, and stays if it has failed.
type Request struct {
	view.Meta
	Spec   RequestSpec
	Status RequestStatus
}

// Kind implements view.Object.
func (*Request) Kind() view.Kind { return "ProvisioningRequest" }

// RequestSpec asks for room for all of some pods at once.
type RequestSpec struct {
	Class   string
	PodSets []PodSet
}

// PodSet is a number of like pods. Spec is nil for a request that was read, since that only names a PodTemplate.
type PodSet struct {
	Name  string
	Count int
	Spec  *view.PodSpec
}

// RequestStatus has the two conditions that end a request.
type RequestStatus struct{ Provisioned, Failed bool }

var kind = convert.Define(convert.Kind[*apiRequest, *Request]{
	APIVersion: "autoscaling.x-k8s.io/v1", Name: "ProvisioningRequest", Resource: "provisioningrequests",
	Shown:   "spec.provisioningClassName spec.podSets.count status.conditions[Provisioned] status.conditions[Failed]",
	Compile: compile, Restore: restore, Export: export,
})

func compile(p *apiRequest, r *convert.Review) *Request {
	spec := RequestSpec{Class: p.Spec.ProvisioningClassName}
	for _, set := range p.Spec.PodSets {
		spec.PodSets = append(spec.PodSets, PodSet{Name: set.PodTemplateRef.Name, Count: int(set.Count)})
	}
	r.NotModelled(len(p.OwnerReferences) == 0, convert.SpecPath.Child("podSets"), "only the requests that Kueue makes get nodes")
	return &Request{Spec: spec}
}

func restore(p *apiRequest, into *Request, r *convert.Restorer) {
	conditions := p.Status.Conditions
	into.Status.Provisioned = meta.IsStatusConditionTrue(conditions, provisioned)
	into.Status.Failed = meta.IsStatusConditionTrue(conditions, failed)
	last := meta.FindStatusCondition(conditions, provisioned)
	if into.Status.Failed {
		last = meta.FindStatusCondition(conditions, failed)
	}
	if last != nil && last.Message != "" && (into.Status.Failed || !into.Status.Provisioned) {
		into.Waiting = r.Observed(Said(last.Message), &last.LastTransitionTime)
	}
}

func export(request *Request, _ *view.State) *apiRequest {
	p := &apiRequest{Spec: apiSpec{ProvisioningClassName: request.Spec.Class}}
	for _, set := range request.Spec.PodSets {
		p.Spec.PodSets = append(p.Spec.PodSets, apiPodSet{PodTemplateRef: apiReference{Name: set.Name}, Count: int32(set.Count)})
	}
	condition := metav1.Condition{Type: provisioned, Status: metav1.ConditionTrue, Message: request.Waiting.Message()}
	switch {
	case request.Status.Failed:
		condition.Type = failed
	case request.Status.Provisioned:
	case request.Waiting == nil:
		return p
	default:
		condition.Status = metav1.ConditionFalse
	}
	condition.Reason = condition.Type
	p.Status.Conditions = []metav1.Condition{condition}
	return p
}

var fields = convert.Tables{
	reflect.TypeFor[apiRequest](): convert.SpecAndStatus,
	reflect.TypeFor[apiSpec]():    {Modelled: "podSets provisioningClassName", Inert: "parameters"},
	reflect.TypeFor[apiPodSet]():  {Modelled: "count", Inert: "podTemplateRef"},
}
