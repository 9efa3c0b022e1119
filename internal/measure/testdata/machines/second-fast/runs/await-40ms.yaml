scenario: loads.yaml
params: {options: 'num_replicas: 1, max_ongoing_requests: 8', rate: "80", users: "6", wait: 40ms}
heldOut: true
runs:
  - {scope: step, subject: ready, name: time, unit: seconds, values: [17.128, 16.999, 17.39]}
  - {scope: load, subject: closed, name: rps, unit: perSecond, values: [132.5, 133.833, 123.667]}
  - {scope: load, subject: closed, name: p50Ms, unit: milliseconds, values: [44.799, 44.543, 48.127]}
  - {scope: load, subject: closed, name: p99Ms, unit: milliseconds, values: [51.967, 49.919, 59.135]}
  - {scope: load, subject: closed, name: errorShare, unit: fraction, values: [0, 0, 0]}
  - {scope: load, subject: open, name: rps, unit: perSecond, values: [79.75, 79.75, 79.75]}
  - {scope: load, subject: open, name: p50Ms, unit: milliseconds, values: [44.287, 44.031, 45.823]}
  - {scope: load, subject: open, name: p99Ms, unit: milliseconds, values: [47.359, 47.871, 52.735]}
  - {scope: load, subject: open, name: errorShare, unit: fraction, values: [0, 0, 0]}
