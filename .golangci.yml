version: "2"
run:
  timeout: 20m
linters:
  default: standard
  enable:
    - errorlint
    - nilerr
    - revive
    - unconvert
    - usestdlibvars
  exclusions:
    presets:
      - std-error-handling
formatters:
  enable:
    - gofmt
