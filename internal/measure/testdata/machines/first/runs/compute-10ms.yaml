scenario: loads.yaml
params: {cpu: 10ms, options: 'num_replicas: 2, max_ongoing_requests: 5', rate: "40", users: "6"}
runs:
  - {scope: step, subject: ready, name: time, unit: seconds, values: [17.351, 19.634, 20.123]}
  - {scope: load, subject: closed, name: rps, unit: perSecond, values: [105.417, 109.5, 93]}
  - {scope: load, subject: closed, name: p50Ms, unit: milliseconds, values: [55.807, 53.503, 64.255]}
  - {scope: load, subject: closed, name: p99Ms, unit: milliseconds, values: [109.055, 110.079, 124.927]}
  - {scope: load, subject: closed, name: errorShare, unit: fraction, values: [0, 0, 0]}
  - {scope: load, subject: open, name: rps, unit: perSecond, values: [40, 40, 40]}
  - {scope: load, subject: open, name: p50Ms, unit: milliseconds, values: [17.151, 17.407, 17.279]}
  - {scope: load, subject: open, name: p99Ms, unit: milliseconds, values: [23.807, 23.295, 22.783]}
  - {scope: load, subject: open, name: errorShare, unit: fraction, values: [0, 0, 0]}
