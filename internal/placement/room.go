package placement

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
)

// Family is equal for pods of one priority that the filters of one node tell apart only by the amounts that they ask for.
type Family struct{ f *family }

// Family is that of the shape's pods.
func (s *Shape) Family() Family { return Family{s.family} }

// Priority is that of the pods.
func (f *family) Priority() int32 { return f.priority }

// Preempts reports whether the pods may have others evicted.
func (f *family) Preempts() bool {
	return ptr.Deref(f.spec.PreemptionPolicy, "") != corev1.PreemptNever
}

// MayMeet is false if the nodes have no room for pods of a family that are nominated nowhere, even by preemption.
func (c *Cache) MayMeet(of Family, need *Need) bool {
	nodes, f := c.Nodes(), of.f
	sheet := c.sheetOf(outlook{f, f.Preempts() && c.LowestPriority() < f.priority})
	each, all := append(c.amounts[:0], need.Each.CPU, need.Each.Memory), append(c.totals[:0], need.All.CPU, need.All.Memory)
	for i, other := range need.Each.Others {
		each, all = append(each, other.Value), append(all, need.All.Others[i].Value)
	}
	c.amounts, c.totals = each, all
	missing := int64(need.Pods)
	for p := range circuit(0, len(nodes)) {
		page := sheet.read(p)
		p.nodes = page.admits(p.nodes, &need.Each)
		for index := range p.all() {
			takes, enough := int64(need.Pods), true
			for i, amount := range each {
				free := max(0, page.free[i].amounts[index%blockSize])
				if amount > 0 {
					takes = min(takes, free/amount)
				}
				all[i] = max(0, all[i]-free)
				enough = enough && all[i] == 0
			}
			missing -= takes
			if missing <= 0 && enough {
				return true
			}
		}
	}
	return false
}
