scenario: loads.yaml
params: {options: 'num_replicas: 1, max_ongoing_requests: 20', rate: "120", users: "30", wait: 10ms}
runs:
  - {scope: step, subject: ready, name: time, unit: seconds, values: [20.769, 17.629, 18.311]}
  - {scope: load, subject: closed, name: rps, unit: perSecond, values: [346.417, 305, 315.333]}
  - {scope: load, subject: closed, name: p50Ms, unit: milliseconds, values: [81.407, 91.647, 89.087]}
  - {scope: load, subject: closed, name: p99Ms, unit: milliseconds, values: [164.863, 186.367, 205.823]}
  - {scope: load, subject: closed, name: errorShare, unit: fraction, values: [0, 0, 0]}
  - {scope: load, subject: open, name: rps, unit: perSecond, values: [119.833, 119.917, 119.833]}
  - {scope: load, subject: open, name: p50Ms, unit: milliseconds, values: [17.791, 21.247, 17.279]}
  - {scope: load, subject: open, name: p99Ms, unit: milliseconds, values: [49.151, 49.663, 33.023]}
  - {scope: load, subject: open, name: errorShare, unit: fraction, values: [0, 0, 0]}
