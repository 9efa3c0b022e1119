scenario: loads.yaml
params: {options: 'num_replicas: 1, max_ongoing_requests: 5', rate: "50", users: "10", wait: 20ms}
runs:
  - {scope: step, subject: ready, name: time, unit: seconds, values: [25.057, 20.494, 26.781]}
  - {scope: load, subject: closed, name: rps, unit: perSecond, values: [101.833, 104.333, 98.417]}
  - {scope: load, subject: closed, name: p50Ms, unit: milliseconds, values: [99.839, 97.279, 101.887]}
  - {scope: load, subject: closed, name: p99Ms, unit: milliseconds, values: [164.863, 149.503, 157.695]}
  - {scope: load, subject: closed, name: errorShare, unit: fraction, values: [0, 0, 0]}
  - {scope: load, subject: open, name: rps, unit: perSecond, values: [49.917, 49.917, 49.917]}
  - {scope: load, subject: open, name: p50Ms, unit: milliseconds, values: [27.647, 29.183, 30.335]}
  - {scope: load, subject: open, name: p99Ms, unit: milliseconds, values: [33.023, 38.911, 40.703]}
  - {scope: load, subject: open, name: errorShare, unit: fraction, values: [0, 0, 0]}
