package cluster

import (
	"context"
	"encoding/json"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/tools/pager"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/view"
)

// Dump is what a cluster shows of one namespace, as Lists in JSON.
type Dump struct {
	// Own holds the namespace's objects, and those that have none. Others holds what else takes room or quota, and the controllers.
	Own, Others []byte
	// Listed are the kinds of which it has all that matter.
	Listed []view.Kind
	// Forbidden names what the user may not read.
	Forbidden []string
}

// Gather reads a Dump. It only lists, and never a Secret or a ConfigMap.
func Gather(ctx context.Context, access Access) (*Dump, error) {
	conn, err := access.connect(ctx)
	if err != nil {
		return nil, err
	}
	g := &gatherer{conn: conn, namespace: access.Namespace}
	err = g.readNamespace(ctx)
	for _, kind := range conn.modelled() {
		if err == nil && kind.mapping.Kind != "Namespace" {
			err = g.readKind(ctx, kind)
		}
	}
	for _, r := range []resource{events, volumeClaims} {
		if err == nil {
			_, err = g.read(ctx, r, g.namespace, "", &g.own)
		}
	}
	if err == nil {
		err = g.readControllers(ctx)
	}
	if err != nil {
		return nil, err
	}
	g.Own, err = asList(g.own)
	if err == nil && len(g.others) > 0 {
		g.Others, err = asList(g.others)
	}
	return &g.Dump, err
}

type gatherer struct {
	Dump
	conn        *connection
	namespace   string
	own, others []*object
}

func (g *gatherer) readNamespace(ctx context.Context) error {
	allowed, err := g.read(ctx, namespaces, "", "metadata.name="+g.namespace, &g.own)
	if allowed && len(g.own) == 0 {
		return input.Errorf("the cluster has no namespace %q", g.namespace).WithMend("`kubectl get namespaces` lists them")
	}
	return err
}

func (g *gatherer) readKind(ctx context.Context, kind watched) error {
	allowed, err := g.read(ctx, kind.resource, g.namespace, "", &g.own)
	switch {
	case err != nil:
		return err
	case !allowed && kind.resource == pods:
		return fmt.Errorf("you may not list the pods of namespace %s, and without them nothing can be said", g.namespace)
	case !allowed:
		return nil
	}
	g.Listed = append(g.Listed, kind.mapping.Kind)
	_, isTicket := kind.mapping.Nil.(view.Ticket)
	_, isQueue := kind.mapping.Nil.(view.Queue)
	elsewhere, before := "metadata.namespace!="+g.namespace, len(g.others)
	switch {
	case kind.resource == pods:
		_, err = g.read(ctx, pods, metav1.NamespaceAll, elsewhere+",spec.nodeName!=,status.phase!=Succeeded,status.phase!=Failed", &g.others)
		for _, pod := range g.others[before:] {
			keepAsNeighbour(pod)
		}
	case kind.namespaced && (isTicket || isQueue):
		_, err = g.read(ctx, kind.resource, metav1.NamespaceAll, elsewhere, &g.others)
	}
	return err
}

// readControllers finds their flags. Their pods are among the neighbours already.
func (g *gatherer) readControllers(ctx context.Context) error {
	deployments := resource{appsv1.SchemeGroupVersion.WithResource("deployments"), true}
	for _, component := range all.Components {
		if component.Deployment == "" {
			continue
		}
		before := len(g.others)
		selector := "metadata.name=" + component.Deployment + ",metadata.namespace!=" + g.namespace
		allowed, err := g.read(ctx, deployments, metav1.NamespaceAll, selector, &g.others)
		if err != nil || !allowed {
			return err
		}
		for _, deployment := range g.others[before:] {
			_ = unstructured.SetNestedField(deployment.Object, int64(0), "spec", "replicas") // A Deployment has a spec.
		}
	}
	return nil
}

// read adds a collection to a list, page by page.
func (g *gatherer) read(ctx context.Context, r resource, namespace, fields string, into *[]*object) (allowed bool, err error) {
	page := func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
		ctx, cancel := g.conn.request(ctx)
		defer cancel()
		return g.conn.client(r, namespace).List(ctx, options)
	}
	err = pager.New(page).EachListItem(ctx, metav1.ListOptions{FieldSelector: fields}, func(item runtime.Object) error {
		obj := item.(*object).DeepCopy()
		obj.SetManagedFields(nil)
		*into = append(*into, obj)
		return nil
	})
	if !apierrors.IsForbidden(err) {
		return err == nil, err
	}
	name := r.GroupResource().String()
	if r.namespaced && namespace == metav1.NamespaceAll {
		name += " in other namespaces"
	}
	g.Forbidden = append(g.Forbidden, name)
	return false, nil
}

func asList(objects []*object) ([]byte, error) {
	return json.Marshal(struct {
		metav1.TypeMeta
		Items []*object `json:"items"`
	}{metav1.TypeMeta{APIVersion: "v1", Kind: "List"}, objects})
}
