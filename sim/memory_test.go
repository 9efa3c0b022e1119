package sim

import (
	"fmt"
	"runtime"
	"testing"
	"weak"

	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/internal/view"
)

func TestWhatIsGoneOrRetiredHoldsNoMemory(t *testing.T) {
	const jobs, mostKept = 1600, 60
	job := fmt.Sprintf(queuedJob, "job", "succeeded")
	for name, c := range map[string]struct{ environment, manifest string }{
		"Jobs":             {"", job},
		"RayJobs":          {"", queuedRayJob},
		"RayJobs, Volcano": {", kuberay: {batchScheduler: volcano}", gangRayJob},
	} {
		t.Run(name, func(t *testing.T) {
			play := trialOf(t, fmt.Sprintf(`{apiVersion: raysim/v1, kind: Scenario,
    environment: {nodePools: [{name: pool, count: 2, resources: {cpu: 8, memory: 64Gi}}]%s},
    steps: [{%s}, {arrivals: {name: all, count: %d, every: 20s, runtime: 20s, apply: %s}}, {await: all}]}`, c.environment, queueOfEight, jobs, c.manifest))
			made := map[view.Kind][]weak.Pointer[view.Meta]{}
			play.Retires, play.AfterStep = true, func(w trial.World, step int) error {
				switch api := w.(digestingWorld).api; step {
				case 0:
					kube.WatchEvery(api, func(obj view.Object, change kube.Change) {
						if change.Has(kube.Added) {
							made[obj.Kind()] = append(made[obj.Kind()], weak.Make(obj.Metadata()))
						}
					})
				case 2:
					runtime.GC()
					gone := 0
					for kind, all := range made {
						kept := 0
						for _, pointer := range all {
							if m := pointer.Value(); m == nil {
								gone++
							} else if m.Gone {
								kept++
							}
						}
						// A RayJob names its last cluster.
						if kind == "RayCluster" {
							kept -= view.Count[*view.RayJob](&api.State)
						}
						if kept > mostKept {
							t.Errorf("%d objects of kind %s are gone, and still in memory", kept, kind)
						}
					}
					if gone < jobs/2 {
						t.Errorf("only %d objects were freed", gone)
					}
				}
				return nil
			}
			result, err := play.Play(t.Context())
			if err != nil || len(result.Why.Chain) > 0 {
				t.Fatal(err, result.Why)
			}
		})
	}
}

const gangRayJob = `{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: ray, labels: {ray.io/gang-scheduling-enabled: "true"}}, spec: {entrypoint: x,
      shutdownAfterJobFinishes: true, rayClusterSpec: {headGroupSpec: {rayStartParams: {},
        template: {spec: {containers: [{name: ray, image: "rayproject/ray:2.52.1"}]}}}}}}`
