scenario: loads.yaml
params: {mode: sync, options: 'num_replicas: 3, max_ongoing_requests: 2', rate: "25", users: "5", wait: 50ms}
heldOut: true
runs:
  - {scope: step, subject: ready, name: time, unit: seconds, values: [19.898, 19.739, 19.382]}
  - {scope: load, subject: closed, name: rps, unit: perSecond, values: [57.75, 57.917, 58.083]}
  - {scope: load, subject: closed, name: p50Ms, unit: milliseconds, values: [93.695, 93.183, 90.623]}
  - {scope: load, subject: closed, name: p99Ms, unit: milliseconds, values: [111.103, 110.079, 105.983]}
  - {scope: load, subject: closed, name: errorShare, unit: fraction, values: [0, 0, 0]}
  - {scope: load, subject: open, name: rps, unit: perSecond, values: [24.917, 24.917, 24.917]}
  - {scope: load, subject: open, name: p50Ms, unit: milliseconds, values: [57.087, 57.087, 57.087]}
  - {scope: load, subject: open, name: p99Ms, unit: milliseconds, values: [70.143, 69.119, 71.679]}
  - {scope: load, subject: open, name: errorShare, unit: fraction, values: [0, 0, 0]}
