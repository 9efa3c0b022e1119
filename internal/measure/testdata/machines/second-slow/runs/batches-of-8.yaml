scenario: batching.yaml
params: {batch: "8", options: 'num_replicas: 1, max_ongoing_requests: 32', rate: "60", users: "16", wait: 50ms}
runs:
  - {scope: step, subject: ready, name: time, unit: seconds, values: [27.039, 25.441, 20.823]}
  - {scope: load, subject: closed, name: rps, unit: perSecond, values: [54.167, 55.917, 46.917]}
  - {scope: load, subject: closed, name: p50Ms, unit: milliseconds, values: [348.159, 303.103, 354.303]}
  - {scope: load, subject: closed, name: p99Ms, unit: milliseconds, values: [360.447, 311.295, 434.175]}
  - {scope: load, subject: closed, name: errorShare, unit: fraction, values: [0, 0, 0]}
  - {scope: load, subject: open, name: rps, unit: perSecond, values: [45.25, 43.833, 43.083]}
  - {scope: load, subject: open, name: p50Ms, unit: milliseconds, values: [2047.999, 2064.383, 2097.151]}
  - {scope: load, subject: open, name: p99Ms, unit: milliseconds, values: [5537.791, 6291.455, 5799.935]}
  - {scope: load, subject: open, name: errorShare, unit: fraction, values: [0, 0, 0]}
