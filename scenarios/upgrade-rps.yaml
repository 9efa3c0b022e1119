# KubeRay's upgrade test under load: 400 RPS must hold for 15 s, and then an upgrade must fail no request.
# It exits 1: on a slow runner the generator's half core cannot send 400 RPS, whatever the other settings are.
# The three upgrades of that test:
#   blue-green    --set surge=100 --set step=100 --set interval=1
#   aggressive    the defaults
#   conservative  --set surge=25 --set step=5 --set interval=10
apiVersion: raysim/v1
kind: Scenario
name: upgrade-rps
params:
  surge: 50
  step: 25
  interval: 5
  maxOngoing: 6
  target: 2
  generatorLimit: 500m
trials: 50
environment:
  nodePools:
    - name: runner
      resources: {cpu: 4, memory: 16Gi}
      # The middle is where a healthy runner gives the 500 RPS or so that were reported.
      # The spread is an assumption: nobody has measured it, and it was not fitted to the published failures.
      speed: {normal: {mean: 3, stddev: 0.36}}
  serve:
    handlers:
      # The test's handler returns a constant.
      SimpleDeployment: {}
steps:
  - apply: manifests/upgrade-service.yaml
    set:
      spec.upgradeStrategy.clusterUpgradeOptions.maxSurgePercent: ${surge}
      spec.upgradeStrategy.clusterUpgradeOptions.stepSizePercent: ${step}
      spec.upgradeStrategy.clusterUpgradeOptions.intervalSeconds: ${interval}
      spec.serveConfigV2.applications.app.deployments.SimpleDeployment.max_ongoing_requests: ${maxOngoing}
      spec.serveConfigV2.applications.app.deployments.SimpleDeployment.autoscaling_config.target_ongoing_requests: ${target}
  - expect: {that: services.web.ready, within: 10m}
  - load:
      service: web
      path: /test
      users: {ramp: {to: 10, over: 1s}}
      background: true
      window: 10s
      timeout: 15m
      # At the middle speed this is 1 ms a request, for Locust and the Ray head that shares its container: an assumption too.
      client: {cpu: 3ms, cpuLimit: "${generatorLimit}"}
  - expect: {name: warm-up, that: loads.main.rps >= 400, for: 15s, within: 2m}
  - patch: {kind: RayService, name: web, set: {spec.rayClusterConfig.workerGroupSpecs.workers.template.spec.containers.worker.resources.requests.cpu: 500m}}
  - expect: {name: upgrade, that: services.web.upgrades == 1, within: 10m}
  - wait: 15s
  - stop: main
  - expect: {that: loads.main.total.errors == 0}
