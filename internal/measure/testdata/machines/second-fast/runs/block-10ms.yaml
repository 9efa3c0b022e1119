scenario: loads.yaml
params: {mode: sync, options: 'num_replicas: 2, max_ongoing_requests: 5', rate: "60", users: "8", wait: 10ms}
heldOut: true
runs:
  - {scope: step, subject: ready, name: time, unit: seconds, values: [19.588, 19.39, 19.393]}
  - {scope: load, subject: closed, name: rps, unit: perSecond, values: [189.667, 189.75, 187.5]}
  - {scope: load, subject: closed, name: p50Ms, unit: milliseconds, values: [42.495, 42.239, 42.751]}
  - {scope: load, subject: closed, name: p99Ms, unit: milliseconds, values: [58.879, 58.623, 61.183]}
  - {scope: load, subject: closed, name: errorShare, unit: fraction, values: [0, 0, 0]}
  - {scope: load, subject: open, name: rps, unit: perSecond, values: [60, 60, 60]}
  - {scope: load, subject: open, name: p50Ms, unit: milliseconds, values: [15.871, 15.231, 16.063]}
  - {scope: load, subject: open, name: p99Ms, unit: milliseconds, values: [23.039, 20.607, 23.679]}
  - {scope: load, subject: open, name: errorShare, unit: fraction, values: [0, 0, 0]}
