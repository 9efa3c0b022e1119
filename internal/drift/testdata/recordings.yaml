- name: Argo CD backs off
  kind: Application
  spec: 'syncPolicy: {automated: {selfHeal: true}}'
  group: 'replicas: 1, maxReplicas: 4'
  steps:
    - set: {replicas: 3}
      watch: 6m40s
      after: 900ms
      then: {replicas: 1, maxReplicas: 4}
    - set: {replicas: 3}
      watch: 6m40s
      after: 1.8s
      then: {replicas: 1, maxReplicas: 4}
    - set: {replicas: 3}
      watch: 6m40s
      after: 6.1s
      then: {replicas: 1, maxReplicas: 4}
    - set: {replicas: 3}
      watch: 6m40s
      after: 17.7s
      then: {replicas: 1, maxReplicas: 4}
    - set: {replicas: 3}
      watch: 6m40s
      after: 54.2s
      then: {replicas: 1, maxReplicas: 4}
    - set: {replicas: 3}
      watch: 6m40s
      after: 2m41.8s
      then: {replicas: 1, maxReplicas: 4}
    - set: {replicas: 3}
      watch: 6m40s
      after: 5m0s
      then: {replicas: 1, maxReplicas: 4}
- name: Argo CD makes a deleted object again
  kind: Application
  spec: 'syncPolicy: {automated: {selfHeal: true}}'
  group: 'replicas: 1, maxReplicas: 4'
  steps:
    - delete: true
      watch: 30s
      after: 900ms
      then: {replicas: 1, maxReplicas: 4}
    - delete: true
      watch: 30s
      after: 2.4s
      then: {replicas: 1, maxReplicas: 4}
    - delete: true
      watch: 30s
      after: 6.4s
      then: {replicas: 1, maxReplicas: 4}
- name: a commit ends the back-off
  kind: Application
  spec: 'syncPolicy: {automated: {selfHeal: true}}'
  group: 'replicas: 1, maxReplicas: 4'
  steps:
    - set: {replicas: 3}
      watch: 30s
      after: 1.5s
      then: {replicas: 1, maxReplicas: 4}
    - set: {replicas: 3}
      watch: 30s
      after: 2.3s
      then: {replicas: 1, maxReplicas: 4}
    - set: {replicas: 3}
      watch: 30s
      after: 6.3s
      then: {replicas: 1, maxReplicas: 4}
    - commit: 'replicas: 2, maxReplicas: 5'
      watch: 15s
      after: 700ms
      then: {replicas: 2, maxReplicas: 5}
    - set: {replicas: 3}
      watch: 30s
      after: 600ms
      then: {replicas: 2, maxReplicas: 5}
    - set: {replicas: 3}
      watch: 30s
      after: 1.6s
      then: {replicas: 2, maxReplicas: 5}
    - set: {replicas: 3}
      watch: 30s
      after: 6.2s
      then: {replicas: 2, maxReplicas: 5}
- name: rest does not end the back-off
  kind: Application
  spec: 'syncPolicy: {automated: {selfHeal: true}}'
  group: 'replicas: 1, maxReplicas: 4'
  steps:
    - set: {replicas: 3}
      watch: 30s
      after: 1.5s
      then: {replicas: 1, maxReplicas: 4}
    - set: {replicas: 3}
      watch: 30s
      after: 2.2s
      then: {replicas: 1, maxReplicas: 4}
    - set: {replicas: 3}
      watch: 30s
      after: 6.1s
      then: {replicas: 1, maxReplicas: 4}
    - set: {replicas: 1}
      watch: 25s
      then: {replicas: 1, maxReplicas: 4}
    - set: {replicas: 3}
      watch: 1m30s
      after: 400ms
      then: {replicas: 1, maxReplicas: 4}
    - set: {replicas: 3}
      watch: 1m30s
      after: 53.8s
      then: {replicas: 1, maxReplicas: 4}
- name: without selfHeal
  kind: Application
  spec: 'syncPolicy: {automated: {}}'
  group: 'replicas: 1, maxReplicas: 4'
  steps:
    - set: {replicas: 3}
      watch: 10s
      then: {replicas: 3, maxReplicas: 4}
    - delete: true
      watch: 10s
- name: an ignored difference goes with the next sync
  kind: Application
  spec: 'syncPolicy: {automated: {selfHeal: true}}, ignoreDifferences: [{group: ray.io, kind: RayCluster, jsonPointers: [/spec/workerGroupSpecs/0/replicas]}]'
  group: 'replicas: 1, maxReplicas: 4'
  steps:
    - set: {replicas: 3}
      watch: 10s
      then: {replicas: 3, maxReplicas: 4}
    - set: {maxReplicas: 9}
      watch: 10s
      after: 400ms
      then: {replicas: 1, maxReplicas: 4}
