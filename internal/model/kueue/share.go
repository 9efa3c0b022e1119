package kueue

import (
	"cmp"
)

// Share is a node's dominant resource share: the most, over resources, that it borrows of what could be lent to it, over its weight.
type Share struct {
	size float64
	// weightless means that it borrows with a weight of 0, which puts it above all that have one.
	weightless, Borrowing bool
}

// Share is what fair sharing orders queues by.
func (n *quotaNode) Share() Share {
	var share Share
	if n.Parent == nil {
		return share
	}
	slots := n.quotas.Slots
	var borrowed int64
	for i := range n.cells {
		borrowed += max(0, n.cells[i].usage-n.cells[i].subtree)
		if borrowed == 0 || i+1 < len(slots) && slots[i+1].Resource == slots[i].Resource {
			continue
		}
		// The last slot of a resource holds the sum over its flavors.
		if lendable := n.Parent.cells[i].lendable; lendable > 0 {
			share.size = max(share.size, float64(borrowed)*1000/float64(lendable))
		}
		share.Borrowing, borrowed = true, 0
	}
	if n.spec.Weight == 0 {
		share.weightless = share.size > 0
	} else {
		share.size /= n.spec.Weight
	}
	return share
}

// Compare orders shares by their weighted size.
func (s Share) Compare(o Share) int {
	switch {
	case s.weightless == o.weightless:
		return cmp.Compare(s.size, o.size)
	case s.weightless:
		return 1
	}
	return -1
}
