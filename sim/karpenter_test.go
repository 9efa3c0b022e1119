package sim

import (
	"fmt"
	"reflect"
	"testing"

	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/trial"
)

const consolidating = `apiVersion: raysim/v1
kind: Scenario
environment:
  timing: {nodeStart: {uniform: [20s, 3m]}}
  karpenter:
    instanceTypes:
      - {name: small, resources: {cpu: 4, memory: 16Gi}, pricePerHour: 1, spotPricePerHour: 0.5}
      - {name: medium, resources: {cpu: 8, memory: 32Gi}, pricePerHour: 1.9}
      - {name: large, resources: {cpu: 16, memory: 64Gi}, pricePerHour: 3.7}
steps:
  - apply:
      apiVersion: karpenter.sh/v1
      kind: NodePool
      metadata: {name: general}
      spec:
        disruption: {consolidateAfter: %ds, budgets: [{nodes: 50%%}]}
        template: {spec: {nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}, requirements: []}}
`

// With a timeline Karpenter simulates the going of every candidate. Without one it passes over those that are sure to stay.
func TestKarpenterConsolidatesAlikeWithAndWithoutATimeline(t *testing.T) {
	const deployment = `  - apply: {apiVersion: apps/v1, kind: Deployment, metadata: {name: %s}, spec: {replicas: %d,
      selector: {matchLabels: &l {app: %[1]s}},
      template: {metadata: {labels: *l}, spec: {containers: [{name: c, image: web, resources: {requests: {cpu: %[3]d}}}], %s}}}}
  - wait: %ds
`
	const notLarge = "{key: node.kubernetes.io/instance-type, operator: NotIn, values: [large]}"
	wishes := []string{
		"", "", "nodeSelector: {node.kubernetes.io/instance-type: medium}", "nodeSelector: {karpenter.sh/capacity-type: on-demand}", "",
		"affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, preference: {matchExpressions: [" +
			notLarge + "]}}]}}",
	}
	for seed := range uint64(*generated / 4) {
		stream := random.New(seed, "consolidation", "")
		text := fmt.Sprintf(consolidating, 60*stream.IntN(2))
		for range 10 {
			kind := stream.IntN(len(wishes) - int(seed%2))
			text += fmt.Sprintf(deployment, fmt.Sprint("web", kind), stream.IntN(24), 1+kind%5, wishes[kind], stream.IntN(200))
		}
		plan, simulator := compileText(t, text+"  - wait: 1h\n  - expect: pods.running > 0\n")
		quick, quickErr := trial.Trial{Plan: plan, Target: digesting{simulator}, Seed: seed}.Play(t.Context())
		plain, plainErr := trial.Trial{Plan: plan, Target: digesting{simulator}, Seed: seed, Detailed: true}.Play(t.Context())
		if quickErr != nil || plainErr != nil || len(plain.Measurements) == 0 || !reflect.DeepEqual(quick.Measurements, plain.Measurements) {
			t.Fatalf("%v %v\n%v, want\n%v\n%s", quickErr, plainErr, quick.Measurements, plain.Measurements, text)
		}
	}
}
