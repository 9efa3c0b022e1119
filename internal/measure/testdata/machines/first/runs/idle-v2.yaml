scenario: idle.yaml
params: {autoscaler: v2, idle: "10", workers: "2"}
heldOut: true
runs:
  - {scope: step, subject: scale-up, name: time, unit: seconds, values: [16.072, 18.297, 17.975]}
  - {scope: step, subject: scale-down, name: time, unit: seconds, values: [18.327, 17.202, 18.988]}
