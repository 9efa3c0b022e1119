scenario: loads.yaml
params: {options: 'num_replicas: 1, max_ongoing_requests: 5', rate: "50", users: "10", wait: 20ms}
runs:
  - {scope: step, subject: ready, name: time, unit: seconds, values: [17.795, 17.459, 17.719]}
  - {scope: load, subject: closed, name: rps, unit: perSecond, values: [103.75, 107.75, 102.583]}
  - {scope: load, subject: closed, name: p50Ms, unit: milliseconds, values: [95.743, 92.671, 95.743]}
  - {scope: load, subject: closed, name: p99Ms, unit: milliseconds, values: [148.479, 145.407, 166.911]}
  - {scope: load, subject: closed, name: errorShare, unit: fraction, values: [0, 0, 0]}
  - {scope: load, subject: open, name: rps, unit: perSecond, values: [49.917, 49.917, 49.917]}
  - {scope: load, subject: open, name: p50Ms, unit: milliseconds, values: [28.031, 28.031, 28.031]}
  - {scope: load, subject: open, name: p99Ms, unit: milliseconds, values: [36.351, 32.767, 35.327]}
  - {scope: load, subject: open, name: errorShare, unit: fraction, values: [0, 0, 0]}
