# `make proto` runs this. The result is committed, so that a build needs Go and make alone.
version: v2
plugins:
  - local: [go, run, google.golang.org/protobuf/cmd/protoc-gen-go@v1.36.12]
    out: sdk
    opt: module=github.com/capigen/capigen/sdk
  - local: [go, run, google.golang.org/grpc/cmd/protoc-gen-go-grpc@v1.6.2]
    out: sdk
    opt: module=github.com/capigen/capigen/sdk
