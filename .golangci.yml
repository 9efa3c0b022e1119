version: "2"
run:
  timeout: 30m
  build-tags: [browser, lab, e2e]
linters:
  default: standard
  enable: [copyloopvar, errorlint, intrange, nilerr, unconvert, usestdlibvars, wastedassign]
  settings:
    staticcheck:
      # Naming an embedded field says whose String is meant, so QF1008 is off beside the defaults.
      checks: [all, -ST1000, -ST1003, -ST1016, -ST1020, -ST1021, -ST1022, -QF1008]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
