// Package gitops is a controller that applies the manifests again: Argo CD with selfHeal, or Flux at each interval.
//
// An apply step stands for a commit, and any other write for drift. It leaves out pruning, hooks, waves and health checks.
package gitops

import (
	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

const component = "the GitOps controller"

// Apply is `kubectl apply`, which leaves alone the paths that keeps names.
type Apply func(m *spec.Manifest, keeps func(path string) bool) error

// Controller keeps objects as they were last committed.
type Controller struct {
	api   *kube.API
	apply Apply
	// committed is in the order of the first commit of each object.
	committed []*spec.Manifest
	place     map[identity]int
	syncs     *kube.Queue[syncer]
	paces     map[syncer]*pace
	agendas   map[syncer]*agenda
	syncing   bool
}

type identity struct {
	view.Kind
	view.Key
}

// Start runs the controller, which does nothing until it has an Application or a Kustomization.
func Start(api *kube.API, apply Apply) *Controller {
	c := &Controller{api: api, apply: apply}
	kube.Watch(api, func(a *Application, change kube.Change) { c.syncerChanged(a, change) })
	kube.Watch(api, func(k *Kustomization, change kube.Change) { c.syncerChanged(k, change) })
	return c
}

// Commit notes a manifest that a step has applied under its own name.
func (c *Controller) Commit(m *spec.Manifest) {
	if c.place == nil {
		c.committed = append(c.committed, m)
		return
	}
	id := identity{m.Object.Kind(), m.Key}
	i, known := c.place[id]
	if !known {
		i, c.committed = len(c.committed), append(c.committed, nil)
	}
	c.place[id], c.committed[i] = i, m
	for s := range view.Every[syncer](&c.api.State) {
		pace := c.paces[s]
		if pace == nil {
			continue
		}
		c.agendas[s].add(i)
		if heals(s, m) {
			pace.restart(c.api.Now())
			c.syncs.Add(s)
		}
	}
}

// Keeps names the paths that the commit of a manifest leaves alone. It is nil if no controller holds the object.
func (c *Controller) Keeps(m *spec.Manifest) func(path string) bool {
	i, known := c.place[identity{m.Object.Kind(), m.Key}]
	if !known {
		return nil
	}
	for s := range view.Every[syncer](&c.api.State) {
		if treatmentOf(m, s) == kept {
			return c.keeps(s.policy(), c.committed[i], m)
		}
	}
	return nil
}

func (c *Controller) keeps(policy *Policy, last, next *spec.Manifest) func(path string) bool {
	merges := policy.serverSide && !policy.ownsLists(next, c.api.Env.Versions())
	return func(path string) bool {
		return policy.keeps(next, path) || merges && !last.Has(path) && !next.Has(path)
	}
}

// wake costs a trial without GitOps nothing.
func (c *Controller) wake() {
	log := c.committed
	c.committed, c.place, c.paces, c.syncs = nil, map[identity]int{}, map[syncer]*pace{}, kube.NewQueue(c.api, component, c.sync)
	c.agendas = map[syncer]*agenda{}
	for _, m := range log {
		c.Commit(m)
	}
	kube.WatchEvery(c.api, func(obj view.Object, change kube.Change) {
		i, known := c.place[identity{obj.Kind(), obj.Metadata().Key}]
		if !known {
			return
		}
		for s := range view.Every[syncer](&c.api.State) {
			c.agendas[s].add(i)
			if !c.syncing && change.Has(kube.SpecChanged|kube.Removed) {
				c.schedule(s)
			}
		}
	})
}

func (c *Controller) syncerChanged(s syncer, change kube.Change) {
	if c.place == nil {
		c.wake()
	}
	if change.Has(kube.Added) {
		c.paces[s] = &pace{due: c.api.Now(), stream: c.api.Stream(component, view.Describe(s))}
	}
	if change.Has(kube.Added | kube.SpecChanged) {
		c.agendas[s] = fullAgenda(len(c.committed))
	}
	switch {
	case change.Has(kube.Removed):
		delete(c.paces, s)
		delete(c.agendas, s)
	case change.Has(kube.Added|kube.SpecChanged) && s.policy().Heals:
		c.syncs.Add(s)
	}
}

func (c *Controller) schedule(s syncer) {
	if policy := s.policy(); policy.Heals {
		c.paces[s].catchUp(c.api.Now(), policy.Interval)
		c.syncs.Add(s)
	}
}

func (c *Controller) sync(s syncer) kube.Result {
	pace := c.paces[s]
	if pace == nil || s.Metadata().Deleting {
		return kube.Result{}
	}
	if wait := pace.due - c.api.Now(); wait > 0 {
		return kube.Result{After: wait}
	}
	c.syncing = true
	defer func() { c.syncing = false }()
	worst := c.agendas[s].work(func(i int) (outcome, bool) {
		if !heals(s, c.committed[i]) {
			return inSync, true
		}
		return c.heal(s, c.committed[i])
	})
	if s.policy().Interval == 0 {
		pace.synced(c.api.Now(), worst)
	}
	return kube.Result{}
}

// heal also reports whether it had nothing to write.
func (c *Controller) heal(s syncer, m *spec.Manifest) (_ outcome, settled bool) {
	policy, state := s.policy(), &c.api.State
	ownsLists := policy.ownsLists(m, c.api.Env.Versions())
	ignores, keeps := func(path string) bool { return policy.ignores(m, path) }, c.keeps(policy, m, m)
	why := synced{program: s.program(), by: view.Describe(s), object: m.String(), at: c.api.Now(), optional: !ownsLists}
	least := inSync
	if ownsLists {
		// Argo CD takes the defaults in a list that it owns for a difference.
		least = neverInSync
	}
	if live := state.Find(m.Object.Kind(), m.Key); live != nil {
		why.path = m.Drift(state.API.Get(view.Copy(m.Object)), state.API.Get(live), ownsLists, ignores)
		if why.path == "" || live.Metadata().Deleting || treatmentOf(m, s) == onlyMade {
			return least, true
		}
		why.frozen = keeps(why.path)
	}
	c.api.Assume(metrics.Assumption{
		Name: assumedContent, Value: why.by,
		Message: "raysim reads no repository: " + why.by + " is taken to hold all that steps apply in its destination namespace",
	})
	err := c.apply(m, keeps)
	if err != nil {
		c.api.Event(s, "SyncFailed", "%v", err)
		return healed, false
	}
	if live := state.Find(m.Object.Kind(), m.Key); live != nil {
		live.Metadata().Origin = c.api.Decide(why)
		c.api.Event(live, "Synced", "%s", why)
	}
	if why.frozen {
		return neverInSync, false
	}
	return max(least, healed), false
}
