# The tests that need kube-apiserver, etcd, kustomize and actionlint. They say how to install those.

# The Machine API's webhooks take minutes to compile, and their module has no test of its own.
MODULES += e2e/webhooks
test: MODULES := $(filter-out e2e/webhooks,$(MODULES))

e2e: build ## Offer all output to a real API server, the Machine API's webhooks and kustomize, and lint the guide's workflow
	go test -C e2e -tags apiserver -count=1 -timeout 30m -run 'TestAPIServer|TestWebhooks|TestKustomize|TestActionlint' .
