scenario: replicas.yaml
runs:
  - {scope: step, subject: ready, name: time, unit: seconds, values: [17.11, 19.945, 23.071]}
  - {scope: step, subject: second-replica, name: time, unit: seconds, values: [12.001, 14, 12.001]}
  - {scope: step, subject: workers-gone, name: time, unit: seconds, values: [0, 0, 0]}
  - {scope: load, subject: main, name: rps, unit: perSecond, values: [3.333, 3.428, 3.499]}
  - {scope: load, subject: main, name: p50Ms, unit: milliseconds, values: [1384.447, 1335.295, 1044.479]}
  - {scope: load, subject: main, name: p99Ms, unit: milliseconds, values: [2424.831, 2441.215, 2457.599]}
  - {scope: load, subject: main, name: errorShare, unit: fraction, values: [0, 0, 0]}
