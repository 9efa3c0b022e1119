# How many GPUs, and which max_ongoing_requests and target_ongoing_requests, keep p99 time to first token under 2 s in a bursty hour?
#   raysim plan scenarios/llm-burst.yaml --vary maxOngoing=24,48,96 --vary target=8,16,32
# It exits 1 as it is: the second burst outruns the new replicas. The engine's measurements are made up; put your own in their place.
apiVersion: raysim/v1
kind: Scenario
name: llm-burst
params:
  maxOngoing: 48
  target: 32
maxFlakeRate: 10%
environment:
  nodePools:
    - {name: cpu, count: 1, resources: {cpu: 8, memory: 32Gi}, speed: 2, pricePerHour: 0.4}
    # One GPU a node, so the count that plan finds is the most GPUs at once. A node costs only while it is there.
    - name: gpu
      autoscale: true
      count: 2
      min: 1
      max: 8
      resources: {cpu: 8, memory: 64Gi, nvidia.com/gpu: 1}
      taints: [{key: nvidia.com/gpu, effect: NoSchedule}]
      speed: 2
      pricePerHour: 2.2
  serve:
    handlers:
      LLMServer:chat-8b:
        llm: {measurements: measurements/chat-8b.csv, kvCacheTokens: 110000}
        # From the replica's placement until the model is loaded.
        startup: 75s
steps:
  - apply: manifests/chat-service.yaml
    set:
      spec.serveConfigV2.applications.llm.args.llm_configs.0.deployment_config.max_ongoing_requests: ${maxOngoing}
      spec.serveConfigV2.applications.llm.args.llm_configs.0.deployment_config.autoscaling_config.target_ongoing_requests: ${target}
  - expect: {that: services.chat.ready, within: 15m}
  - load:
      service: chat
      duration: 1h
      rate:
        poisson:
          steps:
            - {level: 2, for: 12m}
            - {level: 7, over: 2m, for: 4m}
            - {level: 2, over: 2m, for: 16m}
            - {level: 15, over: 4m, for: 4m}
            - {level: 2, over: 2m}
      tokens:
        input: {lognormal: {median: 800, p95: 2500}}
        output: {lognormal: {median: 200, p95: 600}}
  - expect: {name: first token, that: "loads.main.total.ttftP99 < duration('2s')"}
  - expect: {name: answered, that: loads.main.total.errorShare < 0.001}
