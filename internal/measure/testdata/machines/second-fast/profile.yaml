# Written by `raysim calibrate`. A scenario reads it with environment.timing: FILE.
apiVersion: raysim/v1
kind: TimingProfile
timing:
  apiCall: {uniform: [2ms, 8ms]}
  watch: {uniform: [2ms, 15ms]}
  schedulingAttempt: {uniform: [1ms, 4ms]}
  podSandbox: {lognormal: {median: 1s, p95: 2.5s}}
  imagePull: {lognormal: {median: 1.3s, p95: 3.9s}}
  initContainer: {lognormal: {median: 2s, p95: 4s}}
  containerStart: {lognormal: {median: 1s, p95: 2s}}
  podStop: {lognormal: {median: 2s, p95: 6s}}
  rayHeadStart: {uniform: [1.91s, 2.76s]}
  rayWorkerStart: {lognormal: {median: 3s, p95: 6s}}
  jobSubmit: {lognormal: {median: 4s, p95: 8s}}
  serveAppBuild: {uniform: [1.01s, 1.43s]}
  serveProcessStart: {uniform: [608ms, 768ms]}
  nodeStart: {lognormal: {median: 1m30s, p95: 3m0s}}
serveCosts:
  proxy: 1.34ms
  replica: 1.13ms
  probe: 867us
  await: 380us
  wake: 1.79ms
  pause: 10ms
  background: 0.25
