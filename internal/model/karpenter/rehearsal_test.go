package karpenter

import (
	"slices"
	"strconv"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"pgregory.net/rapid"

	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/seeded"
	"github.com/raysim/raysim/internal/view"
)

func TestARehearsalEndsAsTheSolverDoes(t *testing.T) {
	var specs []*view.PodSpec
	for i, cpu := range []string{"1", "2", "2", "5"} {
		container := corev1.Container{Resources: corev1.ResourceRequirements{Requests: view.ResourceList(cpu, "0")}}
		written := &corev1.PodSpec{Containers: []corev1.Container{container}}
		if i == 2 {
			written.NodeSelector = map[string]string{"side": "0"}
		}
		specs = append(specs, view.NewPodSpec(written))
	}
	seeded.Check(t, func(t *rapid.T) {
		stream := random.New(rapid.Uint64().Draw(t, "seed"), "rehearsal", "")
		draw := func(most int) (turns []turn) {
			for range stream.IntN(most) {
				pod := &view.Pod{Spec: specs[stream.IntN(len(specs))]}
				turns = append(turns, turn{pod: pod, spec: pod.Spec, uid: stream.Uint64()})
			}
			slices.SortFunc(turns, compareTurns)
			return turns
		}
		f := &fleet{roomy: map[*view.PodSpec]*roomy{}, booted: 7, settling: true, homeless: draw(12)}
		f.runs = slices.Collect(f.runsOf(f.homeless))
		for i := range f.booted + stream.IntN(3) {
			node := &view.Node{Spec: view.NewNodeSpec(view.Resources{CPU: int64(1000 * stream.IntN(9))}, nil)}
			node.Labels, node.Spec.MaxPods = map[string]string{"side": strconv.Itoa(i % 2)}, 3
			f.nodes = append(f.nodes, fleetNode{node, &machine{}, stream.IntN(4) == 0})
		}
		for _, n := range f.nodes[:f.booted] {
			own := draw(6)
			left, stranded := f.rehearse([]*machine{n.machine}, own)
			wantLeft, wantStranded := solveOnNodes(f, n.machine, own)
			if stranded != wantStranded || !stranded && left.pods != wantLeft {
				t.Fatalf("%d pods are left and stranded is %v, want %d and %v", left.pods, stranded, wantLeft, wantStranded)
			}
		}
	})
}

// solveOnNodes runs the solver without any NodePool.
func solveOnNodes(f *fleet, leaving *machine, own []turn) (left int, stranded bool) {
	s := &solver{
		fleet: f, consolidating: true, leaving: map[*machine]bool{leaving: true},
		moving: map[*view.Pod]bool{}, hosts: map[int]*host{}, spent: map[*view.PodSpec]int{},
	}
	for _, t := range own {
		s.moving[t.pod] = false
	}
	s.solve(slices.SortedFunc(slices.Values(slices.Concat(f.homeless, own)), compareTurns))
	for _, t := range own {
		if s.refusals[t.pod] != nil {
			left++
		}
		for place := f.booted; place < len(f.nodes); place++ {
			stranded = stranded || slices.Contains(s.hostAt(place).added, t.pod)
		}
	}
	return left, stranded
}
