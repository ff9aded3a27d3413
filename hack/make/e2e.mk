# The tests that need kube-apiserver, etcd, kustomize and actionlint. They say how to install those.

e2e: build ## Offer all output to a real API server and to kustomize, and lint the guide's workflow
	go test -C e2e -tags apiserver -count=1 -run 'TestAPIServer|TestKustomize|TestActionlint' .
