package placement

import (
	"math"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/raysim/raysim/internal/rules"
)

// This file has the search and the scores as kube-scheduler does them: node by node, with every count taken anew.

func plainSearch(q *Query, start, wanted int) (feasible []*Node, visited int) {
	for nodes := q.cache.order; visited < len(nodes) && len(feasible) < wanted; visited++ {
		if n := nodes[(start+visited)%len(nodes)]; q.Check(n).Fits() {
			feasible = append(feasible, n)
		}
	}
	return feasible, visited
}

func plainDiagnosis(q *Query) (d Diagnosis) {
	for _, n := range q.cache.order {
		v := q.Check(n)
		d.Histogram.Add(1, q.Describe(v, n)...)
		d.Reasons |= 1 << v.Reason
		if v.Fixable {
			d.Fixable++
		}
	}
	return d
}

// plainCounts has every domain that takes part.
func plainCounts(c *Cache, t *tally) map[string]int {
	counts := map[string]int{}
	for _, n := range c.order {
		value, labelled := n.Labels[t.topologyKey]
		if !labelled || t.admits != nil && !t.admits(n.Node) {
			continue
		}
		counts[value] += 0
		for _, p := range n.pods {
			if t.accepts(p) {
				counts[value]++
			}
		}
	}
	return counts
}

func plainCount(counts map[string]int, t *tally, n *Node) (count int, labelled bool) {
	value, labelled := n.Labels[t.topologyKey]
	if !labelled {
		return 0, false
	}
	return counts[value], true
}

func plainBest(q *Query, feasible []*Node) (tied []*Node) {
	scores := map[*Node]int32{}
	plainPreferences(q.pod.Shape, feasible, scores)
	plainSpread(q, feasible, scores)
	plainAffinity(q, feasible, scores)
	best := int32(math.MinInt32)
	for _, n := range feasible {
		scores[n] += int32(q.rate(n))
		best = max(best, scores[n])
	}
	return slices.DeleteFunc(slices.Clone(feasible), func(n *Node) bool { return scores[n] != best })
}

func plainPreferences(s *Shape, feasible []*Node, scores map[*Node]int32) {
	likes, dislikes, mostLikes, mostDislikes := map[*Node]int32{}, map[*Node]int32{}, int32(1), int32(1)
	for _, n := range feasible {
		if s.preferred != nil {
			likes[n] = int32(s.preferred.Score(&corev1.Node{ObjectMeta: metav1.ObjectMeta{Labels: n.Labels}}))
		}
		for _, taint := range n.Spec.Taints {
			if taint.Effect == corev1.TaintEffectPreferNoSchedule && !rules.Tolerated(s.spec.Tolerations, taint) {
				dislikes[n]++
			}
		}
		mostLikes, mostDislikes = max(mostLikes, likes[n]), max(mostDislikes, dislikes[n])
	}
	for _, n := range feasible {
		scores[n] += nodeAffinityWeight*(maxScore*likes[n]/mostLikes) - taintWeight*(maxScore*dislikes[n]/mostDislikes)
	}
}

func plainSpread(q *Query, feasible []*Node, scores map[*Node]int32) {
	spreads := q.pod.Shape.softSpread
	if len(q.pod.Spec.TopologySpreadConstraints) == 0 {
		spreads = q.cache.defaultSpread(q.pod)
	}
	for _, c := range q.pod.Shape.softSpread {
		feasible = slices.DeleteFunc(slices.Clone(feasible), func(n *Node) bool { return !labels.Set(n.Labels).Has(c.topologyKey) })
	}
	crowding := map[*Node]float64{}
	for _, c := range spreads {
		counts, domains := plainCounts(q.cache, &c.tally), sets.New[string]()
		for _, n := range feasible {
			if c.topologyKey == corev1.LabelHostname {
				domains.Insert(n.Name)
			} else {
				domains.Insert(n.Labels[c.topologyKey])
			}
		}
		for _, n := range feasible {
			if count, labelled := plainCount(counts, &c.tally, n); labelled {
				crowding[n] += float64(float64(count)*math.Log(float64(domains.Len()+2))) + float64(c.maxSkew-1)
			}
		}
	}
	least, most := int32(math.MaxInt32), int32(0)
	for _, n := range feasible {
		least, most = min(least, round(crowding[n])), max(most, round(crowding[n]))
	}
	for _, n := range feasible {
		if most == 0 {
			scores[n] += spreadWeight * maxScore
		} else {
			scores[n] += spreadWeight * (maxScore * (most + least - round(crowding[n])) / most)
		}
	}
}

func plainAffinity(q *Query, feasible []*Node, scores map[*Node]int32) {
	sums := make([]float64, len(feasible))
	for _, t := range q.pod.Shape.terms {
		counts := plainCounts(q.cache, &t.targets)
		for i := 0; !t.required && i < len(feasible); i++ {
			count, _ := plainCount(counts, &t.targets, feasible[i])
			sums[i] += float64(count * int(t.weight))
		}
	}
	for other := range q.cache.held {
		for _, t := range other.Shape.terms {
			value, labelled := other.Node.Labels[t.targets.topologyKey]
			for i := 0; labelled && !t.repels() && t.matches(q.pod) && i < len(feasible); i++ {
				if feasible[i].Labels[t.targets.topologyKey] == value {
					sums[i] += float64(t.weight)
				}
			}
		}
	}
	least, most := slices.Min(sums), slices.Max(sums)
	for i := 0; most > least && i < len(sums); i++ {
		scores[feasible[i]] += podAffinityWeight * int32(maxScore*((sums[i]-least)/(most-least)))
	}
}

// plainClearing has the verdict on a node without the pods of a lower priority, and whether it has any.
func plainClearing(q *Query, n *Node) (v Verdict, vacated bool) {
	for _, other := range n.pods {
		if other.Priority() < q.pod.Priority() {
			q.Lift(other)
			defer q.PutBack(other)
			vacated = true
		}
	}
	return q.Check(n), vacated
}