- name: an ignored difference is respected
  kind: Application
  spec: 'syncPolicy: {automated: {selfHeal: true}, syncOptions: [RespectIgnoreDifferences=true]}, ignoreDifferences: [{group: ray.io, kind: RayCluster, jqPathExpressions: [".spec.workerGroupSpecs[].replicas"]}]'
  group: 'replicas: 1, maxReplicas: 4'
  steps:
    - set: {replicas: 3}
      watch: 10s
      then: {replicas: 3, maxReplicas: 4}
    - set: {maxReplicas: 9}
      watch: 10s
      then: {replicas: 3, maxReplicas: 9}
    - delete: true
      watch: 15s
- name: ignored for another name
  kind: Application
  spec: 'syncPolicy: {automated: {selfHeal: true}}, ignoreDifferences: [{group: ray.io, kind: RayCluster, name: other, jsonPointers: [/spec/workerGroupSpecs/0/replicas]}]'
  group: 'replicas: 1, maxReplicas: 4'
  steps:
    - set: {replicas: 3}
      watch: 10s
      after: 600ms
      then: {replicas: 1, maxReplicas: 4}
- name: Argo CD and a field that is left out
  kind: Application
  spec: 'syncPolicy: {automated: {selfHeal: true}}'
  group: 'maxReplicas: 4'
  steps:
    - set: {replicas: 3}
      watch: 10s
      then: {replicas: 3, maxReplicas: 4}
    - set: {maxReplicas: 9}
      watch: 10s
      after: 500ms
      then: {replicas: 0, maxReplicas: 4}
- name: Argo CD applies on the server
  kind: Application
  spec: 'syncPolicy: {automated: {selfHeal: true}, syncOptions: [ServerSideApply=true]}'
  group: 'maxReplicas: 4'
  steps:
    - set: {replicas: 3}
      watch: 10s
      then: {replicas: 3, maxReplicas: 4}
    - set: {maxReplicas: 9}
      watch: 10s
      after: 300ms
      then: {replicas: 3, maxReplicas: 4}
- name: Argo CD and an annotation for Flux
  kind: Application
  spec: 'syncPolicy: {automated: {selfHeal: true}}'
  group: 'replicas: 1, maxReplicas: 4'
  annotations: 'kustomize.toolkit.fluxcd.io/ssa: IfNotPresent'
  steps:
    - set: {replicas: 3}
      watch: 10s
      after: 600ms
      then: {replicas: 1, maxReplicas: 4}
- name: Flux acts at its interval
  kind: Kustomization
  spec: 'interval: 15s'
  group: 'replicas: 1, maxReplicas: 4'
  steps:
    - set: {replicas: 3}
      watch: 30s
      after: 12.6s
      then: {replicas: 1, maxReplicas: 4}
    - delete: true
      watch: 30s
      after: 15s
      then: {replicas: 1, maxReplicas: 4}
    - set: {maxReplicas: 9}
      watch: 30s
      after: 15.6s
      then: {replicas: 1, maxReplicas: 4}
- name: a commit restarts the interval
  kind: Kustomization
  spec: 'interval: 15s'
  group: 'replicas: 1, maxReplicas: 4'
  steps:
    - set: {replicas: 1}
      watch: 5s
      then: {replicas: 1, maxReplicas: 4}
    - commit: 'replicas: 2, maxReplicas: 5'
      watch: 15s
      after: 100ms
      then: {replicas: 2, maxReplicas: 5}
    - set: {replicas: 3}
      watch: 30s
      after: 15.2s
      then: {replicas: 2, maxReplicas: 5}
- name: Flux and a field that is left out
  kind: Kustomization
  spec: 'interval: 15s'
  group: 'maxReplicas: 4'
  steps:
    - set: {replicas: 3}
      watch: 17s
      then: {replicas: 3, maxReplicas: 4}
    - set: {maxReplicas: 9}
      watch: 30s
      after: 10.4s
      then: {replicas: 3, maxReplicas: 4}
- name: Flux ignores a path
  kind: Kustomization
  spec: 'interval: 15s, ignore: [{paths: [/spec/workerGroupSpecs/0/replicas], target: {kind: RayCluster}}]'
  group: 'replicas: 1, maxReplicas: 4'
  steps:
    - set: {replicas: 3}
      watch: 17s
      then: {replicas: 3, maxReplicas: 4}
    - set: {maxReplicas: 9}
      watch: 30s
      after: 9.7s
      then: {replicas: 3, maxReplicas: 4}
    - delete: true
      watch: 30s
      after: 14.7s
      then: {replicas: 1, maxReplicas: 4}
