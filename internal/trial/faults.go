package trial

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

func (p *player) beginFaults(f *spec.Faults) error {
	s, draws := p.newStream(f.Name, f.Count, f.Duration), p.stream().For("node")
	p.repeat(s, p.drawnTimes(f.Every), func() error { return p.strike(s.step, f.Fault(), &draws, true) })
	return nil
}

// strike plays a fault. A blind one is of a stream: it falls on any node, as in life, and may well find nothing.
func (p *player) strike(step int, fault spec.Action, draws *random.Stream, blind bool) error {
	aim, err := p.aim(fault, draws, blind)
	if err != nil {
		return err
	}
	if aim.reported {
		hit := metrics.Hit{Step: p.Steps[step].Position.String(), Fault: fault.Verb(), Pods: describePods(aim.pods)}
		if !slices.Contains(p.result.Hits, hit) {
			p.result.Hits = append(p.result.Hits, hit)
		}
	}
	if len(aim.pods) > 0 {
		p.misses = slices.DeleteFunc(p.misses, func(m miss) bool { return m.setUp })
		p.struck = true
	} else if !blind && aim.missed != "" && (!aim.named || !p.struck) {
		p.misses = append(p.misses, miss{step, fault.Verb() + " struck nothing: " + aim.missed, p.now(), aim.named})
	}
	if p.history != nil {
		p.markFault(fault, aim)
	}
	for _, end := range aim.containers {
		err := p.start(step, end, blind)
		if err != nil {
			return err
		}
	}
	if aim.action == nil {
		return nil
	}
	if fail, fails := aim.action.(*spec.Fail); fails && fail.DeletedAfter > 0 {
		node := &spec.Delete{Ref: spec.Ref{Kind: "Node", Name: fail.Node}}
		p.remind(p.now()+fail.DeletedAfter, func() error { return p.deleteIfThere(step, node) })
	}
	return p.start(step, aim.action, blind)
}

func (p *player) deleteIfThere(step int, del *spec.Delete) error {
	if del.Find(p.world.View()) == nil {
		return nil
	}
	return p.start(step, del, true)
}

// markFault puts a fault into the trial's history, unless it finds nothing to strike.
func (p *player) markFault(fault spec.Action, aim aimed) {
	var struck []string
	if aim.node != "" {
		struck = append(struck, "Node "+aim.node)
	}
	if len(aim.pods) > 0 {
		struck = append(struck, describePods(aim.pods))
	}
	// To delete anything else is a change to the setup.
	if d, deletes := fault.(*spec.Delete); deletes && (d.Kind == "Pod" || d.Kind == "Node") && aim.missed == "" {
		what := string(d.Kind) + " " + d.FullName()
		if d.Selector != nil {
			what = fmt.Sprintf("a %s %s", d.Kind, spec.Pods{Owner: d.Owner, Selector: d.Selector})
		}
		struck = append(struck, what)
	}
	if len(struck) > 0 {
		p.history.Fault(metrics.FaultMark{At: p.now().Seconds(), Fault: fault.Verb(), Struck: strings.Join(struck, ", with ")})
	}
}

// describePods gives the same words in every trial that strikes like pods.
func describePods(pods []*view.Pod) string {
	const mostListed = 4
	type role struct{ noun, owner string }
	counts := map[role]int{}
	for _, pod := range pods {
		r, root := role{noun: "pod"}, view.Root(pod)
		if pod.Ray.Head {
			r.noun = "head"
		} else if _, ofRay := pod.Owner.(*view.RayCluster); ofRay {
			r.noun = "worker"
		}
		if root != view.Object(pod) && !root.Metadata().Generated {
			r.owner = " of " + view.Describe(root)
		}
		counts[r]++
	}
	var parts []string
	for _, r := range slices.SortedFunc(maps.Keys(counts), func(a, b role) int { return cmp.Or(cmp.Compare(a.noun, b.noun), cmp.Compare(a.owner, b.owner)) }) {
		switch n := counts[r]; {
		case n > 1:
			parts = append(parts, fmt.Sprintf("%d %ss%s", n, r.noun, r.owner))
		case r.noun == "head" && r.owner != "":
			parts = append(parts, "the head"+r.owner)
		default:
			parts = append(parts, "a "+r.noun+r.owner)
		}
	}
	if len(parts) > mostListed {
		parts = append(parts[:mostListed], "and more")
	}
	return strings.Join(parts, ", ")
}
