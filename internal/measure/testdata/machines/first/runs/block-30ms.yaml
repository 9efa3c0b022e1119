scenario: loads.yaml
params: {mode: sync, options: 'num_replicas: 1, max_ongoing_requests: 5', rate: "20", users: "3", wait: 30ms}
runs:
  - {scope: step, subject: ready, name: time, unit: seconds, values: [19.966, 17.751, 17.383]}
  - {scope: load, subject: closed, name: rps, unit: perSecond, values: [32.833, 32.75, 32.833]}
  - {scope: load, subject: closed, name: p50Ms, unit: milliseconds, values: [91.647, 91.647, 91.647]}
  - {scope: load, subject: closed, name: p99Ms, unit: milliseconds, values: [95.743, 95.743, 94.719]}
  - {scope: load, subject: closed, name: errorShare, unit: fraction, values: [0, 0, 0]}
  - {scope: load, subject: open, name: rps, unit: perSecond, values: [20, 20, 20]}
  - {scope: load, subject: open, name: p50Ms, unit: milliseconds, values: [38.143, 38.399, 37.631]}
  - {scope: load, subject: open, name: p99Ms, unit: milliseconds, values: [41.727, 42.495, 41.983]}
  - {scope: load, subject: open, name: errorShare, unit: fraction, values: [0, 0, 0]}
