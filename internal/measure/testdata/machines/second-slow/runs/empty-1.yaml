scenario: loads.yaml
params: {options: 'num_replicas: 1, max_ongoing_requests: 20', rate: "100", users: "10"}
runs:
  - {scope: step, subject: ready, name: time, unit: seconds, values: [25.908, 25.182, 17.907]}
  - {scope: load, subject: closed, name: rps, unit: perSecond, values: [229, 265.083, 268]}
  - {scope: load, subject: closed, name: p50Ms, unit: milliseconds, values: [42.495, 36.607, 36.351]}
  - {scope: load, subject: closed, name: p99Ms, unit: milliseconds, values: [80.383, 67.583, 62.975]}
  - {scope: load, subject: closed, name: errorShare, unit: fraction, values: [0, 0, 0]}
  - {scope: load, subject: open, name: rps, unit: perSecond, values: [100, 100, 99.917]}
  - {scope: load, subject: open, name: p50Ms, unit: milliseconds, values: [7.263, 7.519, 8.575]}
  - {scope: load, subject: open, name: p99Ms, unit: milliseconds, values: [20.095, 19.711, 55.807]}
  - {scope: load, subject: open, name: errorShare, unit: fraction, values: [0, 0, 0]}
