// Package apiserver is the kinds of core Kubernetes that no controller of ours owns, and the API server's refusal of a pod.
// What it does at run time is in package kube, as every model builds on that.
package apiserver

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/feature"
	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/model"
	"github.com/raysim/raysim/internal/rules"
)

// Component describes the API server.
func Component() *model.Component {
	return &model.Component{
		Name: "Kubernetes", Parts: parts, Features: kube.Features, Codes: codes, Fact: fact,
		API: convert.Part{
			Kinds: slices.Concat(coreKinds(), policyKinds()), Fields: fields, InertKinds: inertKinds,
			Finalizers: []string{metav1.FinalizerDeleteDependents, metav1.FinalizerOrphanDependents, "service.kubernetes.io/load-balancer-cleanup"},
			Schemes:    []func(*runtime.Scheme) error{clientgoscheme.AddToScheme},
		},
		Claims: func(claims *rules.Claims, obj metav1.Object, _ feature.Versions) { claims.Core(obj) },
		Needs:  []model.Need{{Kind: "Pod", Consequence: "the nodes are taken to be empty, and each workload to start afresh"}},
	}
}
