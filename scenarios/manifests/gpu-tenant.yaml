apiVersion: v1
kind: Pod
metadata:
  name: tenant
  namespace: others
spec:
  containers:
    - name: main
      image: registry.example/training:1
      resources:
        limits: {cpu: 4, memory: 16Gi, nvidia.com/gpu: 1}
