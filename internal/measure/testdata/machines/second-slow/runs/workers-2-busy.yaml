scenario: loads.yaml
params: {headCPUs: "0", options: 'num_replicas: 2, max_ongoing_requests: 10', rate: "70", users: "20", wait: 10ms, workers: "2"}
heldOut: true
runs:
  - {scope: step, subject: ready, name: time, unit: seconds, values: [30.474, 27.027, 36.351]}
  - {scope: load, subject: closed, name: rps, unit: perSecond, values: [210.667, 168.417, 140.083]}
  - {scope: load, subject: closed, name: p50Ms, unit: milliseconds, values: [90.111, 110.079, 137.215]}
  - {scope: load, subject: closed, name: p99Ms, unit: milliseconds, values: [179.199, 259.071, 262.143]}
  - {scope: load, subject: closed, name: errorShare, unit: fraction, values: [0, 0, 0]}
  - {scope: load, subject: open, name: rps, unit: perSecond, values: [69.917, 69.833, 69.917]}
  - {scope: load, subject: open, name: p50Ms, unit: milliseconds, values: [18.943, 24.447, 26.623]}
  - {scope: load, subject: open, name: p99Ms, unit: milliseconds, values: [30.079, 55.039, 62.207]}
  - {scope: load, subject: open, name: errorShare, unit: fraction, values: [0, 0, 0]}
