package accounting

import (
	"cmp"
	"slices"
	"time"

	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/view"
)

// charge is what the books hold for one pod that belongs to a job or requests a GPU.
type charge struct {
	job  *job
	gpus int64
	// node is nil while the pod waits for one.
	node  *view.Node
	price float64
}

func (b *Books) podChanged(pod *view.Pod, change kube.Change) {
	if !change.Has(kube.Added|kube.Bound|kube.Ended|kube.Removed) || b.jobs == 0 && len(pod.Spec.Requests.Others) == 0 {
		return
	}
	c := view.NoteOf[charge](pod)
	if c != nil {
		b.book(c, -1)
	} else if change.Has(kube.Added) {
		c = newCharge(pod)
	}
	switch {
	case c == nil:
	case pod.Ended() || pod.Gone || pod.Bound() && pod.Status.Node == nil:
		view.SetNote[charge](pod, nil)
		if c.job != nil {
			b.follow(c.job)
		}
	default:
		c.node = pod.Status.Node
		if c.node != nil {
			c.price = b.priceOf(pod, c.node)
		}
		view.SetNote(pod, c)
		b.book(c, +1)
	}
}

// newCharge is nil for a pod that is not in the books.
func newCharge(pod *view.Pod) *charge {
	j, gpus := view.NoteOf[job](view.Root(pod)), pod.Spec.Requests.GPUs()
	if j == nil && gpus == 0 {
		return nil
	}
	return &charge{job: j, gpus: gpus}
}

// priceOf shares a node's price out by GPUs or, where it has none, by CPU.
func (b *Books) priceOf(pod *view.Pod, node *view.Node) float64 {
	price, offered, asked := cmp.Or(node.Status.PricePerHour, b.prices[node.Status.Pool]), node.Spec.Allocatable, pod.Spec.Requests
	switch {
	case price == 0:
		return 0
	case offered.GPUs() > 0:
		return price * float64(asked.GPUs()) / float64(offered.GPUs())
	}
	return price * float64(asked.CPU) / float64(max(offered.CPU, 1))
}

func (b *Books) book(c *charge, sign int) {
	now := b.now()
	if c.gpus > 0 {
		b.gpus.book(now, c, sign)
	}
	j := c.job
	if j == nil {
		return
	}
	j.pods += sign
	if c.node != nil {
		gpus, price := float64(sign)*float64(c.gpus), float64(sign)*c.price
		j.gpus, j.price = j.gpus+gpus, j.price+price
		j.each(func(l *ledger) { l.use(now, gpus, price) })
		return
	}
	j.unbound += sign
	if j.unbound == max(sign, 0) {
		j.each(func(l *ledger) { l.nodeWait.AddRate(now, float64(sign)) })
	}
}

// gpuHoursOf is what the pods below an object that still run have used.
func gpuHoursOf(owner view.Object, now time.Duration) float64 {
	sum := 0.0
	for dependent := range owner.Metadata().Dependents() {
		if pod, ok := dependent.(*view.Pod); !ok {
			sum += gpuHoursOf(dependent, now)
		} else if pod.Active() && pod.Bound() {
			sum += float64(pod.Spec.Requests.GPUs()) * (now - min(max(pod.Status.ScheduledAt, 0), now)).Hours()
		}
	}
	return sum
}

// gpus follows the cluster's GPUs, whoever uses them.
type gpus struct {
	nodes map[*view.Node]nodeGPUs
	// free counts the nodes by how many GPUs are free on them; wanted, the pods without a node by how many they ask for.
	free, wanted         histogram
	used, idle, stranded level
}

type nodeGPUs struct{ offered, used int64 }

func (b *Books) nodeChanged(node *view.Node, change kube.Change) {
	g, offered := &b.gpus, node.Spec.Allocatable.GPUs()
	if change.Has(kube.Removed) {
		offered = 0
	}
	if on := g.nodes[node]; on.offered != offered {
		g.set(node, nodeGPUs{offered: offered, used: on.used})
		g.update(b.now())
	}
}

func (g *gpus) book(now time.Duration, c *charge, sign int) {
	if c.node == nil {
		g.wanted.add(c.gpus, sign)
	} else {
		on := g.nodes[c.node]
		on.used += int64(sign) * c.gpus
		g.set(c.node, on)
		g.used.set(now, g.used.value+float64(int64(sign)*c.gpus))
	}
	g.update(now)
}

func (g *gpus) set(node *view.Node, next nodeGPUs) {
	if g.nodes == nil {
		g.nodes = map[*view.Node]nodeGPUs{}
	}
	before := g.nodes[node]
	g.free.add(before.offered-before.used, -1)
	g.free.add(next.offered-next.used, +1)
	g.nodes[node] = next
	if next == (nodeGPUs{}) {
		delete(g.nodes, node)
	}
}

func (g *gpus) update(now time.Duration) {
	var idle, stranded int64
	for _, free := range g.free {
		idle += free.size * free.count
		if len(g.wanted) > 0 && free.size < g.wanted[0].size {
			stranded += free.size * free.count
		}
	}
	g.idle.set(now, float64(idle))
	g.stranded.set(now, float64(stranded))
}

// histogram counts things by a size above 0, smallest first. There are only ever a few sizes.
type histogram []bucket

type bucket struct{ size, count int64 }

func (h *histogram) add(size int64, n int) {
	if size <= 0 {
		return
	}
	i := 0
	for i < len(*h) && (*h)[i].size < size {
		i++
	}
	if i == len(*h) || (*h)[i].size != size {
		*h = slices.Insert(*h, i, bucket{size: size})
	}
	(*h)[i].count += int64(n)
	if (*h)[i].count == 0 {
		*h = slices.Delete(*h, i, i+1)
	}
}
