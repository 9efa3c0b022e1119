package placement

import (
	"math"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/rules"
)

const maxScore = 100

// The weights of the plugins whose weight is not 1.
const (
	taintWeight        = 3
	nodeAffinityWeight = 2
	spreadWeight       = 2
	podAffinityWeight  = 2
)

// Profile is how a scheduler's scores differ from kube-scheduler's.
type Profile struct {
	// Bonus is one more score.
	Bonus func(*Node) float64
	// BlindToHosts means that pods are not spread over hostnames.
	BlindToHosts bool
	// NoHardPodAffinityWeight means that other pods' required affinity does not draw a pod to them.
	NoHardPodAffinityWeight bool
}

// scorer is a query's room for scoring.
type scorer struct {
	softSpread []*spread
	pulls      []pull
	// scoring has the tallies of all scores.
	scoring []*tally
	lots    []lot
	scored  []*lot
	tied    []part
	seen    []bool
}

// lot is feasible nodes that are alike in all that is scaled against other nodes. Only the best of them in the other scores can win.
type lot struct {
	// part has those best ones, and size counts all.
	part
	size int
	// place is that of the part of the search which they are in.
	place                  int
	score, likes, dislikes int32
	// raw is a score that is yet to be scaled.
	raw float64
}

// rating is the sum of an appetite's scores that are not scaled against other nodes, for one block.
type rating struct {
	known  mask
	scores digits
}

// Best returns the node with the highest score among those that the last search found. Ties are drawn.
func (q *Query) Best(stream *random.Stream, profile Profile) *Node {
	if q.found == 1 {
		return q.First()
	}
	q.scoring = q.scoring[:0]
	q.prepareSoftSpread()
	q.preparePulls(profile.NoHardPodAffinityWeight)
	q.formLots(profile.Bonus != nil)
	q.scorePreferences()
	q.scoreSpread(profile.BlindToHosts)
	q.scoreAffinity()
	best := int32(math.MinInt32)
	for i := range q.lots {
		l := &q.lots[i]
		if profile.Bonus != nil {
			const fineness = 1000
			l.score = fineness*l.score + int32(fineness*profile.Bonus(q.cache.order[l.firstIndex()]))
		}
		best = max(best, l.score)
	}
	tied, ties := reach(&q.tied, len(q.feasible)), 0
	clear(tied[:len(q.feasible)])
	for i := range q.lots {
		if l := &q.lots[i]; l.score == best {
			tied[l.place] = part{l.block, tied[l.place].nodes | l.nodes}
			ties += l.nodes.len()
		}
	}
	return q.cache.order[nthIndex(tied, stream.IntN(ties))]
}

func (q *Query) formLots(single bool) {
	ratings, usedBefore := q.cache.ratings.of(q.pod.Shape.appetite, q.cache.blocks())
	for i := 0; usedBefore && i < len(ratings); i++ {
		ratings[i].known = 0
	}
	q.lots = q.lots[:0]
	for place, p := range q.feasible {
		page, rating := &q.sheet.pages[p.block], &ratings[p.block]
		for index, node := range (part{p.block, p.nodes &^ rating.known}).all() {
			rating.scores.set(node, q.rate(q.cache.order[index]))
		}
		rating.known |= p.nodes
		for p.nodes != 0 {
			alike := part{p.block, p.nodes.leader()}
			if !single {
				alike.nodes = page.likes.likeFirst(page.dislikes.likeFirst(p.nodes))
				for _, t := range q.scoring {
					alike.nodes = t.likeFirst(alike)
				}
			}
			score, best := rating.scores.highest(alike.nodes)
			q.lots = append(q.lots, lot{
				part: part{p.block, best}, size: alike.nodes.len(), place: place,
				score: int32(score), likes: int32(page.likes.at(best)), dislikes: int32(page.dislikes.at(best)),
			})
			p.nodes &^= alike.nodes
		}
	}
}

// scorePreferences is TaintToleration and NodeAffinity. It leaves out what is equal for all.
func (q *Query) scorePreferences() {
	var mostDislikes, mostLikes int32
	for i := range q.lots {
		mostDislikes, mostLikes = max(mostDislikes, q.lots[i].dislikes), max(mostLikes, q.lots[i].likes)
	}
	for i := 0; mostDislikes+mostLikes != 0 && i < len(q.lots); i++ {
		l := &q.lots[i]
		l.score += nodeAffinityWeight*(maxScore*l.likes/max(mostLikes, 1)) - taintWeight*(maxScore*l.dislikes/max(mostDislikes, 1))
	}
}

