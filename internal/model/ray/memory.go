package ray

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/raysim/raysim/internal/engine"
	"github.com/raysim/raysim/internal/feature"
	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// What Ray 2.52.1 takes with nothing imported, as the sum of its processes' anonymous and shared pages.
const (
	mebibyte     = 1 << 20
	headMemory   = 965 * mebibyte
	workerMemory = 242 * mebibyte
	// dashboardModules is the part of a head's that came with the dashboard's subprocesses.
	dashboardModules = 529 * mebibyte
	processMemory    = 45 * mebibyte
)

// The defaults of Ray's memory monitor, and of the back-off of a task that it has killed.
const (
	monitorPeriod  = 250 * time.Millisecond
	usageThreshold = 0.95
	storeShare     = 0.3
	largestStore   = 200e9
)

var killedTaskBackoff = kube.Backoff{First: time.Second, Most: time.Minute}

// footprint is what one process takes of its container.
type footprint struct {
	memory, store int64
	// fillsStore means that nobody has said how much it stores.
	fillsStore bool
}

// memoryLimits are those of a group's Ray containers.
type memoryLimits struct {
	// own is what Ray takes with no work. Limit and store are 0 where they go by the machine.
	own, limit, store int64
	threshold         float64
	// period is 0 where the monitor is off.
	period time.Duration
}

func sizeOr(stated *resource.Quantity, measured int64) int64 {
	if stated != nil {
		return stated.Value()
	}
	return measured
}

// OwnMemory is what Ray takes in one of a group's pods before any work runs there.
func OwnMemory(cluster *view.RayClusterSpec, group *view.RayGroup, env *spec.Environment) int64 {
	versions := env.Versions()
	versions[feature.Ray] = Version(cluster, versions)
	switch {
	case group != &cluster.Head:
		return sizeOr(env.Ray.Memory.Worker, workerMemory)
	case versions.On(dashboardInSubprocesses) && !strings.EqualFold(group.StartParams["include-dashboard"], "false"):
		return sizeOr(env.Ray.Memory.Head, headMemory)
	}
	return sizeOr(env.Ray.Memory.Head, headMemory-dashboardModules)
}

// StoreSize is a group's object-store-memory, or 0 if it leaves that to Ray.
func StoreSize(group *view.RayGroup) int64 {
	params, own := OwnStartCommand(group)
	if !own {
		params = group.StartParams
	}
	size, _ := strconv.ParseInt(shellWord(params["object-store-memory"]), 10, 64)
	return max(size, 0)
}

func limitsOf(cluster *view.RayClusterSpec, group *view.RayGroup, env *spec.Environment) memoryLimits {
	limits := memoryLimits{own: OwnMemory(cluster, group, env), store: StoreSize(group), threshold: usageThreshold, period: monitorPeriod}
	variables := group.RayContainer().Env
	if share, err := strconv.ParseFloat(envValue(variables, "RAY_memory_usage_threshold"), 64); err == nil && share >= 0 {
		limits.threshold = share
	}
	if ms, err := strconv.ParseUint(envValue(variables, "RAY_memory_monitor_refresh_ms"), 10, 31); err == nil {
		limits.period = time.Duration(ms) * time.Millisecond
	}
	return limits
}

// memoryUse is what the processes of one node take.
type memoryUse struct {
	memoryLimits
	// work and stored are the sums of the footprints, and filling counts those that fill the store.
	work, stored int64
	filling      int
	processes    int
	// monitor is nil until the node first has too little.
	monitor *engine.Timer
}

// capacity is the container's limit, or else all that the machine has. It is 0 if neither is known.
func (n *node) capacity() int64 {
	if machine := n.pod.Status.Node; n.memory.limit == 0 && machine != nil {
		return machine.Spec.Allocatable.Memory
	}
	return n.memory.limit
}

func (n *node) usage() usage {
	m := &n.memory
	store := cmp.Or(m.store, int64(min(float64(n.capacity())*storeShare, largestStore)))
	u := usage{group: n.pod.Ray.Group, capacity: n.capacity(), own: m.own, work: m.work, processes: m.processes, storeAssumed: m.filling > 0}
	// What does not fit in the store is spilled to disk.
	u.store = min(m.stored, store)
	if u.storeAssumed {
		u.store = store
	}
	return u
}

// tooFull reports whether the monitor would kill. Without it, only the kernel does.
func (n *node) tooFull() bool {
	share := 1.0
	if n.memory.period > 0 {
		share = min(n.memory.threshold, 1)
	}
	return n.capacity() > 0 && float64(n.usage().total()) > share*float64(n.capacity())
}

