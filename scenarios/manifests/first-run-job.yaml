apiVersion: ray.io/v1
kind: RayJob
metadata:
  name: first-run-job
  annotations:
    raysim/runtime: 5s
spec:
  clusterSelector:
    ray.io/cluster: first-run
  # KubeRay submits the job itself, so there is no submitter pod to admit.
  submissionMode: HTTPMode
  entrypoint: >-
    python -c "import ray; square = ray.remote(lambda n: n * n); assert ray.get([square.remote(n) for n in range(4)]) == [0, 1, 4, 9]"
