# Written by `raysim calibrate`. A scenario reads it with environment.timing: FILE.
apiVersion: raysim/v1
kind: TimingProfile
timing:
  apiCall: {uniform: [2ms, 8ms]}
  watch: {uniform: [2ms, 15ms]}
  schedulingAttempt: {uniform: [1ms, 4ms]}
  podSandbox: {lognormal: {median: 1s, p95: 2.5s}}
  imagePull: {lognormal: {median: 1.2s, p95: 3.59s}}
  initContainer: {lognormal: {median: 2s, p95: 4s}}
  containerStart: {lognormal: {median: 690ms, p95: 1.38s}}
  podStop: {lognormal: {median: 2s, p95: 6s}}
  rayHeadStart: {uniform: [4.88s, 7.05s]}
  rayWorkerStart: {lognormal: {median: 3s, p95: 6s}}
  jobSubmit: {lognormal: {median: 4s, p95: 8s}}
  serveAppBuild: {uniform: [1.76s, 2.49s]}
  serveProcessStart: {uniform: [1.57s, 1.98s]}
  nodeStart: {lognormal: {median: 1m30s, p95: 3m0s}}
serveCosts:
  proxy: 1.73ms
  replica: 2.67ms
  probe: 766us
  await: 866us
  wake: 2.58ms
  pause: 14ms
  background: 0.25
