# The first release, built from Git history, which today's programs must keep working with.

FIRST_COMMIT := 8bafeaa385e4d9f0a7330a2367ecf9c898dd9e54
FIRST_RELEASE := $(CURDIR)/.tools/first-release
FIRST_PLUGINS ?= aws

.PHONY: first-release check-first-release

first-release: $(FIRST_RELEASE)/bin/capigen $(FIRST_PLUGINS:%=$(FIRST_RELEASE)/bin/capigen-provider-%) ## Build the first release into .tools/

check-first-release: host aws first-release ## Run the first release's programs, files and tutorial with today's
	hack/scripts/check-first-release $(FIRST_RELEASE)
	hack/scripts/check-new-provider $(FIRST_RELEASE)

$(FIRST_RELEASE)/go.mod:
	@git cat-file -e $(FIRST_COMMIT) || { echo "this needs Git history: run git fetch --unshallow"; exit 1; }
	rm -rf $(@D) $(@D).new && mkdir -p $(@D).new
	git archive -o $(@D).new/source.tar $(FIRST_COMMIT)
	cd $(@D).new && tar -xf source.tar && rm source.tar
	mv $(@D).new $(@D)

$(FIRST_RELEASE)/bin/capigen: $(FIRST_RELEASE)/go.mod
	go build -C $(<D) -buildvcs=false -o $@ ./host/cmd/capigen

$(FIRST_RELEASE)/bin/capigen-provider-%: $(FIRST_RELEASE)/go.mod
	go build -C $(<D)/plugins/$* -buildvcs=false -o $@ ./cmd/$(@F)
