package diagnose

import (
	"slices"

	"github.com/raysim/raysim/internal/fix"
	"github.com/raysim/raysim/internal/spec"
)

// Changes lists what the links of a chain offer, from the root up. Manifests are those that have been applied.
func (c Case) Changes(chain Chain, manifests spec.Manifests) (changes []fix.Change) {
	for _, offer := range slices.Backward(chain.Offers) {
		for _, change := range offer(fix.Scene{State: c.State, Env: c.Env, Manifests: manifests}) {
			acts := len(change.Edits) > 0 && change.Target != nil || len(change.Added)+len(change.Settings) > 0
			if acts && !slices.ContainsFunc(changes, func(known fix.Change) bool { return known.Words == change.Words }) {
				changes = append(changes, change)
			}
		}
	}
	return changes
}

// Besides holds the offers for what else is amiss in the state, for a cause whose own chain stops short of it.
func (c Case) Besides() Chain {
	const mostStuck = 3
	q := c.inquire()
	for _, stuck := range c.Stuck(mostStuck) {
		q.Offers = append(q.Offers, stuck.Offers...)
	}
	for _, explainer := range c.Explainers {
		if explainer.Besides != nil {
			explainer.Besides(q)
		}
	}
	return q.Chain
}

// Mend offers changes of the manifest of the object that the chain is at.
func (q *Inquiry) Mend(menders ...fix.Mender) { q.Offer(fix.On(q.subject, menders...)) }
