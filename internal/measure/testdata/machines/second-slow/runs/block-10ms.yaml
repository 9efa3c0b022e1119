scenario: loads.yaml
params: {mode: sync, options: 'num_replicas: 2, max_ongoing_requests: 5', rate: "60", users: "8", wait: 10ms}
heldOut: true
runs:
  - {scope: step, subject: ready, name: time, unit: seconds, values: [25.774, 26.074, 25.615]}
  - {scope: load, subject: closed, name: rps, unit: perSecond, values: [149.333, 179.917, 152.167]}
  - {scope: load, subject: closed, name: p50Ms, unit: milliseconds, values: [51.711, 43.775, 51.455]}
  - {scope: load, subject: closed, name: p99Ms, unit: milliseconds, values: [98.815, 72.191, 93.695]}
  - {scope: load, subject: closed, name: errorShare, unit: fraction, values: [0, 0, 0]}
  - {scope: load, subject: open, name: rps, unit: perSecond, values: [59.917, 59.917, 59.917]}
  - {scope: load, subject: open, name: p50Ms, unit: milliseconds, values: [22.143, 21.503, 21.887]}
  - {scope: load, subject: open, name: p99Ms, unit: milliseconds, values: [29.823, 27.391, 38.143]}
  - {scope: load, subject: open, name: errorShare, unit: fraction, values: [0, 0, 0]}
