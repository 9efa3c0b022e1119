seed: 580
parts: [RayJob, Volcano, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kuberay: {batchScheduler: volcano}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 5, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 8, memory: 31Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
objects:
  - '{apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: red}, spec: {weight: 3, capability: {cpu: 2}}}'
  - '{apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: blue}, spec: {weight: 1}}'
steps:
  - then: |
      + Node a-0
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w0, labels: {volcano.sh/queue-name: blue}}, spec: {submissionMode: K8sJobMode, entrypoint: x, shutdownAfterJobFinishes: true, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {schedulerName: volcano, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 5Gi}}}]}}}, workerGroupSpecs: [{replicas: 0, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {schedulerName: volcano, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 5Gi}}}]}}}]}}}]'
    then: |
      + Job rayjob/w0/submitter parallelism=1 active=1 ready=1
      + Pod rayjob/w0/headgroup Running on=a-0 ready
      + Pod rayjob/w0/submitter Running on=b-0 ready
      + PodGroup rayjob/w0 minMember=1 minResources=[cpu:2.5 memory:5.57842432e+09] phase=Running
      + RayCluster rayjob/w0 replicas=[w:0] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayJob w0 status=Running entrypoint=RUNNING
  - do: 'complete: {kind: RayJob, name: w0, outcome: failed}'
    then: |
      - Job rayjob/w0/submitter parallelism=1 active=1 ready=1
      - Pod rayjob/w0/headgroup Running on=a-0 ready
      - Pod rayjob/w0/submitter Running on=b-0 ready
      - PodGroup rayjob/w0 minMember=1 minResources=[cpu:2.5 memory:5.57842432e+09] phase=Running
      - RayCluster rayjob/w0 replicas=[w:0] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - RayJob w0 status=Running entrypoint=RUNNING
      + Job rayjob/w0/submitter parallelism=1 succeeded=1 conditions=[Complete:CompletionsReached]
      + Pod rayjob/w0/submitter Succeeded on=b-0
      + PodGroup rayjob/w0 minMember=1 minResources=[cpu:2 memory:5.36870912e+09] phase=Completed
      + RayJob w0 status=Failed entrypoint=FAILED reason=AppFailed failed=1
