scenario: loads.yaml
params: {options: 'num_replicas: 1, max_ongoing_requests: 20', rate: "100", users: "10"}
runs:
  - {scope: step, subject: ready, name: time, unit: seconds, values: [17.376, 16.971, 20.524]}
  - {scope: load, subject: closed, name: rps, unit: perSecond, values: [360.583, 327.667, 430.833]}
  - {scope: load, subject: closed, name: p50Ms, unit: milliseconds, values: [24.831, 29.567, 21.247]}
  - {scope: load, subject: closed, name: p99Ms, unit: milliseconds, values: [63.743, 53.759, 49.151]}
  - {scope: load, subject: closed, name: errorShare, unit: fraction, values: [0, 0, 0]}
  - {scope: load, subject: open, name: rps, unit: perSecond, values: [100, 100, 99.917]}
  - {scope: load, subject: open, name: p50Ms, unit: milliseconds, values: [6.527, 7.423, 5.439]}
  - {scope: load, subject: open, name: p99Ms, unit: milliseconds, values: [19.455, 18.175, 14.207]}
  - {scope: load, subject: open, name: errorShare, unit: fraction, values: [0, 0, 0]}
