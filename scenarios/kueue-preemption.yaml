# A queue with room for one RayJob. A more important one preempts it, and it runs again afterwards.
apiVersion: raysim/v1
kind: Scenario
name: kueue-preemption
params:
  policy: LowerPriority  # with Never, the important job has to wait
trials: 20
environment:
  nodePools:
    - {name: cpu, count: 2, resources: {cpu: 8, memory: 32Gi}}
steps:
  - apply: manifests/priority-classes.yaml
  - apply: manifests/preemption-queue.yaml
  - apply: manifests/preemption-job.yaml
  - expect: {name: the first job runs, that: "jobs['low'].status == 'Running'", within: 10m}
  - apply: manifests/preemption-job.yaml
    set:
      metadata.name: high
      metadata.labels: {kueue.x-k8s.io/queue-name: team, kueue.x-k8s.io/priority-class: high}
  - expect:
      name: the second preempts it
      that: jobs['high'].admitted && jobs['low'].preemptions == 1 && jobs['low'].status == 'Suspended'
      within: 30s
  - expect: {name: the second completes first, that: "jobs['high'].status == 'Complete' && !jobs['low'].admitted", within: 10m}
  - expect: {name: the first runs again, that: "jobs['low'].status == 'Complete' && jobs['low'].preemptions == 1", within: 10m}
  - expect: {name: the queue counts it, that: "queues['team'].preemptions == 1"}
