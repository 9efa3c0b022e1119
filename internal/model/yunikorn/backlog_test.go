package yunikorn

import (
	"fmt"
	"testing"

	"k8s.io/apimachinery/pkg/api/resource"
	"pgregory.net/rapid"

	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/model/gangtest"
	"github.com/raysim/raysim/internal/seeded"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

func TestApplicationsInLinesFareAsIfAllHadEveryTurn(t *testing.T) {
	queues := []spec.YuniKornQueue{{Name: "a"}, {Name: "b", MaxApplications: 2}, {Name: "c"}}
	queues[2].Resources.Max = map[string]resource.Quantity{gangtest.GPU: resource.MustParse("7")}
	mostLined := 0
	seeded.Check(t, func(t *rapid.T) {
		gangs := gangtest.Backlog(t, false)
		play := func(triesAll bool) []string {
			c := gangtest.NewCluster(func(env *spec.Environment) { env.YuniKorn = &spec.YuniKorn{Queues: queues} })
			s := start(c.API)
			s.timer = c.NewTimer(Name, func() {
				for _, app := range s.appOf {
					if triesAll {
						s.touch(app)
					}
				}
				s.cycle()
				mostLined = max(mostLined, s.lined)
			})
			kube.Watch(c.API, func(pod *view.Pod, _ kube.Change) { c.Note(pod, pod.Waiting.Message()) })
			return c.Play(t, gangs, func(g gangtest.Gang) (view.Object, []*view.Pod) {
				const groups = `[{"name": "w", "minMember": %d, "minResource": {%q: 2}}]`
				return nil, g.PodsFor(Name, map[string]string{AppLabel: g.Name, QueueLabel: g.Queue}, map[string]string{
					TaskGroupAnnotation: "w", TaskGroupsAnnotation: fmt.Sprintf(groups, g.MinMember, gangtest.GPU),
					policyAnnotation: "placeholderTimeoutInSeconds=30",
				})
			})
		}
		gangtest.Compare(t, play(false), play(true))
	})
	if mostLined == 0 {
		t.Error("no application was ever in a line")
	}
}
