HELM ?= $(firstword $(wildcard $(CURDIR)/.tools/conda/bin/helm) helm)

.PHONY: bench

bench: build ## Measure capigen beside helm template (Linux; needs helm)
	@command -v $(HELM) >/dev/null || { echo "helm is needed: micromamba create -p .tools/conda -c conda-forge kubernetes-helm"; exit 1; }
	@go build -C bench -o $(TOOLS)/capigen-provider-floor ./floor
	@go build -C bench -o $(TOOLS)/bench .
	@$(TOOLS)/bench -helm $(HELM) -floor $(TOOLS)
