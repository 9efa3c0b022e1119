package explain

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// What a cluster observed is never overruled by what the simulator would do.

// sightings is what a dump shows before anything is simulated. Each object is one that nothing owns.
type sightings struct {
	// broken is what the simulator cannot judge, such as whether a new pod would crash too.
	broken []diagnose.Stuck
	// refused is what a scheduler, a queue or the API server has turned down, for reasons that the simulator may not find.
	refused []sighting
	// starting and restarted have a pod each that is not ready yet, and one that is ready again.
	starting, restarted []sighting
	// dumped counts their pods as the dump shows them.
	dumped map[view.Object]string
}

type sighting struct {
	diagnose.Stuck
	// age is how long that had been so when the dump was taken.
	age time.Duration
}

func (e *explainer) observe(o *outcome) {
	o.State, o.dumped = o.world.View(), map[view.Object]string{}
	o.broken = o.Broken()
	for _, seen := range o.broken {
		o.dumped[seen.Object] = e.podsOf(seen.Object)
	}
	// Only the first look needs the rest. A try asks what would be, not what is.
	if !e.looked {
		e.looked = true
		e.observeWaits(o)
	}
}

func (e *explainer) observeWaits(o *outcome) {
	refused, starting, restarted := map[view.Object]bool{}, map[view.Object]bool{}, map[view.Object]bool{}
	for obj := range o.State.Objects() {
		m, root := obj.Metadata(), view.Root(obj)
		pod, isPod := obj.(*view.Pod)
		switch {
		case m.Deleting, isPod && pod.Ended():
		case m.Waiting != nil && m.Waiting.Observed && (!isPod || !pod.Bound()) && !refused[root]:
			refused[root] = true
			o.refused = append(o.refused, sighting{refusalOf(obj), -m.Waiting.At})
		case !isPod || !pod.Bound() || pod.Waiting != nil:
		case !pod.Status.Ready && !pod.ProbesServe() || pod.Status.Phase == view.PodPending:
			if !starting[root] {
				starting[root] = true
				o.starting = append(o.starting, sighting{o.OfPod(pod), -pod.Status.ScheduledAt})
			}
		case !restarted[root]:
			seen, has := restartOf(pod)
			if has {
				restarted[root], o.restarted = true, append(o.restarted, seen)
			}
		}
		if (refused[root] || starting[root]) && o.dumped[root] == "" {
			o.dumped[root] = e.podsOf(root)
		}
	}
}

func refusalOf(obj view.Object) diagnose.Stuck {
	stuck := diagnose.Stuck{Object: view.Root(obj)}
	stuck.Add(diagnose.Observed, "the dump shows that %s is held back, though raysim finds nothing in the dump that does so",
		view.Describe(obj))
	stuck.Quote = obj.Metadata().Waiting.Message()
	stuck.Advice = "go by the cluster's message; with the Nodes, and the pods, quotas and queues of all namespaces, raysim could say more"
	return stuck
}

func restartOf(pod *view.Pod) (seen sighting, has bool) {
	const recent = time.Hour
	for _, c := range pod.Status.Containers {
		if c.Restarts == 0 || c.Last == nil || c.Last.ExitCode == 0 || c.Last.At < -recent {
			continue
		}
		seen.Object, seen.Advice = view.Root(pod), "read its last log with kubectl logs --previous"
		seen.Links = []string{fmt.Sprintf("pod %s is ready, but its container %s has been restarted %s, last after %s (exit code %d)",
			view.ShortName(pod), c.Name, diagnose.Counted(c.Restarts, "time"), cmp.Or(c.Last.Reason, "an end"), c.Last.ExitCode)}
		if c.Last.Reason == view.OOMKilled {
			seen.Advice = "raise that container's memory limit, or run less in it"
		}
		return seen, true
	}
	return seen, false
}

// upholdRefusals keeps stuck what only the simulator would let through. Where the user has added objects, that is the question.
func (e *explainer) upholdRefusals(settled *outcome) {
	if slices.ContainsFunc(e.manifests, func(m *spec.Manifest) bool { return m.Object != nil && !m.Stored() && m.Object.Kind() != "Node" }) {
		return
	}
	for _, seen := range settled.refused {
		if view.Finished(seen.Object) {
			continue
		}
		if seen.age < time.Minute {
			seen.Doubt = "that was only just so, and may have passed"
		}
		settled.addStuck(seen.Stuck)
	}
}

// noteSightings tells of what is no fault, or not yet.
func (e *explainer) noteSightings(settled *outcome) {
	// Most pods are ready by then.
	const usualStart = 5 * time.Minute
	note := func(seen sighting, severity metrics.Severity, rule string) {
		if _, stuck := settled.stuckOf(seen.Object); !stuck {
			f := seen.Finding(severity)
			f.Rule = rule
			e.add(e.manifestOf(seen.Object), f)
		}
	}
	for _, seen := range settled.starting {
		if seen.age < usualStart {
			note(seen, metrics.Note, "pod-starting")
			continue
		}
		seen.Advice = "a dump cannot show whether that will end: read the pod's log and its Events"
		note(seen, metrics.Warning, "pod-starting")
	}
	for _, seen := range settled.restarted {
		note(seen, metrics.Warning, "container-restarted")
	}
}
