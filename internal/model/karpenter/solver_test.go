package karpenter

import (
	"slices"
	"strconv"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"pgregory.net/rapid"

	"github.com/raysim/raysim/internal/seeded"
	"github.com/raysim/raysim/internal/view"
)

func TestClaimsStayInTheOrderOfAStableSort(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		s := &solver{}
		for range 40 {
			s.grown = rapid.IntRange(0, len(s.claims)).Draw(t, "claim")
			if s.grown == len(s.claims) {
				s.claims = append(s.claims, &host{})
			}
			s.claims[s.grown].pods++
			want := slices.SortedStableFunc(slices.Values(s.claims), func(a, b *host) int { return a.pods - b.pods })
			for range rapid.IntRange(1, 2).Draw(t, "sorts") {
				s.sortClaims()
			}
			if !slices.Equal(s.claims, want) {
				t.Fatal("the order differs")
			}
		}
	})
}

func TestSimulationsThatShareAFleetEachFitFirst(t *testing.T) {
	var specs []*view.PodSpec
	for _, cpu := range []string{"1", "2", "5"} {
		container := corev1.Container{Resources: corev1.ResourceRequirements{Requests: view.ResourceList(cpu, "0")}}
		specs = append(specs, view.NewPodSpec(&corev1.PodSpec{Containers: []corev1.Container{container}}))
	}
	seeded.Check(t, func(t *rapid.T) {
		f := &fleet{roomy: map[*view.PodSpec]*roomy{}}
		for i, free := range rapid.SliceOfN(rapid.Int64Range(0, 8), 1, 12).Draw(t, "nodes") {
			node := &view.Node{Meta: view.Meta{Key: view.Key{Name: strconv.Itoa(i)}}, Spec: view.NewNodeSpec(view.Resources{CPU: 1000 * free}, nil)}
			f.nodes = append(f.nodes, fleetNode{node, &machine{}, rapid.Bool().Draw(t, "settling")})
		}
		for range 4 {
			leaving := rapid.SampledFrom(f.nodes).Draw(t, "leaving").machine
			s := &solver{
				fleet: f, consolidating: true, leaving: map[*machine]bool{leaving: true},
				moving: map[*view.Pod]bool{}, hosts: map[int]*host{}, spent: map[*view.PodSpec]int{},
			}
			taken := map[*view.Node]int64{}
			for _, spec := range rapid.SliceOf(rapid.SampledFrom(specs)).Draw(t, "pods") {
				pod, urgent := &view.Pod{Spec: spec}, rapid.Bool().Draw(t, "urgent")
				s.moving[pod] = urgent
				want := slices.IndexFunc(f.nodes, func(n fleetNode) bool {
					return n.machine != leaving && (urgent || !n.settling) && taken[n.node]+spec.Requests.CPU <= n.node.Spec.Allocatable.CPU
				})
				placed := s.addToNode(&attempt{pod: pod, wishes: &wishes{}})
				if placed != (want >= 0) || placed && !slices.Contains(s.hostAt(want).added, pod) {
					t.Fatalf("placed is %v, and the first fit is node %d", placed, want)
				}
				if placed {
					taken[f.nodes[want].node] += spec.Requests.CPU
				}
			}
		}
	})
}