func (q *Query) rate(n *Node) uint32 {
	score := q.pod.Shape.leastAllocated(n) + q.balanced(n)
	if len(q.cache.imageHosts) > 0 {
		score += q.imageLocality(n)
	}
	return uint32(score)
}

func (a *appetite) leastAllocated(n *Node) int64 {
	left := func(requested, allocatable int64) int64 {
		return max(0, allocatable-requested) * maxScore / max(allocatable, 1)
	}
	sum := left(n.scoredCPU+a.scoredCPU, n.cpu) + left(n.scoredMemory+a.scoredMemory, n.memory)
	if n.cpu == 0 || n.memory == 0 {
		return sum
	}
	return sum / 2
}

func (q *Query) balanced(n *Node) int64 {
	a := q.pod.Shape.appetite
	if a.cpu == 0 && a.memory == 0 && q.cache.bestEffortUnbalanced {
		return 0
	}
	with := balance(n, a.cpu, a.memory)
	if q.cache.balanceByImprovement {
		return maxScore/2 + (maxScore/2+with-balance(n, 0, 0))/2
	}
	return with
}

func balance(n *Node, moreCPU, moreMemory int64) int64 {
	if n.cpu == 0 || n.memory == 0 {
		return maxScore
	}
	cpu := float64(min(n.requested.CPU+moreCPU, n.cpu)) / float64(n.cpu)
	memory := float64(min(n.requested.Memory+moreMemory, n.memory)) / float64(n.memory)
	return int64((1 - math.Abs((cpu-memory)/2)) * maxScore)
}

// WithTerminating is a node as a scheduler scores it that has let go of the pods which terminate, and what its score gains by them.
func (q *Query) WithTerminating(n *Node) (full *Node, gain float64) {
	full = n
	for _, pod := range n.Status.Pods {
		if p := q.cache.Known(pod); pod.Deleting && p != nil && p.Node == nil {
			if full == n {
				full = &Node{Node: n.Node, load: n.load}
				full.requested = n.requested.Clone()
			}
			full.requested.AddTimes(pod.Spec.Requests, 1)
			full.scoredCPU, full.scoredMemory = full.scoredCPU+p.Shape.scoredCPU, full.scoredMemory+p.Shape.scoredMemory
		}
	}
	if full == n {
		return n, 0
	}
	s := q.pod.Shape
	return full, float64(s.leastAllocated(full) + q.balanced(full) - s.leastAllocated(n) - q.balanced(n))
}

// BalanceOfGPUs is what the score for balance gains where it takes in a pod's GPUs too.
func BalanceOfGPUs(p *Pod, n *Node) float64 {
	const gpu = "nvidia.com/gpu"
	requests, has := &p.Spec.Requests, &n.Spec.Allocatable
	if requests.Get(gpu) == 0 || has.CPU == 0 || has.Memory == 0 || has.Get(gpu) == 0 {
		return 0
	}
	var mean, squares float64
	for _, name := range [...]corev1.ResourceName{corev1.ResourceCPU, corev1.ResourceMemory, gpu} {
		share := min(1, float64(n.requested.Get(name)+requests.Get(name))/float64(has.Get(name)))
		mean, squares = mean+share/3, squares+share*share/3
	}
	return float64(int64((1-math.Sqrt(max(0, squares-mean*mean)))*maxScore) - balance(n, requests.CPU, requests.Memory))
}

func (q *Query) imageLocality(n *Node) int64 {
	if len(n.Spec.Images) == 0 {
		return 0
	}
	const least, mostPerContainer = 23 << 20, 1000 << 20
	var sum, most int64
	for container := range rules.Containers(q.pod.Shape.spec.PodSpec) {
		most += mostPerContainer
		name := container.Image
		if strings.LastIndex(name, ":") <= strings.LastIndex(name, "/") {
			name += ":latest"
		}
		if i := slices.IndexFunc(n.Spec.Images, func(image corev1.ContainerImage) bool { return slices.Contains(image.Names, name) }); i >= 0 {
			share := float64(q.cache.imageHosts[name]) / float64(len(q.cache.order))
			sum += int64(float64(n.Spec.Images[i].SizeBytes) * share)
		}
	}
	return maxScore * (min(max(sum, least), most) - least) / (most - least)
}
