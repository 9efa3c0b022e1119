# A profile in the first format. Users keep theirs for years, so this must always open: never edit it.
apiVersion: raysim/v1
kind: TimingProfile
timing:
  apiCall: {uniform: [2ms, 8ms]}
  watch: {uniform: [2ms, 15ms]}
  schedulingAttempt: {uniform: [1ms, 4ms]}
  podSandbox: {lognormal: {median: 1s, p95: 2.5s}}
  imagePull: {lognormal: {median: 1m12s, p95: 3m36s}}
  initContainer: {normal: {mean: 2s, stddev: 500ms}}
  containerStart: {exponential: 1s}
  podStop: {choice: [1s, 4s]}
  rayHeadStart: {uniform: [9s, 13s]}
  rayWorkerStart: {lognormal: {median: 3s, p95: 6s}}
  jobSubmit: 4s
  serveAppBuild: {uniform: [6s, 8.5s]}
  serveProcessStart: {uniform: [1.9s, 2.4s]}
  nodeStart: {lognormal: {median: 1m30s, p95: 3m0s}}
serveCosts:
  proxy: 1.2ms
  replica: 660us
  probe: 320us
  await: 480us
  wake: 1.36ms
  pause: 10ms
  background: 0.25
