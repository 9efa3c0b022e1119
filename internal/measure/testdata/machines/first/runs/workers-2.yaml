scenario: loads.yaml
params: {headCPUs: "0", options: 'num_replicas: 2, max_ongoing_requests: 5', rate: "40", users: "12", wait: 30ms, workers: "2"}
runs:
  - {scope: step, subject: ready, name: time, unit: seconds, values: [26.171, 23.752, 22.246]}
  - {scope: load, subject: closed, name: rps, unit: perSecond, values: [147.833, 117.5, 136.5]}
  - {scope: load, subject: closed, name: p50Ms, unit: milliseconds, values: [74.751, 96.255, 81.407]}
  - {scope: load, subject: closed, name: p99Ms, unit: milliseconds, values: [177.151, 203.775, 182.271]}
  - {scope: load, subject: closed, name: errorShare, unit: fraction, values: [0, 0, 0]}
  - {scope: load, subject: open, name: rps, unit: perSecond, values: [39.917, 39.917, 39.917]}
  - {scope: load, subject: open, name: p50Ms, unit: milliseconds, values: [39.167, 40.191, 38.143]}
  - {scope: load, subject: open, name: p99Ms, unit: milliseconds, values: [48.639, 50.431, 44.799]}
  - {scope: load, subject: open, name: errorShare, unit: fraction, values: [0, 0, 0]}
