package discover

import (
	"encoding/json"

	"github.com/capigen/capigen/plugins/azure/internal/config"
	"github.com/capigen/capigen/sdk"
)

const streamHint = "save the output of `openshift-install coreos print-stream-json`, and pass that file with --stream"

// stream is the part of CoreOS stream metadata that names Azure's marketplace images.
type stream struct {
	Architectures map[string]struct {
		Extensions struct {
			Marketplace struct {
				Azure struct {
					NoPurchasePlan struct {
						HyperVGen1, HyperVGen2 config.Image
					} `json:"no-purchase-plan"`
				}
			}
		} `json:"rhel-coreos-extensions"`
	}
}

var streamArchitectures = map[sdk.Architecture]string{sdk.AMD64: "x86_64", sdk.ARM64: "aarch64"}

// rhcosImages returns the stream's images for the pools' architectures. No cloud call
// can tell them, so without a stream it keeps those in the facts.
func rhcosImages(c *config.Cluster, added []config.Pool, data []byte, out *sdk.Diagnostics) map[string]config.RHCOSImage {
	pools := streamPools(c, added)
	if len(data) == 0 || len(pools) == 0 {
		for _, pool := range pools {
			if _, found := c.Facts.RHCOSImages[string(pool.Architecture)]; !found && (c.BootsRHCOSImage(pool) || lacksImage(c, pool)) {
				out.Warning(c.PlatformPath, sdk.CodeMissingFact, "the fact %s comes only from stream metadata",
					c.FactsPath.Child("rhcosImages", string(pool.Architecture))).Hint(streamHint)
			}
		}
		return c.Facts.RHCOSImages
	}

	var s stream
	if err := json.Unmarshal(data, &s); err != nil || len(s.Architectures) == 0 {
		out.Error(c.PlatformPath, sdk.CodeInvalid, "the file given with --stream is not CoreOS stream metadata").Hint(streamHint)
		return nil
	}
	images := map[string]config.RHCOSImage{}
	for _, pool := range pools {
		architecture, found := s.Architectures[streamArchitectures[pool.Architecture]]
		if !found {
			out.Warning(pool.Path.Child("architecture"), sdk.CodeNotFound, "the stream metadata has nothing for %s", pool.Architecture).
				Hint(streamHint)
		}
		listed := architecture.Extensions.Marketplace.Azure.NoPurchasePlan
		images[string(pool.Architecture)] = config.RHCOSImage{V1: urn(listed.HyperVGen1), V2: urn(listed.HyperVGen2)}
	}
	return images
}

func urn(image config.Image) string {
	if !image.IsSet() {
		return ""
	}
	return image.String()
}
