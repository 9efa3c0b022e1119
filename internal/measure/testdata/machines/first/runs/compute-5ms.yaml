scenario: loads.yaml
params: {cpu: 5ms, options: 'num_replicas: 1, max_ongoing_requests: 5', rate: "70", users: "4"}
runs:
  - {scope: step, subject: ready, name: time, unit: seconds, values: [17.715, 19.621, 16.916]}
  - {scope: load, subject: closed, name: rps, unit: perSecond, values: [130.5, 115.583, 118.167]}
  - {scope: load, subject: closed, name: p50Ms, unit: milliseconds, values: [30.207, 34.559, 33.279]}
  - {scope: load, subject: closed, name: p99Ms, unit: milliseconds, values: [46.591, 52.735, 52.223]}
  - {scope: load, subject: closed, name: errorShare, unit: fraction, values: [0, 0, 0]}
  - {scope: load, subject: open, name: rps, unit: perSecond, values: [69.917, 70, 70]}
  - {scope: load, subject: open, name: p50Ms, unit: milliseconds, values: [11.711, 12.415, 11.839]}
  - {scope: load, subject: open, name: p99Ms, unit: milliseconds, values: [25.087, 56.831, 19.455]}
  - {scope: load, subject: open, name: errorShare, unit: fraction, values: [0, 0, 0]}
