apiVersion: ray.io/v1
kind: RayCluster
metadata:
  name: first-run
spec:
  headGroupSpec:
    rayStartParams:
      num-cpus: "0"
    template:
      spec:
        # No user is named: the image's is 1000, and OpenShift picks its own, which needs the image's group to read /home/ray.
        securityContext: &pod
          runAsNonRoot: true
          supplementalGroups: [100]
          seccompProfile: {type: RuntimeDefault}
        containers:
          - name: ray-head
            image: ${image}
            # KubeRay copies this to the init container that it gives each worker.
            securityContext: &container
              allowPrivilegeEscalation: false
              capabilities: {drop: [ALL]}
            resources:
              requests: {cpu: 500m, memory: 4Gi}
              limits: {cpu: 1, memory: 4Gi}
  workerGroupSpecs:
    - groupName: workers
      replicas: 1
      rayStartParams: {}
      template:
        spec:
          securityContext: *pod
          containers:
            - name: ray-worker
              image: ${image}
              securityContext: *container
              resources:
                requests: {cpu: 500m, memory: 1Gi}
                limits: {cpu: 1, memory: 2Gi}
