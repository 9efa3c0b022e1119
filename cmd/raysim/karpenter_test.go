package main

import (
	"strings"
	"testing"

	"github.com/raysim/raysim/metrics"
)

const nodePoolAndJob = `
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: gpu}
spec:
  limits: {cpu: 64}
  template: {spec: {nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}, requirements: []}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: job, annotations: {raysim/runtime: 1h}}
spec:
  parallelism: 3
  template: {spec: {restartPolicy: Never, containers: [{name: c, image: i, resources: {limits: {cpu: 7}}}]}}
`

func TestANodePoolWithoutInstanceTypes(t *testing.T) {
	t.Chdir(t.TempDir())
	save(t, "m.yaml", nodePoolAndJob)
	mustExit(t, exitHolds, "", "lint m.yaml")
	stub, _ := mustExit(t, exitHolds, "", "init m.yaml")
	_, errs := mustExit(t, exitBadInput, stub, "run -")
	mustHold(t, errs, "m.yaml:2", "environment.karpenter.instanceTypes")
	filled := strings.NewReplacer("# - {name: NAME", "- {name: m", "CPUS", "8", "MEMORY", "32Gi", "GPUS", "1", "PRICE", "1").Replace(stub)
	mustExit(t, exitHolds, filled, "run -")
}

func TestTheMendOfAFullNodePoolIsItsLimit(t *testing.T) {
	const node = "---\n{apiVersion: v1, kind: Node, metadata: {name: fixed}, status: {allocatable: {cpu: 8, memory: 32Gi, pods: 110}}}\n"
	t.Chdir(t.TempDir())
	save(t, "env.yaml", "environment: {karpenter: {instanceTypes: [{name: m, resources: {cpu: 8, memory: 32Gi}, pricePerHour: 1}]}}")
	for limit, mend := range map[string]string{"cpu: 12": "double that limit of NodePool gpu (tried", "cpu: 4": "raise that limit"} {
		stdout, _ := mustExit(t, exitFails, strings.Replace(nodePoolAndJob, "cpu: 64", limit, 1)+node, "explain - --env env.yaml")
		mustHold(t, stdout, "Mend: "+mend)
	}
}

func TestPlanSizesANodePoolsLimit(t *testing.T) {
	t.Chdir(t.TempDir())
	save(t, "m.yaml", nodePoolAndJob)
	stdout, _ := mustExit(t, exitHolds, scenarioHead+`
environment: {karpenter: {instanceTypes: [{name: m, resources: {cpu: 8, memory: 32Gi}, pricePerHour: 1}]}}
steps: [{apply: m.yaml}, {expect: {that: pods.running == 3, within: 15m}}]
`, "plan - -o json")
	if got := decoded[metrics.Study](t, stdout).Best.NodePools["gpu.limits.cpu"]; got != 24 {
		t.Errorf("got a limit of %d CPUs, want 24", got)
	}
}

func TestConsolidationKillsTrainingUnlessItIsAnnotated(t *testing.T) {
	const command = "run scenarios/karpenter-training.yaml"
	page := contentOf(t, "../../docs/models/karpenter.md")
	stdout, _ := mustExit(t, exitFails, "", command)
	mustHold(t, stdout, "59 of 200", "karpenter.sh/do-not-disrupt", "consolidat")
	mustHold(t, page, command, "59 of 200")
	mustExit(t, exitHolds, "", command+` --set annotations={"karpenter.sh/do-not-disrupt":"true"}`)
}
