package discover

import (
	"context"

	"github.com/coreos/stream-metadata-go/stream"

	"github.com/capigen/capigen/plugins/gcp/internal/config"
	"github.com/capigen/capigen/sdk"
)

// updateImages takes the images from the stream metadata. No call can tell which the installer uses.
func (d *discoverer) updateImages() {
	var needed []sdk.Architecture
	for _, p := range d.pools {
		if p.bootsRHCOS {
			needed = append(needed, p.Architecture)
		}
	}
	facts := &d.out.Facts
	d.req.UpdateImagesFromStream(&d.out.Diagnostics, facts.BootImages(), needed, func(a sdk.Architecture, listing stream.Arch) bool {
		image := listing.Images.Gcp
		if image == nil || image.Project == "" || image.Name == "" {
			return false
		}
		*facts.Images.For(a) = config.OSImage{Project: image.Project, Name: image.Name}.String()
		return true
	})
}

// validateImages checks the images that pools name.
func (d *discoverer) validateImages(ctx context.Context) {
	var tasks []func()
	for _, p := range d.pools {
		if p.image != nil {
			tasks = append(tasks, func() { d.validateImage(ctx, p) })
		}
	}
	sdk.Parallel(&d.out.Diagnostics, d.PlatformPath, tasks...)
}

func (d *discoverer) validateImage(ctx context.Context, p pool) {
	var image struct {
		Architecture string `json:"architecture"`
	}
	err := d.client.get(ctx, d.client.computeURL(p.image.Project, "global", "images", p.image.Name), &image)
	architecture := map[string]sdk.Architecture{"X86_64": sdk.AMD64, "ARM64": sdk.ARM64}[image.Architecture]
	switch at := p.origin("osImage"); {
	case notFound(err):
		d.out.Warning(at, sdk.CodeNotFound, "the project %s has no image %s", p.image.Project, p.image.Name)
	case err != nil:
		d.failed(sdk.Call{At: at, Action: "read the image " + p.image.Name, Permission: "compute.images.get", Advisory: true}, err)
	case architecture != "" && architecture != p.Architecture:
		d.out.Warning(at, sdk.CodeDoesNotFit, "is an image for %s, but the pool is %s", architecture, p.Architecture)
	}
}
