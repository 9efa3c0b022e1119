scenario: batching.yaml
params: {batch: "16", options: 'num_replicas: 1, max_ongoing_requests: 32', rate: "50", users: "24", wait: 80ms}
heldOut: true
runs:
  - {scope: step, subject: ready, name: time, unit: seconds, values: [17.312, 17.465, 17.229]}
  - {scope: load, subject: closed, name: rps, unit: perSecond, values: [60.417, 50.917, 60.417]}
  - {scope: load, subject: closed, name: p50Ms, unit: milliseconds, values: [405.503, 481.279, 403.455]}
  - {scope: load, subject: closed, name: p99Ms, unit: milliseconds, values: [487.423, 491.519, 487.423]}
  - {scope: load, subject: closed, name: errorShare, unit: fraction, values: [0, 0, 0]}
  - {scope: load, subject: open, name: rps, unit: perSecond, values: [20.417, 19.667, 22.25]}
  - {scope: load, subject: open, name: p50Ms, unit: milliseconds, values: [7733.247, 7995.391, 6160.383]}
  - {scope: load, subject: open, name: p99Ms, unit: milliseconds, values: [16580.607, 19398.655, 13631.487]}
  - {scope: load, subject: open, name: errorShare, unit: fraction, values: [0, 0, 0]}
