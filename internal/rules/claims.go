package rules

import (
	"strconv"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Effect is what a controller does to an object that it finds in a place that it claims. It reads after "would".
type Effect string

// The effects.
const (
	Overwrites Effect = "overwrite"
	Deletes    Effect = "delete"
	Adopts     Effect = "take over"
	// NeedsName is the mildest: the controller uses the object as it is, or fails to make its own.
	NeedsName Effect = "need the name of"
	// Joins and Governs make nothing, so several objects may have the same claim.
	Joins   Effect = "act on"
	Governs Effect = "apply to"
)

// ObjectClaim is a place in an object's namespace at which a controller acts for it, whoever made what is there.
type ObjectClaim struct {
	Kind schema.GroupKind
	// Name or Selector is the place. With Numbered, the name is followed by any number.
	Name     string
	Numbered bool
	Selector labels.Selector
	Effect   Effect
	// Field is the one that decides the place.
	Field string
	// Scheduler, if set, means that the controller acts there only if that is KubeRay's batch scheduler.
	Scheduler string
}

// Matches reports whether an object of the claim's kind and namespace is in its place.
func (c ObjectClaim) Matches(obj metav1.Object) bool {
	if c.Selector != nil {
		return c.Selector.Matches(labels.Set(obj.GetLabels()))
	}
	rest, found := strings.CutPrefix(obj.GetName(), c.Name)
	if !c.Numbered {
		return found && rest == ""
	}
	_, err := strconv.ParseUint(rest, 10, 32)
	return found && err == nil
}

// Exclusive reports whether the claim is on one name, which no other object can have too.
func (c ObjectClaim) Exclusive() bool {
	return c.Selector == nil && !c.Numbered && c.Effect != Joins && c.Effect != Governs
}

// String names the place.
func (c ObjectClaim) String() string {
	switch {
	case c.Selector != nil:
		return c.Kind.Kind + " " + c.Selector.String()
	case c.Numbered:
		return c.Kind.Kind + " " + c.Name + "N"
	}
	return c.Kind.Kind + " " + c.Name
}

// The kinds that several controllers claim.
var (
	PodKind     = schema.GroupKind{Kind: "Pod"}
	ServiceKind = schema.GroupKind{Kind: "Service"}
	VolumeKind  = schema.GroupKind{Kind: "PersistentVolumeClaim"}
)

// NameField is the one that decides most places.
const NameField = "metadata.name"

// Claims collects those of one object.
type Claims []ObjectClaim

// Name claims one object.
func (cs *Claims) Name(kind schema.GroupKind, name string, effect Effect, field string) {
	if name == "" {
		return
	}
	*cs = append(*cs, ObjectClaim{Kind: kind, Name: name, Effect: effect, Field: field})
	if kind == ServiceKind {
		cs.endpoints(name, field)
	}
}

func (cs *Claims) endpoints(service, field string) {
	cs.Name(schema.GroupKind{Kind: "Endpoints"}, service, Overwrites, field)
}

// Labelled claims all objects that have some labels.
func (cs *Claims) Labelled(kind schema.GroupKind, set labels.Set, effect Effect, field string) {
	// What no label can hold, no object has.
	selector, err := labels.ValidatedSelectorFromSet(set)
	if err == nil {
		*cs = append(*cs, ObjectClaim{Kind: kind, Selector: selector, Effect: effect, Field: field})
	}
}

func (cs *Claims) govern(written *metav1.LabelSelector, field string) {
	selector, err := metav1.LabelSelectorAsSelector(written)
	if err == nil && written != nil {
		*cs = append(*cs, ObjectClaim{Kind: PodKind, Selector: selector, Effect: Governs, Field: field})
	}
}

// Core adds where Kubernetes' own controllers act for an API object. Like every component's claims, it leaves out the names that
// hold a UID, a hash, a time or random letters.
func (cs *Claims) Core(obj metav1.Object) {
	name := obj.GetName()
	switch obj := obj.(type) {
	case *corev1.Service:
		cs.endpoints(name, NameField)
	case *corev1.Pod:
		cs.pod(obj)
	case *appsv1.StatefulSet:
		*cs = append(*cs, ObjectClaim{Kind: PodKind, Name: name + "-", Numbered: true, Effect: NeedsName, Field: NameField})
		for _, template := range obj.Spec.VolumeClaimTemplates {
			*cs = append(*cs, ObjectClaim{
				Kind: VolumeKind, Name: template.Name + "-" + name + "-", Numbered: true, Effect: Adopts, Field: NameField,
			})
		}
	case *autoscalingv1.HorizontalPodAutoscaler:
		cs.scale(autoscalingv2.CrossVersionObjectReference(obj.Spec.ScaleTargetRef))
	case *autoscalingv2.HorizontalPodAutoscaler:
		cs.scale(obj.Spec.ScaleTargetRef)
	case *corev1.ResourceQuota, *corev1.LimitRange:
		cs.govern(&metav1.LabelSelector{}, "kind")
	case *networkingv1.NetworkPolicy:
		cs.govern(&obj.Spec.PodSelector, "spec.podSelector")
	case *policyv1.PodDisruptionBudget:
		cs.govern(obj.Spec.Selector, "spec.selector")
	}
}

func (cs *Claims) pod(pod *corev1.Pod) {
	for _, volume := range pod.Spec.Volumes {
		if volume.Ephemeral != nil && pod.Name != "" {
			cs.Name(VolumeKind, pod.Name+"-"+volume.Name, NeedsName, NameField)
		}
	}
}

func (cs *Claims) scale(target autoscalingv2.CrossVersionObjectReference) {
	cs.Name(schema.FromAPIVersionAndKind(target.APIVersion, target.Kind).GroupKind(), target.Name, Joins, "spec.scaleTargetRef")
}
