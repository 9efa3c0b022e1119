scenario: groups.yaml
params: {autoscaler: "v1", strategy: "STRICT_PACK", workers: "1"}
heldOut: true
