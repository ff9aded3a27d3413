HELM ?= $(firstword $(wildcard $(CURDIR)/.tools/conda/bin/helm) helm)
KUBECTL ?= $(firstword $(wildcard $(CURDIR)/.tools/conda/bin/kubectl) kubectl)

.PHONY: bench

bench: build ## Measure capigen beside helm template (Linux; needs helm and kubectl)
	@command -v $(HELM) >/dev/null || { echo "helm is needed: micromamba create -p .tools/conda -c conda-forge kubernetes-helm"; exit 1; }
	@command -v $(KUBECTL) >/dev/null || { echo "kubectl is needed: micromamba install -p .tools/conda -c conda-forge kubernetes-client"; exit 1; }
	@go build -C hack/bench -o $(TOOLS)/capigen-provider-floor ./floor
	@go build -C hack/bench -o $(TOOLS)/bench .
	@# Installed copies, as helm is one: a file fresh from the linker loads a tenth slower.
	@rm -rf .tools/installed && mkdir -p .tools/installed
	@cp bin/capigen bin/capigen-provider-* $(TOOLS)/capigen-provider-floor .tools/installed
	@$(TOOLS)/bench -helm $(HELM) -kubectl $(KUBECTL) -capigen .tools/installed/capigen $(TABLES)
