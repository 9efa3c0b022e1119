# The preemption example with its queue as it is commonly copied. It fails, and raysim names all three faults:
# a policy that does not exist, a flavor that is never defined, and no namespaceSelector.
apiVersion: raysim/v1
kind: Scenario
name: kueue-preemption-as-published
environment:
  nodePools:
    - {name: cpu, count: 2, resources: {cpu: 8, memory: 32Gi}}
steps:
  - apply: manifests/priority-classes.yaml
  - apply: manifests/preemption-queue-as-published.yaml
    continueOnError: true
  - apply: manifests/preemption-job.yaml
  - expect: {name: the first job runs, that: "jobs['low'].status == 'Running'", within: 10m}
