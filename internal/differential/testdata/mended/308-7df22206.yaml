seed: 308
parts: [RayJob]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 3, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 6, memory: 31Gi}}]}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w0}, spec: {submissionMode: SidecarMode, entrypoint: x, backoffLimit: 1, deletionStrategy: {deletionRules: [{policy: DeleteNone, condition: {jobStatus: SUCCEEDED, ttlSeconds: 3}}, {policy: DeleteNone, condition: {jobStatus: FAILED, ttlSeconds: 3}}]}, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 0, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 5Gi}}}]}}}]}}}]'
    then: |
      + Pod rayjob/w0/headgroup Running on=b-0 ready
      + RayCluster rayjob/w0 replicas=[w:0] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayJob w0 status=Running entrypoint=RUNNING
  - do: 'fail: {head: w0}'
    then: |
      - RayJob w0 status=Running entrypoint=RUNNING
      + RayJob w0 status=Running entrypoint=RUNNING failed=1
  - do: 'fail: {selector: app=w0, count: 1, exitCode: 1}'
    then: |
      - Pod rayjob/w0/headgroup Running on=b-0 ready
      - RayCluster rayjob/w0 replicas=[w:0] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - RayJob w0 status=Running entrypoint=RUNNING failed=1
      + RayCluster rayjob/w0 replicas=[w:0] state=ready conditions=[!HeadPodReady:HeadPodNotFound RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayJob w0 status=Failed entrypoint=RUNNING reason=SubmissionFailed failed=2
