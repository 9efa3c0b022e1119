// Package placement answers where a pod may go and where it goes best, by kube-scheduler's default
// filters and scores. Each scheduler, and Cluster Autoscaler, keeps a Cache of its own, as the real ones do.
//
// It follows Kubernetes 1.28 to 1.36. It leaves out the volume plugins and DynamicResources.
package placement

import (
	"cmp"
	"math"
	"slices"

	"github.com/raysim/raysim/internal/feature"
	"github.com/raysim/raysim/internal/view"
)

// Cache is one scheduler's picture of the nodes: the pods that are bound, and those that it means to bind.
type Cache struct {
	state *view.State
	gates

	pods  view.ByUID[*Pod]
	nodes map[*view.Node]*Node
	// byHost is nil until it is needed after a change to a node.
	byHost map[string][]*Node
	layout
	shapes  shapeTable
	sheets  loans[outlook, page]
	ratings loans[*appetite, rating]
	census  census
	query   Query
	// amounts and totals are room for MayMeet.
	amounts, totals []int64

	generation uint64
	free       view.Resources
	freeSlots  int
	// priorities counts the pods that hold room, from the lowest priority up.
	priorities []level
	overlooked []*Pod
}

// Pod is a pod as a cache knows it.
type Pod struct {
	*view.Pod
	Shape *Shape
	// Node is where the pod holds room, bound or not. Nominee is where room is being made for it.
	Node, Nominee *Node

	// labels and terminating are as they were counted, so that the same counts can be taken back.
	labels      map[string]string
	terminating bool
	// overlooked means that its anti-affinity keeps no other pod away for now.
	overlooked bool
}

// NewCache returns an empty cache. Its owner passes on every change to pods, nodes and namespaces.
func NewCache(state *view.State, versions feature.Versions) *Cache {
	return &Cache{state: state, gates: gatesOf(&versions), nodes: map[*view.Node]*Node{}}
}

// Generation rises with every change that could alter an answer.
func (c *Cache) Generation() uint64 { return c.generation }

// Free is the room that is left on all nodes together, and the number of pods that they could still take.
func (c *Cache) Free() (room view.Resources, slots int) { return c.free, c.freeSlots }

// LowestPriority is that of the least important pod that holds room.
func (c *Cache) LowestPriority() int32 {
	if len(c.priorities) == 0 {
		return math.MaxInt32
	}
	return c.priorities[0].priority
}

type level struct {
	priority int32
	pods     int
}

func (c *Cache) countPriority(priority int32, sign int) {
	i, found := slices.BinarySearchFunc(c.priorities, priority, func(l level, p int32) int { return cmp.Compare(l.priority, p) })
	if !found {
		c.priorities = slices.Insert(c.priorities, i, level{priority: priority})
	}
	c.priorities[i].pods += sign
	if c.priorities[i].pods == 0 {
		c.priorities = slices.Delete(c.priorities, i, i+1)
	}
}

// Known returns what the cache has of a pod, or nil.
func (c *Cache) Known(pod *view.Pod) *Pod { return c.pods.Get(&pod.Meta) }

// Sync takes in a pod of the state as it is now. One that has ended or gone is forgotten, and returned if it was known.
func (c *Cache) Sync(pod *view.Pod) *Pod {
	p := c.pods.Get(&pod.Meta)
	if pod.Gone || pod.Ended() {
		if p != nil {
			c.Release(p)
			c.Nominate(p, nil)
			p.Shape.use(-1)
			c.pods.Delete(&pod.Meta)
		}
		return p
	}
	if p == nil {
		p = &Pod{Pod: pod}
		c.pods.Set(&pod.Meta, p)
		c.describe(p)
	}
	if node := pod.Status.Node; pod.Bound() && (p.Node == nil || p.Node.Node != node) {
		c.Release(p)
		if n := c.nodes[node]; n != nil {
			c.Hold(p, n)
		}
	}
	return p
}

// Reread takes in a change to a known pod's spec, its labels or its deletion.
func (c *Cache) Reread(p *Pod) {
	node, nominee := p.Node, p.Nominee
	c.Release(p)
	c.Nominate(p, nil)
	p.Shape.use(-1)
	c.describe(p)
	if node != nil {
		c.Hold(p, node)
	}
	c.Nominate(p, nominee)
}

func (c *Cache) describe(p *Pod) {
	p.Shape, p.labels, p.terminating = c.shapeOf(p.Pod), p.Labels, p.Deleting
	p.Shape.use(+1)
}

// Hold gives a pod that has none its room on a node. That ends its nomination.
func (c *Cache) Hold(p *Pod, n *Node) {
	c.Nominate(p, nil)
	p.Node = n
	n.pods = append(n.pods, p)
	c.account(p, n, +1)
}

// Release takes back a pod's room, if it has any.
func (c *Cache) Release(p *Pod) {
	if n := p.Node; n != nil {
		p.Node = nil
		n.pods = without(n.pods, p)
		c.account(p, n, -1)
		p.overlooked = false
	}
}

func (c *Cache) account(p *Pod, n *Node, sign int) {
	c.weigh(p, n, sign)
	c.free.AddTimes(p.Shape.spec.Requests, int64(-sign))
	c.freeSlots -= sign
	c.countPriority(p.Shape.priority, sign)
	c.census.enrol(p, sign)
	c.touch(n)
}

// weigh changes the sums that filters read. It is all that a pod needs whose coming or going is only supposed.
func (c *Cache) weigh(p *Pod, n *Node, sign int) {
	n.weigh(p.Shape, sign)
	c.count(p, n, sign)
}

// Nominate keeps room on a node for a pod, against pods of no higher priority. A nil node ends that.
func (c *Cache) Nominate(p *Pod, n *Node) {
	if old := p.Nominee; old != nil {
		old.nominated = without(old.nominated, p)
		c.census.bear(p, -1)
		c.touch(old)
	}
	p.Nominee = n
	if n != nil {
		n.nominated = append(n.nominated, p)
		c.census.bear(p, +1)
		c.touch(n)
	}
}

func (c *Cache) touch(n *Node) {
	c.generation++
	n.generation = c.generation
	if n.index != unseated {
		c.outdate(n.index, false)
	}
}

// NamespacesChanged drops the counts that may rest on a namespace's labels.
func (c *Cache) NamespacesChanged() {
	c.generation++
	c.census.dropIf(func(*tally) bool { return true })
}

func without[T comparable](list []T, item T) []T {
	if i := slices.Index(list, item); i >= 0 {
		return slices.Delete(list, i, i+1)
	}
	return list
}

// addTo changes a count and returns it. The map holds no zeros.
func addTo[K comparable](counts *map[K]int, key K, n int) int {
	if *counts == nil {
		*counts = map[K]int{}
	}
	count := (*counts)[key] + n
	if count == 0 {
		delete(*counts, key)
	} else {
		(*counts)[key] = count
	}
	return count
}
