apiVersion: raysim/v1
kind: Scenario
description: What scenarios can say of objects, outcomes and containers. It must hold in the simulator and on the lab.
environment:
  timing: instant
  nodePools: [{name: n, resources: {cpu: 16, memory: 64Gi}}]
  images: {"ray:typo": {pull: never}}
steps:
  - apply:
      apiVersion: ray.io/v1
      kind: RayJob
      metadata: {name: train}
      spec:
        entrypoint: python train.py
        managedBy: ray.io/kuberay-operator
        rayClusterSpec:
          headGroupSpec: {rayStartParams: {}, template: {spec: {containers: [{name: ray, image: "rayproject/ray:2.52.1"}]}}}
          workerGroupSpecs:
            - {groupName: gpu, replicas: 2, maxReplicas: 2, rayStartParams: {}, template: {spec: {containers: [{name: ray, image: "rayproject/ray:2.52.1"}]}}}
  - expect: {that: "object('RayJob', 'train').status.jobStatus == 'RUNNING'", within: 2m}
  - expect: size(objects('Pod', 'ray.io/group=gpu')) == 2 && size(objects('Service', 'ray.io/originated-from-cr-name=train')) == 1
  - expect: condition(object('RayCluster', 'train'), 'HeadPodReady').status == 'True'
  - expect: {that: "events(object('RayJob', 'train')).exists(e, e.reason == 'CreatedRayCluster')", within: 1m}
  - {patch: {kind: RayJob, name: train, set: {spec.managedBy: kueue.x-k8s.io/multikueue}}, refused: immutable}
  - fail: {selector: ray.io/group=gpu, count: 1, container: ray, reason: OOMKilled}
  - expect:
      that: >-
        objects('Pod', 'ray.io/group=gpu').exists(p, p.status.containerStatuses.exists(c,
          c.restartCount == 1 && c.lastState.terminated.reason == 'OOMKilled' && c.lastState.terminated.exitCode == 137))
      within: 1m
  - complete: {kind: RayJob, name: train, outcome: failed}
  - expect: {that: "object('RayJob', 'train').status.reason == 'AppFailed' && jobs.train.status == 'Failed'", within: 2m}

  - apply: {apiVersion: v1, kind: Pod, metadata: {name: typo}, spec: {containers: [{name: c, image: "ray:typo"}]}}
  - expect: {that: "object('Pod', 'typo').status.containerStatuses[0].state.waiting.reason == 'ImagePullBackOff'", within: 1m}

  - apply:
      apiVersion: batch/v1
      kind: Job
      metadata: {name: fit, annotations: {raysim/runtime: 12s, raysim/checkpoint-every: 5s}}
      spec: {template: {spec: {restartPolicy: Never, containers: [{name: c, image: fit}]}}}
  - expect: {that: "size(objects('Pod', 'job-name=fit').filter(p, p.status.phase == 'Running')) == 1", within: 1m}
  - wait: 6s
  - fail: {selector: job-name=fit, exitCode: 3}
  - expect: {that: "jobs.fit.restarts == 1", within: 1m}
  - expect: {that: "jobs.fit.status == 'Complete'", within: 11s}
  - expect: jobs.fit.lost > duration('500ms') && jobs.fit.lost < duration('5s') && object('Job', 'fit').status.failed == 1
