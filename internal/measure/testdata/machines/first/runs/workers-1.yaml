scenario: loads.yaml
params: {headCPUs: "0", options: 'num_replicas: 1, max_ongoing_requests: 5', rate: "50", users: "10", wait: 20ms, workers: "1"}
runs:
  - {scope: step, subject: ready, name: time, unit: seconds, values: [20.885, 21.7, 20.141]}
  - {scope: load, subject: closed, name: rps, unit: perSecond, values: [102.833, 111.917, 123.5]}
  - {scope: load, subject: closed, name: p50Ms, unit: milliseconds, values: [90.623, 86.015, 81.407]}
  - {scope: load, subject: closed, name: p99Ms, unit: milliseconds, values: [217.087, 186.367, 174.079]}
  - {scope: load, subject: closed, name: errorShare, unit: fraction, values: [0, 0, 0]}
  - {scope: load, subject: open, name: rps, unit: perSecond, values: [49.917, 49.917, 49.917]}
  - {scope: load, subject: open, name: p50Ms, unit: milliseconds, values: [31.359, 29.823, 29.951]}
  - {scope: load, subject: open, name: p99Ms, unit: milliseconds, values: [48.127, 41.215, 42.495]}
  - {scope: load, subject: open, name: errorShare, unit: fraction, values: [0, 0, 0]}
