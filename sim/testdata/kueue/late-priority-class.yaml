# Nothing watches for a missing class, so the job gets its Workload only at the controller's next retry.
apiVersion: raysim/v1
kind: Scenario
name: late-priority-class
environment:
  timing: instant
steps:
  - apply: manifests/queues.yaml
  - {apply: manifests/job.yaml, set: {metadata.name: a, metadata.labels: {kueue.x-k8s.io/queue-name: red, kueue.x-k8s.io/priority-class: late}}}
  - wait: 100s
  - apply: {apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: late}, value: 1}
  - expect: {that: "!jobs['a'].admitted", for: 60s}
  - expect: {that: "jobs['a'].admitted", within: 10s}
