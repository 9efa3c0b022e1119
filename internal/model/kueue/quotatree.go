package kueue

import (
	"cmp"
	"maps"
	"slices"

	"github.com/raysim/raysim/internal/view"
)

// Slot numbers one resource of one flavor within a Quotas.
type Slot int

// Quotas is Kueue's arithmetic of nominal, lent and borrowed quota, over every ClusterQueue and cohort.
type Quotas struct {
	// Slots is sorted by resource, and then by flavor.
	Slots []FlavorResource
	// Queues holds the ClusterQueues' nodes, oldest first.
	Queues []*quotaNode

	slots           map[FlavorResource]Slot
	queues, cohorts map[string]*quotaNode
}

// quotaNode is a ClusterQueue or a cohort.
type quotaNode struct {
	Name string
	// Index is a ClusterQueue's place in Quotas.Queues.
	Index int
	// Root is the node itself where it has no Parent.
	Parent, Root    *quotaNode
	Cohorts, Queues []*quotaNode
	// Cyclic marks a ClusterQueue whose cohorts form a cycle. It stands alone, and admits nothing.
	Cyclic bool

	spec   QuotaSpec
	height int
	cells  []quotaCell
	quotas *Quotas

	// These are the scheduler's, for a cohort's own queues under fair sharing.
	ranking  ranking
	entrants []standing
}

type quotaCell struct {
	// subtree is the node's own quota and what its members lend; kept is the part of it that is not lent on.
	subtree, kept, borrowingLimit int64
	// usage, for a cohort, is what its members use beyond what they keep.
	usage   int64
	maximum int64
	// lendable is the sum of maximum over the flavors of this resource.
	lendable int64
}

// newQuotas builds the trees of a state's queues, with nothing in use.
func newQuotas(state *view.State) *Quotas {
	q := &Quotas{slots: map[FlavorResource]Slot{}, queues: map[string]*quotaNode{}, cohorts: map[string]*quotaNode{}}
	for queue := range view.All[*ClusterQueue](state) {
		node := q.newNode(queue.Name, queue.Spec.QuotaSpec)
		node.Index = len(q.Queues)
		q.Queues, q.queues[queue.Name] = append(q.Queues, node), node
	}
	cohorts := make([]*quotaNode, 0, view.Count[*Cohort](state))
	for cohort := range view.All[*Cohort](state) {
		node := q.newNode(cohort.Name, cohort.Spec)
		cohorts, q.cohorts[cohort.Name] = append(cohorts, node), node
	}
	for _, node := range cohorts {
		if parent := q.link(node); parent != nil {
			parent.Cohorts = append(parent.Cohorts, node)
		}
	}
	for _, node := range q.Queues {
		if parent := q.link(node); parent != nil {
			parent.Queues = append(parent.Queues, node)
		}
	}
	q.Slots = slices.SortedFunc(maps.Keys(q.slots), func(a, b FlavorResource) int {
		return cmp.Or(cmp.Compare(a.Resource, b.Resource), cmp.Compare(a.Flavor, b.Flavor))
	})
	for i, key := range q.Slots {
		q.slots[key] = Slot(i)
	}
	for _, node := range q.Queues {
		if node.Root == nil {
			root := q.rootOf(node)
			root.sumUp(root)
			root.handDown()
		}
	}
	return q
}

func (q *Quotas) newNode(name string, spec QuotaSpec) *quotaNode {
	for _, group := range spec.Groups {
		for _, flavor := range group.Flavors {
			for _, quota := range flavor.Quotas {
				q.slots[FlavorResource{Flavor: flavor.Flavor, Resource: quota.Resource}] = 0
			}
		}
	}
	return &quotaNode{Name: name, spec: spec, quotas: q}
}

func (q *Quotas) link(node *quotaNode) *quotaNode {
	if name := node.spec.Parent; name != "" {
		if q.cohorts[name] == nil {
			q.cohorts[name] = q.newNode(name, QuotaSpec{Weight: 1})
		}
		node.Parent = q.cohorts[name]
	}
	return node.Parent
}

func (q *Quotas) rootOf(queue *quotaNode) *quotaNode {
	node := queue
	for range len(q.cohorts) + 1 {
		if node.Parent == nil {
			return node
		}
		node = node.Parent
	}
	queue.Parent, queue.Cyclic = nil, true
	return queue
}

func (n *quotaNode) members() []*quotaNode { return slices.Concat(n.Cohorts, n.Queues) }

// withCohortsBelow begins with the node itself.
func (n *quotaNode) withCohortsBelow() []*quotaNode {
	nodes := []*quotaNode{n}
	for _, child := range n.Cohorts {
		nodes = append(nodes, child.withCohortsBelow()...)
	}
	return nodes
}

func (n *quotaNode) sumUp(root *quotaNode) {
	n.Root, n.cells = root, make([]quotaCell, len(n.quotas.Slots))
	for i := range n.cells {
		n.cells[i].borrowingLimit = unlimited
	}
	for _, member := range n.members() {
		member.sumUp(root)
		n.height = max(n.height, member.height+1)
		for i, cell := range member.cells {
			n.cells[i].subtree = addQuota(n.cells[i].subtree, cell.subtree-cell.kept)
		}
	}
	for _, group := range n.spec.Groups {
		for _, flavor := range group.Flavors {
			for _, quota := range flavor.Quotas {
				cell := &n.cells[n.quotas.slots[FlavorResource{Flavor: flavor.Flavor, Resource: quota.Resource}]]
				cell.subtree = addQuota(cell.subtree, quota.Nominal)
				cell.kept, cell.borrowingLimit = max(0, cell.subtree-quota.LendingLimit), quota.BorrowingLimit
			}
		}
	}
}

