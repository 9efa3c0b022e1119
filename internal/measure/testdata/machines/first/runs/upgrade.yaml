scenario: upgrade.yaml
runs:
  - {scope: step, subject: ready, name: time, unit: seconds, values: [17.156, 19.609, 20.13]}
  - {scope: step, subject: upgrade, name: time, unit: seconds, values: [25.07, 25.374, 25.128]}
  - {scope: step, subject: cluster-gone, name: time, unit: seconds, values: [13.074, 12.504, 12.82]}
  - {scope: load, subject: main, name: rps, unit: perSecond, values: [10.003, 10.013, 10.001]}
  - {scope: load, subject: main, name: p50Ms, unit: milliseconds, values: [31.743, 34.047, 32.511]}
  - {scope: load, subject: main, name: p99Ms, unit: milliseconds, values: [84.991, 102.399, 95.231]}
  - {scope: load, subject: main, name: errorShare, unit: fraction, values: [0, 0, 0]}
