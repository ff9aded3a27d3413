package provider

import (
	"github.com/capigen/capigen/plugins/gcp/internal/config"
	"github.com/capigen/capigen/sdk"
)

// image returns a pool's osImage, or else the fact of its architecture.
func (p *planner) image(pool config.Pool) string {
	if image := pool.Platform.OSImage; image != nil {
		return image.String()
	}
	architecture := pool.Architecture
	if p.Sovereign() || !config.Supports(architecture) || p.InvalidSetting(pool.PoolSpec, "osImage") {
		return "" // each has its own error
	}
	image, fact := *p.Facts.Images.For(architecture), p.FactsPath.Child("images", string(architecture))
	if image == "" {
		assumed := rhcosImage(p.Profile.Builds[p.OSImageStream()], architecture)
		p.reportMissing(missingImage(pool.Origin("osImage"), fact, architecture, assumed))
		return assumed
	}
	validateImage(p.out, fact, image)
	p.CheckImage(p.out, p.Facts.BootImages(), architecture)
	return image
}

func missingImage(at, fact sdk.Path, architecture sdk.Architecture, assumed string) missingFact {
	return missingFact{
		at: at, fact: fact, assumed: assumed,
		example:   "images:\n    " + string(architecture) + ": " + rhcosImage("...", architecture),
		otherwise: "set the pool's osImage; `openshift-install coreos print-stream-json` lists the images",
	}
}

// validateImage checks an entry of the fact images.
func validateImage(out *sdk.Diagnostics, at sdk.Path, image string) {
	if _, ok := config.ParseImage(image); !ok {
		out.Error(at, sdk.CodeInvalid, "must be of the form projects/<project>/global/images/<name>")
	} else if config.IsMadeUpImage(image) {
		out.Warning(at, sdk.CodeMadeUp, "is made up, and no machine can boot it").Hint("run `capigen discover`: " + sdk.StreamHint)
	}
}
