scenario: loads.yaml
params: {options: 'num_replicas: 1, max_ongoing_requests: 8', rate: "80", users: "6", wait: 40ms}
heldOut: true
runs:
  - {scope: step, subject: ready, name: time, unit: seconds, values: [25.807, 20.405, 19.766]}
  - {scope: load, subject: closed, name: rps, unit: perSecond, values: [112.833, 101.417, 114.083]}
  - {scope: load, subject: closed, name: p50Ms, unit: milliseconds, values: [52.223, 57.343, 51.455]}
  - {scope: load, subject: closed, name: p99Ms, unit: milliseconds, values: [71.679, 87.039, 69.631]}
  - {scope: load, subject: closed, name: errorShare, unit: fraction, values: [0, 0, 0]}
  - {scope: load, subject: open, name: rps, unit: perSecond, values: [79.667, 79.75, 79.75]}
  - {scope: load, subject: open, name: p50Ms, unit: milliseconds, values: [51.199, 48.639, 48.383]}
  - {scope: load, subject: open, name: p99Ms, unit: milliseconds, values: [76.287, 104.959, 59.903]}
  - {scope: load, subject: open, name: errorShare, unit: fraction, values: [0, 0, 0]}
