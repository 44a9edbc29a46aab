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
    rules:
      # These files only give other packages' names a second home. Each is documented where it is defined.
      - path: ^(extract/engine/tools|internal/app/(types|linked|rules))\.go$
        linters: [revive]
        text: comment on exported type
formatters:
  enable:
    - gofmt
