scenario: idle.yaml
params: {autoscaler: v1, idle: "20", workers: "1"}
runs:
  - {scope: step, subject: scale-up, name: time, unit: seconds, values: [16.759, 16.95, 16.016]}
  - {scope: step, subject: scale-down, name: time, unit: seconds, values: [25.795, 24.115, 26.051]}
