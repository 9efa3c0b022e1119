scenario: loads.yaml
params: {mode: sync, options: 'num_replicas: 2, max_ongoing_requests: 2', rate: "30", users: "10", wait: 20ms}
runs:
  - {scope: step, subject: ready, name: time, unit: seconds, values: [21.055, 20.09, 27.109]}
  - {scope: load, subject: closed, name: rps, unit: perSecond, values: [71.667, 80, 80.25]}
  - {scope: load, subject: closed, name: p50Ms, unit: milliseconds, values: [138.239, 125.439, 128.511]}
  - {scope: load, subject: closed, name: p99Ms, unit: milliseconds, values: [274.431, 235.519, 221.183]}
  - {scope: load, subject: closed, name: errorShare, unit: fraction, values: [0, 0, 0]}
  - {scope: load, subject: open, name: rps, unit: perSecond, values: [30, 30, 30]}
  - {scope: load, subject: open, name: p50Ms, unit: milliseconds, values: [30.847, 27.775, 27.903]}
  - {scope: load, subject: open, name: p99Ms, unit: milliseconds, values: [47.871, 32.255, 34.047]}
  - {scope: load, subject: open, name: errorShare, unit: fraction, values: [0, 0, 0]}
