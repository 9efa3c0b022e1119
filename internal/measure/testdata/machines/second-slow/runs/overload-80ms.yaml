scenario: loads.yaml
params: {options: 'num_replicas: 2, max_ongoing_requests: 2, max_queued_requests: 5', rate: "80", users: "6", wait: 80ms}
heldOut: true
runs:
  - {scope: step, subject: ready, name: time, unit: seconds, values: [20.314, 20.563, 26.179]}
  - {scope: load, subject: closed, name: rps, unit: perSecond, values: [41.5, 40.667, 39.5]}
  - {scope: load, subject: closed, name: p50Ms, unit: milliseconds, values: [145.407, 146.431, 152.575]}
  - {scope: load, subject: closed, name: p99Ms, unit: milliseconds, values: [187.391, 193.535, 197.631]}
  - {scope: load, subject: closed, name: errorShare, unit: fraction, values: [0, 0.012, 0]}
  - {scope: load, subject: open, name: rps, unit: perSecond, values: [34, 29.75, 31.333]}
  - {scope: load, subject: open, name: p50Ms, unit: milliseconds, values: [200.703, 307.199, 460.799]}
  - {scope: load, subject: open, name: p99Ms, unit: milliseconds, values: [344.063, 2359.295, 1818.623]}
  - {scope: load, subject: open, name: errorShare, unit: fraction, values: [0.566, 0.589, 0.573]}
