apiVersion: ray.io/v1
kind: RayService
metadata:
  name: chat
spec:
  serveConfigV2: |
    applications:
      - name: llm
        import_path: ray.serve.llm:build_openai_app
        route_prefix: /
        args:
          ingress_deployment_config:
            num_replicas: 2
          llm_configs:
            - model_loading_config:
                model_id: chat-8b
                model_source: /models/chat-8b
              engine_kwargs:
                max_model_len: 16384
                max_num_seqs: 128
                max_num_batched_tokens: 2048
              deployment_config:
                max_ongoing_requests: 48
                # A replica that is scaled away gets the time to finish its answers.
                graceful_shutdown_timeout_s: 180
                autoscaling_config:
                  min_replicas: 1
                  initial_replicas: 2
                  max_replicas: 8
                  target_ongoing_requests: 32
  rayClusterConfig:
    rayVersion: "2.54.0"
    enableInTreeAutoscaling: true
    headGroupSpec:
      template:
        spec:
          containers:
            - name: ray-head
              image: rayproject/ray-llm:2.54.0-py311-cu128
              resources:
                limits: {cpu: 4, memory: 16Gi}
    workerGroupSpecs:
      - groupName: gpu
        minReplicas: 1
        maxReplicas: 8
        template:
          spec:
            tolerations:
              - {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}
            containers:
              - name: ray-worker
                image: rayproject/ray-llm:2.54.0-py311-cu128
                resources:
                  limits: {cpu: 6, memory: 48Gi, nvidia.com/gpu: 1}
