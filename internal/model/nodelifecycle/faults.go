package nodelifecycle

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/model"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

const (
	// cloudNotices is how long the Node of a dead machine stays.
	cloudNotices = time.Minute
	// maintenance is how long each node of a rolling drain is out.
	maintenance = 2 * time.Minute
)

func offerFaults(s *model.Scene) {
	var pools []string
	for _, host := range s.Hosts() {
		lost := model.Field("fail", host.Fields(), "deletedAfter: "+diagnose.Duration(cloudNotices))
		s.Add(
			model.Fault{Name: host.Which + " is lost", Steps: model.Do(lost), TakesNode: true},
			model.Fault{Name: host.Which + " is drained", Steps: model.Do(model.Field("drain", host.Fields())), TakesNode: true, Left: blockedDrain},
		)
		if pool := host.Nodes[0].Status.Pool; !slices.Contains(pools, pool) {
			pools = append(pools, pool)
		}
	}
	for _, pool := range pools {
		s.Add(rollingDrain(s, pool))
	}
	s.Omit("A dead machine whose Node stays, which keeps its Ray pods from being replaced: here the cloud deletes the Node after %s.",
		diagnose.Duration(cloudNotices))
}

// rollingDrain takes the nodes of a pool, or those that are in none.
func rollingDrain(s *model.Scene, pool string) model.Fault {
	const mostNodes = 8
	struck := func(node *view.Node) bool {
		return slices.ContainsFunc(node.Status.Pods, func(pod *view.Pod) bool {
			owner, _ := view.Root(pod).(view.PodOwner)
			return slices.Contains(s.Workloads, owner)
		})
	}
	var occupied, others []*view.Node
	for node := range view.All[*view.Node](s.State) {
		switch {
		case node.Status.Pool != pool || node.Spec.Unschedulable:
		case struck(node):
			occupied = append(occupied, node)
		default:
			others = append(others, node)
		}
	}
	fault, nodes := model.Fault{Name: "a rolling drain of pool " + pool}, slices.Concat(occupied, others)
	if pool == "" {
		fault.Name = "a rolling drain of the nodes"
	}
	if len(nodes) > mostNodes {
		s.Omit("A rolling drain beyond the first %d nodes of %s.", mostNodes, cmp.Or(pool, "the cluster"))
	}
	fixed := pool == "" || slices.ContainsFunc(s.State.Pools, func(p *view.Pool) bool { return p.Name == pool && !p.Autoscale })
	for _, node := range nodes[:min(len(nodes), mostNodes)] {
		which := "node: " + node.Name
		if !fixed {
			// Other seeds have other nodes, so the drain follows the pods.
			which = "pool: " + strconv.Quote(pool)
		}
		fault.Steps = append(fault.Steps, model.Step{Do: model.Field("drain", which, "for: "+diagnose.Duration(maintenance)), Pause: maintenance})
	}
	return fault
}

func blockedDrain(state *view.State) string {
	for pod := range view.All[*view.Pod](state) {
		if !pod.Active() || pod.Status.Node == nil || !pod.Status.Node.Spec.Unschedulable {
			continue
		}
		if budget := (rules.Allowance{}).Spend(state, pod); budget != nil {
			return fmt.Sprintf("the drain never ends, as %s keeps a pod on the node", view.Describe(budget))
		}
	}
	return ""
}
