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
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/view"
)

type object = unstructured.Unstructured

// resource is a collection in the API.
type resource struct {
	schema.GroupVersionResource
	namespaced bool
}

var (
	pods         = resource{corev1.SchemeGroupVersion.WithResource("pods"), true}
	volumeClaims = resource{corev1.SchemeGroupVersion.WithResource("persistentvolumeclaims"), true}
	events       = resource{corev1.SchemeGroupVersion.WithResource("events"), true}
	nodes        = resource{corev1.SchemeGroupVersion.WithResource("nodes"), false}
	namespaces   = resource{corev1.SchemeGroupVersion.WithResource("namespaces"), false}
	portForwards = resource{corev1.SchemeGroupVersion.WithResource("pods/portforward"), true}
)

func (c *connection) resource(gvk schema.GroupVersionKind) (resource, bool) {
	mapping, err := c.mapper.RESTMapping(gvk.GroupKind(), gvk.Version)
	if err != nil {
		return resource{}, false
	}
	return resource{mapping.Resource, mapping.Scope.Name() == meta.RESTScopeNameNamespace}, true
}

// preferred is a kind in the version that the cluster likes best.
func (c *connection) preferred(kind schema.GroupKind) (resource, bool) {
	return c.resource(kind.WithVersion(""))
}

func (c *connection) servedVersions(kind schema.GroupKind) (versions []string) {
	mappings, _ := c.mapper.RESTMappings(kind) // The one error is that there are none.
	for _, mapping := range mappings {
		versions = append(versions, mapping.GroupVersionKind.GroupVersion().String())
	}
	return versions
}

// scope is the namespace to ask in.
func (r resource) scope(namespace string) string {
	if !r.namespaced {
		return metav1.NamespaceNone
	}
	return namespace
}

// watched is a kind of the view, in a version that the cluster serves.
type watched struct {
	resource
	mapping *convert.Mapping
}

func (c *connection) modelled() (kinds []watched) {
	for _, mapping := range all.Kinds.Mappings {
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
	return c.dynamic.Resource(r.GroupVersionResource).Namespace(r.scope(namespace))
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

func (c *connection) getMetadata(ctx context.Context, r resource, namespace, name string) (*metav1.PartialObjectMetadata, error) {
	ctx, cancel := c.request(ctx)
	defer cancel()
	return c.metadata.Resource(r.GroupVersionResource).Namespace(r.scope(namespace)).Get(ctx, name, metav1.GetOptions{})
}

// listMetadata returns objects of the one namespace, but maybe more than the options select.
func (c *connection) listMetadata(
	ctx context.Context, r resource, namespace string, options metav1.ListOptions,
) ([]metav1.PartialObjectMetadata, error) {
	ctx, cancel := c.request(ctx)
	defer cancel()
	list, err := c.metadata.Resource(r.GroupVersionResource).Namespace(r.scope(namespace)).List(ctx, options)
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(list.Items, func(obj metav1.PartialObjectMetadata) bool { return obj.Namespace != r.scope(namespace) }), nil
}

// list applies the selector and the namespace to the answer too, since an aggregated API may ignore them.
func (c *connection) list(ctx context.Context, r resource, namespace string, selector labels.Selector) ([]object, error) {
	ctx, cancel := c.request(ctx)
	defer cancel()
	list, err := c.client(r, namespace).List(ctx, metav1.ListOptions{LabelSelector: selector.String()})
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(list.Items, func(obj object) bool {
		return !selector.Matches(labels.Set(obj.GetLabels())) || r.scope(namespace) != "" && obj.GetNamespace() != namespace
	}), nil
}

// delete removes the object with this UID, and never another that has taken its name.
func (c *connection) delete(ctx context.Context, r resource, obj metav1.Object, options metav1.DeleteOptions) error {
	ctx, cancel := c.request(ctx)
	defer cancel()
	if options.Preconditions == nil {
		options.Preconditions = &metav1.Preconditions{}
	}
	options.Preconditions.UID = new(obj.GetUID())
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

func refusal(name string, err error) error {
	if isRefusal(err) {
		return &view.Refusal{Object: name, Message: firstLine(err)}
	}
	return err
}
