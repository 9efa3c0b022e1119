# One job waits an hour, and after that is judged, another waits three.
apiVersion: raysim/v1
kind: Scenario
params: {limit: 2h}
environment:
  timing: instant
  nodePools: [{name: node, count: 1, resources: {cpu: 1, memory: 1Gi}}]
steps:
  - apply:
      apiVersion: batch/v1
      kind: Job
      metadata: {name: first}
      spec: &held {suspend: true, template: &pod {spec: {restartPolicy: Never, containers: [{name: main, image: main}]}}}
  - wait: 1h
  - apply: {apiVersion: batch/v1, kind: Job, metadata: {name: first}, spec: {suspend: false, template: *pod}}
  - wait: 1s
  - expect: jobs.first.wait < duration('${limit}')
  - expect: jobs.all(j, jobs[j].wait < duration('150m'))
  - let: {later: "jobs.first.wait + duration('3h')"}
  - apply: {apiVersion: batch/v1, kind: Job, metadata: {name: second}, spec: *held}
  - wait: 3h
  - apply: {apiVersion: batch/v1, kind: Job, metadata: {name: second}, spec: {suspend: false, template: *pod}}
  - wait: 1s
  - expect: jobs.all(j, jobs[j].wait < duration('${later}'))
