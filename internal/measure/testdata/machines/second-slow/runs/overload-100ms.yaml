scenario: loads.yaml
params: {options: 'num_replicas: 1, max_ongoing_requests: 2, max_queued_requests: 2', rate: "40", users: "2", wait: 100ms}
runs:
  - {scope: step, subject: ready, name: time, unit: seconds, values: [25.717, 20.935, 20.693]}
  - {scope: load, subject: closed, name: rps, unit: perSecond, values: [17.333, 17.5, 17.167]}
  - {scope: load, subject: closed, name: p50Ms, unit: milliseconds, values: [114.687, 113.663, 115.199]}
  - {scope: load, subject: closed, name: p99Ms, unit: milliseconds, values: [126.463, 121.343, 127.487]}
  - {scope: load, subject: closed, name: errorShare, unit: fraction, values: [0, 0, 0]}
  - {scope: load, subject: open, name: rps, unit: perSecond, values: [16, 16, 16]}
  - {scope: load, subject: open, name: p50Ms, unit: milliseconds, values: [214.015, 216.063, 211.967]}
  - {scope: load, subject: open, name: p99Ms, unit: milliseconds, values: [230.399, 235.519, 231.423]}
  - {scope: load, subject: open, name: errorShare, unit: fraction, values: [0.593, 0.593, 0.594]}
