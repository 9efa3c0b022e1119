package explain

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// settling outlasts the scheduler's retry of forgotten pods, which takes five and a half minutes, twice over.
const settling = 12 * time.Minute

// outcome is how a set of manifests settles.
type outcome struct {
	diagnose.Case
	world      trial.World
	manifests  spec.Manifests
	rejections []rejection
	stuck      []diagnose.Stuck
	// stuckAt has the place of each object in stuck.
	stuckAt map[objectID]int
	sightings
	// placed are the pods that had a node at some point before the last object was applied.
	placed []*view.Pod
}

type rejection struct {
	*view.Refusal
	manifest *spec.Manifest
}

// prepareEnvironment makes time play no part, and turns on the schedulers and gates that the objects show to be there.
func (e *explainer) prepareEnvironment() {
	env := *e.Env
	e.Env = &env
	env.Timing, env.KeepWorkers, env.NoDeadlines, env.Partial = spec.InstantTiming(), true, true, true
	env.Anywhere = !e.kinds["Node"] && len(env.NodePools) == 0 && len(env.Karpenter.InstanceTypes) == 0
	if e.EnvStated {
		return
	}
	all.Detect(e.manifests, &env)
}

// settle starts from the stored objects, applies the others, and lets things run their course.
func (e *explainer) settle(manifests spec.Manifests) (*outcome, error) {
	scenario := &spec.Scenario{Environment: *e.Env}
	env := &scenario.Environment
	env.Snapshot = nil
	var setting, placed, workloads spec.Manifests
	for _, m := range manifests {
		if runtime := view.RuntimeOf(m.Object); runtime != nil {
			*runtime = view.Never
		}
		_, isTicket := m.Object.(view.Ticket)
		switch {
		case m.Stored():
			env.Snapshot = append(env.Snapshot, m)
		case !m.MakesPods() && !isTicket:
			setting = append(setting, m)
		case m.NodeName() != "":
			// It is part of the scene: it must hold its room before others look for some.
			placed = append(placed, m)
		default:
			workloads = append(workloads, m)
		}
	}
	slices.Reverse(placed)
	workloads = append(placed, workloads...)
	if env.Anywhere {
		nodes, err := e.standInNodes(manifests)
		if err != nil {
			return nil, err
		}
		env.Snapshot = append(nodes, env.Snapshot...)
	}
	target, err := e.Simulator(scenario)
	if err != nil {
		return nil, err
	}
	o := &outcome{Case: diagnose.Case{Env: env, Explainers: all.Explainers}, manifests: manifests}
	o.world, err = target.Open(e.ctx, cmp.Or(e.Seed, 1), nil)
	if err != nil {
		return nil, err
	}
	e.observe(o)
	if err := e.apply(o, setting, 0); err != nil {
		return nil, err
	}
	// Each workload gets a head start on the next, so that the order of the input decides who waits.
	gap := 5 * time.Second
	if len(workloads) > 200 {
		gap = 0
	}
	if err := e.apply(o, workloads, gap); err != nil {
		return nil, err
	}
	return o, e.wait(o)
}

func (e *explainer) apply(o *outcome, manifests spec.Manifests, gap time.Duration) error {
	for i, m := range manifests {
		if err := o.world.Advance(e.ctx, o.world.View().Now+gap, false); err != nil {
			return err
		}
		if gap > 0 || i == 0 {
			o.notePlacements()
		}
		err := o.world.Start(e.ctx, &spec.ApplyObject{Manifest: m}, random.Stream{})
		if refusal, refused := errors.AsType[*view.Refusal](err); refused {
			o.rejections = append(o.rejections, rejection{refusal, m})
			o.Rejected = append(o.Rejected, metrics.Rejection{Object: refusal.Object, Message: refusal.Message})
		} else if err != nil {
			return err
		}
	}
	return nil
}

func (o *outcome) notePlacements() {
	newest := uint64(0)
	if len(o.placed) > 0 {
		newest = o.placed[len(o.placed)-1].UID
	}
	for pod := range view.All[*view.Pod](o.world.View()) {
		if pod.UID > newest && pod.Status.Node != nil && !pod.Deleting {
			o.placed = append(o.placed, pod)
		}
	}
}

func (e *explainer) wait(o *outcome) error {
	err := o.world.Advance(e.ctx, o.world.View().Now+settling, false)
	o.State = o.world.View()
	o.stuck, o.stuckAt = nil, map[objectID]int{}
	for _, stuck := range slices.Concat(o.Waiting(), o.broken) {
		o.addStuck(stuck)
	}
	return err
}

// addStuck keeps what is known of the object already.
func (o *outcome) addStuck(stuck diagnose.Stuck) {
	if _, known := o.stuckOf(stuck.Object); !known {
		o.stuckAt[idOf(stuck.Object)], o.stuck = len(o.stuck), append(o.stuck, stuck)
	}
}

func (o *outcome) stuckOf(obj view.Object) (diagnose.Stuck, bool) {
	i, known := o.stuckAt[idOf(obj)]
	if !known {
		return diagnose.Stuck{}, false
	}
	return o.stuck[i], true
}

// standInNodes are one for each node that a pod names and one more, each with more of everything than is asked for.
func (e *explainer) standInNodes(manifests spec.Manifests) (spec.Manifests, error) {
	names, resources := map[string]bool{"any-node": true}, map[string]bool{"cpu: 1M": true, "memory: 1Pi": true, "pods: 1M": true}
	for _, m := range manifests {
		for _, pods := range m.PodSources() {
			names[cmp.Or(m.NodeName(), pods.Spec.NodeName)] = true
			for _, other := range slices.Concat(pods.Spec.Requests.Others, pods.Spec.Limits.Others) {
				resources[fmt.Sprintf("%q: 1P", other.Name)] = true
			}
		}
	}
	delete(names, "")
	var nodes spec.Manifests
	for _, name := range slices.Sorted(maps.Keys(names)) {
		const format = "{apiVersion: v1, kind: Node, metadata: {name: %q, uid: stand-in}, status: {allocatable: {%s}}}"
		node, err := spec.ParseManifest(fmt.Sprintf(format, name, strings.Join(slices.Sorted(maps.Keys(resources)), ", ")), e.Env.Settings())
		if err != nil {
			return nil, err
		}
		nodes = append(nodes, node)
	}
	return nodes, nil
}
