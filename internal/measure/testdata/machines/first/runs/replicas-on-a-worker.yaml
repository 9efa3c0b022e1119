scenario: replicas.yaml
params: {added: "1", headCPUs: "1"}
heldOut: true
runs:
  - {scope: step, subject: ready, name: time, unit: seconds, values: [17.382, 20.071, 20.042]}
  - {scope: step, subject: second-replica, name: time, unit: seconds, values: [20.001, 19, 22.002]}
  - {scope: step, subject: workers-gone, name: time, unit: seconds, values: [70.054, 70.075, 70.105]}
  - {scope: load, subject: main, name: rps, unit: perSecond, values: [3.757, 3.892, 3.831]}
  - {scope: load, subject: main, name: p50Ms, unit: milliseconds, values: [802.815, 532.479, 1310.719]}
  - {scope: load, subject: main, name: p99Ms, unit: milliseconds, values: [1671.167, 2146.303, 1662.975]}
  - {scope: load, subject: main, name: errorShare, unit: fraction, values: [0, 0, 0]}
