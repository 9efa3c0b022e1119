# The six rollbacks of KubeRay's incremental-upgrade tests, one after another under one load. Each must settle with no failed request.
# It exits 0.
apiVersion: raysim/v1
kind: Scenario
name: upgrade-rollback
trials: 5
environment:
  nodePools:
    - {name: runner, resources: {cpu: 4, memory: 16Gi}, speed: 3}
steps:
  - apply: manifests/upgrade-service.yaml
  - expect: {that: services.web.ready, within: 10m}
  - load: {service: web, path: /test, users: 10, background: true, timeout: 15m, client: {cpu: 3ms, cpuLimit: 500m}}
  - wait: 30s

  # Basic: the spec is reverted in the middle.
  - &new
    patch: {kind: RayService, name: web, set: {spec.rayClusterConfig.workerGroupSpecs.workers.template.spec.containers.worker.resources.requests.cpu: 500m}}
  - expect: {name: basic, that: "services.web.newTrafficPercent >= 30 && services.web.newTrafficPercent <= 70", within: 10m}
  - &old
    patch: {kind: RayService, name: web, set: {spec.rayClusterConfig.workerGroupSpecs.workers.template.spec.containers.worker.resources.requests.cpu: "2"}}
  - expect: {name: basic, that: "!services.web.upgrading && services.web.upgrades == 0", for: 15s, within: 20m}
  - expect: {name: basic, that: loads.main.total.errors == 0}

  # Early: after the first step.
  - *new
  - expect: {name: early, that: "services.web.newTrafficPercent > 0 && services.web.newTrafficPercent <= 30", within: 10m}
  - *old
  - expect: {name: early, that: "!services.web.upgrading && services.web.upgrades == 0", for: 15s, within: 20m}
  - expect: {name: early, that: loads.main.total.errors == 0}

  # Late: before the last step.
  - patch: {kind: RayService, name: web, set: {spec.upgradeStrategy.clusterUpgradeOptions: {gatewayClassName: istio, maxSurgePercent: 50, stepSizePercent: 25, intervalSeconds: 10}}}
  - *new
  - expect: {name: late, that: "services.web.newTrafficPercent >= 70 && services.web.newTrafficPercent < 100", within: 10m}
  - *old
  - expect: {name: late, that: "!services.web.upgrading && services.web.upgrades == 0", for: 15s, within: 20m}
  - expect: {name: late, that: loads.main.total.errors == 0}

  # Fast: as soon as the new cluster has a name.
  - patch: {kind: RayService, name: web, set: {spec.upgradeStrategy.clusterUpgradeOptions: {gatewayClassName: istio, maxSurgePercent: 100, stepSizePercent: 100, intervalSeconds: 1}}}
  - *new
  - expect: {name: fast, that: "services.web.upgrading && services.web.newTrafficPercent == 0", within: 10m}
  - *old
  - expect: {name: fast, that: "!services.web.upgrading && services.web.upgrades == 0", for: 15s, within: 20m}
  - expect: {name: fast, that: loads.main.total.errors == 0}

  # Third spec: it comes during the rollback, which has to end before a fresh upgrade starts.
  - patch: {kind: RayService, name: web, set: {spec.upgradeStrategy.clusterUpgradeOptions: {gatewayClassName: istio, maxSurgePercent: 25, stepSizePercent: 5, intervalSeconds: 2}}}
  - *new
  - expect: {name: third spec, that: "services.web.newTrafficPercent >= 30 && services.web.newTrafficPercent <= 70", within: 10m}
  - *old
  - let: {reverted: services.web.newTrafficPercent}
  - expect: {name: third spec, that: "services.web.rollingBack && services.web.newTrafficPercent < ${reverted}", within: 10m}
  - &third
    patch: {kind: RayService, name: web, set: {spec.rayClusterConfig.workerGroupSpecs.workers.template.spec.containers.worker.resources.requests.cpu: 600m}}
  - expect: {name: third spec, that: "!services.web.upgrading && services.web.upgrades == 1", for: 15s, within: 20m}
  - expect: {name: third spec, that: loads.main.total.errors == 0}

  # Cancelled: the new spec comes back during the rollback, and the upgrade goes on. The third spec is now the old one.
  - *new
  - expect: {name: cancelled, that: "services.web.newTrafficPercent >= 30 && services.web.newTrafficPercent <= 70", within: 10m}
  - *third
  - let: {cancelled: services.web.newTrafficPercent}
  - expect: {name: cancelled, that: "services.web.rollingBack && services.web.newTrafficPercent < ${cancelled}", within: 10m}
  - *new
  - expect: {name: cancelled, that: "!services.web.upgrading && services.web.upgrades == 2", for: 15s, within: 20m}
  - expect: {name: cancelled, that: loads.main.total.errors == 0}
