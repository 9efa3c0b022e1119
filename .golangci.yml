version: "2"
run:
  timeout: 30m
  build-tags: [browser, lab, e2e]
linters:
  default: standard
  enable: [copyloopvar, errorlint, intrange, nilerr, unconvert, usestdlibvars, wastedassign]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
