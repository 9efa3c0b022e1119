scenario: loads.yaml
params: {cpu: 10ms, options: 'num_replicas: 2, max_ongoing_requests: 5', rate: "40", users: "6"}
runs:
  - {scope: step, subject: ready, name: time, unit: seconds, values: [20.228, 25.611, 25.686]}
  - {scope: load, subject: closed, name: rps, unit: perSecond, values: [90.833, 91.583, 81.583]}
  - {scope: load, subject: closed, name: p50Ms, unit: milliseconds, values: [66.047, 64.767, 74.239]}
  - {scope: load, subject: closed, name: p99Ms, unit: milliseconds, values: [116.735, 127.999, 134.143]}
  - {scope: load, subject: closed, name: errorShare, unit: fraction, values: [0, 0, 0]}
  - {scope: load, subject: open, name: rps, unit: perSecond, values: [40, 40, 40]}
  - {scope: load, subject: open, name: p50Ms, unit: milliseconds, values: [19.071, 18.943, 18.815]}
  - {scope: load, subject: open, name: p99Ms, unit: milliseconds, values: [32.255, 32.511, 26.623]}
  - {scope: load, subject: open, name: errorShare, unit: fraction, values: [0, 0, 0]}
