package prometheus

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/prometheus/common/model"
	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/past"
	"github.com/raysim/raysim/internal/view"
)

// poolLabels tell one pool from another. The first that a node has names its pool.
var poolLabels = []string{
	"karpenter.sh/nodepool", "eks.amazonaws.com/nodegroup", "cloud.google.com/gke-nodepool", "kubernetes.azure.com/agentpool",
	corev1.LabelInstanceTypeStable, "cloud.google.com/gke-accelerator", "nvidia.com/gpu.product",
}

// likeWithin is how far the amounts of like nodes may differ. Machines of one type report slightly different memory.
const likeWithin = 0.02

type node struct {
	past.Pool
	// steps counts those at which it existed, and tainted those at which it had each taint.
	steps   int
	tainted map[corev1.Taint]int
	pool    int
}

func (r *reader) readPools() {
	nodes, clusters := map[string]*node{}, map[string]bool{}
	for s := range r.peaks(nodeAllocatable.by("cluster", "node", "resource")) {
		name := s.get("node")
		if nodes[name] == nil {
			nodes[name] = &node{tainted: map[corev1.Taint]int{}}
		}
		raise(&nodes[name].Allocatable, r.names.restore(s.get("resource")), s.value())
		clusters[s.get("cluster")] = true
	}
	delete(clusters, "")
	if len(clusters) > 1 {
		r.remark("the clusters %s are taken as one: name a Prometheus that holds only one", listed(clusters))
	}
	if len(nodes) == 0 {
		return
	}
	r.readNodeLabels(nodes)
	r.readTaints(nodes)
	var pools []past.Pool
	for _, name := range slices.Sorted(maps.Keys(nodes)) {
		n := nodes[name]
		n.pool = slices.IndexFunc(pools, n.isLike)
		if n.pool < 0 {
			n.pool, pools = len(pools), append(pools, n.Pool)
		}
	}
	r.countNodes(nodes, pools)
	namePools(pools)
	r.record.Pools = pools
}

// labelOf is how kube-state-metrics writes a label of Kubernetes.
func labelOf(name string) model.LabelName { return model.LabelName("label_" + sanitize(name)) }

func (r *reader) readNodeLabels(nodes map[string]*node) {
	by := []model.LabelName{"node"}
	for _, label := range poolLabels {
		by = append(by, labelOf(label))
	}
	told := false
	for s := range r.peaks(nodeLabels.by(by...)) {
		for _, label := range poolLabels {
			n, value := nodes[s.get("node")], s.get(labelOf(label))
			if n == nil || value == "" {
				continue
			}
			if n.Labels == nil {
				n.Labels = map[string]string{}
			}
			n.Labels[label], told = value, true
		}
	}
	r.found[nodeLabels] = told
}

// readTaints keeps those that a node had for most of its life.
func (r *reader) readTaints(nodes map[string]*node) {
	for s := range r.present(nodeTaints.by("node", "key", "value", "effect")) {
		if n := nodes[s.get("node")]; n != nil {
			n.tainted[corev1.Taint{Key: s.get("key"), Value: s.get("value"), Effect: corev1.TaintEffect(s.get("effect"))}] += len(s.samples)
		}
	}
	if !r.found[nodeTaints] {
		return
	}
	for s := range r.present(nodesPresent()) {
		if n := nodes[s.get("node")]; n != nil {
			n.steps += len(s.samples)
		}
	}
	byText := func(a, b corev1.Taint) int { return cmp.Compare(a.ToString(), b.ToString()) }
	for _, n := range nodes {
		for _, taint := range slices.SortedFunc(maps.Keys(n.tainted), byText) {
			if 2*n.tainted[taint] > n.steps {
				n.Taints.Add(taint)
			}
		}
	}
}

func nodesPresent() query { return nodeAllocatable.by("node").where("resource", "cpu") }

func (n *node) isLike(pool past.Pool) bool {
	near := func(a, b view.Resources) bool {
		for name, value := range a.All() {
			if math.Abs(float64(value-b.Get(name))) > likeWithin*float64(value) {
				return false
			}
		}
		return true
	}
	return maps.Equal(n.Labels, pool.Labels) && slices.Equal(n.Taints, pool.Taints) &&
		near(n.Allocatable, pool.Allocatable) && near(pool.Allocatable, n.Allocatable)
}

// countNodes passes over the steps that have no node at all, which are gaps in the scrapes.
func (r *reader) countNodes(nodes map[string]*node, pools []past.Pool) {
	counts := map[model.Time][]int{}
	for s := range r.present(nodesPresent()) {
		n := nodes[s.get("node")]
		if n == nil {
			continue
		}
		for _, sample := range s.samples {
			if counts[sample.Timestamp] == nil {
				counts[sample.Timestamp] = make([]int, len(pools))
			}
			counts[sample.Timestamp][n.pool]++
		}
	}
	if len(counts) > 0 {
		if last := slices.Max(slices.Collect(maps.Keys(counts))).Time(); last.Before(r.until) {
			r.scrapedUntil = last.Add(-lookback)
		}
	}
	for i := range pools {
		fewest, most := len(nodes), 1 // A node may come and go between two steps.
		for _, count := range counts {
			fewest, most = min(fewest, count[i]), max(most, count[i])
		}
		pools[i].Min, pools[i].Max = min(fewest, most), most
	}
}

func namePools(pools []past.Pool) {
	taken := map[string]int{}
	for i := range pools {
		pool, name := &pools[i], ""
		for _, label := range poolLabels {
			name = cmp.Or(name, pool.Labels[label])
		}
		if gpus := pool.Allocatable.GPUs(); gpus > 0 {
			name = cmp.Or(name, fmt.Sprint("gpu-", gpus))
		}
		name = cmp.Or(name, fmt.Sprint("cpu-", (pool.Allocatable.CPU+999)/1000))
		name = past.Name(name)
		taken[name]++
		pool.Name = name
		if taken[name] > 1 {
			pool.Name = fmt.Sprint(name, "-", taken[name])
		}
	}
}

// listed names the first few of a set.
func listed(set map[string]bool) string {
	const few = 5
	names := slices.Sorted(maps.Keys(set))
	if len(names) > few {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:few], ", "), len(names)-few)
	}
	return strings.Join(names, ", ")
}
