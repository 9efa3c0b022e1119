scenario: groups.yaml
params: {autoscaler: v2, strategy: STRICT_SPREAD, workers: "2"}
runs:
  - {scope: step, subject: scale-up, name: time, unit: seconds, values: [16.571, 18.572, 18.381]}
  - {scope: step, subject: scale-down, name: time, unit: seconds, values: [20.948, 20.236, 20.705]}
