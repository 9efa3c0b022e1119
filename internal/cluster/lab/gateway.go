package lab

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httputil"
	"net/url"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic/dynamicinformer"
	"k8s.io/client-go/tools/cache"
	"k8s.io/utils/ptr"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/raysim/raysim/internal/view"
)

// startGateway stands in for a gateway's controller. It accepts every Gateway and HTTPRoute.
func (l *Lab) startGateway(ctx context.Context) {
	version := schema.GroupVersion(gatewayv1.GroupVersion)
	l.accept(ctx, version.WithResource("gateways"), func(*unstructured.Unstructured) ([]byte, error) {
		return statusPatch(gatewayv1.GatewayStatus{Conditions: holding("Accepted", "Programmed")})
	})
	l.routes = l.accept(ctx, version.WithResource("httproutes"), func(obj *unstructured.Unstructured) ([]byte, error) {
		route, err := routeOf(obj)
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

// accept writes the status of each new object of a resource.
func (l *Lab) accept(
	ctx context.Context, resource schema.GroupVersionResource, patchFor func(*unstructured.Unstructured) ([]byte, error),
) cache.Store {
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
	return informer.GetStore()
}

func statusPatch[T any](status T) ([]byte, error) {
	return json.Marshal(map[string]T{"status": status})
}

func holding(kinds ...string) (conditions []metav1.Condition) {
	for _, kind := range kinds {
		conditions = append(conditions,
			metav1.Condition{Type: kind, Status: metav1.ConditionTrue, Reason: kind, LastTransitionTime: metav1.Now()})
	}
	return conditions
}

func routeOf(obj *unstructured.Unstructured) (*gatewayv1.HTTPRoute, error) {
	route := &gatewayv1.HTTPRoute{}
	return route, runtime.DefaultUnstructuredConverter.FromUnstructured(obj.Object, route)
}

// Gateway returns the URL of one that passes each request to a backend of an HTTPRoute, drawn by weight. It serves until the context ends.
func (l *Lab) Gateway(ctx context.Context, route view.Key) (string, error) {
	return l.listen(ctx, &httputil.ReverseProxy{
		Rewrite:   func(r *httputil.ProxyRequest) { r.SetURL(&url.URL{Scheme: "http", Host: l.backendOf(route)}) },
		Transport: &http.Transport{DisableKeepAlives: true}, ErrorLog: silent,
	})
}

// backendOf is empty if the route leads to no process.
func (l *Lab) backendOf(key view.Key) (address string) {
	cached, found, _ := l.routes.GetByKey(key.String())
	if !found {
		return ""
	}
	route, err := routeOf(cached.(*unstructured.Unstructured))
	if err != nil || len(route.Spec.Rules) == 0 {
		return ""
	}
	var weights int32
	for _, backend := range route.Spec.Rules[0].BackendRefs {
		weight := ptr.Deref(backend.Weight, 1)
		weights += weight
		if weight > 0 && rand.N(weights) < weight {
			address, _ = l.Resolve(fmt.Sprintf("%s.%s.svc:%d", backend.Name, key.Namespace, ptr.Deref(backend.Port, 0)))
		}
	}
	return address
}
