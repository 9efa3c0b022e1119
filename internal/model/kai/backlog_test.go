package kai

import (
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"github.com/raysim/raysim/internal/model/gangtest"
	"github.com/raysim/raysim/internal/seeded"
	"github.com/raysim/raysim/internal/view"
)

func TestSessionsDecideAsIfEachBeganFromNothing(t *testing.T) {
	mostDormant := 0
	seeded.Check(t, func(t *rapid.T) {
		gangs := gangtest.Backlog(t, false)[:20]
		parents := rapid.SampledFrom([][]string{{"", "", ""}, {"", "default-parent-queue", "default-parent-queue"}}).Draw(t, "parents")
		play := func(afresh bool) []string {
			c := gangtest.NewCluster(nil)
			s := start(c.API)
			for i, name := range gangtest.Queues {
				open := apiResource{Quota: -1, Limit: -1, OverQuotaWeight: 1}
				gpus := apiResource{Quota: 4, Limit: float64(8 + 4*i), OverQuotaWeight: float64(i + 1)}
				written := &apiQueueSpec{ParentQueue: parents[i], Resources: apiResources{open, open, gpus}}
				c.Restore(&Queue{Meta: view.Meta{Key: view.Key{Name: name}}, Spec: newQueueSpec(written)})
			}
			// Sessions come at fixed times, since a dormant gang's message would not bring one on.
			s.timer = c.NewTimer(Name, func() {})
			var tick func()
			tick = func() {
				if afresh {
					s.forgetQueues()
					s.forgetNodes()
				}
				compareNodes(t, s.openSession())
				s.cycle()
				mostDormant = max(mostDormant, s.dormant)
				for _, name := range gangtest.Queues {
					c.Note(s.queues[name], strconv.FormatFloat(s.queues[name].fairShare[gpu], 'f', -1, 64))
				}
				c.After(8*period, Name, tick)
			}
			c.After(period, Name, tick)
			return c.Play(t, gangs, func(g gangtest.Gang) (view.Object, []*view.Pod) {
				group := &PodGroup{Meta: view.Meta{Key: gangtest.Key(g.Name)}}
				group.Spec = PodGroupSpec{minMember: g.MinMember, queue: g.Queue, priorityClassName: g.PriorityClass()}
				return group, g.PodsFor(Name, nil, map[string]string{groupAnnotation: g.Name})
			})
		}
		gangtest.Compare(t, play(false), play(true))
	})
	if mostDormant == 0 {
		t.Error("no gang was ever dormant")
	}
}

// compareNodes holds what a session says of the pods that wait against a look at every node.
func compareNodes(t *rapid.T, ssn *session) {
	for _, own := range ssn.tasks {
		if own.job == nil || own.status != pending {
			continue
		}
		best, complaints := ssn.bestNode(own, ssn.nodes), ssn.complaints(own).String()
		query := ssn.cache.Ask(ssn.cache.Known(own.Pod))
		if best != highestScored(own, query, ssn.nodes) || complaints != complaintsOfEach(own, query, ssn.nodes).String() {
			t.Fatalf("pod %s gets node %v, or else %q", own.Name, best, complaints)
		}
	}
}
