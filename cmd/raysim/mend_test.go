package main

import (
	"fmt"
	"testing"
)

func TestTheQuotaOfAMendHoldsThoseWhoWaitAhead(t *testing.T) {
	const jobs = 7
	manifests := `{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}
---
{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: team}, spec: {clusterQueue: team}}
---
{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: team}, spec: {namespaceSelector: {},
  resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 1}]}]}]}}
`
	for i := range jobs {
		manifests += fmt.Sprintf(`---
{apiVersion: batch/v1, kind: Job, metadata: {name: job-%d, labels: {kueue.x-k8s.io/queue-name: team}},
  spec: {template: {spec: {restartPolicy: Never, containers: [{name: main, image: work, resources: {requests: {cpu: 1}}}]}}}}
`, i)
	}
	out, _ := mustExit(t, exitFails, manifests, "explain -")
	for quota := 2; quota <= jobs; quota++ {
		mustHold(t, out, fmt.Sprintf("Mend: raise the nominalQuota of cpu to %d in flavor any of ClusterQueue team (tried", quota))
	}
}
