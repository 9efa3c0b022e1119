// Package rules holds the pure functions of core Kubernetes that the models, their causes and lint share: admission, fit and quota.
package rules

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1helpers "k8s.io/component-helpers/scheduling/corev1"
	"k8s.io/klog/v2"

	"github.com/raysim/raysim/internal/view"
)

// Tolerated reports whether any of the tolerations covers a taint. The operators Lt and Gt are still behind a gate.
func Tolerated(tolerations []corev1.Toleration, taint corev1.Taint) bool {
	return corev1helpers.TolerationsTolerateTaint(klog.Background(), tolerations, &taint, false)
}

// BlockingTaint returns the first taint that keeps a pod with these tolerations off a node.
func BlockingTaint(tolerations []corev1.Toleration, taints []corev1.Taint) (corev1.Taint, bool) {
	for _, taint := range taints {
		if taint.Effect != corev1.TaintEffectPreferNoSchedule && !Tolerated(tolerations, taint) {
			return taint, true
		}
	}
	return corev1.Taint{}, false
}

// CordonBlocks reports whether a node's cordon keeps the pod off it.
func CordonBlocks(tolerations []corev1.Toleration, node *view.Node) bool {
	cordon := corev1.Taint{Key: corev1.TaintNodeUnschedulable, Effect: corev1.TaintEffectNoSchedule}
	return node.Spec.Unschedulable && !Tolerated(tolerations, cordon)
}

// Selects reports whether the pod's node selector and required node affinity allow a node.
func Selects(spec *view.PodSpec, node *view.Node) bool {
	if len(spec.NodeSelector) == 0 && spec.Affinity == nil {
		return true
	}
	// The scheduler, too, takes a term that does not parse as one that does not match.
	matches, _ := spec.NodeAffinity.Match(&corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: node.Name, Labels: node.Labels}})
	return matches
}

// Eligible reports whether a node could take the pod if it had room.
func Eligible(spec *view.PodSpec, node *view.Node) bool {
	_, tainted := BlockingTaint(spec.Tolerations, node.Spec.Taints)
	return !tainted && !CordonBlocks(spec.Tolerations, node) && Selects(spec, node)
}

// Lacking returns the first resource that a node has too little of for the pod, given what is bound there.
func Lacking(spec *view.PodSpec, node *view.Node) (corev1.ResourceName, bool) {
	if node.Free(corev1.ResourcePods) < 1 {
		return corev1.ResourcePods, true
	}
	for name, amount := range spec.Requests.All() {
		if amount > node.Free(name) {
			return name, true
		}
	}
	return "", false
}
