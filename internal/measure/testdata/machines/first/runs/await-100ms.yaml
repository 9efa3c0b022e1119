scenario: loads.yaml
params: {options: 'num_replicas: 2, max_ongoing_requests: 5', rate: "40", users: "20", wait: 100ms}
runs:
  - {scope: step, subject: ready, name: time, unit: seconds, values: [25.053, 20.211, 20.524]}
  - {scope: load, subject: closed, name: rps, unit: perSecond, values: [70, 71.833, 70.833]}
  - {scope: load, subject: closed, name: p50Ms, unit: milliseconds, values: [280.575, 276.479, 282.623]}
  - {scope: load, subject: closed, name: p99Ms, unit: milliseconds, values: [440.319, 432.127, 436.223]}
  - {scope: load, subject: closed, name: errorShare, unit: fraction, values: [0, 0, 0]}
  - {scope: load, subject: open, name: rps, unit: perSecond, values: [39.667, 39.667, 39.667]}
  - {scope: load, subject: open, name: p50Ms, unit: milliseconds, values: [109.567, 110.591, 108.543]}
  - {scope: load, subject: open, name: p99Ms, unit: milliseconds, values: [118.271, 116.735, 114.175]}
  - {scope: load, subject: open, name: errorShare, unit: fraction, values: [0, 0, 0]}
