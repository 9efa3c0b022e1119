package lab

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	resourcehelper "k8s.io/component-helpers/resource"
)

// provisioningRequest is as much of one as the stand-in reads.
type provisioningRequest struct {
	metav1.ObjectMeta `json:"metadata"`
	Spec              struct {
		ProvisioningClassName string `json:"provisioningClassName"`
		PodSets               []struct {
			PodTemplateRef corev1.LocalObjectReference `json:"podTemplateRef"`
		} `json:"podSets"`
	} `json:"spec"`
}

func (o *Options) provisions() bool { return o.applies("ProvisioningRequestConfig") }

// startProvisioner stands in for a cloud. It adds no node, and says once of a request whether each kind of pod would fit an empty one.
func (l *Lab) startProvisioner(ctx context.Context) {
	requests := schema.GroupVersionResource{Group: "autoscaling.x-k8s.io", Version: "v1", Resource: "provisioningrequests"}
	l.accept(ctx, requests, func(obj *unstructured.Unstructured) ([]byte, error) {
		request := &provisioningRequest{}
		err := runtime.DefaultUnstructuredConverter.FromUnstructured(obj.Object, request)
		if err != nil {
			return nil, err
		}
		fits, err := l.fitsEmptyNodes(ctx, request)
		if err != nil {
			return nil, err
		}
		conditions := holding("Accepted", "Provisioned")
		last, queued := &conditions[1], request.Spec.ProvisioningClassName == "queued-provisioning.gke.io"
		switch {
		case queued && len(request.Spec.PodSets) > 1:
			last.Type, last.Message = "Failed", "this class takes a single pod set"
		case queued && !fits:
			last.Type, last.Message = "Failed", "no node is large enough"
		case !fits:
			last.Status, last.Message = metav1.ConditionFalse, "no node is large enough"
		}
		return statusPatch(map[string][]metav1.Condition{"conditions": conditions})
	})
}

func (l *Lab) fitsEmptyNodes(ctx context.Context, request *provisioningRequest) (bool, error) {
	nodes, err := l.client.CoreV1().Nodes().List(ctx, metav1.ListOptions{})
	if err != nil {
		return false, err
	}
	for _, set := range request.Spec.PodSets {
		template, err := l.client.CoreV1().PodTemplates(request.Namespace).Get(ctx, set.PodTemplateRef.Name, metav1.GetOptions{})
		if err != nil {
			return false, err
		}
		requests := resourcehelper.PodRequests(&corev1.Pod{Spec: template.Template.Spec}, resourcehelper.PodResourcesOptions{})
		if !slices.ContainsFunc(nodes.Items, func(node corev1.Node) bool { return covers(node.Status.Allocatable, requests) }) {
			return false, nil
		}
	}
	return true, nil
}

func covers(room, requests corev1.ResourceList) bool {
	for name, amount := range requests {
		if amount.Cmp(room[name]) > 0 {
			return false
		}
	}
	return true
}
