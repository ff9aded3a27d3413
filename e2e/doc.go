// Package e2e tests the product from outside, through the binaries that `make` builds.
//
// `make test` runs the tests that need only Go and Git. `make e2e` runs those behind
// the build tag apiserver, which need kube-apiserver, etcd and kustomize.
//
// The random configs are the same in every run. To try others, and more of them:
//
//	go test -count=1 . -seed 7 -clusters 1000
package e2e
