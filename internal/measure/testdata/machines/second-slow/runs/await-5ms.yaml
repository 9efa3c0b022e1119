scenario: loads.yaml
params: {options: 'num_replicas: 2, max_ongoing_requests: 10', rate: "90", users: "16", wait: 5ms}
heldOut: true
runs:
  - {scope: step, subject: ready, name: time, unit: seconds, values: [19.792, 26.017, 19.879]}
  - {scope: load, subject: closed, name: rps, unit: perSecond, values: [146.25, 167.917, 203.417]}
  - {scope: load, subject: closed, name: p50Ms, unit: milliseconds, values: [104.447, 93.695, 75.775]}
  - {scope: load, subject: closed, name: p99Ms, unit: milliseconds, values: [253.951, 159.743, 156.671]}
  - {scope: load, subject: closed, name: errorShare, unit: fraction, values: [0, 0, 0]}
  - {scope: load, subject: open, name: rps, unit: perSecond, values: [90, 89.917, 89.917]}
  - {scope: load, subject: open, name: p50Ms, unit: milliseconds, values: [15.551, 14.719, 15.935]}
  - {scope: load, subject: open, name: p99Ms, unit: milliseconds, values: [37.631, 26.367, 31.999]}
  - {scope: load, subject: open, name: errorShare, unit: fraction, values: [0, 0, 0]}
