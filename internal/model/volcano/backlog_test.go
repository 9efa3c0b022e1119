package volcano

import (
	"fmt"
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/model/gangtest"
	"github.com/raysim/raysim/internal/seeded"
	"github.com/raysim/raysim/internal/view"
)

func TestDormantGangsStartWhenTheyWouldIfAllWereTried(t *testing.T) {
	mostDormant := map[bool]int{}
	seeded.Check(t, func(t *rapid.T) {
		gangs, enqueues := gangtest.Backlog(t, true), rapid.Bool().Draw(t, "minResources")
		autoscaled := rapid.Bool().Draw(t, "autoscaled")
		play := func(triesAll bool) []string {
			c := gangtest.NewCluster(nil)
			s := start(c.API)
			s.autoscaled = autoscaled
			if triesAll {
				s.fewGangs = math.MaxInt
			}
			kube.Watch(c.API, func(pod *view.Pod, _ kube.Change) {
				if autoscaled && pod.Unschedulable() {
					c.Note(pod, fmt.Sprint("is placeable: ", pod.Placeable()))
				}
			})
			for i, name := range gangtest.Queues {
				c.Restore(&Queue{Meta: view.Meta{Key: view.Key{Name: name}}, Spec: QueueSpec{Weight: i + 1}})
			}
			kube.Watch(c.API, func(group *PodGroup, _ kube.Change) {
				c.Note(group, string(group.Status.Phase))
				mostDormant[autoscaled] = max(mostDormant[autoscaled], s.dormant)
			})
			return c.Play(t, gangs, func(g gangtest.Gang) (view.Object, []*view.Pod) {
				group := &PodGroup{Meta: view.Meta{Key: gangtest.Key(g.Name)}}
				group.Spec = PodGroupSpec{MinMember: g.MinMember, Queue: g.Queue, PriorityClassName: g.PriorityClass()}
				if enqueues {
					group.Spec.MinResources = &view.Resources{Others: []view.Amount{{Name: gangtest.GPU, Value: 1}}}
				}
				return group, g.PodsFor(Name, nil, map[string]string{GroupAnnotation: g.Name})
			})
		}
		gangtest.Compare(t, play(false), play(true))
	})
	if mostDormant[false] == 0 || mostDormant[true] == 0 {
		t.Error("no gang was ever dormant, with a node autoscaler or without")
	}
}
