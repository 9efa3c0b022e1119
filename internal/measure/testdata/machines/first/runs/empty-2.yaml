scenario: loads.yaml
params: {options: 'num_replicas: 2, max_ongoing_requests: 5', rate: "60", users: "20"}
runs:
  - {scope: step, subject: ready, name: time, unit: seconds, values: [17.302, 20.044, 20.326]}
  - {scope: load, subject: closed, name: rps, unit: perSecond, values: [286, 252.667, 240.25]}
  - {scope: load, subject: closed, name: p50Ms, unit: milliseconds, values: [64.511, 72.703, 77.311]}
  - {scope: load, subject: closed, name: p99Ms, unit: milliseconds, values: [158.719, 185.343, 198.655]}
  - {scope: load, subject: closed, name: errorShare, unit: fraction, values: [0, 0, 0]}
  - {scope: load, subject: open, name: rps, unit: perSecond, values: [60, 60, 60]}
  - {scope: load, subject: open, name: p50Ms, unit: milliseconds, values: [7.519, 8.447, 6.911]}
  - {scope: load, subject: open, name: p99Ms, unit: milliseconds, values: [15.359, 15.679, 11.839]}
  - {scope: load, subject: open, name: errorShare, unit: fraction, values: [0, 0, 0]}
