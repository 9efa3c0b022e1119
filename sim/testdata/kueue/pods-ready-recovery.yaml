# Ready pods stop the timeout. Losing one starts the recovery timeout.
apiVersion: raysim/v1
kind: Scenario
name: pods-ready-recovery
environment:
  timing: instant
  kueue: {waitForPodsReady: {timeout: 1m, recoveryTimeout: 20s}}
steps:
  - apply: manifests/queues.yaml
  - {apply: manifests/job.yaml, set: {metadata.name: a}}
  - expect: {that: "jobs['a'].status == 'Running'", within: 10s}
  - expect: {that: "jobs['a'].admitted", for: 1h}
  - drain: {node: big}
  - expect: {that: "jobs['a'].admitted", for: 19s}
  - expect: {that: "!jobs['a'].admitted", within: 5s}
