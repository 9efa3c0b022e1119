package cluster

import (
	"cmp"
	"encoding/json"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/feature"
	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/spec"
)

// prospect is an object as a step would leave it.
type prospect struct {
	*spec.Manifest
	// api has the name and the namespace that the object gets.
	api convert.APIObject
	// claims are those that the step adds.
	claims []rules.ObjectClaim
}

// apiOf returns a copy of the manifest's object, or of a kind without a known type, its metadata.
func apiOf(m *spec.Manifest) convert.APIObject {
	if m.API != nil {
		return m.AsSent().API.DeepCopyObject().(convert.APIObject)
	}
	api := all.Kinds.NewObject(m.GVK)
	_ = json.Unmarshal(m.JSON(), api) // What does not decode, the API server refuses.
	return api
}

// newProspect takes the name of a copy, or "". Before is the object until now, or nil.
func (t *Target) newProspect(m *spec.Manifest, name string, before *spec.Manifest) prospect {
	read := func(m *spec.Manifest) convert.APIObject {
		api := apiOf(m)
		api.SetName(cmp.Or(name, api.GetName()))
		api.SetNamespace(t.options.Namespace)
		return api
	}
	p := prospect{Manifest: m, api: read(m)}
	p.claims = claimsOf(p.api)
	if before != nil {
		held := claimsOf(read(before))
		p.claims = slices.DeleteFunc(p.claims, func(claim rules.ObjectClaim) bool { return hasClaim(held, claim) })
	}
	return p
}

// claimsOf covers both ways in which KubeRay has named things, since a cluster does not tell which release it runs.
func claimsOf(api metav1.Object) (claims []rules.ObjectClaim) {
	for _, release := range []feature.Version{{1, 4}, {1, 3}} {
		for _, claim := range all.Claims(api, feature.Versions{feature.KubeRay: release}) {
			if !hasClaim(claims, claim) {
				claims = append(claims, claim)
			}
		}
	}
	return claims
}

func hasClaim(claims []rules.ObjectClaim, claim rules.ObjectClaim) bool {
	return slices.ContainsFunc(claims, func(other rules.ObjectClaim) bool {
		return other.Kind == claim.Kind && other.String() == claim.String()
	})
}

func (p prospect) String() string {
	return p.GVK.Kind + " " + cmp.Or(p.api.GetName(), p.GenerateName+"*")
}

func (p prospect) errorf(field, format string, args ...any) *input.Error {
	at := p.PositionOf(field)
	if at.File == "" {
		at = input.Position{} // It was read from the cluster.
	}
	return at.Errorf(format, args...)
}

// ownName is the place that the object itself takes.
func (p prospect) ownName() rules.ObjectClaim {
	return rules.ObjectClaim{Kind: p.GVK.GroupKind(), Name: p.api.GetName()}
}
