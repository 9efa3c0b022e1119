# tenfold 16: Replicas of a language model, with two requests a second for each
environment:
  nodePools: [{name: node, count: {{div .Size 8 | add 1}}, resources: {cpu: 64, memory: 512Gi, nvidia.com/gpu: 8}, speed: 2}]
  serve:
    handlers:
      LLMServer:chat-8b:
        startup: 75s
        llm:
          kvCacheTokens: 110000
          # These figures are made up.
          measurements: |
            concurrency,input_tokens,output_tokens,range_ratio,ttft_ms,tpot_ms
            1,1000,250,0.2,115,22
            8,1000,250,0.2,215,26
            32,1000,250,0.2,380,37
            96,1000,250,0.2,850,68
steps:
  - apply:
      apiVersion: ray.io/v1
      kind: RayService
      metadata: {name: chat}
      spec:
        serveConfigV2: |
          applications:
            - name: llm
              import_path: ray.serve.llm:build_openai_app
              args:
                ingress_deployment_config: {num_replicas: {{.Size}}}
                llm_configs:
                  - model_loading_config: {model_id: chat-8b}
                    deployment_config: {autoscaling_config: {min_replicas: {{.Size}}, max_replicas: {{.Size}}}}
        rayClusterConfig:
          headGroupSpec:
            template: {spec: {containers: [{name: ray, image: "rayproject/ray-llm:2.54.0", resources: {limits: {cpu: 4, memory: 16Gi}}}]}}
          workerGroupSpecs:
            - groupName: gpu
              replicas: {{.Size}}
              maxReplicas: {{.Size}}
              template:
                spec: {containers: [{name: ray, image: "rayproject/ray-llm:2.54.0", resources: {limits: {cpu: 6, memory: 48Gi, nvidia.com/gpu: 1}}}]}
  - expect: {that: services.chat.ready, within: 1h}
  - load:
      service: chat
      duration: 5m
      rate: {poisson: {{mul .Size 2}}}
      client: {newConnections: true}
      tokens: {input: {lognormal: {median: 800, p95: 2500}}, output: {lognormal: {median: 200, p95: 600}}}
  - expect: loads.main.total.errors == 0 && loads.main.total.rps > 1.7 * {{.Size}}.0
