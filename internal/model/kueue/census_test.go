package kueue

import (
	"fmt"
	"reflect"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"pgregory.net/rapid"

	"github.com/raysim/raysim/internal/seeded"
	"github.com/raysim/raysim/internal/view"
)

func TestAKeptCensusFindsWhatANewOneWould(t *testing.T) {
	levels := []string{"block", "rack", corev1.LabelHostname}
	pod, found := view.NewPodSpec(&corev1.PodSpec{}), 0
	seeded.Check(t, func(t *rapid.T) {
		var state view.State
		for i := range rapid.IntRange(1, 24).Draw(t, "nodes") {
			node := &view.Node{Meta: named("", fmt.Sprint("n", i))}
			node.Labels = map[string]string{"block": fmt.Sprint(i % 2), "rack": fmt.Sprint(i % 6), corev1.LabelHostname: node.Name}
			node.Status.Ready, node.Spec.MaxPods, node.Spec.Allocatable.CPU = true, 110, rapid.Int64Range(1, 8).Draw(t, "cpu")
			state.Add(node)
		}
		flavor, topology := &ResourceFlavor{}, &Topology{Spec: levels[:rapid.IntRange(2, 3).Draw(t, "levels")]}
		kept := newDomains(&state, flavor, topology)
		var held []footing
		for range 30 {
			r := &podSetRequest{pod: pod, each: withSlot(view.Resources{CPU: rapid.Int64Range(1, 2).Draw(t, "each")})}
			r.Level = rapid.SampledFrom([]string{"", "block", "rack"}).Draw(t, "level")
			r.Required, r.SliceLevel = r.Level != "" && rapid.Bool().Draw(t, "required"), "rack"
			r.SliceSize, r.count = rapid.SampledFrom([]int{0, 2}).Draw(t, "slice"), 2*rapid.IntRange(1, 6).Draw(t, "pairs")
			fresh := newDomains(&state, flavor, topology)
			for _, set := range held {
				fresh.charge(set.Topology, set.each, +1, false)
			}
			empty := rapid.IntRange(0, 5).Draw(t, "empty") == 0
			got, gotMisfit := kept.find(r, empty)
			want, wantMisfit := fresh.find(r, empty)
			if !reflect.DeepEqual(got, want) || !reflect.DeepEqual(gotMisfit, wantMisfit) {
				t.Fatalf("it finds %v %v, not %v %v", got, gotMisfit, want, wantMisfit)
			}
			switch {
			case got != nil && !empty:
				found++
				held = append(held, footing{Assignment{Topology: got}, r.each})
				kept.charge(got, r.each, +1, false)
			case len(held) > 0:
				kept.charge(held[0].Topology, held[0].each, -1, false)
				held = held[1:]
			}
		}
	})
	if found == 0 {
		t.Error("nothing was placed")
	}
}
