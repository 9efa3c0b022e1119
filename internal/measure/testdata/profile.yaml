# Written by `raysim calibrate`. A scenario reads it with environment.timing: FILE.
apiVersion: raysim/v1
kind: TimingProfile
timing:
  apiCall: {uniform: [1.56ms, 6.25ms]}
  watch: {uniform: [2ms, 15ms]}
  schedulingAttempt: {uniform: [1ms, 4ms]}
  podSandbox: {lognormal: {median: 909ms, p95: 2.27s}}
  imagePull: {lognormal: {median: 667ms, p95: 2s}}
  initContainer: {lognormal: {median: 1.76s, p95: 3.51s}}
  containerStart: {lognormal: {median: 615ms, p95: 1.23s}}
  podStop: {lognormal: {median: 2.11s, p95: 6.34s}}
  rayHeadStart: {uniform: [1.68s, 2.43s]}
  rayWorkerStart: {lognormal: {median: 3.77s, p95: 7.54s}}
  jobSubmit: {lognormal: {median: 4s, p95: 8s}}
  serveAppBuild: {uniform: [340ms, 482ms]}
  serveProcessStart: {uniform: [1.06s, 1.33s]}
  nodeStart: {lognormal: {median: 1m30s, p95: 3m0s}}
serveCosts:
  proxy: 1.68ms
  replica: 885us
  probe: 697us
  await: 1.73ms
  wake: 3.05ms
  pause: 11.3ms
  background: 0.25
