package trial

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/expect"
	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// miss is a step whose fault struck nothing. A trial that has one has not shown that the fault is survived.
type miss struct {
	step int
	text string
	at   time.Duration
	// setUp means that the step named an empty node, which is how a scenario takes room away from what comes later.
	setUp bool
}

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

// aimed is a fault, with what lies in its way.
type aimed struct {
	// action is nil if there is no node to strike.
	action spec.Action
	// containers take the place of the action, for a fault of theirs.
	containers []*spec.EndContainer
	// node is empty for a fault that is not a node's, or that finds none.
	node string
	pods []*view.Pod
	// missed says why there are no pods. It is empty for a step that needs none.
	missed          string
	named, reported bool
}

func (p *player) aim(fault spec.Action, draws *random.Stream, blind bool) (aimed, error) {
	state := p.world.View()
	switch f := fault.(type) {
	case *spec.Drain:
		schedulable := func(n *view.Node) bool { return !n.Spec.Unschedulable }
		return p.aimAtNode(f.NodeChoice, schedulable, draws, blind, func(at spec.NodeChoice) spec.Action { return &spec.Drain{NodeChoice: at, For: f.For} })
	case *spec.Fail:
		if f.Chosen() {
			return aimAtContainers(&f.ContainerChoice, state, draws)
		}
		if f.Head == "" {
			up := func(n *view.Node) bool { return !n.Status.Silent && !n.Status.Noticed }
			return p.aimAtNode(f.NodeChoice, up, draws, blind, func(at spec.NodeChoice) spec.Action {
				return &spec.Fail{NodeChoice: at, For: f.For, Notice: f.Notice, DeletedAfter: f.DeletedAfter}
			})
		}
		aim := aimed{action: f, missed: f.Head + " has no head pod on a node", reported: true}
		if cluster := state.NamedCluster(f.Head); cluster != nil && cluster.Head() != nil && cluster.Head().Bound() {
			aim.pods = []*view.Pod{cluster.Head()}
		}
		return aim, nil
	case *spec.Delete:
		aim := aimed{action: f}
		if f.Selector == nil || f.Kind != "Pod" && f.Kind != "Node" {
			return aim, nil
		}
		all := spec.Delete{Ref: f.Ref, Selector: f.Selector, Owner: f.Owner}
		if len(all.Matches(state, nil)) > 0 {
			return aim, nil
		}
		aim.missed = fmt.Sprintf("no %s matches %s", f.Kind, f.Selector)
		if f.Owner != nil {
			aim.missed = fmt.Sprintf("there is no %s %s", f.Kind, spec.Pods{Owner: f.Owner, Selector: f.Selector})
		}
		return aim, nil
	}
	return aimed{action: fault}, nil
}

func aimAtContainers(choice *spec.ContainerChoice, state *view.State, draws *random.Stream) (aimed, error) {
	which := "named " + choice.Pod
	if choice.Pod == "" {
		which = choice.Pods().String()
	}
	aim, matches := aimed{missed: "no pod " + which + " has that container running", reported: true}, choice.Matches(state)
	var names []string
	for _, pod := range matches {
		name := cmp.Or(choice.Container, pod.Spec.Containers[0].Name)
		for container := range rules.Containers(pod.Spec.PodSpec) {
			names = append(names, container.Name)
			if container.Name == name && pod.Runs(container) {
				aim.pods = append(aim.pods, pod)
			}
		}
	}
	if choice.Count > 0 {
		aim.pods = random.Pick(draws, aim.pods, choice.Count)
	}
	for _, pod := range aim.pods {
		name := cmp.Or(choice.Container, pod.Spec.Containers[0].Name)
		aim.containers = append(aim.containers, &spec.EndContainer{Pod: pod.Key, Container: name, Termination: choice.Termination()})
	}
	if len(matches) == 0 {
		return aim, nil
	}
	return aim, choice.CheckAmong(names, which)
}

func (p *player) aimAtNode(
	choice spec.NodeChoice, open func(*view.Node) bool, draws *random.Stream, blind bool, at func(spec.NodeChoice) spec.Action,
) (aimed, error) {
	state := p.world.View()
	if choice.Node != "" {
		aim := aimed{action: at(choice), missed: "node " + choice.Node + " holds no pod", named: true}
		if node := view.Get[*view.Node](state, view.Key{Name: choice.Node}); node != nil {
			aim.node, aim.pods, aim.reported = node.Name, activePods(node), true
		}
		return aim, nil
	}
	var pools []string
	for _, pool := range p.Environment.NodePools {
		pools = append(pools, pool.Name)
	}
	for source := range view.Every[view.NodeSource](state) {
		pools = append(pools, source.Metadata().Name)
	}
	aim := aimed{missed: "no node holds a pod", reported: true}
	if choice.Pool != "" {
		if !slices.Contains(pools, choice.Pool) {
			return aim, input.Errorf("there is no node pool %q", choice.Pool).WithChoices(choice.Pool, pools)
		}
		aim.missed = "no node of pool " + choice.Pool + " holds a pod"
	}
	hosts := func(*view.Node) bool { return true }
	if pods := choice.Hosting; pods != nil {
		aim.missed += " " + pods.String()
		hosts = func(node *view.Node) bool {
			return slices.ContainsFunc(node.Status.Pods, func(pod *view.Pod) bool { return pod.Active() && pods.Has(state, pod) })
		}
	}
	var nodes []*view.Node
	most := 0
	for node := range view.All[*view.Node](state) {
		if choice.Pool != "" && choice.Pool != node.Status.Pool || !open(node) || !hosts(node) {
			continue
		}
		if !blind {
			stake := stakeIn(node)
			if stake < most {
				continue
			}
			if stake > most {
				nodes, most = nodes[:0], stake
			}
		}
		nodes = append(nodes, node)
	}
	if len(nodes) > 0 {
		node := nodes[draws.IntN(len(nodes))]
		aim.action, aim.node, aim.pods = at(spec.NodeChoice{Node: node.Name}), node.Name, activePods(node)
	}
	return aim, nil
}

func activePods(node *view.Node) []*view.Pod {
	return slices.DeleteFunc(slices.Clone(node.Status.Pods), func(pod *view.Pod) bool { return !pod.Active() })
}

// stakeIn ranks a node: 0 without pods, 1 with only the bystanders that a snapshot has on every node, and 2 with the scenario's own.
func stakeIn(node *view.Node) int {
	stake := 0
	for _, pod := range node.Status.Pods {
		_, ofRay := pod.Owner.(*view.RayCluster)
		switch {
		case !pod.Active():
		case ofRay || view.Root(pod).Metadata().Created >= 0:
			return 2
		default:
			stake = 1
		}
	}
	return stake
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

// forgiveSetUps drops the misses that took room from a pod that came later, or that still needed a node.
func (p *player) forgiveSetUps() {
	p.misses = slices.DeleteFunc(p.misses, func(m miss) bool {
		if !m.setUp {
			return false
		}
		for pod := range view.All[*view.Pod](p.world.View()) {
			if pod.Status.ScheduledAt >= m.at {
				return true
			}
		}
		return slices.ContainsFunc(p.conditions, func(c *expect.Expression) bool { return c.ReadsNodes })
	})
}

// judgeMisses skips a trial that would have passed without being put to the test.
func (p *player) judgeMisses() error {
	p.forgiveSetUps()
	if len(p.misses) == 0 {
		return nil
	}
	m := p.misses[0]
	end := p.fail(m.step, "missed", m.text, diagnose.Chain{})
	end.outcome, end.why.Undecided = metrics.Skipped, true
	return end
}
