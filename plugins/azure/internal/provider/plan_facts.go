package provider

import (
	"fmt"
	"slices"

	"github.com/capigen/capigen/plugins/azure/internal/config"
	"github.com/capigen/capigen/sdk"
)

const addToFacts = "run `capigen discover`, or add to facts.yaml:\n  azure:\n    "

// size is what is known, or assumed, of a pool's VM size.
type size struct {
	config.VMSize
	// fact is where facts.yaml describes it, if inFacts.
	fact    sdk.Path
	inFacts bool
}

func (p *plan) lookUpSize(pool config.Pool, out *sdk.Diagnostics) size {
	name, sizes := pool.Platform.Type, p.FactsPath.Child("vmSizes")
	if p.InvalidSetting(pool.PoolSpec, "type") || !p.CloudKnown() || p.Invalid(pool.Path.Child("architecture")) {
		return size{} // the name may be a default that the user does not mean
	}
	key, found := p.Facts.SizeKey(name)
	switch {
	case found && !p.Invalid(sizes.Child(key)):
		s := size{VMSize: p.Facts.VMSizes[key], fact: sizes.Child(key), inFacts: true}
		validateGenerations(s, out)
		return s
	case found || p.Invalid(sizes.Child(name)):
		return size{}
	}

	assumed, summary := assumedSize(p.Platform.OnStack())
	if p.Assume {
		out.Warning(pool.Origin("type"), sdk.CodeAssumed, "assuming that %s has %s", name, summary)
		return size{VMSize: assumed}
	}
	out.MissingFact(pool.Origin("type"), sizes.Child(name), sizeExample(name, p.Platform.OnStack())).
		Hint("--assume takes it to have %s", summary)
	return size{}
}

func assumedSize(onStack bool) (assumed config.VMSize, summary string) {
	if onStack {
		return config.VMSize{HyperVGenerations: []string{"V1"}}, "no zones, Hyper-V generation V1 and no accelerated networking"
	}
	return config.VMSize{Zones: []string{"1", "2", "3"}, HyperVGenerations: []string{"V1", "V2"}, AcceleratedNetworking: true},
		"the zones 1, 2 and 3, Hyper-V generations V1 and V2, and accelerated networking"
}

func sizeExample(name string, onStack bool) string {
	entry := `{zones: ["1", "2", "3"], hyperVGenerations: [V1, V2], acceleratedNetworking: true}`
	if onStack {
		entry = "{hyperVGenerations: [V1]}"
	}
	return fmt.Sprintf("azure:\n  vmSizes:\n    %s: %s", name, entry)
}

func validateGenerations(s size, out *sdk.Diagnostics) {
	at, known := s.fact.Child("hyperVGenerations"), []string{"V1", "V2"}
	if len(s.HyperVGenerations) == 0 {
		out.Error(at, sdk.CodeMissing, "is required, since it picks the image that machines boot").Hint("write [V1], [V2] or [V1, V2]")
	}
	if i := slices.IndexFunc(s.HyperVGenerations, func(g string) bool { return !slices.Contains(known, g) }); i >= 0 {
		out.Warning(at.Index(i), sdk.CodeIgnored, "is ignored, since it is neither V1 nor V2").Suggest(s.HyperVGenerations[i], known)
	}
}

// lookUpImage returns the pool's marketplace image, if it has one, with the
// publisher spelled as in its purchase plan: Azure compares the two exactly.
func (p *plan) lookUpImage(pool config.Pool, out *sdk.Diagnostics) config.Image {
	image, images := pool.Platform.OSImage, p.FactsPath.Child("marketplaceImages")
	if !image.IsSet() || image.Offer == "" || image.SKU == "" || p.InvalidSetting(pool.PoolSpec, "osImage") || p.Invalid(images) {
		return image
	}
	i := slices.IndexFunc(p.Facts.MarketplaceImages, func(m config.MarketplaceImage) bool { return m.Describes(image) })
	switch {
	case i >= 0 && p.Facts.MarketplaceImages[i].PlanPublisher != "":
		image.Publisher = p.Facts.MarketplaceImages[i].PlanPublisher
		config.ValidateLength(out, images.Index(i).Child("planPublisher"), image.Publisher)
	case i < 0 && image.HasPlan():
		out.Warning(pool.Origin("osImage", "publisher"), sdk.CodeMissingFact,
			"is used as written, but Azure needs the letter case of the image's purchase plan, which %s lacks", images).
			Hint(addToFacts+"marketplaceImages:\n    - {publisher: %q, offer: %q, sku: %q, planPublisher: …}",
				image.Publisher, image.Offer, image.SKU)
	}
	return image
}

// lookUpNetwork returns what the AzureCluster says of an existing network. It is
// empty for a new one.
func (p *plan) lookUpNetwork(out *sdk.Diagnostics) config.VirtualNetwork {
	at, fact := p.FactsPath.Child("virtualNetwork"), p.Facts.VirtualNetwork
	if !p.Platform.HasVirtualNetwork() || fact == nil && p.Invalid(at) {
		return config.VirtualNetwork{}
	}
	if fact == nil {
		out.Warning(p.PlatformPath.Child("virtualNetwork"), sdk.CodeMissingFact,
			"without the fact %s, the network's name stands in for its ID, and the internal load balancer gets no address", at).
			Hint(addToFacts + "virtualNetwork: {id: /subscriptions/…, internalLoadBalancerIP: …}")
		// Any ID tells the controller that the network is not its own to manage.
		return config.VirtualNetwork{ID: p.Platform.VirtualNetwork}
	}

	if fact.ID == "" {
		out.Error(at.Child("id"), sdk.CodeMissing, "is required").Hint("`capigen discover` finds it")
	}
	switch address, ok := sdk.ParseIP(fact.InternalLoadBalancerIP); {
	case !ok || !address.Is4():
		out.Error(at.Child("internalLoadBalancerIP"), sdk.CodeInvalid, "must be an IPv4 address").Hint("`capigen discover` finds a free one")
	case p.Config.Networking.InMachineNetwork(address):
		return config.VirtualNetwork{ID: fact.ID, InternalLoadBalancerIP: address.String()}
	case !p.Invalid(sdk.Field("networking", "machineNetwork")):
		out.Error(at.Child("internalLoadBalancerIP"), sdk.CodeConflict, "%s is in none of the machine networks", address).
			Hint("correct networking.machineNetwork, or run `capigen discover` again")
	}
	return config.VirtualNetwork{}
}
