scenario: batching.yaml
params: {batch: "8", options: 'num_replicas: 1, max_ongoing_requests: 32', rate: "60", users: "16", wait: 50ms}
runs:
  - {scope: step, subject: ready, name: time, unit: seconds, values: [17.21, 17.195, 17.42]}
  - {scope: load, subject: closed, name: rps, unit: perSecond, values: [91.583, 63.25, 68.583]}
  - {scope: load, subject: closed, name: p50Ms, unit: milliseconds, values: [155.647, 252.927, 251.903]}
  - {scope: load, subject: closed, name: p99Ms, unit: milliseconds, values: [229.375, 305.151, 257.023]}
  - {scope: load, subject: closed, name: errorShare, unit: fraction, values: [0, 0, 0]}
  - {scope: load, subject: open, name: rps, unit: perSecond, values: [56.917, 55.333, 54.167]}
  - {scope: load, subject: open, name: p50Ms, unit: milliseconds, values: [757.759, 765.951, 909.311]}
  - {scope: load, subject: open, name: p99Ms, unit: milliseconds, values: [1597.439, 1015.807, 1507.327]}
  - {scope: load, subject: open, name: errorShare, unit: fraction, values: [0, 0, 0]}
