package ray

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/raysim/raysim/internal/engine"
	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

const maxRunning = 2_000_000

// class is the work of one shape and strategy, which waits in one line.
type class struct {
	view.RayDemand
	// bundles is what a unit needs to be placed, in the order of placement.
	bundles []bundles
	// size is a placement group's number of bundles.
	size int
	// holdsNothing is for an actor that declares no resources.
	holdsNothing bool
	line         []batch
	// short is at least how many bundles of one shape a placement group lacks room for.
	short bundles
}

// batch is a number of one job's units that began to wait together.
type batch struct {
	job *job
	// kills counts the times that the memory monitor has killed each.
	count, retries, kills int
	since                 time.Duration
}

// job is one submission of like units.
type job struct {
	cluster *cluster
	class   *class
	work    *view.Work
	// duration is nil for units that run until they are stopped.
	duration *random.Delay
	stream   random.Stream
	running  []*unit
	retries  spec.Retries
	// process is nil for a placement group that only reserves.
	process *footprint
	// detached work has no driver, and a step's other work keeps one connected.
	detached bool
	// actor is set for another model's actor.
	actor *Actor
	// training is set for a run of Ray Train.
	training *training
	// index is the place among the cluster's jobs.
	index int
}

// unit is a task, actor or placement group that has a place.
type unit struct {
	job   *job
	holds []hold
	// host is the hold on whose node its process runs, or nil.
	host           *hold
	retries, kills int
	serial         uint64
	timer          *engine.Timer
	// overdue means that it would have ended, had its machine not been silent.
	overdue bool
	index   int
}

// hold is one bundle on one node.
type hold struct {
	unit          *unit
	node          *node
	shape         *shape
	device, index int
}

var nothing = &shape{}

func (c *cluster) classOf(wanted class) *class {
	var key strings.Builder
	fmt.Fprint(&key, wanted.Noun, wanted.Strategy, wanted.size, wanted.holdsNothing)
	for _, b := range wanted.bundles {
		fmt.Fprint(&key, b.shape, b.count)
	}
	if c.classes == nil {
		c.classes = map[string]*class{}
	}
	if c.classes[key.String()] == nil {
		wanted.Bundles = viewBundles(wanted.bundles)
		c.classes[key.String()] = &wanted
	}
	return c.classes[key.String()]
}

func (c *cluster) submit(j *job, count int) {
	j.cluster, j.index = c, len(c.jobs)
	c.jobs = append(c.jobs, j)
	c.addDrivers(j.drivers())
	// If work of the same shape waits, there is no room for this either.
	crowded := j.class.Waiting > 0
	c.enqueue(batch{job: j, count: count})
	if !crowded {
		c.place(j.class)
	}
}

func (j *job) drivers() int {
	if j.detached || j.actor != nil {
		return 0
	}
	return 1
}

func (j *job) describeOne() string {
	if j.actor != nil {
		return j.actor.spec.Name
	}
	return "one of the " + describeWork(j.work)
}

func (c *cluster) enqueue(b batch) {
	b.since = c.api.Now()
	b.job.class.line = append(b.job.class.line, b)
	c.addWaiting(b.job, b.count)
}

func (c *cluster) addWaiting(j *job, delta int) {
	k, status := j.class, &c.object.Ray
	was := k.Waiting
	j.work.Waiting += delta
	k.Waiting += delta
	status.Waiting += delta
	if was == 0 && k.Waiting > 0 {
		c.waiting, status.Demands = append(c.waiting, k), append(status.Demands, &k.RayDemand)
	} else if was > 0 && k.Waiting == 0 {
		i := slices.Index(c.waiting, k)
		c.waiting, status.Demands, k.line = slices.Delete(c.waiting, i, i+1), slices.Delete(status.Demands, i, i+1), nil
		k.Scaling, k.short = nil, bundles{}
	}
	c.changed()
}

// run gives the first unit in a class's line the holds that were acquired for it.
func (c *cluster) run(k *class, holds ...hold) {
	for k.line[0].count == 0 || k.line[0].job.work.Waiting == 0 {
		k.line = k.line[1:]
	}
	first := &k.line[0]
	first.count--
	j, u, kills := first.job, c.model.newUnit(), first.kills
	u.job, u.retries, u.index, u.holds = j, first.retries, len(j.running), append(u.holds, holds...)
	j.running = append(j.running, u)
	j.work.Running++
	c.addWaiting(j, -1)
	for i := range u.holds {
		h := &u.holds[i]
		h.unit, h.index = u, len(h.node.holds)
		h.node.holds = append(h.node.holds, h)
		h.node.addUses(+1)
	}
	c.model.started++
	u.kills, u.serial = kills, c.model.started
	if j.process != nil {
		u.host = j.hostOf(u)
		u.host.node.charge(*j.process, +1)
	}
	if j.duration != nil {
		u.timer.Reset(j.duration.Draw(&j.stream))
	}
	if j.training != nil {
		j.training.begin(u, c.api.Now())
	}
	if j.actor != nil {
		j.actor.placed(u)
	}
}

