scenario: idle.yaml
params: {autoscaler: "v1", idle: "20", workers: "1"}
