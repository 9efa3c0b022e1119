// Package gitops is a controller that applies the manifests again: Argo CD with selfHeal, or Flux at each interval.
//
// An apply step stands for a commit, and any other write for drift. It leaves out pruning, hooks, waves and health checks.
package gitops

import (
	"time"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/engine"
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
	if i, known := c.place[id]; known {
		c.committed[i] = m
		return
	}
	c.place[id], c.committed = len(c.committed), append(c.committed, m)
}

// wake costs a trial without GitOps nothing.
func (c *Controller) wake() {
	log := c.committed
	c.committed, c.place, c.syncs = nil, map[identity]int{}, kube.NewQueue(c.api, component, c.sync)
	for _, m := range log {
		c.Commit(m)
	}
	kube.WatchEvery(c.api, func(obj view.Object, change kube.Change) {
		if _, known := c.place[identity{obj.Kind(), obj.Metadata().Key}]; known && !c.syncing && change.Has(kube.SpecChanged|kube.Removed) {
			for s := range view.Every[syncer](&c.api.State) {
				c.schedule(s)
			}
		}
	})
}

func (c *Controller) syncerChanged(s syncer, change kube.Change) {
	if c.place == nil {
		c.wake()
	}
	if change.Has(kube.Added | kube.SpecChanged) {
		c.schedule(s)
	}
}

func (c *Controller) schedule(s syncer) {
	policy, now, delay := s.policy(), c.api.Now(), selfHealDelay
	if policy.Interval > 0 {
		delay = engine.NextTick(now+1, s.Metadata().Created, policy.Interval) - now
	}
	if policy.Heals {
		c.syncs.AddAfter(s, delay)
	}
}

func (c *Controller) sync(s syncer) kube.Result {
	c.syncing = true
	defer func() { c.syncing = false }()
	for _, m := range c.committed {
		if !s.Metadata().Deleting && s.policy().heals(m) {
			c.heal(s, m)
		}
	}
	return kube.Result{}
}

func (c *Controller) heal(s syncer, m *spec.Manifest) {
	policy, state := s.policy(), &c.api.State
	ignores := func(path string) bool { return policy.ignores(m, path) }
	why := synced{program: s.program(), by: view.Describe(s), object: m.String(), at: c.api.Now()}
	if live := state.Find(m.Object.Kind(), m.Key); live != nil {
		why.path = m.Drift(state.API.Get(view.Copy(m.Object)), state.API.Get(live), ignores)
		if why.path == "" || live.Metadata().Deleting {
			return
		}
	}
	c.api.Assume(metrics.Assumption{
		Name: "gitops", Value: why.by,
		Message: "raysim reads no repository: " + why.by + " is taken to hold all that steps apply in its destination namespace",
	})
	err := c.apply(m, func(path string) bool { return policy.keepsIgnored && ignores(path) })
	if err != nil {
		c.api.Event(s, "SyncFailed", "%v", err)
		return
	}
	if live := state.Find(m.Object.Kind(), m.Key); live != nil {
		live.Metadata().Origin = c.api.Decide(why)
		c.api.Event(live, "Synced", "%s", why)
	}
}

var (
	codes      diagnose.Codes
	codeSynced = codes.New("gitops-synced", diagnose.Preceded, "A GitOps controller applied a manifest again.")
)

// synced has the path that differed, or none if the object was missing.
type synced struct {
	program, by, object, path string
	at                        time.Duration
}

func (r synced) String() string {
	if r.path == "" {
		return r.program + " made " + r.object + " again, as it was missing"
	}
	return r.program + " put " + r.path + " of " + r.object + " back"
}

func (r synced) Tell(q *diagnose.Inquiry, _ view.Object) {
	q.Add(codeSynced, "at %s, %s", diagnose.Duration(r.at), r)
	q.Advice = "leave that field out of the manifest, or have " + r.by + " ignore it"
	if r.path == "" {
		q.Advice = "keep the object from being deleted, or take it out of " + r.by
	}
}
