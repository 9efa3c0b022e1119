scenario: loads.yaml
params: {options: 'num_replicas: 1, max_ongoing_requests: 2, max_queued_requests: 2', rate: "40", users: "2", wait: 100ms}
runs:
  - {scope: step, subject: ready, name: time, unit: seconds, values: [17.712, 17.377, 19.599]}
  - {scope: load, subject: closed, name: rps, unit: perSecond, values: [17.333, 17.667, 17.167]}
  - {scope: load, subject: closed, name: p50Ms, unit: milliseconds, values: [115.199, 112.639, 115.199]}
  - {scope: load, subject: closed, name: p99Ms, unit: milliseconds, values: [122.367, 120.831, 129.023]}
  - {scope: load, subject: closed, name: errorShare, unit: fraction, values: [0, 0, 0]}
  - {scope: load, subject: open, name: rps, unit: perSecond, values: [16, 15.917, 16]}
  - {scope: load, subject: open, name: p50Ms, unit: milliseconds, values: [212.991, 216.063, 214.015]}
  - {scope: load, subject: open, name: p99Ms, unit: milliseconds, values: [233.471, 235.519, 234.495]}
  - {scope: load, subject: open, name: errorShare, unit: fraction, values: [0.593, 0.597, 0.596]}
