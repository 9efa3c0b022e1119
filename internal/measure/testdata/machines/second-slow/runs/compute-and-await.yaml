scenario: loads.yaml
params: {cpu: 3ms, options: 'num_replicas: 2, max_ongoing_requests: 5', rate: "50", users: "14", wait: 30ms}
heldOut: true
runs:
  - {scope: step, subject: ready, name: time, unit: seconds, values: [19.667, 20.611, 20.447]}
  - {scope: load, subject: closed, name: rps, unit: perSecond, values: [116.667, 119, 101.75]}
  - {scope: load, subject: closed, name: p50Ms, unit: milliseconds, values: [112.127, 109.055, 125.439]}
  - {scope: load, subject: closed, name: p99Ms, unit: milliseconds, values: [247.807, 244.735, 317.439]}
  - {scope: load, subject: closed, name: errorShare, unit: fraction, values: [0, 0, 0]}
  - {scope: load, subject: open, name: rps, unit: perSecond, values: [49.917, 49.833, 49.833]}
  - {scope: load, subject: open, name: p50Ms, unit: milliseconds, values: [40.191, 45.055, 46.079]}
  - {scope: load, subject: open, name: p99Ms, unit: milliseconds, values: [50.175, 58.111, 60.159]}
  - {scope: load, subject: open, name: errorShare, unit: fraction, values: [0, 0, 0]}
