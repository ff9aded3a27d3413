# Installing, releasing, and the promises that a release makes. docs/releasing.md has the manual.

PREFIX ?= /usr/local
TARGETS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64
# With -trimpath a binary is the same from any checkout, but shares no build cache with `make`.
RELEASE_FLAGS ?= -trimpath

MODULES += hack/compat/tools

.PHONY: install release release-host release-bundle check-install vet-darwin compat compat-baseline

install release release-host release-bundle check-install: export RELEASE_FLAGS := $(RELEASE_FLAGS)
release release-host release-bundle: export TARGETS := $(TARGETS)

install: THIS_SYSTEM = $(shell go env GOOS)/$(shell go env GOARCH)
install: ## Install the host and every provider into $(DESTDIR)$(PREFIX)/bin
	@hack/scripts/build-release $(THIS_SYSTEM) bin/release host $(PLUGINS)
	mkdir -p "$(DESTDIR)$(PREFIX)/bin"
	install -m 755 bin/release/capigen $(PLUGINS:%=bin/release/capigen-provider-%) "$(DESTDIR)$(PREFIX)/bin"

release: ## Build the archives of the provider $(PLUGIN) into dist/, or all archives
	@hack/scripts/release $(or $(PLUGIN),host $(PLUGINS) bundle)

release-host: ## Build the archives of the host alone
	@hack/scripts/release host

release-bundle: ## Build the archives of the host with every provider
	@hack/scripts/release bundle

check-install: ## Install and release from a clone of HEAD, delete it, and generate every example
	@hack/scripts/check-install

vet-darwin: ## Run go vet on the host and the SDK for macOS
	GOOS=darwin GOARCH=arm64 go vet ./...
	GOOS=darwin GOARCH=arm64 go vet -C sdk ./...

compat: $(TOOLS)/buf $(TOOLS)/apidiff ## Fail if the protocol or the SDK breaks the last release's promises
	@PATH="$(TOOLS):$$PATH" hack/scripts/compat check

compat-baseline: $(TOOLS)/buf $(TOOLS)/apidiff ## Record the protocol and the SDK in hack/compat/, at a release
	@PATH="$(TOOLS):$$PATH" hack/scripts/compat record

$(TOOLS)/apidiff: hack/compat/tools/go.mod
	GOBIN=$(TOOLS) go install -C hack/compat/tools golang.org/x/exp/cmd/apidiff
	@touch $@