// charge adds a process to a node, or with a sign of -1 takes it away.
func (n *node) charge(f footprint, sign int64) {
	m := &n.memory
	m.work, m.stored, m.processes = m.work+sign*f.memory, m.stored+sign*f.store, m.processes+int(sign)
	if f.fillsStore {
		m.filling += int(sign)
	}
	if sign < 0 || !n.tooFull() {
		return
	}
	api := n.cluster.api
	if m.monitor == nil {
		m.monitor = api.NewTimer("Ray's memory monitor", n.relieve)
	}
	m.monitor.NoLaterThan(api.Now() + m.period)
}

// relieve is the monitor's look. It is taken to be quicker than any process grows, so the kernel acts only where it cannot.
func (n *node) relieve() {
	c := n.cluster
	if n.state != joined && n.state != orphaned || !n.tooFull() {
		return
	}
	c.assumeMemory()
	for n.memory.period > 0 && n.memory.threshold < 1 && n.tooFull() {
		victim, retry := n.chooseVictim()
		if victim == nil {
			break
		}
		c.killForMemory(victim, retry, c.api.Decide(monitorKill{n.usage(), n.memory.threshold}))
	}
	if n.usage().total() > n.capacity() {
		n.killAtLimit()
	}
	c.placeWaiting()
}

// killAtLimit is the kernel's OOM killer, which takes the whole container.
func (n *node) killAtLimit() {
	n.container.Kill(view.Termination{ExitCode: view.Killed, Reason: view.OOMKilled}, n.cluster.api.Decide(kernelKill{n.usage()}))
}

// chooseVictim is GroupByOwnerIdWorkerKillingPolicy. Work that can be retried goes first, from the driver that has the most there,
// and of that the newest. It is tried again only if the driver has more there, as otherwise it would not fit next time either.
func (n *node) chooseVictim() (victim *unit, retry bool) {
	type group struct {
		oldest, newest *unit
		size           int
	}
	var groups []group
	owner := func(u *unit) *job {
		if u.job.retries == 0 {
			return nil
		}
		return u.job
	}
	for _, h := range n.holds {
		u := h.unit
		if u.host != h {
			continue
		}
		i := slices.IndexFunc(groups, func(g group) bool { return owner(g.newest) == owner(u) })
		if i < 0 {
			i, groups = len(groups), append(groups, group{oldest: u, newest: u})
		}
		g := &groups[i]
		g.size++
		if u.serial > g.newest.serial {
			g.newest = u
		} else if u.serial < g.oldest.serial {
			g.oldest = u
		}
	}
	if len(groups) == 0 {
		return nil, false
	}
	chosen := slices.MaxFunc(groups, func(a, b group) int {
		retriable := func(g group) spec.Retries { return min(max(g.newest.job.retries, -g.newest.job.retries), 1) }
		return cmp.Or(cmp.Compare(retriable(a), retriable(b)), cmp.Compare(a.size, b.size), cmp.Compare(a.oldest.serial, b.oldest.serial))
	})
	return chosen.newest, owner(chosen.newest) != nil && chosen.size > 1
}

// killForMemory costs a task none of its retries, and an actor one of its restarts.
func (c *cluster) killForMemory(u *unit, retry bool, why *view.Decision) {
	j, again := u.job, batch{job: u.job, count: 1, retries: u.retries, kills: u.kills + 1}
	c.api.Event(u.host.node.pod, "KilledForMemory", "%s, with %s", j.describeOne(), why.Reason)
	c.release(u, nil)
	j.work.Loss = why
	if j.class.Noun != view.RayTask {
		retry = j.retries.Allow(again.retries)
		again.retries++
	}
	if !retry {
		j.work.Lost++
		j.work.OutOfMemory++
		c.settle(j)
		return
	}
	j.work.Retries++
	j.work.Delayed++
	c.api.After(killedTaskBackoff.Nth(again.kills), component, func() {
		if j.work.Delayed > 0 {
			j.work.Delayed--
			c.enqueue(again)
			c.place(j.class)
		}
	})
}

// footprintOf is that of a process which uses so much, and takes extra beyond a task's or an actor's.
func (c *cluster) footprintOf(uses spec.Uses, extra int64) footprint {
	if !uses.Memory.IsZero() {
		c.assumeSizes()
	}
	return footprint{
		memory: sizeOr(c.api.Env.Ray.Memory.Process, processMemory) + extra + uses.Memory.Value(), store: sizeOr(uses.ObjectStore, 0),
	}
}

func (c *cluster) stepFootprint(uses spec.Uses) *footprint {
	f := c.footprintOf(uses, 0)
	f.fillsStore = !uses.Memory.IsZero() && uses.ObjectStore == nil
	if f.fillsStore {
		c.assumeFullStore()
	}
	return &f
}
