package provisioning

import (
	"slices"

	"github.com/raysim/raysim/internal/model/cloud"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

// bin is a node, which may be yet to come, and what pods will take of it.
type bin struct {
	node  *view.Node
	taken view.Resources
	// others is what it has to leave to other pods and requests.
	others view.Resources
	// pool is set for a node that is added for the request, and machine once that has been asked for.
	pool    *cloud.Pool
	machine *cloud.Machine
}

// survey is the nodes that take pods, oldest first. It holds for as long as no room comes free.
type survey struct {
	nodes   []*view.Node
	takenOf func(*view.Node) view.Resources
	// marks spare each request the nodes that an earlier one found full.
	marks []*mark
}

// mark counts the first nodes that have no room for some requests.
type mark struct {
	requests view.Resources
	full     int
}

func newSurvey(state *view.State, takenOf func(*view.Node) view.Resources) *survey {
	s := &survey{takenOf: takenOf, nodes: make([]*view.Node, 0, view.Count[*view.Node](state))}
	for node := range view.All[*view.Node](state) {
		if node.Status.Ready && !node.Spec.Unschedulable {
			s.nodes = append(s.nodes, node)
		}
	}
	return s
}

// firstWithRoom is the number of nodes if there is none.
func (s *survey) firstWithRoom(requests view.Resources) int {
	i := slices.IndexFunc(s.marks, func(m *mark) bool { return m.requests.Equal(requests) })
	if i < 0 {
		i, s.marks = len(s.marks), append(s.marks, &mark{requests: requests})
	}
	m := s.marks[i]
	for m.full < len(s.nodes) && !new(s.bin(m.full)).hasRoom(requests) {
		m.full++
	}
	return m.full
}

func (s *survey) bin(i int) bin { return bin{node: s.nodes[i], others: s.takenOf(s.nodes[i])} }

// pack is first fit, over the nodes and then over new ones. It returns the bins that it has used.
func (p *provisioner) pack(o *order, s *survey, roomIn func(*cloud.Pool) int) (bins []*bin, short *noRoom) {
	// The places of new nodes follow those of the survey.
	byPlace, places, added := map[int]*bin{}, len(s.nodes), map[*cloud.Pool]int{}
	grows := o.Spec.Class != CheckCapacity && len(p.pools) > 0
	for _, set := range o.Spec.PodSets {
		for placed, next := 0, s.firstWithRoom(set.Spec.Requests); placed < set.Count; {
			if next == places {
				i := slices.IndexFunc(p.pools, func(pool *cloud.Pool) bool { return added[pool] < roomIn(pool) && cloud.Suits(&pool.Pool, set.Spec) })
				if i < 0 || !grows {
					return nil, &noRoom{set, placed, grows}
				}
				added[p.pools[i]]++
				byPlace[next] = &bin{node: p.pools[i].Template, pool: p.pools[i]}
				bins, places = append(bins, byPlace[next]), places+1
			}
			if byPlace[next] == nil && new(s.bin(next)).takes(set.Spec) {
				byPlace[next] = new(s.bin(next))
				bins = append(bins, byPlace[next])
			}
			if b := byPlace[next]; b != nil && b.takes(set.Spec) {
				b.taken.AddTimes(set.Spec.Requests, 1)
				placed++
			} else {
				next++
			}
		}
	}
	return slices.DeleteFunc(bins, func(b *bin) bool { return b.pool == nil && b.taken.Equal(view.Resources{}) }), nil
}

func (b *bin) takes(pod *view.PodSpec) bool {
	return b.hasRoom(pod.Requests) && rules.Eligible(pod, b.node)
}

func (b *bin) hasRoom(requests view.Resources) bool {
	for name, amount := range requests.All() {
		if amount+b.taken.Get(name)+b.others.Get(name) > b.node.Spec.Allocatable.Get(name) {
			return false
		}
	}
	return true
}
