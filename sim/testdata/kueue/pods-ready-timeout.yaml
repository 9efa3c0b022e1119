# A job whose pods find no node is evicted, returns after 60 s and then 120 s, and is then deactivated.
apiVersion: raysim/v1
kind: Scenario
name: pods-ready-timeout
environment:
  timing: instant
  kueue: {waitForPodsReady: {timeout: 1m, requeuingStrategy: {backoffLimitCount: 2}}}
steps:
  - apply: manifests/queues.yaml
  - {apply: manifests/job.yaml, set: {metadata.name: a, spec.template.spec.nodeSelector: {disk: none}}}
  - expect: {that: "jobs['a'].admitted", within: 10s}
  - expect: {that: "jobs['a'].admitted", for: 59s}
  - expect: {that: "!jobs['a'].admitted", within: 2s}
  - expect: {that: "!jobs['a'].admitted", for: 59s}
  - expect: {that: "jobs['a'].admitted", within: 2s}
  - expect: {that: "!jobs['a'].admitted", within: 61s}
  - expect: {that: "!jobs['a'].admitted", for: 119s}
  - expect: {that: "jobs['a'].admitted", within: 2s}
  - expect: {that: "!jobs['a'].admitted", within: 61s}
  - expect: {that: "queues['red'].admitted == 0 && queues['red'].pending == 0", for: 24h}
