// Package discover asks Azure for a cluster's facts, and checks the config against
// what is there. It is the only code that calls the cloud, and it only reads.
package discover

import (
	"context"
	"sync"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/arm"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/policy"

	"github.com/capigen/capigen/plugins/azure/internal/config"
	"github.com/capigen/capigen/sdk"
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

	subscription string
	credential   azcore.TokenCredential
	options      *arm.ClientOptions
}

type (
	request  = sdk.DiscoverRequest[config.Platform, config.Machine, config.Facts]
	response = sdk.DiscoverResponse[config.Facts]
)

// Online replaces all the facts, since Azure can tell every one of them.
func Online(ctx context.Context, req *request, out *response) {
	online(ctx, req, out, policy.ClientOptions{})
}

func online(ctx context.Context, req *request, out *response, options policy.ClientOptions) {
	c := config.Resolve(&req.Request, &out.Diagnostics)
	environment, reachable := environmentOf(c, &out.Diagnostics)
	if !reachable {
		return
	}
	file, err := config.ReadCredentials(c.Env)
	if err != nil {
		out.MissingCredentials(c.PlatformPath, "%v", err).Hint("%s", config.CredentialsHint)
	}
	if out.HasErrors() {
		return
	}

	options.Cloud = environment
	d := &discoverer{Cluster: c, out: &out.Diagnostics, subscription: file.SubscriptionID, options: &arm.ClientOptions{
		ClientOptions: options,
		// Left on, the SDK would register a missing resource provider, which is a write.
		DisableRPRegistration: true,
	}}
	if d.logIn(ctx, file) {
		out.Facts = d.facts(ctx)
		out.Facts.Account = new(file.Account())
	}
}

func (d *discoverer) facts(ctx context.Context) config.Facts {
	var (
		facts  config.Facts
		sizes  map[string]*size
		images []*image
		calls  sync.WaitGroup
	)
	calls.Go(func() { sizes = d.sizes(ctx) })
	calls.Go(func() { images = d.images(ctx) })
	calls.Go(func() { facts.VirtualNetwork = d.virtualNetwork(ctx) })
	calls.Go(func() { d.validateKeySets(ctx) })
	calls.Wait()

	facts.VMSizes, facts.MarketplaceImages = map[string]config.VMSize{}, imageFacts(images)
	for i, pool := range d.Pools() {
		size := sizes[pool.Name]
		if size != nil {
			facts.VMSizes[size.name] = size.VMSize
			d.validateFit(pool, size)
		}
		if images[i] != nil {
			d.validateImage(pool, images[i], size)
		}
	}
	return facts
}
