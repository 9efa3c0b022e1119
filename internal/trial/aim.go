package trial

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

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
