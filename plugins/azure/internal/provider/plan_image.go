package provider

import (
	"fmt"
	"slices"
	"strings"

	"github.com/capigen/capigen/plugins/azure/internal/config"
	"github.com/capigen/capigen/sdk"
)

const (
	addToFacts = "run `capigen discover`, or add to facts.yaml:\n  azure:\n    "
	fromStream = "`capigen discover --stream` takes it from the output of `openshift-install coreos print-stream-json`"
)

// chooseImage returns the marketplace image that the pool boots, if it boots one.
func (p *plan) chooseImage(pool config.Pool, size size, out *sdk.Diagnostics) config.Image {
	if !p.BootsRHCOSImage(pool) {
		return p.lookUpPlan(pool, out)
	}
	at := p.FactsPath.Child("rhcosImages", string(pool.Architecture))
	images := p.lookUpRHCOS(pool, at, out)
	if images.V2 == "" || !size.known() {
		return config.Image{}
	}
	generation, urn := "V2", images.V2
	if !size.gen2() {
		generation, urn = "V1", images.V1
	}
	if urn == "" {
		out.Error(pool.Origin("type"), sdk.CodeMissingFact, "is a generation 1 size, and there is no image %s", at.Child(generation)).
			Hint("use a size with Hyper-V generation V2, or set osImage")
		return config.Image{}
	}
	return parseRHCOS(urn, at.Child(generation), out)
}

// parseRHCOS reads the fact at that path.
func parseRHCOS(urn string, at sdk.Path, out *sdk.Diagnostics) config.Image {
	parts := strings.Split(urn, ":")
	if len(parts) != 4 || slices.Contains(parts, "") {
		out.Error(at, sdk.CodeInvalid, "must be publisher:offer:sku:version")
		return config.Image{}
	}
	config.ValidateLength(out, at, urn)
	if config.IsMadeUpImage(urn) {
		out.Warning(at, sdk.CodeMadeUp, "is a made-up image, from which no machine boots").Hint(fromStream)
	}
	return config.Image{Publisher: parts[0], Offer: parts[1], SKU: parts[2], Version: parts[3], Plan: config.NoPurchasePlan}
}

func (p *plan) lookUpRHCOS(pool config.Pool, at sdk.Path, out *sdk.Diagnostics) config.RHCOSImage {
	assumptions := config.AssumedImagesAt(p.Release)
	assumed, supported := assumptions.Images[pool.Architecture]
	if !supported || !p.CloudKnown() || p.Invalid(at, pool.Path.Child("architecture")) ||
		p.InvalidSetting(pool.PoolSpec, "osImage") || p.InvalidSetting(pool.PoolSpec, "settings") {
		return config.RHCOSImage{} // the pool may not need the fact
	}
	if images, found := p.Facts.RHCOSImages[string(pool.Architecture)]; found {
		p.CheckImage(out, p.Facts.BootImages(), pool.Architecture)
		return images
	}
	summary := assumptions.Describe(pool.Architecture)
	if p.OSImageStream() == sdk.OSStreamRHEL10 && !assumptions.ServeRHEL10 {
		assumed, summary = config.RHCOSImage{}, "that the stream has no marketplace image"
	}
	if p.Assume {
		out.Warning(p.PlatformPath, sdk.CodeAssumed, "without the fact %s, assuming %s", at, summary).Hint(fromStream)
		return assumed
	}
	reportMissingRHCOS(out, p.PlatformPath, at, pool.Architecture).Hint("--assume assumes %s", summary)
	return config.RHCOSImage{}
}

func reportMissingRHCOS(out *sdk.Diagnostics, at, fact sdk.Path, architecture sdk.Architecture) sdk.Diagnostic {
	example := fmt.Sprintf("azure:\n  rhcosImages:\n    %s: {V1: publisher:offer:sku:version, V2: …}", architecture)
	return out.MissingFact(at, fact, example).Hint(fromStream)
}

// lookUpPlan returns the pool's osImage, if it has one, as its purchase plan spells it.
func (p *plan) lookUpPlan(pool config.Pool, out *sdk.Diagnostics) config.Image {
	image, images := pool.Platform.OSImage, p.FactsPath.Child("marketplaceImages")
	if !image.IsSet() || image.Offer == "" || image.SKU == "" || p.InvalidSetting(pool.PoolSpec, "osImage") || p.Invalid(images) {
		return image
	}
	return spellAsPlan(image, pool.Origin("osImage", "publisher"), p.Facts.MarketplaceImages, images, out)
}

// spellAsPlan returns the image with the publisher of its purchase plan: Azure compares the two exactly.
func spellAsPlan(image config.Image, at sdk.Path, facts []config.MarketplaceImage, factsAt sdk.Path, out *sdk.Diagnostics) config.Image {
	i := slices.IndexFunc(facts, func(m config.MarketplaceImage) bool { return m.Describes(image) })
	switch {
	case i >= 0 && facts[i].PlanPublisher != "":
		image.Publisher = facts[i].PlanPublisher
		config.ValidateLength(out, factsAt.Index(i).Child("planPublisher"), image.Publisher)
	case i < 0 && image.HasPlan():
		out.Warning(at, sdk.CodeMissingFact,
			"is used as written, but Azure needs the letter case of the image's purchase plan, which %s lacks", factsAt).
			Hint(addToFacts+"marketplaceImages:\n    - {publisher: %q, offer: %q, sku: %q, planPublisher: …}",
				image.Publisher, image.Offer, image.SKU)
	}
	return image
}
