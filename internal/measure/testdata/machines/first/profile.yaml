# Written by `raysim calibrate`. A scenario reads it with environment.timing: FILE.
apiVersion: raysim/v1
kind: TimingProfile
timing:
  apiCall: {uniform: [1.39ms, 5.56ms]}
  watch: {uniform: [1.63ms, 12.2ms]}
  schedulingAttempt: {uniform: [1ms, 4ms]}
  podSandbox: {lognormal: {median: 755ms, p95: 1.89s}}
  imagePull: {lognormal: {median: 1.02s, p95: 3.07s}}
  initContainer: {lognormal: {median: 1.45s, p95: 2.9s}}
  containerStart: {lognormal: {median: 709ms, p95: 1.42s}}
  podStop: {lognormal: {median: 2.14s, p95: 6.42s}}
  rayHeadStart: {uniform: [2.47s, 3.57s]}
  rayWorkerStart: {lognormal: {median: 4.77s, p95: 9.54s}}
  jobSubmit: {lognormal: {median: 4s, p95: 8s}}
  serveAppBuild: {uniform: [1s, 1.42s]}
  serveProcessStart: {uniform: [697ms, 881ms]}
  nodeStart: {lognormal: {median: 1m30s, p95: 3m0s}}
serveCosts:
  proxy: 1.57ms
  replica: 1.74ms
  probe: 611us
  await: 393us
  wake: 2.56ms
  pause: 14.5ms
  background: 0.25
