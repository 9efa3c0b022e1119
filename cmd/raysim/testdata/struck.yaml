# Every kind of fault strikes, and in the end web has no node.
apiVersion: raysim/v1
kind: Scenario
environment:
  timing: instant
  nodePools:
    - {name: own, count: 1, pricePerHour: 2, resources: {cpu: 4, memory: 8Gi}, labels: {pool: own}}
    - {name: spot, count: 1, lifetime: 70m, resources: {cpu: 4, memory: 8Gi}, labels: {pool: spot}}
steps:
  - apply:
      - apiVersion: apps/v1
        kind: Deployment
        metadata: {name: web}
        spec:
          selector: {matchLabels: {app: web}}
          template:
            metadata: {labels: {app: web}}
            spec: {nodeSelector: {pool: own}, containers: [{name: main, image: main}]}
      - apiVersion: apps/v1
        kind: Deployment
        metadata: {name: other}
        spec:
          selector: {matchLabels: {app: other}}
          template:
            metadata: {labels: {app: other}}
            spec: {nodeSelector: {pool: spot}, containers: [{name: main, image: main}]}
  - faults: {every: 10m, count: 2, drain: {pool: own, for: 1m}}
  - wait: 30m
  - delete: {kind: Pod, selector: app=web}
  - wait: 1h
  - fail: {pool: own}
  - wait: 30m
  - expect: "'web' in podNodes && cost < 50"
