scenario: incremental.yaml
heldOut: true
runs:
  - {scope: step, subject: ready, name: time, unit: seconds, values: [20.294, 24.647, 22.122]}
  - {scope: step, subject: upgrade, name: time, unit: seconds, values: [40.972, 40.687, 37.971]}
  - {scope: step, subject: cluster-gone, name: time, unit: seconds, values: [42.402, 42.352, 42.469]}
  - {scope: load, subject: main, name: rps, unit: perSecond, values: [10.007, 10, 9.998]}
  - {scope: load, subject: main, name: p50Ms, unit: milliseconds, values: [31.103, 30.975, 31.999]}
  - {scope: load, subject: main, name: p99Ms, unit: milliseconds, values: [81.407, 75.263, 87.039]}
  - {scope: load, subject: main, name: errorShare, unit: fraction, values: [0, 0, 0]}
