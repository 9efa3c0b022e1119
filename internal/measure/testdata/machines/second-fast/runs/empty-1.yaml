scenario: loads.yaml
params: {options: 'num_replicas: 1, max_ongoing_requests: 20', rate: "100", users: "10"}
runs:
  - {scope: step, subject: ready, name: time, unit: seconds, values: [17.276, 17.043, 17.101]}
  - {scope: load, subject: closed, name: rps, unit: perSecond, values: [424.833, 399.75, 427.083]}
  - {scope: load, subject: closed, name: p50Ms, unit: milliseconds, values: [23.167, 24.575, 22.783]}
  - {scope: load, subject: closed, name: p99Ms, unit: milliseconds, values: [37.631, 40.703, 37.887]}
  - {scope: load, subject: closed, name: errorShare, unit: fraction, values: [0, 0, 0]}
  - {scope: load, subject: open, name: rps, unit: perSecond, values: [100, 100, 100]}
  - {scope: load, subject: open, name: p50Ms, unit: milliseconds, values: [3.855, 4.047, 3.887]}
  - {scope: load, subject: open, name: p99Ms, unit: milliseconds, values: [8.319, 7.231, 7.775]}
  - {scope: load, subject: open, name: errorShare, unit: fraction, values: [0, 0, 0]}
