package kueue

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/model/kueue/config"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/seeded"
	"github.com/raysim/raysim/internal/view"
)

// These tests hold the scheduler's cheaper roads against the plain ones, which are Kueue's own.

func TestALineKeepsItsOrder(t *testing.T) {
	var l line
	var want []order
	draws := random.New(1, "line", "")
	for step := range 5000 {
		if len(want) > 0 && draws.IntN(5000) < step {
			i := draws.IntN(len(want))
			next := l.at(l.remove(l.find(&want[i])))
			want = slices.Delete(want, i, i+1)
			if (next == nil) != (i == len(want)) || next != nil && next.order != want[i] {
				t.Fatalf("step %d: what follows a removal is %v", step, next)
			}
			continue
		}
		key := order{int64(draws.IntN(3)), int64(draws.IntN(50)), draws.Uint64()}
		l.insert(place{order: key})
		i, _ := slices.BinarySearchFunc(want, key, func(a, b order) int { return a.compare(&b) })
		want = slices.Insert(want, i, key)
		if got := l.at(l.find(&key)); got.order != key || l.len != len(want) || l.at(position{}).order != want[0] {
			t.Fatalf("step %d: %v is not in its place", step, key)
		}
	}
}

func TestPassingOverHopelessCyclesChangesNothing(t *testing.T) {
	passedOver := 0
	seeded.Check(t, func(t *rapid.T) {
		quick, queues := drawCluster(t, true)
		plain := quick.twin()
		quick.pass(0)
		plain.pass(0)
		view.Named[*ClusterQueue](&plain.State, queues[0]).line.tree.stepwise = true
		seed, workloads := rapid.Uint64().Draw(t, "arrivals"), rapid.IntRange(10, 200).Draw(t, "workloads")
		priorities, mostSets := rapid.IntRange(1, 2).Draw(t, "priorities"), rapid.IntRange(1, 2).Draw(t, "sets")
		play := func(c *cluster) string {
			var log strings.Builder
			kube.Watch(c.API, func(w *Workload, _ kube.Change) { fmt.Fprintln(&log, c.Now(), w.Name, w.Standing()) })
			draws := random.New(seed, "", "")
			for i := range workloads + 20 {
				if i < workloads {
					sizes := []int64{1 + int64(draws.IntN(14)), 1 + int64(draws.IntN(3))}[:1+draws.IntN(mostSets)]
					c.submit(fmt.Sprint("w", i), queues[draws.IntN(len(queues))], int32(draws.IntN(priorities)), time.Duration(1+draws.IntN(30))*time.Second, sizes...)
				}
				c.pass(time.Duration(draws.IntN(int(2 * time.Second))))
				if i%10 != 0 {
					continue
				}
				for w := range view.All[*Workload](&c.State) {
					if r, refused := view.ReasonOf[*refusal](w.Waiting); refused {
						if r.unmade != nil {
							passedOver++
						}
						fmt.Fprintln(&log, w.Name, w.Waiting.At, r)
					}
				}
			}
			return log.String()
		}
		got, want := strings.Split(play(quick), "\n"), strings.Split(play(plain), "\n")
		for i := range want {
			if i == len(got) || got[i] != want[i] {
				t.Fatalf("after %q comes\n%q, not\n%q", want[max(i-1, 0)], got[min(i, len(got)-1)], want[i])
			}
		}
	})
	if passedOver == 0 {
		t.Error("no cycle was passed over")
	}
}

func TestFairSharingChoosesAsItsFullSearchWould(t *testing.T) {
	found := 0
	seeded.Check(t, func(t *rapid.T) {
		strategies := rapid.SampledFrom([][]config.ShareStrategy{nil, {config.InitialShare}}).Draw(t, "strategies")
		c, queues := drawQueues(t, newCluster(t.Fatal, 1, func(k *config.Kueue) {
			k.FairSharing = &config.FairSharing{PreemptionStrategies: strategies}
		}, testFlavors...), 10, false)
		for range 3 {
			submitSome(t, c, queues, 1, 0, 20*time.Second)
			for obj := range view.All[*ClusterQueue](&c.State) {
				q := obj.line
				if q == nil {
					continue
				}
				w := &workload{Workload: &Workload{}, priority: rapid.Int32Range(0, 3).Draw(t, "priority")}
				request := amounts{{0, 1000 * rapid.Int64Range(1, 9).Draw(t, "request")}}
				got := slices.Clone(q.tree.search.victims(q, w, request, []Slot{0}))
				if want := fullSearch(&q.tree.search); !slices.Equal(got, want) {
					t.Fatalf("queue %s takes %v, not %v", obj.Name, got, want)
				}
				found += len(got)
			}
		}
	})
	if found == 0 {
		t.Error("no search found a victim")
	}
}