- name: Flux ignores a path of another name
  kind: Kustomization
  spec: 'interval: 15s, ignore: [{paths: [/spec/workerGroupSpecs/0/replicas], target: {name: dem}}]'
  group: 'replicas: 1, maxReplicas: 4'
  steps:
    - set: {replicas: 3}
      watch: 30s
      after: 12s
      then: {replicas: 1, maxReplicas: 4}
- name: Flux applies only what is not present
  kind: Kustomization
  spec: 'interval: 15s'
  group: 'replicas: 1, maxReplicas: 4'
  annotations: 'kustomize.toolkit.fluxcd.io/ssa: IfNotPresent'
  steps:
    - set: {replicas: 3}
      watch: 17s
      then: {replicas: 3, maxReplicas: 4}
    - delete: true
      watch: 30s
      after: 9.8s
      then: {replicas: 1, maxReplicas: 4}
- name: Flux and an annotation for Argo CD
  kind: Kustomization
  spec: 'interval: 15s'
  group: 'replicas: 1, maxReplicas: 4'
  annotations: 'argocd.argoproj.io/hook: Sync'
  steps:
    - set: {replicas: 3}
      watch: 30s
      after: 12s
      then: {replicas: 1, maxReplicas: 4}
- name: a commit over an ignored difference
  kind: Application
  spec: 'syncPolicy: {automated: {selfHeal: true}}, ignoreDifferences: [{group: ray.io, kind: RayCluster, jsonPointers: [/spec/workerGroupSpecs/0/replicas]}]'
  group: 'replicas: 1, maxReplicas: 4'
  steps:
    - set: {replicas: 3}
      watch: 5s
      then: {replicas: 3, maxReplicas: 4}
    - commit: 'replicas: 1, maxReplicas: 5'
      watch: 15s
      after: 700ms
      then: {replicas: 1, maxReplicas: 5}
- name: a commit over a respected difference
  kind: Application
  spec: 'syncPolicy: {automated: {selfHeal: true}, syncOptions: [RespectIgnoreDifferences=true]}, ignoreDifferences: [{group: ray.io, kind: RayCluster, jsonPointers: [/spec/workerGroupSpecs/0/replicas]}]'
  group: 'replicas: 1, maxReplicas: 4'
  steps:
    - set: {replicas: 3}
      watch: 5s
      then: {replicas: 3, maxReplicas: 4}
    - commit: 'replicas: 1, maxReplicas: 5'
      watch: 15s
      then: {replicas: 3, maxReplicas: 4}
- name: Flux commits over a field that is left out
  kind: Kustomization
  spec: 'interval: 15s'
  group: 'maxReplicas: 4'
  steps:
    - set: {replicas: 3}
      watch: 2s
      then: {replicas: 3, maxReplicas: 4}
    - commit: 'maxReplicas: 5'
      watch: 10s
      after: 200ms
      then: {replicas: 3, maxReplicas: 5}
- name: Flux owns the whole list
  kuberay: 1.7.0
  kind: Kustomization
  spec: 'interval: 15s'
  group: 'maxReplicas: 4'
  steps:
    - set: {replicas: 3}
      watch: 17s
      after: 12.9s
      then: {replicas: 0, maxReplicas: 4}
    - set: {replicas: 2}
      watch: 17s
      after: 14.7s
      then: {replicas: 0, maxReplicas: 4}
- name: Flux ignores a path in the whole list
  kuberay: 1.7.0
  kind: Kustomization
  spec: 'interval: 15s, ignore: [{paths: [/spec/workerGroupSpecs/0/replicas]}]'
  group: 'replicas: 1, maxReplicas: 4'
  steps:
    - set: {replicas: 3}
      watch: 17s
      then: {replicas: 3, maxReplicas: 4}
    - set: {maxReplicas: 9}
      watch: 17s
      after: 10.3s
      then: {replicas: 3, maxReplicas: 4}
- name: Argo CD applies the whole list on the server
  kuberay: 1.7.0
  kind: Application
  spec: 'syncPolicy: {automated: {selfHeal: true}, syncOptions: [ServerSideApply=true]}'
  group: 'maxReplicas: 4'
  steps:
    - set: {replicas: 3}
      watch: 10s
      after: 5.2s
      then: {replicas: 0, maxReplicas: 4}
    - set: {maxReplicas: 9}
      watch: 10s
      then: {replicas: 0, maxReplicas: 9}
- name: Argo CD and a field that is left out of the whole list
  kuberay: 1.7.0
  kind: Application
  spec: 'syncPolicy: {automated: {selfHeal: true}}'
  group: 'maxReplicas: 4'
  steps:
    - set: {replicas: 3}
      watch: 10s
      then: {replicas: 3, maxReplicas: 4}
    - set: {maxReplicas: 9}
      watch: 10s
      after: 500ms
      then: {replicas: 0, maxReplicas: 4}
