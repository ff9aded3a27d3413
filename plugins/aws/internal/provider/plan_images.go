package provider

import (
	"github.com/capigen/capigen/plugins/aws/internal/config"
	"github.com/capigen/capigen/sdk"
)

// image returns the ID of a pool's image, and reports a missing fact once.
func (p *planner) image(pool config.Pool) string {
	if !p.LacksAMI(pool) || !p.HasPublishedAMIs() || !p.KnownArchitecture(pool.PoolSpec) {
		return pool.Platform.AMIID
	}
	id, fact := *p.Facts.AMIs.For(pool.Architecture), p.FactsPath.Child("amis", string(pool.Architecture))
	if id == "" && !p.missingImages[pool.Architecture] && !p.Invalid(fact) {
		p.missingImages[pool.Architecture] = true
		p.reportMissingImage(pool, fact)
	}
	p.CheckImage(p.out, p.Facts.BootImages(p.Platform.Region), pool.Architecture)
	return id
}

func (p *planner) reportMissingImage(pool config.Pool, fact sdk.Path) {
	const source = "`openshift-install coreos print-stream-json` lists the images"
	at := pool.Origin("amiID")
	example := imageExample(pool.Architecture)
	if p.SovereignCloud() {
		p.out.MissingFact(at, fact, example).Hint("or set amiID: the installer can copy no image into %s", p.Platform.Region)
		return
	}
	if !p.Assume {
		p.out.MissingFact(at, fact, example).Hint(source)
		return
	}
	p.out.Warning(at, sdk.CodeAssumed, "without the fact %s, assuming that the installer copies an image to %s",
		fact, p.copiedImageName())
	if pool.IsControlPlane() || p.Wanted.MachineAPI {
		p.out.Warning(at, sdk.CodeIncomplete, "the %s machines cannot be applied without an image ID: "+
			"the installer copies no image into a region that has one", pool.Architecture).
			Hint("set amiID, or the fact %s", fact).Hint(source)
	}
}

func imageExample(architecture sdk.Architecture) string {
	return "aws:\n  amis:\n    " + string(architecture) + ": ami-..."
}
