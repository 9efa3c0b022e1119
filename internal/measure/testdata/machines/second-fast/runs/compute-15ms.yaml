scenario: loads.yaml
params: {cpu: 15ms, options: 'num_replicas: 1, max_ongoing_requests: 5', rate: "30", users: "5"}
heldOut: true
runs:
  - {scope: step, subject: ready, name: time, unit: seconds, values: [17.371, 17.737, 17.954]}
  - {scope: load, subject: closed, name: rps, unit: perSecond, values: [51.5, 50.667, 49.667]}
  - {scope: load, subject: closed, name: p50Ms, unit: milliseconds, values: [97.279, 97.791, 99.327]}
  - {scope: load, subject: closed, name: p99Ms, unit: milliseconds, values: [146.431, 151.551, 157.695]}
  - {scope: load, subject: closed, name: errorShare, unit: fraction, values: [0, 0, 0]}
  - {scope: load, subject: open, name: rps, unit: perSecond, values: [30, 30, 30]}
  - {scope: load, subject: open, name: p50Ms, unit: milliseconds, values: [21.887, 22.271, 21.247]}
  - {scope: load, subject: open, name: p99Ms, unit: milliseconds, values: [26.623, 28.159, 26.239]}
  - {scope: load, subject: open, name: errorShare, unit: fraction, values: [0, 0, 0]}
