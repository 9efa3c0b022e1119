package starter

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/output"
	"github.com/raysim/raysim/internal/view"
)

const (
	// growth is how many replicas a group is made to add, if it may.
	growth = 2
	// mostTried bounds the groups of a cluster, and the applications of a service, that get work.
	mostTried = 4
)

// rayCluster is one that work can be sent to, by its own name or its job's.
type rayCluster struct {
	*view.RayClusterSpec
	name string
}

// tryOut gives steps that need all of a cluster's workers and, if it autoscales, more.
func (c rayCluster) tryOut() []string {
	var growing, fixed []int
	for i, group := range c.Workers {
		switch {
		case wholePod(&group) == nil || group.Suspend:
		case c.Autoscaling && group.MaxReplicas > group.MinReplicas:
			growing = append(growing, i)
		case group.DesiredPods() > 0:
			fixed = append(fixed, i)
		}
	}
	var steps []string
	if len(growing) > 0 && c.DesiredWorkers() > steadyWorkers(c.RayClusterSpec) {
		steps = append(steps, c.shrinks("gives back the workers that it starts with"))
	}
	for _, i := range growing[:min(len(growing), mostTried)] {
		steps = append(steps, c.scales(i)...)
	}
	for _, i := range fixed[:min(len(fixed), max(0, mostTried-len(growing)))] {
		steps = append(steps, c.fills(&c.Workers[i])...)
	}
	if len(c.Workers) == 0 && wholePod(&c.Head) != nil {
		return c.fills(&c.Head)
	}
	return steps
}

// wholePod is all that Ray can schedule on one of a group's pods but for its memory, or nil if that is nothing.
func wholePod(group *view.RayGroup) view.RayResources {
	if len(group.Template.Spec.Containers) == 0 {
		return nil
	}
	needs := view.RayResources{view.RayCPU: 1}
	maps.Copy(needs, all.RayResources(group))
	delete(needs, view.RayMemory)
	if (view.RayResources{}).Covers(needs) {
		return nil
	}
	return needs
}

// room is how many actors the cluster holds when it is idle, with some more replicas in one group. It is 0 if no manifest tells.
func (c rayCluster) room(needs view.RayResources, grown string, more int) int {
	then := *c.RayClusterSpec
	then.Workers = slices.Clone(c.Workers)
	for i := range then.Workers {
		group := &then.Workers[i]
		group.MaxReplicas = group.MinReplicas
		if group.Suspend {
			group.MaxReplicas = 0
		} else if group.Name == grown {
			group.MaxReplicas += more
		}
	}
	if room := all.RayRoom(&then, needs, 0); !math.IsInf(room, 0) {
		return int(room)
	}
	return 0
}

func (c rayCluster) scales(i int) []string {
	group, steady := &c.Workers[i], steadyWorkers(c.RayClusterSpec)
	needs, more := wholePod(group), min(growth, group.MaxReplicas-group.MinReplicas)
	count := max(c.room(needs, group.Name, more), (group.MinReplicas+more)*group.Hosts)
	comment := fmt.Sprintf("# Each actor takes a whole pod of group %s, and they are more than the idle cluster holds.", group.Name)
	return slices.Concat(lines(comment)[:1],
		c.holds(group, count, "scales up for group "+group.Name, fmt.Sprintf(" && clusters['%s'].readyWorkers > %d", c.name, steady)),
		[]string{c.shrinks("scales down after group " + group.Name)})
}

func (c rayCluster) shrinks(words string) string {
	const slack = 5 * time.Minute
	that := fmt.Sprintf("clusters['%s'].workerPods <= %d", c.name, steadyWorkers(c.RayClusterSpec))
	return expectation(c.name+" "+words, that, all.RayIdleTimeout(c.RayClusterSpec)+slack)
}

func (c rayCluster) fills(group *view.RayGroup) []string {
	count := max(c.room(wholePod(group), "", 0), group.DesiredPods())
	comment := fmt.Sprintf("# Each actor takes a whole pod of group %s, and together they take all such room.", group.Name)
	return append(lines(comment)[:1], c.holds(group, count, "has the room of group "+group.Name, "")...)
}

// holds starts actors that each take a whole pod, expects them all to run, and stops them.
func (c rayCluster) holds(group *view.RayGroup, count int, words, also string) []string {
	work := c.name + "-" + group.Name
	return []string{
		fmt.Sprintf("- actors: {name: %q, cluster: %q, count: %d, resources: %s}", work, c.name, count, output.Inline(wholePod(group))),
		expectation(c.name+" "+words, fmt.Sprintf("work[%s].running == %d%s", celText(work), count, also), patience),
		fmt.Sprintf("- stop: %q", work),
	}
}

// losesAWorker is for a cluster that keeps some.
func (c rayCluster) losesAWorker() []string {
	workers := steadyWorkers(c.RayClusterSpec)
	if workers == 0 {
		return nil
	}
	return []string{
		fmt.Sprintf("- delete: {kind: Pod, owner: {kind: RayCluster, name: %q}, selector: %s=worker, count: 1}",
			c.name, view.RayNodeTypeLabel),
		"- wait: 1m",
		expectation(c.name+" replaces a lost worker", fmt.Sprintf("clusters['%s'].readyWorkers >= %d", c.name, workers), patience),
	}
}

// steadyWorkers is how many workers a cluster keeps while it is idle.
func steadyWorkers(cluster *view.RayClusterSpec) int {
	if !cluster.Autoscaling {
		return cluster.DesiredWorkers()
	}
	workers := 0
	for _, group := range cluster.Workers {
		workers += min(group.MinReplicas*group.Hosts, group.DesiredPods())
	}
	return workers
}
