package config

import "github.com/capigen/capigen/sdk"

// AssumedImages is what --assume takes for the fact rhcosImages.
type AssumedImages struct {
	// Images has an entry for each architecture that Azure supports.
	Images map[sdk.Architecture]RHCOSImage
	// ServeRHEL10 is unset if the marketplace has no image for that osImageStream.
	ServeRHEL10 bool
	// caveat follows the name of one, if they are known to differ from the installer's.
	caveat string
}

var assumedImages = sdk.Timeline[AssumedImages]{
	Base: AssumedImages{Images: map[sdk.Architecture]RHCOSImage{
		sdk.AMD64: {V1: "azureopenshift:aro4:aro_420:9.6.20251015", V2: "azureopenshift:aro4:420-v2:9.6.20251015"},
		sdk.ARM64: {V2: "azureopenshift:aro4:420-arm:9.6.20251015"},
	}},
	Changes: []sdk.Change[AssumedImages]{
		{Since: "4.23", Apply: func(a *AssumedImages) {
			a.Images = map[sdk.Architecture]RHCOSImage{
				sdk.AMD64: {V1: "azureopenshift:aro4:aro_422:9.8.20260428", V2: "azureopenshift:aro4:aro_422-v2:9.8.20260428"},
				sdk.ARM64: {V2: "azureopenshift:aro4:aro_422-arm:9.8.20260428"},
			}
			a.ServeRHEL10 = true
			a.caveat = ", which is older than those of OpenShift 5.0.0"
		}},
	},
}

// AssumedImagesAt returns those of a release.
func AssumedImagesAt(release sdk.Release) AssumedImages { return assumedImages.At(release) }

// Describe names an architecture's image, for a diagnostic.
func (a AssumedImages) Describe(architecture sdk.Architecture) string {
	return "the marketplace image " + a.Images[architecture].V2 + a.caveat
}
