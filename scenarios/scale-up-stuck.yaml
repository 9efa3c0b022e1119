# A scale-up that never arrives. Four tasks meet three CPUs, so the autoscaler adds a worker, but no node has the
# memory for it. That Pending pod counts towards minReplicas, so the autoscaler later removes the running worker
# instead, and the test finds one worker where it expects two. It exits 1.
#
# The sizes and steps are those of an end-to-end test in project-codeflare/codeflare-sdk, pull request 1077.
# With --set nodeMemory=16G the worker fits.
apiVersion: raysim/v1
kind: Scenario
name: scale-up-stuck
params: {nodeMemory: 9500M}
environment:
  nodePools:
    - name: master
      count: 3
      resources: {cpu: 8, memory: 32G}
      taints: [{key: node-role.kubernetes.io/master, effect: NoSchedule}]
    - name: worker
      count: 2
      resources: {cpu: 8, memory: "${nodeMemory}"}
steps:
  - apply:
      apiVersion: v1
      kind: Node
      metadata: {name: cordoned}
      spec: {unschedulable: true}
      status:
        allocatable: {cpu: 8, memory: 32G, pods: 110}
  - apply:
      apiVersion: ray.io/v1
      kind: RayCluster
      metadata: {name: demo}
      spec:
        rayVersion: 2.52.1
        enableInTreeAutoscaling: true
        autoscalerOptions: {idleTimeoutSeconds: 60}
        headGroupSpec:
          rayStartParams: {num-gpus: "0"}
          template:
            spec:
              containers:
                - name: ray-head
                  image: rayproject/ray:2.52.1
                  resources:
                    requests: {cpu: 1, memory: 7G}
                    limits: {cpu: 1500m, memory: 8G}
        workerGroupSpecs:
          - groupName: small
            replicas: 1
            minReplicas: 1
            maxReplicas: 4
            rayStartParams: {num-gpus: "0"}
            template:
              spec:
                containers:
                  - name: ray-worker
                    image: rayproject/ray:2.52.1
                    resources:
                      requests: {cpu: 1, memory: 5G}
                      limits: {cpu: 1, memory: 6G}
  - expect: {name: started, that: "clusters['demo'].readyWorkers == 1", within: 10m}
  - tasks: {name: burst, cluster: demo, count: 4, resources: {CPU: 1}, duration: 3m}
  - await: burst
  - expect: {name: scaled up, that: "clusters['demo'].workerPods >= 2", within: 15m}
