package cluster

import (
	"cmp"
	"context"
	"slices"
	"strings"

	operator "github.com/ray-project/kuberay/ray-operator/controllers/ray/utils"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/raysim/raysim/internal/rules"
)

// census holds the objects of some kinds, so that a long stream costs one request for each kind.
type census map[schema.GroupKind][]metav1.PartialObjectMetadata

func (w *world) takeCensus(ctx context.Context, kinds []schema.GroupKind) (census, error) {
	all := census{}
	for _, kind := range kinds {
		r, served := w.conn.preferred(kind)
		if _, known := all[kind]; known || !served {
			continue
		}
		found, err := w.conn.listMetadata(ctx, r, w.options.Namespace, metav1.ListOptions{})
		if err != nil {
			return nil, err
		}
		all[kind] = found
	}
	return all, nil
}

// words are the names and the Ray labels in which the number of a copy could stand.
func (c census) words() string {
	var words []string
	for _, objects := range c {
		for _, obj := range objects {
			words = append(words, obj.Name, obj.Labels[operator.RayClusterLabelKey], obj.Labels[operator.RayOriginatedFromCRNameLabelKey])
		}
	}
	return strings.Join(words, " ")
}

// listedKinds are those in which the preflight looks for what stands in the way of the prospects.
func listedKinds(prospects []prospect, streams bool) (kinds []schema.GroupKind) {
	for _, p := range prospects {
		for _, claim := range append(slices.Clip(p.claims), p.ownName()) {
			if (streams || !isRead(claim)) && !slices.Contains(kinds, claim.Kind) {
				kinds = append(kinds, claim.Kind)
			}
		}
	}
	return kinds
}

// kinds are all that the preflight lists.
func (o *outlook) kinds() []schema.GroupKind {
	kinds := listedKinds(o.possible, false)
	for _, stream := range o.streams {
		kinds = append(kinds, listedKinds(o.prospectsOf(stream), true)...)
	}
	return kinds
}

// checkOutlook makes before the first step the checks that each step makes again.
func (w *world) checkOutlook(ctx context.Context, o *outlook) error {
	existing, err := w.takeCensus(ctx, o.kinds())
	if err != nil {
		return err
	}
	neighbours, err := w.neighbours()
	if err != nil {
		return err
	}
	prospects, words := slices.Clone(o.certain), existing.words()
	for _, n := range neighbours {
		words += " " + n.name
	}
	for _, stream := range o.streams {
		prospects = append(prospects, w.numberedCopies(stream, words)...)
	}
	look := func(claim rules.ObjectClaim) ([]metav1.PartialObjectMetadata, error) {
		if objects, listed := existing[claim.Kind]; listed {
			return objects, nil
		}
		return w.occupants(ctx, claim)
	}
	for _, p := range prospects {
		err := cmp.Or(checkName(p, look), o.checkSelected(p), w.checkReach(p, look, neighbours))
		if err != nil {
			return err
		}
	}
	return nil
}

func checkName(p prospect, look lookup) error {
	own := p.ownName()
	if own.Name == "" {
		return nil
	}
	found, err := look(own)
	if slices.ContainsFunc(found, func(obj metav1.PartialObjectMetadata) bool { return own.Matches(&obj) }) {
		return nameTaken(p.Manifest, own.Name)
	}
	return err
}
