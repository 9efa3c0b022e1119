scenario: groups.yaml
params: {autoscaler: v1, strategy: STRICT_PACK, workers: "1"}
heldOut: true
runs:
  - {scope: step, subject: scale-up, name: time, unit: seconds, values: [17.725, 15.352, 15.895]}
  - {scope: step, subject: scale-down, name: time, unit: seconds, values: [11.931, 12.314, 11.237]}
