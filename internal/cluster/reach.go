package cluster

import (
	"context"
	"fmt"
	"os"
	"slices"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"
	operator "github.com/ray-project/kuberay/ray-operator/controllers/ray/utils"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/fields"

	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/spec"
)

const chooseAnother = "choose another name; if an earlier run left it, `raysim clean` removes it"

// lookup returns at least the objects in a claim's place.
type lookup func(rules.ObjectClaim) ([]metav1.PartialObjectMetadata, error)

// checkReach refuses an object through which a controller would act on what is somebody else's.
func (w *world) checkReach(p prospect, look lookup, neighbours []neighbour) error {
	for _, claim := range p.claims {
		found, err := look(claim)
		if err != nil {
			return fmt.Errorf("cannot tell whether %s would reach other people's objects: %w", p, err)
		}
		for _, obj := range found {
			if claim.Matches(&obj) && w.isAtRisk(&obj, claim) {
				return p.reaches(claim, obj.Name)
			}
		}
	}
	for _, n := range neighbours {
		err := n.check(p)
		if err != nil {
			return err
		}
	}
	return nil
}

// checkWrite is checkReach at the moment of a step. The lab has nobody else's objects.
func (w *world) checkWrite(ctx context.Context, m *spec.Manifest, name string, before *spec.Manifest) error {
	if w.lab != nil {
		return nil
	}
	neighbours, err := w.neighbours()
	if err != nil {
		return err
	}
	look := func(claim rules.ObjectClaim) ([]metav1.PartialObjectMetadata, error) { return w.occupants(ctx, claim) }
	return w.checkReach(w.newProspect(m, name, before), look, neighbours)
}

func (p prospect) reaches(claim rules.ObjectClaim, name string) error {
	theirs := claim.Kind.Kind + " " + name
	switch {
	case claim.Effect == rules.Governs:
		return p.errorf(claim.Field, "%s would %s %s, which is not this run's", p, claim.Effect, theirs).
			WithMend("run in a namespace that holds no other pods")
	case claim.Effect == rules.Joins:
		return p.errorf(claim.Field, "%s would %s %s, which this run does not create", p, claim.Effect, theirs).
			WithMend("apply one of its own in the scenario")
	case claim.Selector != nil:
		return p.errorf(claim.Field, "%s has the label %s already, so for %s a controller would %s it", theirs, claim.Selector, p, claim.Effect).
			WithMend(chooseAnother)
	}
	return p.errorf(claim.Field, "for %s, a controller would %s %s, which exists already and is not this run's", p, claim.Effect, theirs).
		WithMend(chooseAnother)
}

// isRead reports whether a claim is looked at with get. Listing Secrets is a right that few should need.
func isRead(claim rules.ObjectClaim) bool { return claim.Kind.String() == "Secret" }

// occupants asks for the objects in a claim's place. A kind that the cluster does not serve has none.
func (w *world) occupants(ctx context.Context, claim rules.ObjectClaim) ([]metav1.PartialObjectMetadata, error) {
	r, served := w.conn.preferred(claim.Kind)
	if !served {
		return nil, nil
	}
	var options metav1.ListOptions
	switch {
	case isRead(claim):
		obj, err := w.conn.getMetadata(ctx, r, w.options.Namespace, claim.Name)
		if apierrors.IsNotFound(err) {
			return nil, nil
		}
		if err != nil {
			return nil, err
		}
		return []metav1.PartialObjectMetadata{*obj}, nil
	case claim.Selector != nil:
		options.LabelSelector = claim.Selector.String()
	case !claim.Numbered:
		options.FieldSelector = fields.OneTermEqualSelector(metav1.ObjectNameField, claim.Name).String()
	}
	return w.conn.listMetadata(ctx, r, w.options.Namespace, options)
}

// isAtRisk is false for the run's own objects, and for pods that nothing can harm any more.
func (w *world) isAtRisk(obj metav1.Object, claim rules.ObjectClaim) bool {
	if w.inventory.descends(obj, generations) || w.leftByEarlierTrial(obj) {
		return false
	}
	if claim.Kind.String() == "Endpoints" {
		// They have no owner, and go a moment after their Service. A Service of somebody else's is found by its own claim.
		return !isMadeForAService(obj)
	}
	if claim.Selector == nil || claim.Kind.String() != "Pod" {
		return true
	}
	if e := w.inventory.entries[obj.GetUID()]; e != nil && claim.Effect == rules.Governs {
		phase, _, _ := unstructured.NestedString(e.object.Object, "status", "phase")
		host, _ := os.Hostname()
		if phase == "Succeeded" || phase == "Failed" || w.options.Context == InCluster && obj.GetName() == host {
			return false
		}
	}
	return obj.GetDeletionTimestamp() == nil
}

// isMadeForAService knows Endpoints by their controller's label or, before Kubernetes 1.33, by those of KubeRay's Services.
func isMadeForAService(endpoints metav1.Object) bool {
	marks := []string{
		"endpoints.kubernetes.io/managed-by",
		operator.RayClusterLabelKey, operator.RayOriginatedFromCRNameLabelKey, operator.RayClusterHeadlessServiceLabelKey,
	}
	return slices.ContainsFunc(marks, func(key string) bool { return endpoints.GetLabels()[key] != "" })
}

// leftByEarlierTrial reports whether the garbage collector has yet to get to an object.
func (t *Target) leftByEarlierTrial(obj metav1.Object) bool {
	return slices.ContainsFunc(obj.GetOwnerReferences(), func(ref metav1.OwnerReference) bool { return t.earlier[ref.UID] })
}

// neighbour is somebody else's Ray object. What KubeRay makes for it may not be there yet.
type neighbour struct {
	objectName
	claims []rules.ObjectClaim
}

func (w *world) neighbours() (all []neighbour, err error) {
	for _, e := range w.inventory.inOrder() {
		if e.object.GroupVersionKind().Group != rayv1.GroupVersion.Group || w.inventory.owns(e.object) || w.leftByEarlierTrial(e.object) {
			continue
		}
		stored, err := w.inventory.compile(e)
		if err != nil {
			return nil, err
		}
		// Whether a batch scheduler's group is made cannot be known, and one that is made is there from the start.
		claims := slices.DeleteFunc(claimsOf(stored.API), func(claim rules.ObjectClaim) bool {
			return claim.Scheduler != "" || claim.Effect == rules.Joins
		})
		all = append(all, neighbour{nameOf(e.object), claims})
	}
	return all, nil
}

func (n neighbour) check(p prospect) error {
	for _, theirs := range n.claims {
		if theirs.Kind == p.GVK.GroupKind() && theirs.Matches(p.api) {
			return p.errorf("metadata", "KubeRay would take %s for a part of %s %s, which is not this run's", p, n.kind, n.name).
				WithMend("give it another name, and none of that object's labels")
		}
		for _, ours := range p.claims {
			if ours.Exclusive() && theirs.Exclusive() && ours.Kind == theirs.Kind && ours.Name == theirs.Name {
				return p.errorf(ours.Field, "%s would share the %s with %s %s, which is not this run's", p, ours, n.kind, n.name).
					WithMend(chooseAnother)
			}
		}
	}
	return nil
}
