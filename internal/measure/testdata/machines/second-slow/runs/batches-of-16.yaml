scenario: batching.yaml
params: {batch: "16", options: 'num_replicas: 1, max_ongoing_requests: 32', rate: "50", users: "24", wait: 80ms}
heldOut: true
runs:
  - {scope: step, subject: ready, name: time, unit: seconds, values: [18.244, 17.072, 20.707]}
  - {scope: load, subject: closed, name: rps, unit: perSecond, values: [48.667, 39, 36.167]}
  - {scope: load, subject: closed, name: p50Ms, unit: milliseconds, values: [483.327, 720.895, 724.991]}
  - {scope: load, subject: closed, name: p99Ms, unit: milliseconds, values: [569.343, 733.183, 806.911]}
  - {scope: load, subject: closed, name: errorShare, unit: fraction, values: [0, 0, 0]}
  - {scope: load, subject: open, name: rps, unit: perSecond, values: [21, 19.917, 20.333]}
  - {scope: load, subject: open, name: p50Ms, unit: milliseconds, values: [7110.655, 8159.231, 7110.655]}
  - {scope: load, subject: open, name: p99Ms, unit: milliseconds, values: [16646.143, 16580.607, 16056.319]}
  - {scope: load, subject: open, name: errorShare, unit: fraction, values: [0, 0, 0]}
