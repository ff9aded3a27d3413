// Package discover asks Azure for a cluster's facts, and checks the config against
// what is there. It is the only code that calls the cloud, and it only reads.
package discover

import (
	"context"
	"slices"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/arm"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/policy"

	"github.com/capigen/capigen/plugins/azure/internal/config"
	"github.com/capigen/capigen/sdk"
)

type (
	// A Request is a cluster whose facts are wanted.
	Request = sdk.DiscoverRequest[config.Platform, config.Machine, config.Facts]
	// A Response is its facts.
	Response = sdk.DiscoverResponse[config.Facts]
)

// Env returns the variables that lead to the credentials file, and those through
// which Azure's hosts tell the SDK where to get a token.
func Env() []string {
	return []string{
		config.AuthLocationVariable, config.HomeVariable, "AZURE_REGIONAL_AUTHORITY_NAME",
		"IDENTITY_ENDPOINT", "IDENTITY_HEADER", "IDENTITY_SERVER_THUMBPRINT", "IMDS_ENDPOINT", "MSI_ENDPOINT", "MSI_SECRET",
	}
}

// A discoverer collects the facts of one cluster.
type discoverer struct {
	*config.Cluster
	out *sdk.Diagnostics
	// pools are the install-config's, and those of capigen.yaml.
	pools []config.Pool
	// addedSubnets are those that only the latter name.
	addedSubnets []config.NamedSubnet

	credential azcore.TokenCredential
	options    *arm.ClientOptions
}

// Online replaces the facts with what Azure and the stream metadata say.
func Online(ctx context.Context, req *Request, out *Response) {
	online(ctx, req, out, policy.ClientOptions{})
}

func online(ctx context.Context, req *Request, out *Response, options policy.ClientOptions) {
	c := config.Resolve(&req.Request, &out.Diagnostics)
	environment, reachable := environmentOf(c, &out.Diagnostics)
	if !reachable {
		return
	}
	file, err := config.ReadCredentials(c.Env)
	if err != nil {
		out.MissingCredentials(c.PlatformPath, "%v", err).Hint("%s", config.CredentialsHint)
	}
	added := addedPools(c, req)
	updateRHCOSImages(req, out, rhcosArchitectures(c, added))
	if out.HasErrors() {
		return
	}

	c.Subscription = file.SubscriptionID
	options.Cloud = environment
	d := &discoverer{
		Cluster: c, out: &out.Diagnostics, pools: slices.Concat(c.Pools(), added), addedSubnets: addedSubnets(req),
		// Left on, the SDK would register a missing resource provider, which is a write.
		options: &arm.ClientOptions{ClientOptions: options, DisableRPRegistration: true},
	}
	if d.logIn(ctx, file) {
		d.findFacts(ctx, &out.Facts)
		out.Facts.Account = new(c.ResolveAccount(file.Account()))
	}
}

// Offline takes the boot images from the stream metadata, and leaves the other facts alone.
func Offline(req *Request, out *Response) {
	// It needs only the pools' architectures, so mistakes elsewhere do not stop it.
	c := config.Resolve(&req.Request, &sdk.Diagnostics{})
	architectures := rhcosArchitectures(c, addedPools(c, req))
	if len(architectures) == 0 || c.Platform.OnStack() {
		out.Warning(c.PlatformPath, sdk.CodeIgnored, "this cluster takes no fact from stream metadata")
		return
	}
	updateRHCOSImages(req, out, architectures)
}

// findFacts replaces the facts that only Azure can tell.
func (d *discoverer) findFacts(ctx context.Context, facts *config.Facts) {
	sizes, images := make([]*size, len(d.pools)), make([]*image, len(d.pools))
	sdk.Parallel(d.out, d.PlatformPath,
		func() { sizes = d.sizes(ctx) },
		func() { images = d.images(ctx) },
		func() { facts.VirtualNetwork = d.virtualNetwork(ctx) },
		func() { facts.NATGatewayZones = d.natGatewayZones(ctx) },
		func() { d.validateReferences(ctx) },
	)

	facts.VMSizes, facts.MarketplaceImages = map[string]config.VMSize{}, imageFacts(images)
	for i, pool := range d.pools {
		size := sizes[i]
		if size != nil {
			facts.VMSizes[size.name] = size.VMSize
			d.validateFit(pool, size)
		}
		if images[i] != nil {
			d.validateImage(pool, images[i], size)
		}
	}
}
