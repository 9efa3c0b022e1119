package provisioning

import (
	"reflect"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	autoscaling "k8s.io/autoscaler/cluster-autoscaler/apis/provisioningrequest/autoscaling.x-k8s.io/v1"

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

var kind = convert.Define(convert.Kind[*autoscaling.ProvisioningRequest, *Request]{
	APIVersion: autoscaling.SchemeGroupVersion.String(), Name: "ProvisioningRequest", Resource: "provisioningrequests",
	Shown:   "spec.provisioningClassName spec.podSets.count status.conditions[Provisioned] status.conditions[Failed]",
	Compile: compile, Restore: restore, Export: export,
})

func compile(p *autoscaling.ProvisioningRequest, r *convert.Review) *Request {
	spec := RequestSpec{Class: p.Spec.ProvisioningClassName}
	for _, set := range p.Spec.PodSets {
		spec.PodSets = append(spec.PodSets, PodSet{Name: set.PodTemplateRef.Name, Count: int(set.Count)})
	}
	r.NotModelled(len(p.OwnerReferences) == 0, convert.SpecPath.Child("podSets"), "only the requests that Kueue makes get nodes")
	return &Request{Spec: spec}
}

func restore(p *autoscaling.ProvisioningRequest, into *Request, r *convert.Restorer) {
	conditions := p.Status.Conditions
	into.Status.Provisioned = meta.IsStatusConditionTrue(conditions, autoscaling.Provisioned)
	into.Status.Failed = meta.IsStatusConditionTrue(conditions, autoscaling.Failed)
	last := meta.FindStatusCondition(conditions, autoscaling.Provisioned)
	if into.Status.Failed {
		last = meta.FindStatusCondition(conditions, autoscaling.Failed)
	}
	if last != nil && last.Message != "" && (into.Status.Failed || !into.Status.Provisioned) {
		into.Waiting = r.Observed(Said(last.Message), &last.LastTransitionTime)
	}
}

func export(request *Request, _ *view.State) *autoscaling.ProvisioningRequest {
	p := &autoscaling.ProvisioningRequest{Spec: autoscaling.ProvisioningRequestSpec{ProvisioningClassName: request.Spec.Class}}
	for _, set := range request.Spec.PodSets {
		p.Spec.PodSets = append(p.Spec.PodSets, autoscaling.PodSet{PodTemplateRef: autoscaling.Reference{Name: set.Name}, Count: int32(set.Count)})
	}
	condition := metav1.Condition{Type: autoscaling.Provisioned, Status: metav1.ConditionTrue, Message: request.Waiting.Message()}
	switch {
	case request.Status.Failed:
		condition.Type = autoscaling.Failed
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
	reflect.TypeFor[autoscaling.ProvisioningRequest]():     convert.SpecAndStatus,
	reflect.TypeFor[autoscaling.ProvisioningRequestSpec](): {Modelled: "podSets provisioningClassName", Inert: "parameters"},
	reflect.TypeFor[autoscaling.PodSet]():                  {Modelled: "count", Inert: "podTemplateRef"},
}
