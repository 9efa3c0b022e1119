package kuberay

import (
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/raysim/raysim/internal/lint"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

type claimedName struct {
	kind schema.GroupKind
	view.Key
}

type holders map[claimedName]holder

// holder is an object that has a name, or for which a controller makes something of that name.
type holder struct {
	*spec.Manifest
	// effect is empty where the name is the object's own.
	effect rules.Effect
}

// claimsOf lists the names that KubeRay makes of an object, and the object's own.
func claimsOf(s *lint.Subject) rules.Claims {
	var made rules.Claims
	claim(&made, s.API, s.Env.Versions())
	made = slices.DeleteFunc(made, func(c rules.ObjectClaim) bool {
		unmade := c.Scheduler != "" && c.Scheduler != string(s.Env.KubeRay.BatchScheduler)
		return !c.Exclusive() || unmade || c.Kind.Kind == "Endpoints" // Those only repeat their Service.
	})
	return slices.Insert(made, 0, rules.ObjectClaim{Kind: s.GVK.GroupKind(), Name: s.Key.Name, Field: rules.NameField})
}

// checkNames reports each earlier object with which this one shares a name, once.
func checkNames(s *lint.Subject, names holders) {
	reported := map[*spec.Manifest]bool{}
	for _, claim := range claimsOf(s) {
		name := claimedName{claim.Kind, view.Key{Namespace: s.Key.Namespace, Name: claim.Name}}
		earlier, held := names[name]
		if !held {
			names[name] = holder{s.Manifest, claim.Effect}
		}
		if !held || earlier.GVK.GroupKind() == s.GVK.GroupKind() && earlier.Key == s.Key && s.Key.Name != "" ||
			earlier.Manifest == s.Manifest || reported[earlier.Manifest] {
			continue
		}
		actor, other := holder{s.Manifest, claim.Effect}, earlier
		if !harms(actor.effect) && other.effect != "" {
			actor, other = other, actor
		}
		const mend = "rename one of the two"
		switch {
		case other.effect == "" && !harms(actor.effect):
			continue // People make such an object ahead, for KubeRay to use.
		case other.effect == "":
			s.Report("shared-name", claim.Field, mend, "for %s, KubeRay would %s %s", actor, actor.effect, claim)
		case harms(actor.effect):
			s.Report("shared-name", claim.Field, mend, "%s and %s both get the %s: for %s, KubeRay would %s the other's",
				earlier, s.Manifest, claim, actor, actor.effect)
		default:
			s.Report("shared-name", claim.Field, mend, "%s and %s both get the %s, which only one can have", earlier, s.Manifest, claim)
		}
		reported[earlier.Manifest] = true
	}
}

func harms(effect rules.Effect) bool { return effect != "" && effect != rules.NeedsName }
