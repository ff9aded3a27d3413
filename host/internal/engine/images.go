package engine

import (
	"slices"

	"github.com/capigen/capigen/host/internal/input/clusterfile"
	"github.com/capigen/capigen/sdk/unstable/release"
)

// updatesImages reports whether a cluster of the provider's platform updates boot images by default. The release may be unknown.
func (p *Provider) updatesImages(v release.Version) bool {
	since := firstToUpdateImages
	if p.pools != nil {
		since, _ = release.Parse(p.pools.GetClusterOwnsBootImages()) // zero if it never does
	}
	return !since.IsZero() && !v.Before(since)
}

func (r *request) updatesImages() bool {
	onAzureStack := r.docs[configDoc].tree.Get("platform", "azure", "cloudName").Str() == "AzureStackCloud"
	return r.provider.updatesImages(r.Release) && !onAzureStack
}

// imageFields returns JSON pointers to the boot image in a provider spec.
func (c *Cluster) imageFields(p *Provider) []string {
	if c.settings == nil {
		return p.pools.GetBootImageFields()
	}
	return slices.Concat(p.pools.GetBootImageFields(), c.settings.layers.Read(clusterfile.Platform{}, true).BootImageFields)
}
