scenario: loads.yaml
params: {options: 'num_replicas: 3, max_ongoing_requests: 2', rate: "30", users: "8", wait: 50ms}
runs:
  - {scope: step, subject: ready, name: time, unit: seconds, values: [20.172, 19.823, 19.593]}
  - {scope: load, subject: closed, name: rps, unit: perSecond, values: [82.25, 88.917, 84.583]}
  - {scope: load, subject: closed, name: p50Ms, unit: milliseconds, values: [94.719, 88.063, 92.159]}
  - {scope: load, subject: closed, name: p99Ms, unit: milliseconds, values: [144.383, 130.559, 141.311]}
  - {scope: load, subject: closed, name: errorShare, unit: fraction, values: [0, 0, 0]}
  - {scope: load, subject: open, name: rps, unit: perSecond, values: [29.917, 29.917, 29.917]}
  - {scope: load, subject: open, name: p50Ms, unit: milliseconds, values: [60.159, 58.111, 59.391]}
  - {scope: load, subject: open, name: p99Ms, unit: milliseconds, values: [66.559, 64.255, 65.023]}
  - {scope: load, subject: open, name: errorShare, unit: fraction, values: [0, 0, 0]}
