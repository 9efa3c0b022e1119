package ray

import (
	"cmp"
	"slices"
	"time"

	"github.com/raysim/raysim/internal/view"
)

// instance is what v2 knows of a pod.
type instance struct {
	state instanceState
	since time.Duration
	// life is the node's when it was seen running.
	life int
}

type instanceState uint8

const (
	unseen instanceState = iota
	// allocated means that the pod exists, even if it is Pending.
	allocated
	running
	// unwanted is to be patched away, and terminating has been.
	unwanted
	terminating
)

// launch is a number of instances that have no pod yet.
type launch struct {
	group string
	count int
	// tries counts the requests so far, and since is the time of the last.
	tries   int
	since   time.Duration
	refused bool
}

// scalerV2 is autoscaler v2.
type scalerV2 struct {
	*autoscaler
	queued, asked []launch
	// listedBy are the types by which the roster was made. atMinimum says of each whether its pods were last judged to be at it.
	listedBy  []*nodeType
	atMinimum []bool
}

func newScalerV2(a *autoscaler) *scalerV2 {
	for _, n := range a.workers {
		n.instance = instance{}
	}
	a.roster = &roster{}
	return &scalerV2{autoscaler: a}
}

func (s *scalerV2) scale() {
	s.syncPods()
	s.syncRequests()
	s.remove(s.schedule(s.giveUpOnUnstarted()))
	s.launch()
	s.remove(s.stoppedBefore())
	if len(s.queued) > 0 && countLaunches(s.asked) < s.MaxLaunches {
		s.wake()
	}
}

func (s *scalerV2) syncPods() {
	r := s.roster
	if !slices.EqualFunc(s.types, s.listedBy, func(a, b *nodeType) bool { return a.name == b.name && a.idleTimeout == b.idleTimeout }) {
		s.listedBy, s.atMinimum = s.types, nil
		r.reset(s.workers, len(s.types))
	}
	slices.SortFunc(r.changed, compareAges)
	for _, n := range r.changed {
		n.entry.changed = false
		if s.lists(n) {
			r.set(n, s.nextState(n))
		} else {
			r.drop(n)
		}
	}
	r.changed = slices.Delete(r.changed, 0, len(r.changed))
}

func (s *scalerV2) nextState(n *node) instance {
	in := n.instance
	if in.state == unseen {
		in = instance{state: allocated, since: s.api.Now()}
		if i := slices.IndexFunc(s.asked, func(l launch) bool { return l.group == n.pod.Ray.Group && l.count > 0 }); i >= 0 {
			s.asked[i].count--
		}
	}
	switch {
	case in.state == allocated && n.state == joined:
		in = instance{state: running, life: n.life}
	case in.state == running && in.life != n.life:
		in.state = unwanted
		s.noteRemoval(n, &removal{why: dead})
	}
	return in
}

// syncRequests drops the requests that were met or have failed, and queues again those that took too long.
func (s *scalerV2) syncRequests() {
	s.queued = slices.DeleteFunc(s.queued, func(l launch) bool { return s.typeIndex(l.group) < 0 })
	s.asked = slices.DeleteFunc(s.asked, func(l launch) bool {
		if l.count == 0 || l.refused || s.typeIndex(l.group) < 0 {
			return true
		}
		late := s.expired(l.since, s.RequestTimeout)
		if late && l.tries <= s.MaxRequests {
			s.queued = slices.Insert(s.queued, 0, l)
		}
		return late
	})
}

func (s *scalerV2) giveUpOnUnstarted() (late []*node) {
	for _, n := range s.roster.allocated {
		expired := s.expired(n.instance.since, s.StartTimeout)
		if expired {
			late = append(late, n)
		}
	}
	for _, n := range late {
		s.say("Giving up on %s, which has not joined after %v.", n.pod.Name, s.StartTimeout)
		s.noteRemoval(n, &removal{why: neverJoined, timeout: s.StartTimeout, unjoined: n.pod})
		s.roster.set(n, instance{state: unwanted, since: n.instance.since})
	}
	return late
}

// stoppedBefore leaves out the nodes that this loop has drained, which only the next one sees dead.
func (s *scalerV2) stoppedBefore() []*node {
	return slices.DeleteFunc(slices.Clone(s.roster.unwanted), func(n *node) bool { return n.instance.since == s.api.Now() })
}

// census counts by type everything that runs or is on its way. A Pending pod is as good as a node.
func (s *scalerV2) census() []int {
	counts := s.roster.inStates(allocated, running)
	counts[0] = 1
	for _, l := range slices.Concat(s.queued, s.asked) {
		counts[s.typeIndex(l.group)] += l.count
	}
	return counts
}

