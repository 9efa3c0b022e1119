# Written by `raysim calibrate`. A scenario reads it with environment.timing: FILE.
apiVersion: raysim/v1
kind: TimingProfile
timing:
  apiCall: {uniform: [2ms, 8ms]}
  watch: {uniform: [2ms, 15ms]}
  schedulingAttempt: {uniform: [1ms, 4ms]}
  podSandbox: {lognormal: {median: 1s, p95: 2.5s}}
  imagePull: {lognormal: {median: 20s, p95: 1m0s}}
  initContainer: {lognormal: {median: 2s, p95: 4s}}
  containerStart: {lognormal: {median: 1s, p95: 2s}}
  podStop: {lognormal: {median: 2s, p95: 6s}}
  rayHeadStart: {uniform: [9s, 13s]}
  rayWorkerStart: {lognormal: {median: 3s, p95: 6s}}
  jobSubmit: {lognormal: {median: 4s, p95: 8s}}
  serveAppBuild: {uniform: [6s, 8.5s]}
  serveProcessStart: {uniform: [1.9s, 2.4s]}
  nodeStart: {lognormal: {median: 1m30s, p95: 3m0s}}
serveCosts:
  proxy: 3ms
  replica: 1.65ms
  probe: 800us
  await: 1.2ms
  wake: 3.4ms
  pause: 25ms
  background: 0.25