func (m *Model) abortAtLimit() {
	m.api.Abort(input.Errorf("the trial is past the limit of %d tasks and actors that run at once", maxRunning).
		WithMend("give them resources, so that fewer run at a time"))
}

func (m *Model) newUnit() *unit {
	m.running++
	if m.running > maxRunning {
		m.abortAtLimit()
	}
	if last := len(m.spare) - 1; last >= 0 {
		u := m.spare[last]
		m.spare = m.spare[:last]
		return u
	}
	u := &unit{}
	u.timer = m.api.NewTimer(component, u.finish)
	return u
}

func (u *unit) finish() {
	if u.holds[0].node.silent || u.job.training != nil && slices.ContainsFunc(u.holds, func(h hold) bool { return h.node.silent }) {
		u.overdue = true
		return
	}
	j, c := u.job, u.job.cluster
	var buffer [1]*node
	freed := c.release(u, buffer[:0])
	j.work.Finished++
	c.settle(j)
	c.refill(freed...)
}

func (c *cluster) finishOverdue(n *node) {
	for _, h := range n.holds {
		if h.unit.overdue {
			h.unit.timer.Reset(0)
		}
	}
}

// release takes a unit off its nodes, and appends those to freed.
func (c *cluster) release(u *unit, freed []*node) []*node {
	if u.host != nil {
		u.host.node.charge(*u.job.process, -1)
	}
	for i := range u.holds {
		h := &u.holds[i]
		n := h.node
		last := n.holds[len(n.holds)-1]
		n.holds[h.index], last.index = last, h.index
		n.holds = n.holds[:len(n.holds)-1]
		n.release(h.shape, h.device)
		n.addUses(-1)
		freed = append(freed, n)
	}
	j := u.job
	last := j.running[len(j.running)-1]
	j.running[u.index], last.index = last, u.index
	j.running = j.running[:len(j.running)-1]
	j.work.Running--

	u.timer.Stop()
	clear(u.holds)
	*u = unit{timer: u.timer, holds: u.holds[:0]}
	c.model.running--
	c.model.spare = append(c.model.spare, u)
	return freed
}

// settle forgets a job that is done.
func (c *cluster) settle(j *job) {
	if !j.work.Done() {
		return
	}
	last := c.jobs[len(c.jobs)-1]
	c.jobs[j.index], last.index = last, j.index
	c.jobs = c.jobs[:len(c.jobs)-1]
	j.running = nil
	c.addDrivers(-j.drivers())
	if j.actor != nil {
		j.actor.ended()
	} else if w := j.work; c.api.Recording() {
		c.api.Event(c.object, "WorkEnded", "%s: %d finished, %d lost, %d stopped", describeWork(w), w.Finished, w.Lost, w.Stopped)
	}
}

func describeWork(w *view.Work) string { return strings.TrimSpace(w.Noun + "s " + w.Name) }

// end takes all of a job's units away, and counts them in outcome.
func (c *cluster) end(j *job, outcome *int, freed []*node) []*node {
	if j.work.Done() {
		return freed
	}
	*outcome += j.work.Waiting + j.work.Delayed + j.work.Running
	j.work.Delayed = 0
	c.addWaiting(j, -j.work.Waiting)
	for len(j.running) > 0 {
		freed = c.release(j.running[0], freed)
	}
	c.settle(j)
	return freed
}

func (j *job) stop() {
	j.cluster.refill(j.cluster.end(j, &j.work.Stopped, nil)...)
}

func (c *cluster) loseJobs(why *view.Decision, lost func(*job) bool) {
	for _, j := range slices.Clone(c.jobs) {
		if !lost(j) {
			continue
		}
		if j.training != nil && len(j.running) > 0 {
			j.training.interrupt(j.running[0], c.api.Now())
		}
		j.work.Loss = cmp.Or(why, j.work.Loss)
		c.end(j, &j.work.Lost, nil)
	}
}

// loseUnits ends what ran on a node that has left. Tasks and actors are tried again as often as they may, and a step's placement
// group is reserved anew.
func (c *cluster) loseUnits(n *node) {
	if len(n.holds) == 0 {
		return
	}
	for len(n.holds) > 0 {
		u := n.holds[0].unit
		j, retries := u.job, u.retries
		if j.training != nil {
			j.training.interrupt(u, c.api.Now())
		}
		c.release(u, nil)
		j.work.Loss = n.end()
		if j.retries.Allow(retries) {
			j.work.Retries++
			c.enqueue(batch{job: j, count: 1, retries: retries + 1})
			continue
		}
		j.work.Lost++
		c.settle(j)
	}
	c.placeWaiting()
}

// end is why a node has left, if that is known.
func (n *node) end() *view.Decision { return cmp.Or(n.pod.End, n.container.Killed, n.pod.Waiting) }

func (k *class) isGroup() bool { return k.Noun == view.RayPlacementGroup }
