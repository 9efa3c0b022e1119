apiVersion: v1
kind: Pod
metadata:
  name: tenant
  namespace: other-team
spec:
  restartPolicy: Never
  containers:
    - name: batch
      image: busybox:1.37
      resources:
        requests: {cpu: 500m, memory: 3Gi}
