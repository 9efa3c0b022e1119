# A suspended RayJob's PodGroup goes on holding its Volcano queue's quota, so the next job
# never starts although nothing runs.
# It exits 1. With --set kuberay=1.7.0 the operator empties the PodGroup on suspending, and it holds.
apiVersion: raysim/v1
kind: Scenario
name: volcano-suspend
params:
  kuberay: 1.6.2
environment:
  kuberay:
    version: ${kuberay}
    batchScheduler: volcano
  timing: instant
  nodePools:
    - {name: node, count: 2, resources: {cpu: 8, memory: 32Gi}}
steps:
  - apply:
      apiVersion: scheduling.volcano.sh/v1beta1
      kind: Queue
      metadata: {name: team}
      spec:
        capability: {cpu: 4, memory: 16Gi}
  - apply: manifests/volcano-job.yaml
  - expect: {that: "jobs['first'].status == 'Running'", within: 1m}
  - patch: {kind: RayJob, name: first, set: {spec.suspend: true}}
  - expect: {that: "jobs['first'].status == 'Suspended' && pods.running == 0", within: 1m}
  - wait: 10s
  - apply: manifests/volcano-job.yaml
    set: {metadata.name: second}
  - expect: {name: the next job starts, that: "jobs['second'].status == 'Running'", within: 10m}
