# What authors of providers rely on.

.PHONY: conformance new-provider typescript-provider

conformance: $(PLUGINS:%=conformance-%) ## Run the conformance suite on every provider, with its examples

conformance-%: host %
	bin/capigen plugin test bin/capigen-provider-$* $(wildcard examples/$* examples/$*-*)

new-provider: host ## Follow docs/writing-a-provider.md, with the local SDK and from a module proxy
	hack/scripts/check-new-provider

TYPESCRIPT := plugins/typescript-example

typescript-provider: host ## Check, build and test the provider in TypeScript; needs Node
	cd $(TYPESCRIPT) && npm ci --no-audit --no-fund && npm run check && npm run build
	bin/capigen generate $(TYPESCRIPT)/example --plugin-dir $(TYPESCRIPT)/dist --infra-id test-abcde | diff -u $(TYPESCRIPT)/example/want.yaml -
	bin/capigen plugin test $(TYPESCRIPT)/dist/capigen-provider-nimbus $(TYPESCRIPT)/example