// schedule decides what to add and to drain. It appends to unstarted the pods that go without a drain.
func (s *scalerV2) schedule(unstarted []*node) []*node {
	surplus := s.trimToMaximums()
	p := plan{counts: s.census(), added: make([]int, len(s.types))}
	for i, t := range s.types {
		p.added[i] = max(0, t.min-p.counts[i])
		p.counts[i] += p.added[i]
	}
	p = s.meetDemand(p)
	s.roster.settleNeeds()
	idle := s.chooseIdle(p.counts)

	for i, count := range p.added {
		if count > 0 {
			s.queued = append(s.queued, launch{group: s.types[i].name, count: count})
		}
	}
	s.announce(p, surplus, idle)
	for _, n := range slices.Concat(surplus, idle) {
		if n.state == joined {
			n.leave("the autoscaler drained it")
		} else {
			unstarted = append(unstarted, n)
		}
	}
	return unstarted
}

func (s *scalerV2) drop(n *node) { s.roster.set(n, instance{state: unwanted, since: s.api.Now()}) }

// trimToMaximums gives up what has no pod yet, then pods without Ray, then the longest idle and the least used.
func (s *scalerV2) trimToMaximums() (surplus []*node) {
	for i, count := range s.census() {
		excess := count - s.types[i].max
		if i == 0 || excess <= 0 {
			continue
		}
		for _, list := range []*[]launch{&s.queued, &s.asked} {
			for j := range *list {
				if l := &(*list)[j]; l.group == s.types[i].name {
					cut := min(excess, l.count)
					l.count, excess = l.count-cut, excess-cut
				}
			}
		}
		started := s.roster.running()
		slices.SortStableFunc(started, func(a, b *node) int {
			return cmp.Or(cmp.Compare(s.lastUse(a), s.lastUse(b)), cmp.Compare(a.meanUse(), b.meanUse()))
		})
		for _, n := range slices.Concat(s.roster.allocated, started) {
			if n.typeIndex == i && excess > 0 {
				s.drop(n)
				s.noteRemoval(n, &removal{why: overMaximum})
				surplus, excess = append(surplus, n), excess-1
			}
		}
	}
	return surplus
}

func (a *autoscaler) lastUse(n *node) time.Duration {
	if n.Uses > 0 {
		return a.api.Now()
	}
	return n.IdleSince
}

func (l *ledger) meanUse() float64 {
	sum, count := 0.0, 0
	for resource, total := range l.total {
		if total > 0 {
			sum, count = sum+1-float64(l.free[resource])/float64(total), count+1
		}
	}
	return sum / float64(max(count, 1))
}

// meetDemand fits request_resources against the nodes' totals, then each placement group whole, then what it can of the rest.
func (s *scalerV2) meetDemand(p plan) plan {
	const cannot = "No available node types can fulfill "
	requests, pending := s.demand()
	if len(s.requested)+len(requests)+len(pending) == 0 {
		return p
	}
	if len(s.requested) > 0 {
		next, left := s.fit(s.newPlan(p, byTotal), s.requested, false)
		s.judge(s.object.Ray.Request, len(left) == 0)
		if len(left) > 0 {
			s.complain(cannot+"cluster constraint: %s. %s", formatBundles(s.requested), addSuitableTypes)
		} else {
			p = next
			p.keepUsed()
		}
	}

	p = s.newPlan(p, byFree)
	slices.SortStableFunc(pending, mostConstrainedFirst)
	for _, g := range pending {
		met := true
		for range g.count {
			next, left := s.fit(p, g.bundles, g.Strategy == view.RayStrictSpread)
			if len(left) > 0 {
				s.complain(cannot+"placement group requests (detail=%s|PENDING): %s. %s", g.Strategy, formatBundles(g.bundles), addSuitableTypes)
				met = false
				break
			}
			p = next
		}
		s.judge(&g.RayDemand, met)
	}
	p, left := s.fit(p, requests, false)
	s.judgeByShapes(left, false)
	if len(left) > 0 {
		s.complain(cannot+"resource requests %s. %s", formatBundles(left), addSuitableTypes)
	}
	p.keepUsed()
	return p
}

func mostConstrainedFirst(a, b groups) int {
	constraints := func(g groups) int {
		if g.Strategy == view.RayStrictPack || g.Strategy == view.RayStrictSpread {
			return g.size
		}
		return 0
	}
	return cmp.Or(cmp.Compare(constraints(b), constraints(a)), cmp.Compare(b.size, a.size))
}

