scenario: loads.yaml
params: {options: 'num_replicas: 2, max_ongoing_requests: 10', rate: "50", users: "30", wait: 200ms}
heldOut: true
runs:
  - {scope: step, subject: ready, name: time, unit: seconds, values: [17.11, 19.386, 19.387]}
  - {scope: load, subject: closed, name: rps, unit: perSecond, values: [78.333, 78.417, 80.167]}
  - {scope: load, subject: closed, name: p50Ms, unit: milliseconds, values: [346.111, 327.679, 354.303]}
  - {scope: load, subject: closed, name: p99Ms, unit: milliseconds, values: [544.767, 540.671, 569.343]}
  - {scope: load, subject: closed, name: errorShare, unit: fraction, values: [0, 0, 0]}
  - {scope: load, subject: open, name: rps, unit: perSecond, values: [49.167, 49.167, 49.167]}
  - {scope: load, subject: open, name: p50Ms, unit: milliseconds, values: [206.847, 206.847, 207.871]}
  - {scope: load, subject: open, name: p99Ms, unit: milliseconds, values: [210.943, 214.015, 215.039]}
  - {scope: load, subject: open, name: errorShare, unit: fraction, values: [0, 0, 0]}
