package discover

import (
	"slices"

	"github.com/coreos/stream-metadata-go/stream"
	"github.com/coreos/stream-metadata-go/stream/rhcos"

	"github.com/capigen/capigen/plugins/azure/internal/config"
	"github.com/capigen/capigen/sdk"
)

// rhcosArchitectures returns those of the pools that need the fact rhcosImages.
func rhcosArchitectures(c *config.Cluster, added []config.Pool) []sdk.Architecture {
	var architectures []sdk.Architecture
	for _, pool := range slices.Concat(c.Pools(), added) {
		if c.BootsRHCOSImage(pool) || lacksImage(c, pool) {
			architectures = append(architectures, pool.Architecture)
		}
	}
	return architectures
}

// updateRHCOSImages takes the images from the stream metadata. No cloud call can tell them.
func updateRHCOSImages(req *Request, out *Response, architectures []sdk.Architecture) {
	take := func(architecture sdk.Architecture, listed stream.Arch) bool {
		if out.Facts.RHCOSImages == nil {
			out.Facts.RHCOSImages = map[string]config.RHCOSImage{}
		}
		marketplace := value(value(listed.RHELCoreOSExtensions).Marketplace)
		images := value(value(marketplace.Azure).NoPurchasePlan)
		out.Facts.RHCOSImages[string(architecture)] = config.RHCOSImage{V1: urn(images.Gen1), V2: urn(images.Gen2)}
		return true
	}
	req.UpdateImagesFromStream(&out.Diagnostics, out.Facts.BootImages(), architectures, take)
}

func urn(image *rhcos.AzureMarketplaceImage) string {
	if value(image).Publisher == "" {
		return ""
	}
	return image.URN()
}
