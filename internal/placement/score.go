package placement

import (
	"math"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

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

// Best returns the node with the highest score among those that the last search found. Ties are drawn.
func (q *Query) Best(stream *random.Stream, profile Profile) *Node {
	if len(q.feasible) == 1 {
		return q.First()
	}
	q.scoreNodes()
	q.scoreSpread(spreadWeight, profile.BlindToHosts)
	q.scoreAffinity(podAffinityWeight, profile.NoHardPodAffinityWeight)
	if profile.Bonus != nil {
		const fineness = 1000
		for place, index := range q.feasible {
			q.scores[place] = fineness*q.scores[place] + int32(fineness*profile.Bonus(q.cache.order[index]))
		}
	}
	best := slices.Max(q.scores)
	tied := slices.Grow(q.places[:0], len(q.scores))[:len(q.scores)]
	ties := 0
	for place, score := range q.scores {
		if tied[ties] = q.feasible[place]; score == best {
			ties++
		}
	}
	q.places = tied
	return q.cache.order[tied[stream.IntN(ties)]]
}

// scoreNodes gives the scores that need no other node's pods. It leaves out what is equal for all.
func (q *Query) scoreNodes() {
	scores := slices.Grow(q.scores[:0], len(q.feasible))[:len(q.feasible)]
	var mostDislikes, mostLikes int32
	for place, index := range q.feasible {
		n := &q.notes[index]
		scores[place] = int32(n.score)
		mostDislikes, mostLikes = max(mostDislikes, int32(n.dislikes)), max(mostLikes, n.likes)
	}
	if q.scores = scores; mostDislikes+mostLikes == 0 {
		return
	}
	for place, index := range q.feasible {
		n := &q.notes[index]
		scores[place] += nodeAffinityWeight*(maxScore*n.likes/max(mostLikes, 1)) - taintWeight*(maxScore*int32(n.dislikes)/max(mostDislikes, 1))
	}
}

func (q *Query) scratch(size int) []float64 {
	q.floats = append(q.floats[:0], make([]float64, size)...)
	return q.floats
}

func (q *Query) rate(into *note, n *Node) {
	s := q.pod.Shape
	into.score = int16(s.leastAllocated(n) + q.balanced(n) + q.imageLocality(n))
	for _, taint := range n.Spec.Taints {
		if taint.Effect == corev1.TaintEffectPreferNoSchedule && !rules.Tolerated(s.spec.Tolerations, taint) {
			into.dislikes++
		}
	}
	if s.preferred != nil {
		into.likes = int32(s.preferred.Score(&corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: n.Name, Labels: n.Labels}}))
	}
}

func (s *Shape) leastAllocated(n *Node) int64 {
	left := func(requested, allocatable int64) int64 {
		return max(0, allocatable-requested) * maxScore / max(allocatable, 1)
	}
	has := &n.Spec.Allocatable
	sum := left(n.scoredCPU+s.scoredCPU, has.CPU) + left(n.scoredMemory+s.scoredMemory, has.Memory)
	if has.CPU == 0 || has.Memory == 0 {
		return sum
	}
	return sum / 2
}

func (q *Query) balanced(n *Node) int64 {
	requests, versions := &q.pod.Shape.spec.Requests, &q.cache.versions
	if requests.CPU == 0 && requests.Memory == 0 && versions.On(bestEffortUnbalanced) {
		return 0
	}
	with := balance(n, requests.CPU, requests.Memory)
	if versions.On(balanceByImprovement) {
		return maxScore/2 + (maxScore/2+with-balance(n, 0, 0))/2
	}
	return with
}

func balance(n *Node, moreCPU, moreMemory int64) int64 {
	has := &n.Spec.Allocatable
	if has.CPU == 0 || has.Memory == 0 {
		return maxScore
	}
	cpu := min(1, float64(n.requested.CPU+moreCPU)/float64(has.CPU))
	memory := min(1, float64(n.requested.Memory+moreMemory)/float64(has.Memory))
	return int64((1 - math.Abs((cpu-memory)/2)) * maxScore)
}

// WithTerminating is a node as a scheduler scores it that has let go of the pods which terminate, and what its score gains by them.
func (q *Query) WithTerminating(n *Node) (full *Node, gain float64) {
	full = n
	for _, pod := range n.Status.Pods {
		if p := q.cache.Known(pod); pod.Deleting && p != nil && p.Node == nil {
			if full == n {
				full = &Node{Node: n.Node, requested: n.requested.Clone(), scoredCPU: n.scoredCPU, scoredMemory: n.scoredMemory}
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
