apiVersion: raysim/v1
kind: Scenario
description: Two jobs take turns in a queue, while their nodes are drained and lost.
environment:
  nodePools: [{name: node, count: 3, resources: {cpu: 2}}]
steps:
  - apply:
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}
      - apiVersion: kueue.x-k8s.io/v1beta2
        kind: ClusterQueue
        metadata: {name: all}
        spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 1}]}]}]}
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: team}, spec: {clusterQueue: all}}
      - apiVersion: batch/v1
        kind: Job
        metadata: {name: first, labels: {kueue.x-k8s.io/queue-name: team}}
        spec: &job
          template: {spec: {restartPolicy: Never, containers: [{name: a, image: a, resources: {requests: {cpu: 1}}}]}}
  - expect: {that: pods.running == 1, within: 2m}
  - apply: {apiVersion: batch/v1, kind: Job, metadata: {name: second, labels: {kueue.x-k8s.io/queue-name: team}}, spec: *job}
  - expect: {that: queues.all.pending == 1, within: 1m}
  - drain: {}
  - expect: {that: "object('Job', 'first').status.failed == 1 && pods.running == 1", within: 2m}
  - complete: {kind: Job, name: first}
  - expect: {that: "object('Job', 'second').status.ready == 1", within: 2m}
  - fail: {}
  - expect: {that: "object('Job', 'second').status.ready == 0", within: 2m}
