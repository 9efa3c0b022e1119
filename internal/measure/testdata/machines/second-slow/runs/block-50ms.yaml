scenario: loads.yaml
params: {mode: sync, options: 'num_replicas: 3, max_ongoing_requests: 2', rate: "25", users: "5", wait: 50ms}
heldOut: true
runs:
  - {scope: step, subject: ready, name: time, unit: seconds, values: [25.422, 20.619, 24.909]}
  - {scope: load, subject: closed, name: rps, unit: perSecond, values: [57.25, 56.5, 57.333]}
  - {scope: load, subject: closed, name: p50Ms, unit: milliseconds, values: [91.647, 92.671, 92.159]}
  - {scope: load, subject: closed, name: p99Ms, unit: milliseconds, values: [112.127, 116.223, 112.639]}
  - {scope: load, subject: closed, name: errorShare, unit: fraction, values: [0, 0, 0]}
  - {scope: load, subject: open, name: rps, unit: perSecond, values: [24.917, 24.917, 24.917]}
  - {scope: load, subject: open, name: p50Ms, unit: milliseconds, values: [59.903, 60.415, 58.879]}
  - {scope: load, subject: open, name: p99Ms, unit: milliseconds, values: [73.215, 74.239, 72.703]}
  - {scope: load, subject: open, name: errorShare, unit: fraction, values: [0, 0, 0]}
