scenario: loads.yaml
params: {options: 'num_replicas: 3, max_ongoing_requests: 5', rate: "120", users: "6"}
heldOut: true
runs:
  - {scope: step, subject: ready, name: time, unit: seconds, values: [24.968, 19.787, 19.916]}
  - {scope: load, subject: closed, name: rps, unit: perSecond, values: [224.083, 249.167, 290.167]}
  - {scope: load, subject: closed, name: p50Ms, unit: milliseconds, values: [25.727, 23.039, 19.839]}
  - {scope: load, subject: closed, name: p99Ms, unit: milliseconds, values: [47.359, 46.079, 38.143]}
  - {scope: load, subject: closed, name: errorShare, unit: fraction, values: [0, 0, 0]}
  - {scope: load, subject: open, name: rps, unit: perSecond, values: [120, 120, 120]}
  - {scope: load, subject: open, name: p50Ms, unit: milliseconds, values: [6.559, 6.431, 6.975]}
  - {scope: load, subject: open, name: p99Ms, unit: milliseconds, values: [40.447, 59.647, 35.583]}
  - {scope: load, subject: open, name: errorShare, unit: fraction, values: [0, 0, 0]}
