package sim

import (
	"context"
	"fmt"
	"runtime"
	"testing"
	"weak"

	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// shadowing keeps a weak pointer to each object that goes.
type shadowing struct {
	trial.Target
	gone []weak.Pointer[view.Meta]
}

func (s *shadowing) Open(ctx context.Context, seed uint64, record trial.Recorder) (trial.World, error) {
	opened, err := s.Target.Open(ctx, seed, record)
	if err != nil {
		return nil, err
	}
	kube.WatchEvery(opened.(*world).api, func(obj view.Object, change kube.Change) {
		if change.Has(kube.Removed) {
			s.gone = append(s.gone, weak.Make(obj.Metadata()))
		}
	})
	return opened, nil
}

const selfDeletingRayJobs = `apiVersion: raysim/v1
kind: Scenario
environment:
  kuberay: {%s}
  nodePools: [{name: node, resources: {cpu: 64, memory: 512Gi}}]
steps:
  - arrivals:
      name: stream
      count: 300
      every: 5m
      runtime: 3m
      apply:
        apiVersion: ray.io/v1
        kind: RayJob
        metadata: {name: train}
        spec:
          entrypoint: python train.py
          submissionMode: %s
          deletionStrategy: {deletionRules: [{policy: DeleteSelf, condition: {jobStatus: SUCCEEDED}}]}
          rayClusterSpec:
            enableInTreeAutoscaling: true
            headGroupSpec:
              template: &pod {spec: {containers: [{name: ray, image: "rayproject/ray:2.52.1", resources: {limits: {cpu: 2, memory: 8Gi}}}]}}
            workerGroupSpecs: [{groupName: w, replicas: 2, minReplicas: 2, template: *pod}]
  - await: stream
  - wait: 1h
  - expect: size(jobs) == 0
`

func TestDeletedRayJobsAreFreedWithTheirClustersAndPods(t *testing.T) {
	for operator, mode := range map[string]string{
		"": "K8sJobMode", "batchScheduler: volcano": "K8sJobMode",
		"batchScheduler: kai-scheduler": "HTTPMode", "batchScheduler: yunikorn": "SidecarMode",
	} {
		plan, simulator := compileText(t, fmt.Sprintf(selfDeletingRayJobs, operator, mode))
		target, kept := &shadowing{Target: simulator}, 0
		result, err := trial.Trial{Plan: plan, Target: target, AtEnd: func(w trial.World, _ *metrics.Trial) error {
			runtime.GC()
			for _, obj := range target.gone {
				if obj.Value() != nil {
					kept++
				}
			}
			runtime.KeepAlive(w)
			return nil
		}}.Play(t.Context())
		// Buffers that are used again still point at the last few.
		if err != nil || result.Outcome != metrics.Passed || len(target.gone) < 1500 || kept > len(target.gone)/20 {
			t.Errorf("with {%s}: %v, %s, and %d of the %d objects that went are kept", operator, err, result.Outcome, kept, len(target.gone))
		}
	}
}
