apiVersion: v1
kind: Pod
metadata:
  name: gpu
spec:
  runtimeClassName: nvidia
  terminationGracePeriodSeconds: 0
  containers:
    - name: main
      image: registry.example/inference-server:1
      resources:
        limits: {cpu: 200m, memory: 250Mi, nvidia.com/gpu: 1}
