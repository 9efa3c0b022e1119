scenario: loads.yaml
params: {headCPUs: "0", options: 'num_replicas: 1, max_ongoing_requests: 5', rate: "50", users: "10", wait: 20ms, workers: "1"}
runs:
  - {scope: step, subject: ready, name: time, unit: seconds, values: [25.662, 21.746, 22.096]}
  - {scope: load, subject: closed, name: rps, unit: perSecond, values: [117.917, 116.333, 92.167]}
  - {scope: load, subject: closed, name: p50Ms, unit: milliseconds, values: [77.311, 76.799, 100.351]}
  - {scope: load, subject: closed, name: p99Ms, unit: milliseconds, values: [242.687, 258.047, 227.327]}
  - {scope: load, subject: closed, name: errorShare, unit: fraction, values: [0, 0, 0]}
  - {scope: load, subject: open, name: rps, unit: perSecond, values: [49.917, 49.917, 49.917]}
  - {scope: load, subject: open, name: p50Ms, unit: milliseconds, values: [29.311, 29.055, 31.743]}
  - {scope: load, subject: open, name: p99Ms, unit: milliseconds, values: [37.887, 38.911, 49.151]}
  - {scope: load, subject: open, name: errorShare, unit: fraction, values: [0, 0, 0]}
