scenario: idle.yaml
params: {autoscaler: "v2", idle: "10", workers: "2"}
heldOut: true