// chooseIdle takes from counts the workers that have been idle too long. Pods that have not
// joined count towards the minimum, so a running worker can go while a Pending one stays.
func (s *scalerV2) chooseIdle(counts []int) (idle []*node) {
	up, unjoined := s.roster.inStates(running), make([]*view.Pod, len(s.types))
	for _, n := range s.roster.allocated {
		unjoined[n.typeIndex] = n.pod
	}
	for _, n := range s.toJudge(counts) {
		t := s.types[n.typeIndex]
		n.requested = n.needed()
		stays := s.keeps(n, counts[n.typeIndex] <= t.min)
		if last, _ := view.ReasonOf[kept](n.Scaling); stays && last.why == notIdleYet {
			s.roster.doubt(n)
		}
		if stays {
			continue
		}
		counts[n.typeIndex]--
		up[n.typeIndex]--
		s.drop(n)
		why := &removal{why: idleTooLong, timeout: t.idleTimeout}
		if up[n.typeIndex] < t.min {
			why.unjoined = unjoined[n.typeIndex]
		}
		s.noteRemoval(n, why)
		idle = append(idle, n)
	}
	return idle
}

// toJudge returns the running pods whose verdict may differ from the last loop's. That is all of them, if a type has come to its
// minimum or left it, or may come to it on the way.
func (s *scalerV2) toJudge(counts []int) []*node {
	nodes := slices.DeleteFunc(s.roster.doubtful, func(n *node) bool {
		n.entry.doubtful = false
		return !n.entry.listed || n.instance.state != running
	})
	s.roster.doubtful = nil
	atMinimum, mayReach := make([]bool, len(s.types)), false
	for i, doubtful := range countByType(len(s.types), nodes) {
		atMinimum[i] = counts[i] <= s.types[i].min
		mayReach = mayReach || !atMinimum[i] && counts[i]-doubtful <= s.types[i].min
	}
	if mayReach || !slices.Equal(atMinimum, s.atMinimum) {
		nodes = s.roster.running()
	}
	s.atMinimum = atMinimum
	if mayReach {
		s.atMinimum = nil
	}
	slices.SortFunc(nodes, compareAges)
	return nodes
}

func (s *scalerV2) announce(p plan, surplus, idle []*node) {
	if !s.api.Recording() || slices.Max(p.added)+len(surplus)+len(idle) == 0 {
		return
	}
	s.sayAdding(p.added)
	s.sayRemoving(surplus, "max number of worker nodes per type reached")
	s.sayRemoving(idle, "idle")
	intended, starting := size{}, slices.Clone(p.counts)
	for _, n := range append(s.roster.running(), s.head) {
		intended.add(n.Resources, 1, true)
		starting[n.typeIndex]--
	}
	for i, count := range starting {
		intended.add(s.types[i].resources, count, false)
	}
	s.say("%v", intended)
}

func countLaunches(launches []launch) int {
	sum := 0
	for _, l := range launches {
		sum += l.count
	}
	return sum
}

// launch asks for as many queued instances as may be under way at once. One that is asked for again is not patched in again.
func (s *scalerV2) launch() {
	room, first := s.MaxLaunches-countLaunches(s.asked), len(s.asked)
	allowed, added := s.roster.inStates(running), make([]int, len(s.types))
	for i := range allowed {
		allowed[i] = max(allowed[i], 1) * s.upscalingSpeed()
	}
	for j := range s.queued {
		l := &s.queued[j]
		i := s.typeIndex(l.group)
		if count := min(l.count, room, allowed[i]); count > 0 {
			l.count, room, allowed[i] = l.count-count, room-count, allowed[i]-count
			s.asked = append(s.asked, launch{group: l.group, count: count, tries: l.tries + 1, since: s.api.Now()})
			s.wake()
			if l.tries == 0 {
				added[i] += count
			}
		}
	}
	s.queued = slices.DeleteFunc(s.queued, func(l launch) bool { return l.count == 0 })
	refused := slices.Max(added) > 0 && !s.resize(added, nil)
	if refused {
		for j := first; j < len(s.asked); j++ {
			s.asked[j].refused = true
		}
	}
}

func (a *autoscaler) upscalingSpeed() int {
	if a.Conservative {
		return 1
	}
	return 1000
}

func (s *scalerV2) remove(nodes []*node) {
	removed := len(nodes) > 0 && s.resize(make([]int, len(s.types)), nodes)
	if !removed {
		return
	}
	for _, n := range nodes {
		s.roster.set(n, instance{state: terminating})
	}
}

// resize patches the cluster, unless an earlier patch's deletions are still under way.
func (s *scalerV2) resize(added []int, remove []*node) bool {
	if s.deletionsPending() {
		return false
	}
	seen, removed := s.roster.inStates(allocated, running, unwanted, terminating), countByType(len(s.types), remove)
	s.patch(func(group *view.RayGroup, i int) int {
		hosts := max(group.Hosts, 1)
		return (max(max(group.Replicas, group.MinReplicas)*hosts, seen[i]) + added[i] - removed[i]) / hosts
	}, remove)
	return true
}
