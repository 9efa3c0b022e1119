package apiserver

import (
	"maps"
	"slices"

	security "k8s.io/pod-security-admission/api"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

func coreKinds() []*convert.Mapping {
	return []*convert.Mapping{
		convert.Define(convert.Kind[*corev1.Node, *view.Node]{
			APIVersion: "v1", Name: "Node", Resource: "nodes", ClusterScoped: true, Compile: compileNode, Export: exportNode,
			Shown: "spec.taints spec.unschedulable status.allocatable status.conditions[Ready] events[ScaleDown]",
		}),
		convert.Define(convert.Kind[*corev1.Namespace, *view.Namespace]{
			APIVersion: "v1", Name: "Namespace", Resource: "namespaces", ClusterScoped: true,
			Compile: compileNamespace,
			Export:  func(*view.Namespace, *view.State) *corev1.Namespace { return &corev1.Namespace{} },
		}),
		convert.Define(convert.Kind[*corev1.Service, *view.Service]{
			APIVersion: "v1", Name: "Service", Resource: "services", Shown: "spec.selector",
			Compile: func(s *corev1.Service, _ *convert.Review) *view.Service { return &view.Service{Spec: s.Spec.Selector} },
			Export: func(s *view.Service, _ *view.State) *corev1.Service {
				return &corev1.Service{Spec: corev1.ServiceSpec{Selector: s.Spec}}
			},
		}),
	}
}

func compileNamespace(n *corev1.Namespace, r *convert.Review) *view.Namespace {
	_, faults := security.PolicyToEvaluate(n.Labels, security.Policy{})
	r.Refuse(faults...)
	return &view.Namespace{}
}

func compileNode(n *corev1.Node, r *convert.Review) *view.Node {
	allocatable := maps.Clone(n.Status.Allocatable)
	if allocatable == nil {
		allocatable = maps.Clone(n.Status.Capacity)
	}
	r.CheckAmounts(allocatable, field.NewPath("status", "allocatable"))
	maxPods := view.DefaultMaxPods
	if pods, given := allocatable[corev1.ResourcePods]; given {
		maxPods = int(pods.Value())
		delete(allocatable, corev1.ResourcePods)
	}
	for i, taint := range n.Spec.Taints {
		r.Refuse(rules.ValidateTaint(taint, convert.SpecPath.Child("taints").Index(i))...)
	}
	ready := !slices.ContainsFunc(n.Status.Conditions, func(c corev1.NodeCondition) bool {
		return c.Type == corev1.NodeReady && c.Status != corev1.ConditionTrue
	})
	taints := n.Spec.Taints
	if !ready && !slices.ContainsFunc(taints, func(t corev1.Taint) bool {
		return t.Key == corev1.TaintNodeNotReady || t.Key == corev1.TaintNodeUnreachable
	}) {
		// The scheduler reads no conditions, only the taint that the node controller derives from them.
		taints = append(slices.Clone(taints), corev1.Taint{Key: corev1.TaintNodeNotReady, Effect: corev1.TaintEffectNoSchedule})
	}
	return &view.Node{
		Spec: view.NodeSpec{
			Allocatable: view.NewResources(allocatable), MaxPods: maxPods,
			Taints: taints, Unschedulable: n.Spec.Unschedulable, Images: n.Status.Images,
		},
		Status: view.NodeStatus{Ready: ready, Silent: !ready, Speed: 1},
	}
}

func exportNode(n *view.Node, _ *view.State) *corev1.Node {
	allocatable := n.Spec.Allocatable.List()
	allocatable[corev1.ResourcePods] = *view.Quantity(corev1.ResourcePods, int64(n.Spec.MaxPods))
	return &corev1.Node{
		Spec: corev1.NodeSpec{Taints: n.Spec.Taints, Unschedulable: n.Spec.Unschedulable},
		Status: corev1.NodeStatus{
			Capacity: allocatable, Allocatable: allocatable, Images: n.Spec.Images,
			Conditions: []corev1.NodeCondition{{Type: corev1.NodeReady, Status: convert.ConditionStatus[corev1.ConditionStatus](n.Status.Ready)}},
		},
	}
}
