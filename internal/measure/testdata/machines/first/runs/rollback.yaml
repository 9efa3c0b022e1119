scenario: rollback.yaml
heldOut: true
runs:
  - {scope: step, subject: ready, name: time, unit: seconds, values: [20.52, 19.791, 16.783]}
  - {scope: step, subject: half-way, name: time, unit: seconds, values: [35.237, 29.994, 29.47]}
  - {scope: step, subject: rollback, name: time, unit: seconds, values: [10.424, 10.477, 10.391]}
  - {scope: step, subject: cluster-gone, name: time, unit: seconds, values: [42.398, 42.312, 42.379]}
  - {scope: load, subject: main, name: rps, unit: perSecond, values: [10.001, 10.006, 10.006]}
  - {scope: load, subject: main, name: p50Ms, unit: milliseconds, values: [32.383, 31.487, 31.487]}
  - {scope: load, subject: main, name: p99Ms, unit: milliseconds, values: [90.623, 84.991, 77.311]}
  - {scope: load, subject: main, name: errorShare, unit: fraction, values: [0, 0, 0]}
