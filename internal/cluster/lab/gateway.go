package lab

import (
	"context"
	"encoding/json"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic/dynamicinformer"
	"k8s.io/client-go/tools/cache"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"
)

// startGateway stands in for a gateway's controller. It accepts every Gateway and HTTPRoute.
func (l *Lab) startGateway(ctx context.Context) {
	l.accept(ctx, "gateways", func(*unstructured.Unstructured) ([]byte, error) {
		return statusPatch(gatewayv1.GatewayStatus{Conditions: holding("Accepted", "Programmed")})
	})
	l.accept(ctx, "httproutes", func(obj *unstructured.Unstructured) ([]byte, error) {
		route := &gatewayv1.HTTPRoute{}
		err := runtime.DefaultUnstructuredConverter.FromUnstructured(obj.Object, route)
		if err != nil {
			return nil, err
		}
		var status gatewayv1.RouteStatus
		for _, parent := range route.Spec.ParentRefs {
			status.Parents = append(status.Parents, gatewayv1.RouteParentStatus{
				ParentRef: parent, ControllerName: "raysim.invalid/lab", Conditions: holding("Accepted", "ResolvedRefs"),
			})
		}
		return statusPatch(status)
	})
}

func (l *Lab) accept(ctx context.Context, name string, patchFor func(*unstructured.Unstructured) ([]byte, error)) {
	resource := schema.GroupVersionResource{Group: gatewayv1.GroupName, Version: gatewayv1.GroupVersion.Version, Resource: name}
	informer := dynamicinformer.NewFilteredDynamicInformer(l.dynamic, resource, metav1.NamespaceAll, 0, nil, nil).Informer()
	_, _ = informer.AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: func(added any) {
		obj := added.(*unstructured.Unstructured)
		insist(ctx, func() error {
			patch, err := patchFor(obj)
			if err == nil {
				_, err = l.dynamic.Resource(resource).Namespace(obj.GetNamespace()).
					Patch(ctx, obj.GetName(), types.MergePatchType, patch, metav1.PatchOptions{}, "status")
			}
			return err
		})
	}})
	l.background.Go(func() { informer.RunWithContext(ctx) })
}

func statusPatch[T any](status T) ([]byte, error) {
	return json.Marshal(map[string]T{"status": status})
}

func holding(kinds ...string) (conditions []metav1.Condition) {
	for _, kind := range kinds {
		conditions = append(conditions, metav1.Condition{Type: kind, Status: metav1.ConditionTrue, Reason: kind, LastTransitionTime: metav1.Now()})
	}
	return conditions
}
