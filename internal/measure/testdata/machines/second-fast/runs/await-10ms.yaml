scenario: loads.yaml
params: {options: 'num_replicas: 1, max_ongoing_requests: 20', rate: "120", users: "30", wait: 10ms}
runs:
  - {scope: step, subject: ready, name: time, unit: seconds, values: [17.188, 17.177, 17.388]}
  - {scope: load, subject: closed, name: rps, unit: perSecond, values: [391.417, 371.333, 367.083]}
  - {scope: load, subject: closed, name: p50Ms, unit: milliseconds, values: [73.727, 77.823, 79.359]}
  - {scope: load, subject: closed, name: p99Ms, unit: milliseconds, values: [130.047, 135.167, 139.263]}
  - {scope: load, subject: closed, name: errorShare, unit: fraction, values: [0, 0, 0]}
  - {scope: load, subject: open, name: rps, unit: perSecond, values: [119.917, 119.917, 119.917]}
  - {scope: load, subject: open, name: p50Ms, unit: milliseconds, values: [14.015, 14.207, 14.143]}
  - {scope: load, subject: open, name: p99Ms, unit: milliseconds, values: [20.223, 21.119, 20.351]}
  - {scope: load, subject: open, name: errorShare, unit: fraction, values: [0, 0, 0]}
