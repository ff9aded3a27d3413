# `make` builds everything into bin/. `make help` lists the rest.

export CGO_ENABLED := 0
export GOWORK := off

PLUGINS := $(notdir $(patsubst %/go.mod,%,$(wildcard plugins/*/go.mod)))
MODULES := . sdk sdk/kube $(PLUGINS:%=plugins/%) e2e hack/bench
EXAMPLE ?= aws
FUZZTIME ?= 2m

# Tools are built apart from the product, so that they stay out of its go.mod files.
TOOLS := $(CURDIR)/.tools/bin
BUF := github.com/bufbuild/buf/cmd/buf@v1.75.0
GOLANGCI_LINT := github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0

# Tests that need real processes find the host here, and the providers beside it.
export CAPIGEN_BIN := $(CURDIR)/bin/capigen

# $(call each,COMMAND) runs COMMAND in every module, and fails if it fails in any.
each = @status=0; for module in $(MODULES); do echo "== $$module: $(1)"; (cd $$module && $(1)) || status=1; done; exit $$status

.PHONY: build host $(PLUGINS) example test race fuzz vet lint proto reference verify clean help

build: host $(PLUGINS) ## Build the host and every provider into bin/

host:
	@go build -o bin/ ./host/cmd/capigen

$(PLUGINS):
	@go build -C plugins/$@ -o $(CURDIR)/bin/ ./cmd/capigen-provider-$@

example: host $(firstword $(subst -, ,$(EXAMPLE))) ## Print the manifests of examples/$(EXAMPLE)
	@bin/capigen generate examples/$(EXAMPLE)

test: build ## Run all tests that need only Go, make and Git
	@# Go's test cache does not know that tests run what is in bin/.
	$(call each,go test -count=1 -timeout 30m ./...)

race: ## Test the host and the SDK under the race detector, which needs a C compiler
	CGO_ENABLED=1 go test -race ./host/internal/cli ./host/internal/plugin/locate
	CGO_ENABLED=1 go test -C sdk -race .

fuzz: ## Run each fuzz target for $(FUZZTIME)
	@hack/scripts/fuzz $(FUZZTIME) $(MODULES)

vet: ## Run go vet on every module
	$(call each,go vet -tags apiserver ./...)

lint: $(TOOLS)/golangci-lint $(TOOLS)/buf ## Run golangci-lint on every module, and buf lint
	$(call each,$(TOOLS)/golangci-lint run)
	$(TOOLS)/buf lint
	$(TOOLS)/buf format --diff --exit-code

proto: $(TOOLS)/buf ## Regenerate sdk/providerv1 from proto/
	$(TOOLS)/buf generate

reference: build ## Regenerate docs/reference from the schemas
	go run ./host/cmd/gen-reference bin docs/reference

verify: proto reference ## Fail if generated files or go.mod files are stale
	$(call each,go mod tidy -diff)
	@stale=$$(git status --porcelain sdk/providerv1 docs/reference); \
		test -z "$$stale" || { printf 'stale generated files:\n%s\n' "$$stale"; exit 1; }

$(TOOLS)/buf:
	GOBIN=$(TOOLS) go install $(BUF)

$(TOOLS)/golangci-lint:
	GOBIN=$(TOOLS) go install $(GOLANGCI_LINT)

clean: ## Remove what was built
	rm -rf bin dist .tools

help:
	@grep -h '## ' $(MAKEFILE_LIST) | grep -v grep | sed 's/:.*## /\t/' | expand -t 16

-include hack/make/*.mk
