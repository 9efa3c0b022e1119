# An operator that is down replaces nothing, and a new one has forgotten when an old cluster was to go.
apiVersion: raysim/v1
kind: Scenario
environment:
  timing: instant
  nodePools: [{name: n, count: 2, resources: {cpu: 8, memory: 32Gi}}]
steps:
  - apply:
      apiVersion: ray.io/v1
      kind: RayService
      metadata: {name: web}
      spec:
        rayClusterDeletionDelaySeconds: 20
        serveConfigV2: "applications: [{name: app, import_path: 'a:b'}]"
        rayClusterConfig:
          headGroupSpec:
            rayStartParams: {}
            template: &pod {spec: {containers: [{name: ray, image: rayproject/ray:2.52.1, resources: {limits: {cpu: 1, memory: 4Gi}}}]}}
          workerGroupSpecs: [{groupName: w, replicas: 1, rayStartParams: {}, template: *pod}]
  - expect: {that: services.web.healthy && clusters.web.headReady && clusters.web.workerPods == 1, within: 1m}
  - restart: {controller: kuberay, for: 6s}
  - meanwhile:
      - expect: {that: clusters.web.workerPods == 0, for: 3s, within: 5s}
      - expect: {that: clusters.web.workerPods == 1, within: 1m}
  - delete: {kind: Pod, owner: {kind: RayService, name: web}, selector: ray.io/node-type=worker}
  - wait: 8s
  - patch: {kind: RayService, name: web, set: {spec.rayClusterConfig.headGroupSpec.template.metadata.annotations.raysim/revision: b}}
  - expect: {that: services.web.upgrading, within: 1m}
  - expect: {that: "!services.web.upgrading", within: 1m}
  - wait: 12s
  - restart: {controller: kuberay}
  - expect: {that: size(clusters) == 2, for: 16s}
  - expect: {that: size(clusters) == 1, within: 1m}
