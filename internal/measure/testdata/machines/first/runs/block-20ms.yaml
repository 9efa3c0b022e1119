scenario: loads.yaml
params: {mode: sync, options: 'num_replicas: 2, max_ongoing_requests: 2', rate: "30", users: "10", wait: 20ms}
runs:
  - {scope: step, subject: ready, name: time, unit: seconds, values: [17.38, 19.5, 20.185]}
  - {scope: load, subject: closed, name: rps, unit: perSecond, values: [88.75, 88.917, 88.833]}
  - {scope: load, subject: closed, name: p50Ms, unit: milliseconds, values: [115.199, 114.175, 116.223]}
  - {scope: load, subject: closed, name: p99Ms, unit: milliseconds, values: [197.631, 202.751, 194.559]}
  - {scope: load, subject: closed, name: errorShare, unit: fraction, values: [0, 0, 0]}
  - {scope: load, subject: open, name: rps, unit: perSecond, values: [30, 30, 30]}
  - {scope: load, subject: open, name: p50Ms, unit: milliseconds, values: [28.031, 27.775, 28.671]}
  - {scope: load, subject: open, name: p99Ms, unit: milliseconds, values: [34.047, 35.839, 36.351]}
  - {scope: load, subject: open, name: errorShare, unit: fraction, values: [0, 0, 0]}
