// The tools of `make compat`, which must agree on the format of export data.
module github.com/capigen/capigen/hack/compat/tools

go 1.26.0

tool golang.org/x/exp/cmd/apidiff

require golang.org/x/tools v0.52.0

require (
	golang.org/x/exp v0.0.0-20261014143641-f0251eb4aa3e // indirect
	golang.org/x/mod v0.42.0 // indirect
	golang.org/x/sync v0.24.0 // indirect
)
