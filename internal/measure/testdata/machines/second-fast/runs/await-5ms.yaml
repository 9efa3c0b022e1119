scenario: loads.yaml
params: {options: 'num_replicas: 2, max_ongoing_requests: 10', rate: "90", users: "16", wait: 5ms}
heldOut: true
runs:
  - {scope: step, subject: ready, name: time, unit: seconds, values: [19.609, 17.093, 19.344]}
  - {scope: load, subject: closed, name: rps, unit: perSecond, values: [279.667, 311.583, 302.667]}
  - {scope: load, subject: closed, name: p50Ms, unit: milliseconds, values: [55.551, 50.431, 51.455]}
  - {scope: load, subject: closed, name: p99Ms, unit: milliseconds, values: [95.231, 81.919, 91.135]}
  - {scope: load, subject: closed, name: errorShare, unit: fraction, values: [0, 0, 0]}
  - {scope: load, subject: open, name: rps, unit: perSecond, values: [90, 90, 90]}
  - {scope: load, subject: open, name: p50Ms, unit: milliseconds, values: [9.919, 10.815, 9.407]}
  - {scope: load, subject: open, name: p99Ms, unit: milliseconds, values: [17.023, 17.791, 14.143]}
  - {scope: load, subject: open, name: errorShare, unit: fraction, values: [0, 0, 0]}
