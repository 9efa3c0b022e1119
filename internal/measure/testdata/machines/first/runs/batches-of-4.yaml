scenario: batching.yaml
params: {batch: "4", options: 'num_replicas: 1, max_ongoing_requests: 16', rate: "8", users: "6", wait: 100ms}
runs:
  - {scope: step, subject: ready, name: time, unit: seconds, values: [18.167, 25.592, 17.163]}
  - {scope: load, subject: closed, name: rps, unit: perSecond, values: [29.5, 29.5, 29.5]}
  - {scope: load, subject: closed, name: p50Ms, unit: milliseconds, values: [201.727, 201.727, 201.727]}
  - {scope: load, subject: closed, name: p99Ms, unit: milliseconds, values: [212.991, 217.087, 211.967]}
  - {scope: load, subject: closed, name: errorShare, unit: fraction, values: [0, 0, 0]}
  - {scope: load, subject: open, name: rps, unit: perSecond, values: [7.917, 7.917, 7.917]}
  - {scope: load, subject: open, name: p50Ms, unit: milliseconds, values: [133.119, 133.119, 131.071]}
  - {scope: load, subject: open, name: p99Ms, unit: milliseconds, values: [138.239, 137.215, 137.215]}
  - {scope: load, subject: open, name: errorShare, unit: fraction, values: [0, 0, 0]}
