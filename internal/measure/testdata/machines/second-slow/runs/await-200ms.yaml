scenario: loads.yaml
params: {options: 'num_replicas: 2, max_ongoing_requests: 10', rate: "50", users: "30", wait: 200ms}
heldOut: true
runs:
  - {scope: step, subject: ready, name: time, unit: seconds, values: [19.7, 20.259, 20.151]}
  - {scope: load, subject: closed, name: rps, unit: perSecond, values: [79.75, 77.083, 77.833]}
  - {scope: load, subject: closed, name: p50Ms, unit: milliseconds, values: [370.687, 376.831, 374.783]}
  - {scope: load, subject: closed, name: p99Ms, unit: milliseconds, values: [544.767, 569.343, 622.591]}
  - {scope: load, subject: closed, name: errorShare, unit: fraction, values: [0, 0, 0]}
  - {scope: load, subject: open, name: rps, unit: perSecond, values: [49.167, 49.083, 49.167]}
  - {scope: load, subject: open, name: p50Ms, unit: milliseconds, values: [209.919, 210.943, 209.919]}
  - {scope: load, subject: open, name: p99Ms, unit: milliseconds, values: [231.423, 238.591, 221.183]}
  - {scope: load, subject: open, name: errorShare, unit: fraction, values: [0, 0, 0]}
