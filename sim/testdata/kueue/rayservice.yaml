# A RayService waits for quota, serves once it has it, and is stopped for a more important job.
apiVersion: raysim/v1
kind: Scenario
name: rayservice
environment: {timing: instant}
steps:
  - apply: manifests/queues.yaml
  - patch: {kind: ClusterQueue, name: red, set: {spec.preemption: {withinClusterQueue: LowerPriority}}}
  - {apply: manifests/job.yaml, set: {spec.parallelism: 4}}
  - wait: 3s
  - apply:
      apiVersion: ray.io/v1
      kind: RayService
      metadata: {name: web, labels: {kueue.x-k8s.io/queue-name: red}}
      spec:
        serveConfigV2: "applications: [{name: app, import_path: 'app:main', deployments: [{name: Echo}]}]"
        rayClusterConfig:
          headGroupSpec:
            template: {spec: {containers: [{name: ray, image: "rayproject/ray:2.52.1", resources: {limits: {cpu: 2}}}]}}
  - expect: {that: "queues['red'].pending == 1 && pods.running == 4", within: 1m, for: 50s}
  - complete: {kind: Job, name: a}
  - expect: {that: "services['web'].ready && queues['red'].admitted == 1", within: 2m}
  - apply: manifests/job.yaml
    set: {metadata: {name: b, labels: {kueue.x-k8s.io/queue-name: red, kueue.x-k8s.io/priority-class: high}}, spec.parallelism: 4}
  - expect: {name: its pods are stopped, that: "pods.running == 0 || jobs['b'].admitted", within: 2m}
