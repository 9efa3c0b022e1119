scenario: groups.yaml
params: {autoscaler: "v2", strategy: "STRICT_SPREAD", workers: "2"}
