version: "2"

run:
  build-tags: [apiserver]
  allow-parallel-runners: true

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - errorlint
    - gocritic
    - gocyclo
    - gosec
    - intrange
    - lll
    - misspell
    - modernize
    - nolintlint
    - revive
    - thelper
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
  settings:
    gocyclo:
      min-complexity: 25
    gosec:
      # Reading the files and starting the programs that the user names is this tool's job.
      excludes: [G204, G304, G702, G703]
    lll:
      line-length: 140
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    generated: strict
    presets: [std-error-handling]
    rules:
      - path: _test\.go
        linters: [gosec]
      # A struct tag cannot be wrapped.
      - source: '`json:"'
        linters: [lll]

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/capigen/capigen]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
