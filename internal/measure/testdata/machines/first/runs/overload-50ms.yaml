scenario: loads.yaml
params: {options: 'num_replicas: 2, max_ongoing_requests: 3, max_queued_requests: 10', rate: "150", users: "9", wait: 50ms}
runs:
  - {scope: step, subject: ready, name: time, unit: seconds, values: [19.859, 19.769, 19.764]}
  - {scope: load, subject: closed, name: rps, unit: perSecond, values: [90.417, 87.583, 84.75]}
  - {scope: load, subject: closed, name: p50Ms, unit: milliseconds, values: [98.815, 100.863, 104.959]}
  - {scope: load, subject: closed, name: p99Ms, unit: milliseconds, values: [143.359, 146.431, 172.031]}
  - {scope: load, subject: closed, name: errorShare, unit: fraction, values: [0, 0, 0]}
  - {scope: load, subject: open, name: rps, unit: perSecond, values: [53.417, 50.083, 51.75]}
  - {scope: load, subject: open, name: p50Ms, unit: milliseconds, values: [1196.031, 1269.759, 1220.607]}
  - {scope: load, subject: open, name: p99Ms, unit: milliseconds, values: [3194.879, 3538.943, 3670.015]}
  - {scope: load, subject: open, name: errorShare, unit: fraction, values: [0.585, 0.606, 0.605]}
