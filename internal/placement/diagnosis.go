package placement

import (
	"iter"
	"slices"
)

// Diagnosis sums up a search that found no node.
type Diagnosis struct {
	Histogram Histogram
	// Reasons has the bit 1<<reason of each reason that came up.
	Reasons uint32
	// Fixable counts the nodes where taking pods off might help.
	Fixable int
}

// Diagnose sums up the last search, which must have found no node.
func (q *Query) Diagnose() Diagnosis {
	var (
		d        Diagnosis
		verdicts Verdicts
	)
	q.fixable = q.fixable[:0]
	for p := range circuit(0, len(q.cache.order)) {
		page, fixable := q.sheet.read(p), part{block: p.block}
		note := func(v Verdict, alike part) {
			verdicts.Add(q, v, q.cache.order[alike.firstIndex()], alike.nodes.len())
			fixable.nodes.put(alike.nodes, v.Fixable)
			d.Reasons |= 1 << v.Reason
		}
		admitted := page.admits(p.nodes, &q.pod.Shape.spec.Requests)
		apart := q.apart(p, page, admitted)
		q.explain(part{p.block, p.nodes &^ admitted &^ apart}, page, note)
		for alike := range lotsOf(part{p.block, admitted &^ apart}, q.filtering) {
			note(q.checkNeighbours(alike.firstIndex()), alike)
		}
		for index, node := range (part{p.block, apart}).all() {
			note(q.Check(q.cache.order[index]), part{p.block, node})
		}
		q.fixable, d.Fixable = append(q.fixable, fixable), d.Fixable+fixable.nodes.len()
	}
	d.Histogram = verdicts.Histogram(q)
	return d
}

// explain gives the verdicts on nodes that a page does not admit, each once for the nodes that share it.
func (q *Query) explain(p part, page *page, note func(Verdict, part)) {
	requests := &q.pod.Shape.spec.Requests
	for p.nodes != 0 {
		first, alike := p.nodes.leader(), p.nodes&^page.barred
		var v Verdict
		switch {
		case page.barred&first != 0:
			v.Reason, alike = Reason(page.bars.at(first)), page.bars.likeFirst(p.nodes)
			if q.namesTaint(v) {
				alike = first
			}
		case page.portTaken&first != 0:
			v, alike = Verdict{Reason: PortTaken, Fixable: true}, alike&page.portTaken
		default:
			alike &^= page.portTaken
			// has narrows the nodes to those that are as the first is in one more way.
			has := func(nodes mask, lack shortage) shortage {
				if nodes&first == 0 {
					alike &^= nodes
					return 0
				}
				alike &= nodes
				return lack
			}
			v.Reason = Insufficient
			v.lacking = has(page.full, lacksSlot) | has(page.free[0].shortOf(requests.CPU), lacksCPU) |
				has(page.free[1].shortOf(requests.Memory), lacksMemory)
			for i, other := range requests.Others {
				v.lacking |= has(page.free[2+i].shortOf(other.Value), lacksOther(i))
			}
			v.Fixable = !q.cache.smallNodesUnresolvable || has(shortOf(page.whole, requests, alike), v.lacking) == 0
		}
		note(v, part{p.block, alike})
		p.nodes &^= alike
	}
}

func (q *Query) namesTaint(v Verdict) bool { return v.Reason == Tainted && !q.cache.unnamedTaints }

// Verdicts counts the nodes that turned a pod down, and puts off describing them.
type Verdicts struct{ lots []verdictLot }

type verdictLot struct {
	verdict Verdict
	first   *Node
	nodes   int
}

// Add counts so many nodes that are like one.
func (vs *Verdicts) Add(q *Query, v Verdict, n *Node, nodes int) {
	for i := range vs.lots {
		if l := &vs.lots[i]; l.verdict == v && (!q.namesTaint(v) || slices.Equal(l.first.Spec.Taints, n.Spec.Taints)) {
			l.nodes += nodes
			return
		}
	}
	vs.lots = append(vs.lots, verdictLot{v, n, nodes})
}

// Histogram describes them.
func (vs *Verdicts) Histogram(q *Query) (h Histogram) {
	for _, l := range vs.lots {
		h.Add(l.nodes, q.Describe(l.verdict, l.first)...)
	}
	return h
}

// Clearable goes round the fixable nodes of the last diagnosis, from the nth. It leaves out those without pods of a lower priority,
// and those that would lack room or a port without them. A pod fits on the rest then, unless it is relational or nominated there.
func (q *Query) Clearable(nth int) iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		sheet := q.cache.sheetOf(outlook{q.pod.Shape.family, true})
		for p := range circuit(nthIndex(q.fixable, nth), len(q.cache.order)) {
			p.nodes &= q.fixable[p.block].nodes
			if p.nodes == 0 {
				continue
			}
			p.nodes = q.clearable(p, sheet.read(p))
			for index := range p.all() {
				if !yield(q.cache.order[index]) {
					return
				}
			}
		}
	}
}

func (q *Query) clearable(p part, page *page) mask {
	return (page.admits(p.nodes, &q.pod.Shape.spec.Requests) | q.nominee(p)) & page.vacated
}

// Unclearable adds the verdicts on the nodes that Clearable left out, and counts those among them without pods of a lower priority.
func (q *Query) Unclearable(verdicts *Verdicts) (withoutLesser int) {
	sheet := q.cache.sheetOf(outlook{q.pod.Shape.family, true})
	for _, p := range q.fixable {
		if p.nodes == 0 {
			continue
		}
		page := sheet.read(p)
		withoutLesser += (p.nodes &^ page.vacated).len()
		q.explain(part{p.block, p.nodes & page.vacated &^ q.clearable(p, page)}, page, func(v Verdict, alike part) {
			verdicts.Add(q, v, q.cache.order[alike.firstIndex()], alike.nodes.len())
		})
	}
	return withoutLesser
}
