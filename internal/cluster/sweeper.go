package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
)

// sweeper deletes by label, and only by label. Descendants go with their owners.
type sweeper struct {
	conn *connection
	// namespace is empty in the lab, and run for every run.
	namespace, run string
	resources      []resource
	// impatient is for the lab, where no finalizer guards anything real.
	impatient bool
}

// survey looks through every kind that the user may list, and keeps the kinds in which it finds anything.
func (s *sweeper) survey(ctx context.Context) ([]Leftover, error) {
	var found []Leftover
	var refused error
	for _, r := range s.conn.deletable() {
		some, err := s.list(ctx, r)
		switch {
		case apierrors.IsForbidden(err) && r == pods:
			refused = err // Every run may list pods, so this is the wrong user, and "nothing found" would mislead.
		case apierrors.IsForbidden(err), apierrors.IsNotFound(err), apierrors.IsMethodNotSupported(err), apierrors.IsServiceUnavailable(err):
		case err != nil:
			return nil, err
		case len(some) > 0:
			found, s.resources = append(found, some...), append(s.resources, r)
		}
	}
	slices.SortFunc(found, func(a, b Leftover) int {
		return cmp.Or(cmp.Compare(a.Run, b.Run), cmp.Compare(a.String(), b.String()))
	})
	return found, cmp.Or(refused, s.conn.lost())
}

// deletable lists each resource once, in the most preferred version that has it.
func (c *connection) deletable() []resource {
	var all []resource
	for _, group := range c.groups {
		seen := map[string]bool{"events": true}
		for _, version := range group.Group.Versions {
			for _, r := range group.VersionedResources[version.Version] {
				if !seen[r.Name] && slices.Contains(r.Verbs, "list") && slices.Contains(r.Verbs, "delete") {
					seen[r.Name] = true
					in := schema.GroupVersion{Group: group.Group.Name, Version: version.Version}
					all = append(all, resource{in.WithResource(r.Name), r.Namespaced})
				}
			}
		}
	}
	return all
}

func (s *sweeper) list(ctx context.Context, r resource) ([]Leftover, error) {
	written := runLabel
	if s.run != "" {
		written += "=" + s.run
	}
	if !r.namespaced && s.namespace != "" {
		written += "," + homeLabel + "=" + s.namespace
	}
	selector, err := labels.Parse(written)
	if err != nil {
		return nil, err
	}
	objects, err := s.conn.list(ctx, r, s.namespace, selector)
	var found []Leftover
	for _, obj := range objects {
		if obj.GetUID() == "" || obj.GetLabels()[runLabel] == "" {
			continue // No run made it: an API that reports on other objects may copy their labels.
		}
		found = append(found, Leftover{
			Run: obj.GetLabels()[runLabel], Kind: obj.GetKind(), Namespace: obj.GetNamespace(), Name: obj.GetName(), resource: r, object: &obj,
		})
	}
	return found, err
}

// sweep deletes until nothing is left, through outages.
// Unless it is impatient it removes no finalizer, which is somebody's unfinished work.
func (s *sweeper) sweep(ctx context.Context, timeout time.Duration) error {
	deadline := time.Now().Add(timeout)
	for pause := 100 * time.Millisecond; ; pause = min(2*pause, time.Second) {
		left, err := s.pass(ctx)
		if err == nil && len(left) == 0 {
			return nil
		}
		if time.Now().After(deadline) {
			return cmp.Or(err, stuck(left, timeout))
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pause):
		}
	}
}

func (s *sweeper) pass(ctx context.Context) (left []Leftover, err error) {
	s.conn.outage.Store(nil)
	for _, r := range s.resources {
		some, listErr := s.list(ctx, r)
		if listErr != nil && !apierrors.IsForbidden(listErr) {
			return nil, listErr
		}
		left, err = append(left, some...), cmp.Or(err, listErr)
	}
	// In the foreground an owner stays until its descendants are gone, so its label leads to all that is left.
	foreground := metav1.DeleteOptions{PropagationPolicy: new(metav1.DeletePropagationForeground)}
	for _, leftover := range left {
		const patience = 5 * time.Second
		if since := leftover.object.GetDeletionTimestamp(); s.impatient && since != nil && time.Since(since.Time) > patience {
			err = cmp.Or(err, s.dropFinalizers(ctx, leftover.resource, leftover.object))
		}
		if leftover.object.GetDeletionTimestamp() == nil && s.conn.lost() == nil {
			// Only the version whose label was seen. The next pass looks again at one that has changed.
			foreground.Preconditions = &metav1.Preconditions{}
			if version := leftover.object.GetResourceVersion(); version != "" {
				foreground.Preconditions.ResourceVersion = &version
			}
			err = cmp.Or(err, s.conn.delete(ctx, leftover.resource, leftover.object, foreground))
		}
	}
	return left, err
}

func (s *sweeper) dropFinalizers(ctx context.Context, r resource, obj *object) error {
	return s.conn.call(ctx, func(ctx context.Context) error {
		const patch = `{"metadata": {"finalizers": null}}`
		_, err := s.conn.client(r, obj.GetNamespace()).Patch(ctx, obj.GetName(), types.MergePatchType, []byte(patch), metav1.PatchOptions{})
		if apierrors.IsNotFound(err) {
			return nil
		}
		return err
	})
}

func stuck(left []Leftover, timeout time.Duration) error {
	const mostNamed = 10
	text := fmt.Sprintf("%d of the run's objects did not go within %v:", len(left), timeout)
	for _, leftover := range left[:min(len(left), mostNamed)] {
		text += "\n  " + leftover.String()
		for _, finalizer := range leftover.object.GetFinalizers() {
			if finalizer == metav1.FinalizerDeleteDependents {
				text += ", waiting for what it owns"
			} else {
				text += ", held by the finalizer " + finalizer
			}
		}
	}
	return errors.New(text)
}
