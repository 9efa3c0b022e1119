version: "2"
run:
  timeout: 30m
  build-tags: [browser, lab, e2e]
linters:
  default: standard
  enable: [copyloopvar, depguard, errorlint, intrange, nilerr, unconvert, usestdlibvars, wastedassign]
  settings:
    # The import rule of docs/architecture.md. Tests may import what they need.
    depguard:
      rules:
        outside-the-models:
          list-mode: lax
          files: ["!$test", "!**/internal/model/**", "!**/sim/*.go"]
          deny:
            - {pkg: github.com/raysim/raysim/internal/model/, desc: only model/all and sim import a model}
          allow:
            - github.com/raysim/raysim/internal/model/all
            - github.com/raysim/raysim/internal/model/kueue/config
        no-trial:
          files: ["!$test", "**/internal/model/**"]
          deny:
            - {pkg: github.com/raysim/raysim/internal/trial, desc: a model knows nothing of steps and verdicts}
        models-on-their-own:
          list-mode: lax
          files:
            - "!$test"
            - "**/internal/model/**"
            - "!**/internal/model/all/**"
            - "!**/internal/model/clusterautoscaler/**"
            - "!**/internal/model/karpenter/**"
            - "!**/internal/model/kuberay/**"
            - "!**/internal/model/kueue/**"
            - "!**/internal/model/provisioning/**"
            - "!**/internal/model/ray/**"
            - "!**/internal/model/serve/**"
            - "!**/internal/model/workloads/**"
          deny: &others
            - {pkg: github.com/raysim/raysim/internal/model/, desc: a model imports another only where the real programs call each other}
        node-autoscalers:
          list-mode: lax
          files: ["!$test", "**/internal/model/clusterautoscaler/**", "**/internal/model/karpenter/**", "**/internal/model/provisioning/**"]
          deny: *others
          allow:
            - github.com/raysim/raysim/internal/model/cloud
        kuberay:
          list-mode: lax
          files: ["!$test", "**/internal/model/kuberay/**"]
          deny: *others
          allow:
            - github.com/raysim/raysim/internal/model/apiserver
            - github.com/raysim/raysim/internal/model/gangscheduling
            - github.com/raysim/raysim/internal/model/kai
            - github.com/raysim/raysim/internal/model/yunikorn
            - github.com/raysim/raysim/internal/model/kubelet
            - github.com/raysim/raysim/internal/model/ray
            - github.com/raysim/raysim/internal/model/serve
            - github.com/raysim/raysim/internal/model/volcano
        kueue:
          list-mode: lax
          files: ["!$test", "**/internal/model/kueue/**"]
          deny: *others
          allow:
            - github.com/raysim/raysim/internal/model/kueue/config
            - github.com/raysim/raysim/internal/model/provisioning
        ray:
          list-mode: lax
          files: ["!$test", "**/internal/model/ray/**"]
          deny: *others
          allow:
            - github.com/raysim/raysim/internal/model/kubelet
        serve:
          list-mode: lax
          files: ["!$test", "**/internal/model/serve/**"]
          deny: *others
          allow:
            - github.com/raysim/raysim/internal/model/ray
            - github.com/raysim/raysim/internal/model/serve/flow
        workloads:
          list-mode: lax
          files: ["!$test", "**/internal/model/workloads/**"]
          deny: *others
          allow:
            - github.com/raysim/raysim/internal/model/apiserver
    staticcheck:
      # Naming an embedded field says whose String is meant, so QF1008 is off beside the defaults.
      checks: [all, -ST1000, -ST1003, -ST1016, -ST1020, -ST1021, -ST1022, -QF1008]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
