package engine

import (
	"slices"

	"github.com/capigen/capigen/host/internal/input/clusterfile"
	"github.com/capigen/capigen/host/internal/machineset"
	"github.com/capigen/capigen/sdk/unstable/release"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// updatesImages reports whether a cluster of the provider's platform updates boot images by default. The release may be unknown.
func (p *Provider) updatesImages(v release.Version) bool {
	since := firstToUpdateImages
	if p.pools != nil {
		since, _ = release.Parse(p.pools.GetClusterOwnsBootImages()) // zero if it never does
	}
	return !since.IsZero() && !v.Before(since)
}

// keepsImages reports whether a cluster is of a kind that updates no boot image. It is given
// the platform's section of the install-config or of the Infrastructure's status, or nil.
func (p *Provider) keepsImages(section *tree.Node) bool {
	for key, value := range p.pools.GetControllers().GetKeepImagesWhere() {
		if section.Get(key).Str() == value {
			return true
		}
	}
	return false
}

func (r *request) updatesImages() bool {
	p := r.provider
	return p.updatesImages(r.Release) && !p.keepsImages(r.docs[configDoc].tree.Get("platform", p.Name()))
}

// imagePolicy returns that of one of the install-config's sets, where no pool adjusts it.
func (r *request) imagePolicy(set machineset.Set) machineset.ImagePolicy {
	var bootImages string
	if r.settings != nil {
		bootImages = r.settings.BootImages
	}
	return set.ImagePolicy("", bootImages, r.provider.pools.GetControllers().GetKeepImageFields())
}

// imageFields returns JSON pointers to the boot image in a provider spec.
func (c *Cluster) imageFields(p *Provider) []string {
	if c.settings == nil {
		return p.pools.GetBootImageFields()
	}
	return slices.Concat(p.pools.GetBootImageFields(), c.settings.layers.Read(clusterfile.Platform{}, true).BootImageFields)
}
