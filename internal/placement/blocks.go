package placement

import (
	"iter"
	"math"
	"math/bits"
	"slices"
)

// A search takes the nodes a block at a time, so that a word holds one fact about all of a block.
const blockSize = 64

// mask is a set of the nodes of one block.
type mask uint64

const everyNode = ^mask(0)

// locate returns the block of the node with an index, and the node as a mask.
func locate(index int) (block int, node mask) {
	return int(uint(index) / blockSize), 1 << (uint(index) % blockSize)
}

func (m mask) len() int     { return bits.OnesCount64(uint64(m)) }
func (m mask) first() int   { return bits.TrailingZeros64(uint64(m)) }
func (m mask) leader() mask { return m & -m }

// head is the first n nodes.
func (m mask) head(n int) mask {
	rest := m
	for ; n > 0 && rest != 0; n-- {
		rest &= rest - 1
	}
	return m &^ rest
}

func (m *mask) put(nodes mask, in bool) {
	*m &^= nodes
	if in {
		*m |= nodes
	}
}

// part is some nodes of a block.
type part struct {
	block int
	nodes mask
}

func (p part) firstIndex() int { return p.block*blockSize + p.nodes.first() }
func (p part) lastIndex() int  { return p.block*blockSize + bits.Len64(uint64(p.nodes)) - 1 }

// all gives each node's index, and the node as a mask.
func (p part) all() iter.Seq2[int, mask] {
	return func(yield func(int, mask) bool) {
		for ; p.nodes != 0; p.nodes &= p.nodes - 1 {
			if !yield(p.firstIndex(), p.nodes.leader()) {
				return
			}
		}
	}
}

// circuit goes once round so many nodes, from an index.
func circuit(start, nodes int) iter.Seq[part] {
	return func(yield func(part) bool) {
		for index, left := start, nodes; left > 0; {
			offset := index % blockSize
			length := min(blockSize-offset, nodes-index, left)
			if !yield(part{index / blockSize, everyNode >> (blockSize - length) << offset}) {
				return
			}
			index, left = index+length, left-length
			if index == nodes {
				index = 0
			}
		}
	}
}

// nthIndex is the index of the node that has n before it.
func nthIndex(parts []part, n int) int {
	for n >= parts[0].nodes.len() {
		parts, n = parts[1:], n-parts[0].nodes.len()
	}
	return part{parts[0].block, parts[0].nodes.head(n + 1)}.lastIndex()
}

// digits holds a number for each node of a block, as a mask for each binary digit. All are 0 at first.
type digits []mask

func (d *digits) set(node mask, number uint32) {
	all := reach((*[]mask)(d), bits.Len32(number))
	for i, digit := range all {
		all[i] = digit&^node | node&-mask(number&1)
		number >>= 1
	}
}

// highest returns the highest number among some nodes, and those that have it.
func (d digits) highest(among mask) (number uint32, nodes mask) {
	for _, digit := range slices.Backward(d) {
		number <<= 1
		if among&digit != 0 {
			number, among = number|1, among&digit
		}
	}
	return number, among
}

func (d digits) at(node mask) uint32 {
	number, _ := d.highest(node)
	return number
}

// likeFirst keeps the nodes that have the same number as the first of them.
func (d digits) likeFirst(among mask) mask {
	first := among.first() % blockSize
	for _, digit := range d {
		among &= digit ^ (digit>>first&1 - 1)
	}
	return among
}

// gauge holds an amount for each node of a block, and tells which have less than a pod asks.
type gauge struct {
	// short is the answer for any request above low and up to high.
	short     mask
	low, high int64
	asked     int64
	amounts   [blockSize]int64
}

func (g *gauge) set(node mask, amount int64) {
	g.amounts[node.first()%blockSize] = amount
	g.file(node, amount)
}

func (g *gauge) file(node mask, amount int64) {
	if amount < g.asked {
		g.short, g.low = g.short|node, max(g.low, amount)
	} else {
		g.short, g.high = g.short&^node, min(g.high, amount)
	}
}

func (g *gauge) shortOf(request int64) mask {
	if request <= 0 {
		return 0
	}
	if request <= g.low || request > g.high || g.asked == 0 {
		g.ask(request)
	}
	return g.short
}

func (g *gauge) ask(request int64) {
	g.asked, g.low, g.high = request, math.MinInt64, math.MaxInt64
	for i, amount := range &g.amounts {
		g.file(1<<i, amount)
	}
}

// loans lends notes on each block to a bounded number of borrowers. A newcomer takes over the oldest loan.
type loans[Borrower comparable, Notes any] struct {
	borrowers []Borrower
	notes     [][]Notes
	oldest    int
}

// of returns a borrower's notes, and whether they were last another's.
func (l *loans[Borrower, Notes]) of(borrower Borrower, blocks int) (notes []Notes, usedBefore bool) {
	const most = 32
	i := slices.Index(l.borrowers, borrower)
	switch {
	case i >= 0:
	case len(l.borrowers) < most:
		i, l.borrowers, l.notes = len(l.borrowers), append(l.borrowers, borrower), append(l.notes, nil)
	default:
		i, l.oldest, usedBefore = l.oldest, (l.oldest+1)%most, true
		l.borrowers[i] = borrower
	}
	return reach(&l.notes[i], blocks), usedBefore
}

// reach makes a list at least so long, and returns it.
func reach[T any](list *[]T, length int) []T {
	if missing := length - len(*list); missing > 0 {
		*list = append(*list, make([]T, missing)...)
	}
	return *list
}