func TestAPrecedentGivesWhatTheSearchWould(t *testing.T) {
	shared := 0
	seeded.Check(t, func(t *rapid.T) {
		c, queues := drawCluster(t, false)
		for _, original := range slices.Collect(view.All[*ClusterQueue](&c.State)) {
			load := rapid.Int64Range(1, 9).Draw(t, "load")
			for _, name := range []string{original.Name + "1", original.Name + "2"} {
				like := original.Spec
				like.Weight = rapid.SampledFrom([]float64{like.Weight, 3}).Draw(t, "weight")
				like.MaxPriorityThreshold = rapid.SampledFrom([]int32{like.MaxPriorityThreshold, 0}).Draw(t, "threshold")
				c.addQueue(name, like)
				c.submit(name, name, 1, 0, load)
			}
		}
		c.pass(time.Second)
		submitSome(t, c, queues, 1, 0)
		for range 4 {
			w := &workload{Workload: &Workload{}, priority: rapid.Int32Range(0, 3).Draw(t, "priority")}
			request := amounts{{0, 1000 * rapid.Int64Range(1, 9).Draw(t, "request")}}
			for obj := range view.All[*ClusterQueue](&c.State) {
				q := obj.line
				before := q.tree.precedents.next
				got := slices.Clone(q.tree.search.victims(q, w, request, []Slot{0}))
				if q.tree.search.canShare() && q.tree.precedents.next == before {
					shared += len(got)
				}
				kept := q.tree.precedents
				q.tree.precedents = precedents{}
				if want := q.tree.search.victims(q, w, request, []Slot{0}); !slices.Equal(got, want) {
					t.Fatalf("queue %s takes %v, not %v", obj.Name, got, want)
				}
				q.tree.precedents = kept
			}
		}
	})
	if shared == 0 {
		t.Error("no victim came from a precedent")
	}
}

// fullSearch repeats the last search, and looks at every queue for each victim.
func fullSearch(s *search) []victim {
	s.sources, s.taken = nil, nil
	if s.into.spec.WithinQueue != PreemptNever {
		s.addSource(s.into, own, nil)
	}
	for _, other := range s.into.tree.queues {
		if other != s.into && s.into.spec.ReclaimWithinCohort != PreemptNever && other.node.Borrows(s.short) {
			s.addSource(other, rival, nil)
		}
	}
	strategies := s.config.FairSharing.PreemptionStrategies
	s.request.charge(s.into.node, +1)
	found, entitled := false, s.config.FeatureGates.FairSharingPreemptWithinNominal && !s.into.node.Borrows(s.short)
	for src := richestOfAll(s, s.into.node.Root); src != nil && !found; src = richestOfAll(s, s.into.node.Root) {
		holder, why := src.next.workload, fairSharing
		switch {
		case src.tier == own:
			why = inQueue
		case entitled:
			why = reclamation
		default:
			holder = s.affordable(src, len(strategies) > 0)
		}
		if holder != nil {
			src.drop()
			found = s.takeFits(holder, why)
		}
	}
	for _, src := range s.sources {
		src.next = src.spared
	}
	for src := richestOfAll(s, s.into.node.Root); src != nil && !found && len(strategies) != 1; src = richestOfAll(s, s.into.node.Root) {
		src.next = nil
		ours, theirs := branches(s.into.node, src.node)
		found = ours.Share().Compare(theirs.Share()) < 0 && s.takeFits(src.spared.workload, fairSharing)
	}
	s.request.charge(s.into.node, -1)
	s.conclude(found, true)
	return s.taken
}

func richestOfAll(s *search, node *quotaNode) (best *source) {
	var highest Share
	for _, src := range s.sources {
		if src.node.Parent != node && src.node != node || !s.advance(src) {
			continue
		}
		share := src.node.Share()
		if order := share.Compare(highest); (share.Borrowing || src.tier == own) && (best == nil || order > 0 || order == 0 && src.precedes(best)) {
			best, highest = src, share
		}
	}
	for _, child := range node.Cohorts {
		if share := child.Share(); (share.Borrowing || branchTo(s.into.node, node) == child) && (best == nil || share.Compare(highest) >= 0) {
			if src := richestOfAll(s, child); src != nil {
				best, highest = src, share
			}
		}
	}
	return best
}
