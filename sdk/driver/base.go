package driver

import (
	"context"
	"fmt"
	"strings"

	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/internal/common"
	"github.com/capigen/capigen/sdk/internal/pools"
	"github.com/capigen/capigen/sdk/internal/tree"
	"github.com/capigen/capigen/sdk/providerv1"
)

// Imported reports whether the cluster has a base in place of an install-config.
func (c *Cluster) Imported() bool { return c.settings != nil && c.settings.Base != "" }

// Generate is [Provider.Generate] for an imported cluster whose platform has no provider.
func (c *Cluster) Generate(ctx context.Context, opts Options) (*Result, error) {
	if !c.Imported() {
		return c.Refuse(opts, "an install-config needs a provider", ""), nil
	}
	return c.generate(ctx, nil, opts)
}

// optionsFor gives an imported cluster the release at which its provider reads it. p may be nil.
func (c *Cluster) optionsFor(p *Provider, opts Options) Options {
	if c.Imported() && p != nil {
		opts.Release = p.nearestRelease(c.settings.Release)
	}
	return opts
}

// nearestRelease returns the provider's release for an imported cluster: the newest that is not
// after the cluster's, or else its oldest. For an unknown release it returns the newest.
func (p *Provider) nearestRelease(typed string) sdk.Release {
	var major, minor int
	_, err := fmt.Sscanf(strings.TrimPrefix(typed, "v"), "%d.%d", &major, &minor)
	var nearest sdk.Release
	for i, release := range p.Releases() {
		if i == 0 || err != nil || major > 4 || common.Minor(release.String()) <= minor {
			nearest = release
		}
	}
	return nearest
}

// readImported reads a base, which stands where the install-config would, and the facts. p may be nil.
func (r *request) readImported(p *Provider) {
	if facts := r.docs[factsDoc]; p == nil {
		facts.tree = tree.NewMap()
	} else if facts.err == nil {
		p.readFacts(facts)
	}
	doc := r.docs[configDoc]
	doc.NotForInstaller = true
	r.base, doc.tree = pools.ReadBase(doc.Reader, doc.Root)
	if id := r.base.InfraID; r.infraID != "" && r.infraID != id && providerv1.IsInfraID(id) {
		doc.addWire(&providerv1.Diagnostic{
			Path: "infraID", Code: "infra-id", Summary: fmt.Sprintf("is %q, but the cluster's infra ID is given as %q", id, r.infraID),
			Hint: "a base names its own cluster's subnets and groups: import each cluster",
		})
	}
	r.infraID = r.base.InfraID
	r.base.SetsUnknown = doc.hasErrors()
}
