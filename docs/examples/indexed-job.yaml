# Spreads 10,000 trials over ten pods, and judges them together.
# Put your own build of the Dockerfile in place of raysim:latest, and a scenario of yours on the volume.
# If only root may write to a new volume of your storage class, give both pods an fsGroup. OpenShift sets one itself.
#
#   kubectl apply -f indexed-job.yaml
#   kubectl wait --for=condition=Complete --timeout=1h job/raysim-shards
#   kubectl patch job raysim-verdict -p '{"spec": {"suspend": false}}'
#   kubectl logs --follow job/raysim-verdict
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: raysim-results
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests: {storage: 1Gi}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: raysim-shards
spec:
  completionMode: Indexed
  completions: 10
  parallelism: 10
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
      containers:
        - name: raysim
          image: raysim:latest
          args:
            - run
            - scenarios/scale-down.yaml
            - --trials=10000
            - --max-flake-rate=10%
            # The Job's index starts at 0, and the count is its completions.
            - --shard=$(JOB_COMPLETION_INDEX)+1/10
            - --details
            - --output=json=shard-$(JOB_COMPLETION_INDEX).json
          resources:
            requests: {cpu: 2, memory: 512Mi}
          securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
          volumeMounts:
            - {name: results, mountPath: /data}
      volumes:
        - name: results
          persistentVolumeClaim: {claimName: raysim-results}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: raysim-verdict
spec:
  suspend: true
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
      containers:
        - name: raysim
          image: raysim:latest
          args: [report, ., --output=html=report.html]
          securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
          volumeMounts:
            - {name: results, mountPath: /data}
      volumes:
        - name: results
          persistentVolumeClaim: {claimName: raysim-results}
