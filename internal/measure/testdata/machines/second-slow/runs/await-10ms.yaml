scenario: loads.yaml
params: {options: 'num_replicas: 1, max_ongoing_requests: 20', rate: "120", users: "30", wait: 10ms}
runs:
  - {scope: step, subject: ready, name: time, unit: seconds, values: [21.375, 25.205, 20.368]}
  - {scope: load, subject: closed, name: rps, unit: perSecond, values: [135.5, 291.333, 276.833]}
  - {scope: load, subject: closed, name: p50Ms, unit: milliseconds, values: [214.015, 97.279, 103.935]}
  - {scope: load, subject: closed, name: p99Ms, unit: milliseconds, values: [346.111, 183.295, 181.247]}
  - {scope: load, subject: closed, name: errorShare, unit: fraction, values: [0, 0, 0]}
  - {scope: load, subject: open, name: rps, unit: perSecond, values: [119.75, 119.917, 119.75]}
  - {scope: load, subject: open, name: p50Ms, unit: milliseconds, values: [32.767, 32.511, 20.351]}
  - {scope: load, subject: open, name: p99Ms, unit: milliseconds, values: [145.407, 119.295, 36.607]}
  - {scope: load, subject: open, name: errorShare, unit: fraction, values: [0, 0, 0]}
