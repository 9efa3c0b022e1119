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
	// Buffers that are used again still point at the last few.
	const mostKept = 100
	job := fmt.Sprintf(queuedJob, "job", "succeeded")
	under := func(scheduler string) string { return ", kuberay: {batchScheduler: " + scheduler + "}" }
	selfDeleting := func(mode string) string { return fmt.Sprintf(selfDeletingRayJob, mode) }
	for name, c := range map[string]struct {
		environment, manifest string
		jobs                  int
	}{
		"Jobs":                      {"", job, 1600},
		"RayJobs":                   {"", queuedRayJob, 1600},
		"RayJobs, Volcano":          {under("volcano"), gangRayJob, 1600},
		"deleted RayJobs":           {"", selfDeleting("K8sJobMode"), 300},
		"deleted RayJobs, Volcano":  {under("volcano"), selfDeleting("K8sJobMode"), 300},
		"deleted guests":            {", snapshot: " + hostCluster, guestRayJob, 300},
		"deleted RayJobs, KAI":      {under("kai-scheduler"), selfDeleting("HTTPMode"), 300},
		"deleted RayJobs, YuniKorn": {under("yunikorn"), selfDeleting("SidecarMode"), 300},
	} {
		t.Run(name, func(t *testing.T) {
			play := trialOf(t, fmt.Sprintf(`{apiVersion: raysim/v1, kind: Scenario,
    environment: {nodePools: [{name: pool, count: 2, resources: {cpu: 8, memory: 64Gi}}]%s},
    steps: [{%s}, {arrivals: {name: all, count: %d, every: 20s, runtime: 20s, apply: %s}}, {await: all}, {wait: 1h}]}`,
				c.environment, queueOfEight, c.jobs, c.manifest))
			made := map[view.Kind][]weak.Pointer[view.Meta]{}
			play.Retires, play.AfterStep = true, func(w trial.World, step int) error {
				switch api := w.(digestingWorld).api; step {
				case 0:
					kube.WatchEvery(api, func(obj view.Object, change kube.Change) {
						if change.Has(kube.Added) {
							made[obj.Kind()] = append(made[obj.Kind()], weak.Make(obj.Metadata()))
						}
					})
				case 3:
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
					if gone < c.jobs/2 {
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

const selfDeletingRayJob = `{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: train}, spec: {entrypoint: x, submissionMode: %s,
      deletionStrategy: {deletionRules: [{policy: DeleteSelf, condition: {jobStatus: SUCCEEDED}}]},
      rayClusterSpec: {enableInTreeAutoscaling: true,
        headGroupSpec: {template: &pod {spec: {containers: [{name: ray, image: "rayproject/ray:2.52.1", resources: {limits: {cpu: 200m}}}]}}},
        workerGroupSpecs: [{groupName: w, replicas: 2, minReplicas: 2, template: *pod}]}}}`

const hostCluster = `{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: host},
      spec: {headGroupSpec: {template: {spec: {containers: [{name: ray, image: "rayproject/ray:2.52.1"}]}}}}}`

const guestRayJob = `{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: guest}, spec: {entrypoint: x, submissionMode: HTTPMode,
      deletionStrategy: {deletionRules: [{policy: DeleteSelf, condition: {jobStatus: SUCCEEDED}}]},
      clusterSelector: {ray.io/cluster: host}}}`
