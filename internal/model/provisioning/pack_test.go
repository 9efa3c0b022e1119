package provisioning

import (
	"maps"
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"pgregory.net/rapid"

	"github.com/raysim/raysim/internal/seeded"
	"github.com/raysim/raysim/internal/view"
)

func TestRequestsThatShareASurveyEachFitFirst(t *testing.T) {
	sets := rapid.Custom(func(t *rapid.T) PodSet {
		requests := view.Resources{CPU: rapid.Int64Range(1, 3).Draw(t, "cpu")}
		return PodSet{Count: rapid.IntRange(1, 3).Draw(t, "count"), Spec: view.NewPodSpec(&corev1.PodSpec{
			Containers: []corev1.Container{{Resources: corev1.ResourceRequirements{Requests: requests.List()}}},
		})}
	})
	seeded.Check(t, func(t *rapid.T) {
		p, free := &provisioner{}, map[*view.Node]int64{}
		s := &survey{takenOf: p.takenOf}
		for _, cpu := range rapid.SliceOfN(rapid.Int64Range(0, 8), 1, 12).Draw(t, "nodes") {
			node := &view.Node{Spec: view.NewNodeSpec(view.Resources{CPU: cpu}, nil)}
			s.nodes, free[node] = append(s.nodes, node), cpu
		}
		for range 8 {
			o := &order{Request: &Request{Spec: RequestSpec{PodSets: rapid.SliceOfN(sets, 1, 2).Draw(t, "sets")}}}
			p.open(o)
			left, fits := maps.Clone(free), true
			for _, set := range o.Spec.PodSets {
				for range set.Count {
					i := slices.IndexFunc(s.nodes, func(node *view.Node) bool { return left[node] >= set.Spec.Requests.CPU })
					fits = fits && i >= 0
					left[s.nodes[max(i, 0)]] -= set.Spec.Requests.CPU
				}
			}
			if fits {
				free = left
			}
			bins, short := p.pack(o, s, nil)
			p.setBooked(o, bins)
			for _, node := range s.nodes {
				if got := node.Spec.Allocatable.CPU - p.takenOf(node).CPU; got != free[node] || fits != (short == nil) {
					t.Fatalf("a node has %d left, want %d; it fits: %v, and the refusal is %v", got, free[node], fits, short)
				}
			}
		}
	})
}
