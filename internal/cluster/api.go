package cluster

import (
	"context"
	"errors"
	"net/http"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/view"
)

type object = unstructured.Unstructured

// resource is a collection in the API.
type resource struct {
	schema.GroupVersionResource
	namespaced bool
}

var pods = resource{corev1.SchemeGroupVersion.WithResource("pods"), true}

func (c *connection) resource(gvk schema.GroupVersionKind) (resource, bool) {
	mapping, err := c.mapper.RESTMapping(gvk.GroupKind(), gvk.Version)
	if err != nil {
		return resource{}, false
	}
	return resource{mapping.Resource, mapping.Scope.Name() == meta.RESTScopeNameNamespace}, true
}

// watched is a kind of the view, in a version that the cluster serves.
type watched struct {
	resource
	mapping *convert.Mapping
}

func (c *connection) modelled() (kinds []watched) {
	for _, mapping := range convert.Mappings() {
		r, served := c.resource(mapping.GVK)
		if served && !slices.ContainsFunc(kinds, func(k watched) bool { return k.mapping.Kind == mapping.Kind }) {
			kinds = append(kinds, watched{r, mapping})
		}
	}
	return kinds
}

func (t *Target) watches(kind view.Kind) bool {
	return slices.ContainsFunc(t.watched, func(k watched) bool { return k.mapping.Kind == kind })
}

func (c *connection) client(r resource, namespace string) dynamic.ResourceInterface {
	if !r.namespaced {
		namespace = ""
	}
	return c.dynamic.Resource(r.GroupVersionResource).Namespace(namespace)
}

// call bounds one request, with the retries that client-go makes when the server asks it to slow down.
func (c *connection) call(ctx context.Context, request func(context.Context) error) error {
	ctx, cancel := c.request(ctx)
	defer cancel()
	return request(ctx)
}

func (c *connection) get(ctx context.Context, r resource, namespace, name string) (*object, error) {
	ctx, cancel := c.request(ctx)
	defer cancel()
	return c.client(r, namespace).Get(ctx, name, metav1.GetOptions{})
}

func (c *connection) list(ctx context.Context, r resource, namespace, selector string) ([]object, error) {
	ctx, cancel := c.request(ctx)
	defer cancel()
	list, err := c.client(r, namespace).List(ctx, metav1.ListOptions{LabelSelector: selector})
	if err != nil {
		return nil, err
	}
	return list.Items, nil
}

// delete removes the object with this UID, and never another that has taken its name.
func (c *connection) delete(ctx context.Context, r resource, obj metav1.Object, options metav1.DeleteOptions) error {
	ctx, cancel := c.request(ctx)
	defer cancel()
	options.Preconditions = metav1.NewUIDPreconditions(string(obj.GetUID()))
	err := c.client(r, obj.GetNamespace()).Delete(ctx, obj.GetName(), options)
	if apierrors.IsNotFound(err) || apierrors.IsConflict(err) {
		return nil
	}
	return err
}

var deniedByRBAC = regexp.MustCompile(`cannot \w+ resource "`)

// isRefusal tells the cluster's verdict on an object from trouble with the connection, the server or the user's rights.
func isRefusal(err error) bool {
	status, ok := errors.AsType[*apierrors.StatusError](err)
	if !ok || apierrors.IsUnexpectedServerError(err) {
		return false
	}
	switch status.ErrStatus.Code {
	case http.StatusBadRequest, http.StatusNotFound, http.StatusUnprocessableEntity, http.StatusRequestEntityTooLarge:
		return true
	case http.StatusForbidden:
		return !deniedByRBAC.MatchString(err.Error())
	}
	return false
}

// firstLine leaves out the diff of a whole spec that some refusals end with.
func firstLine(err error) string {
	line, _, _ := strings.Cut(err.Error(), "\n")
	return line
}
