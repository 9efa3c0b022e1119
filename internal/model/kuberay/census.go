package kuberay

import (
	"iter"
	"slices"

	"github.com/raysim/raysim/internal/view"
)

// census is what a pass would find by listing a cluster's pods. It follows each change, so that a pass costs the same at any size.
type census struct {
	counted map[*view.Pod]standing
	all     tally
	heads   []*view.Pod
	groups  []*groupCensus
}

// standing is how a pod was last counted.
type standing struct{ ready, serving, ended bool }

// tally counts pods in every phase. Those that serve are ready and are not being deleted.
type tally struct{ pods, ready, serving, ended int }

func (t *tally) add(s standing, sign int) {
	t.pods += sign
	if s.ready {
		t.ready += sign
	}
	if s.serving {
		t.serving += sign
	}
	if s.ended {
		t.ended += sign
	}
}

// groupCensus is that of one group's workers.
type groupCensus struct {
	name string
	tally
	// holders counts the pods of each replica index. All indexes below firstFree have one.
	holders   map[int]int
	firstFree int
}

func censusOf(pods iter.Seq[*view.Pod]) *census {
	c := &census{}
	for pod := range pods {
		c.note(pod)
	}
	return c
}

func (c *census) group(name string) *groupCensus {
	i := slices.IndexFunc(c.groups, func(g *groupCensus) bool { return g.name == name })
	if i < 0 {
		i, c.groups = len(c.groups), append(c.groups, &groupCensus{name: name, holders: map[int]int{}})
	}
	return c.groups[i]
}

// note takes in a pod as it is now.
func (c *census) note(pod *view.Pod) {
	was, known := c.counted[pod]
	if known {
		c.count(pod, was, -1)
	}
	switch {
	case pod.Gone && known:
		delete(c.counted, pod)
		c.enrol(pod, -1)
		return
	case pod.Gone:
		return
	case !known:
		c.enrol(pod, +1)
	}
	if c.counted == nil {
		c.counted = map[*view.Pod]standing{}
	}
	now := standing{ready: pod.Status.Ready, serving: pod.Status.Ready && pod.Active(), ended: shouldDeletePod(pod)}
	c.counted[pod] = now
	c.count(pod, now, +1)
}

func (c *census) count(pod *view.Pod, s standing, sign int) {
	c.all.add(s, sign)
	if !pod.Ray.Head {
		c.group(pod.Ray.Group).add(s, sign)
	}
}

func (c *census) enrol(pod *view.Pod, sign int) {
	switch {
	case !pod.Ray.Head:
		c.group(pod.Ray.Group).hold(pod.Ray.Replica, sign)
	case sign > 0:
		c.heads = append(c.heads, pod)
	default:
		c.heads = slices.DeleteFunc(c.heads, func(head *view.Pod) bool { return head == pod })
	}
}

// head is the oldest, or nil.
func (c *census) head() *view.Pod {
	if len(c.heads) == 0 {
		return nil
	}
	return c.heads[0]
}

func (c *census) workers() (pods, serving int) {
	for _, g := range c.groups {
		pods, serving = pods+g.pods, serving+g.serving
	}
	return pods, serving
}

func (g *groupCensus) hold(index, sign int) {
	g.holders[index] += sign
	if g.holders[index] == 0 {
		delete(g.holders, index)
		g.firstFree = max(0, min(g.firstFree, index))
	}
	for g.holders[g.firstFree] > 0 {
		g.firstFree++
	}
}

// freeIndexes is the replica index of each pod that a group with so many replicas lacks.
func (g *groupCensus) freeIndexes(group *view.RayGroup, replicas int) (indexes []int) {
	wanted := min((group.DesiredReplicas()-replicas)*group.Hosts, view.MaxPods+1)
	for index := g.firstFree; len(indexes) < wanted; index++ {
		for host := 0; host < min(group.Hosts, wanted) && g.holders[index] == 0; host++ {
			indexes = append(indexes, index)
		}
	}
	return indexes
}