func (n *quotaNode) handDown() {
	slots := n.quotas.Slots
	for i := range n.cells {
		cell := &n.cells[i]
		cell.maximum = cell.subtree
		if n.Parent != nil {
			cell.maximum = min(addQuota(cell.kept, n.Parent.cells[i].maximum), addQuota(cell.subtree, cell.borrowingLimit))
		}
		cell.lendable = cell.maximum
		if i > 0 && slots[i-1].Resource == slots[i].Resource {
			cell.lendable = addQuota(cell.lendable, n.cells[i-1].lendable)
		}
	}
	for _, member := range n.members() {
		member.handDown()
	}
}

// mostQuota leaves room to add amounts without overflow. People write quotas such as 9999Pi for "no limit".
const mostQuota = 1 << 60

func addQuota(a, b int64) int64 { return min(min(a, mostQuota)+min(b, mostQuota), mostQuota) }

// times is the amount that count pods ask for. It saturates above any quota.
func times(each int64, count int) int64 {
	if count > 0 && each > mostQuota/int64(count) {
		return mostQuota + 1
	}
	return each * int64(count)
}

// Queue returns a ClusterQueue's node, or nil.
func (q *Quotas) Queue(name string) *quotaNode { return q.queues[name] }

// Cohort returns a cohort's node, or nil. Its Root is nil unless its tree holds a ClusterQueue.
func (q *Quotas) Cohort(name string) *quotaNode { return q.cohorts[name] }

// Slot finds the number of a resource in a flavor, which it has if any queue or cohort lists it.
func (q *Quotas) Slot(key FlavorResource) (Slot, bool) {
	slot, found := q.slots[key]
	return slot, found
}

// Charge adds what a state's workloads hold.
func (q *Quotas) Charge(state *view.State) *Quotas {
	for workload := range view.All[*Workload](state) {
		if !workload.Reserving() {
			continue
		}
		node := q.Queue(workload.Status.Admission.ClusterQueue)
		for held := range workload.Held() {
			if slot, found := q.Slot(held.FlavorResource); found && node != nil {
				node.Add(slot, held.Value)
			}
		}
	}
	return q
}

// Add changes a ClusterQueue's usage; amount may be negative.
func (n *quotaNode) Add(s Slot, amount int64) {
	for ; n != nil && amount != 0; n = n.Parent {
		cell := &n.cells[s]
		before := max(0, cell.usage-cell.kept)
		cell.usage += amount
		amount = max(0, cell.usage-cell.kept) - before
	}
}

// Usage is what a ClusterQueue uses, or what a cohort's members take from it.
func (n *quotaNode) Usage(s Slot) int64 { return n.cells[s].usage }

// Nominal is a ClusterQueue's own quota. A cohort's includes what its members lend.
func (n *quotaNode) Nominal(s Slot) int64 { return n.cells[s].subtree }

// Maximum is what would be available with nothing in use.
func (n *quotaNode) Maximum(s Slot) int64 { return n.cells[s].maximum }

// Headroom is how far usage may rise before it meets the borrowing limit.
func (n *quotaNode) Headroom(s Slot) int64 {
	cell := &n.cells[s]
	return addQuota(cell.subtree, cell.borrowingLimit) - cell.usage
}

// Unlent is the unused part of the quota that the node does not lend.
func (n *quotaNode) Unlent(s Slot) int64 { return max(0, n.cells[s].kept-n.cells[s].usage) }

// Available is how much more the node can use, borrowing included.
func (n *quotaNode) Available(s Slot) int64 { return max(0, n.available(s)) }

func (n *quotaNode) available(s Slot) int64 {
	if n.Parent == nil {
		return n.cells[s].subtree - n.cells[s].usage
	}
	return min(n.Unlent(s)+n.Parent.available(s), n.Headroom(s))
}

// BorrowsWith reports whether usage is above nominal once amount is added.
func (n *quotaNode) BorrowsWith(s Slot, amount int64) bool {
	return n.cells[s].usage+amount > n.cells[s].subtree
}

// Borrows reports whether usage is above nominal in any of the slots.
func (n *quotaNode) Borrows(slots []Slot) bool {
	for _, s := range slots {
		if n.BorrowsWith(s, 0) {
			return true
		}
	}
	return false
}

// BorrowingLevel is the height of the lowest subtree in whose own quota amount fits, 0 being the ClusterQueue.
// Inner means that this subtree has a parent, and so may have quota to take back.
func (n *quotaNode) BorrowingLevel(s Slot, amount int64) (level int, inner bool) {
	for ; n.Parent != nil; n = n.Parent {
		if !n.BorrowsWith(s, amount) {
			return n.height, true
		}
		amount -= n.Unlent(s)
	}
	return n.height, false
}

// Path is the node's name behind those of its cohorts, as in "/all/team-a".
func (n *quotaNode) Path() string {
	if n == nil {
		return ""
	}
	return n.Parent.Path() + "/" + n.Name
}
