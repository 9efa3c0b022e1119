scenario: loads.yaml
params: {cpu: 15ms, options: 'num_replicas: 1, max_ongoing_requests: 5', rate: "30", users: "5"}
heldOut: true
runs:
  - {scope: step, subject: ready, name: time, unit: seconds, values: [25.517, 20.226, 20.491]}
  - {scope: load, subject: closed, name: rps, unit: perSecond, values: [47.583, 46, 43.167]}
  - {scope: load, subject: closed, name: p50Ms, unit: milliseconds, values: [104.959, 107.519, 114.687]}
  - {scope: load, subject: closed, name: p99Ms, unit: milliseconds, values: [152.575, 163.839, 178.175]}
  - {scope: load, subject: closed, name: errorShare, unit: fraction, values: [0, 0, 0]}
  - {scope: load, subject: open, name: rps, unit: perSecond, values: [30, 30, 30]}
  - {scope: load, subject: open, name: p50Ms, unit: milliseconds, values: [25.087, 24.447, 26.751]}
  - {scope: load, subject: open, name: p99Ms, unit: milliseconds, values: [34.303, 30.591, 37.375]}
  - {scope: load, subject: open, name: errorShare, unit: fraction, values: [0, 0, 0]}
