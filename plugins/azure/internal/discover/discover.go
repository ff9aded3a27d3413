// Package discover asks Azure for a cluster's facts, and checks the config against
// what is there. It is the only code that calls the cloud, and it only reads.
package discover

import (
	"context"
	"sync"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/arm"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/cloud"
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

// A Client reaches Azure. The zero value does so with the SDK's own transport, which
// honours HTTPS_PROXY, and its own backoff.
type Client struct {
	Transport policy.Transporter
	Retry     policy.RetryOptions
}

// A session is one cluster's conversation with Azure.
type session struct {
	*config.Cluster
	out *sdk.Diagnostics

	subscription string
	credential   azcore.TokenCredential
	options      *arm.ClientOptions
}

// Discover replaces all the facts, since Azure can tell every one of them.
func (client Client) Discover(ctx context.Context, req *sdk.DiscoverRequest[config.Platform, config.Machine, config.Facts], out *sdk.DiscoverResponse[config.Facts]) {
	c := config.Resolve(&req.Request)
	c.Check(&out.Diagnostics)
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

	s := &session{Cluster: c, out: &out.Diagnostics, subscription: file.SubscriptionID, options: &arm.ClientOptions{
		ClientOptions: policy.ClientOptions{Cloud: environment, Transport: client.Transport, Retry: client.Retry},
		// Left on, the SDK would register a missing resource provider, which is a write.
		DisableRPRegistration: true,
	}}
	if s.logIn(ctx, file) {
		out.Facts = s.facts(ctx)
		out.Facts.Account = new(file.Account())
	}
}

func (s *session) facts(ctx context.Context) config.Facts {
	var (
		facts  config.Facts
		sizes  map[string]*size
		images []*image
		calls  sync.WaitGroup
	)
	calls.Go(func() { sizes = s.sizes(ctx) })
	calls.Go(func() { images = s.images(ctx) })
	calls.Go(func() { facts.VirtualNetwork = s.virtualNetwork(ctx) })
	calls.Go(func() { s.checkKeySets(ctx) })
	calls.Wait()

	facts.VMSizes, facts.MarketplaceImages = map[string]config.VMSize{}, imageFacts(images)
	for i, pool := range s.Pools() {
		size := sizes[pool.Name]
		if size != nil {
			facts.VMSizes[size.name] = size.VMSize
			s.checkFit(pool, size)
		}
		if images[i] != nil {
			s.checkImage(pool, images[i], size)
		}
	}
	return facts
}

func environmentOf(c *config.Cluster, out *sdk.Diagnostics) (_ cloud.Configuration, reachable bool) {
	why := "it is closed"
	switch c.Platform.CloudName {
	case config.CloudPublic:
		return cloud.AzurePublic, true
	case config.CloudGovernment:
		return cloud.AzureGovernment, true
	case config.CloudChina:
		return cloud.AzureChina, true
	case config.CloudStack:
		why = "the Azure SDK does not speak its API versions"
	}
	out.Error(c.PlatformPath.Child("cloudName"), sdk.CodeUnsupported, "%s cannot be asked for facts: %s", c.Platform.CloudName, why).
		Hint("write facts.yaml by hand; `capigen validate` shows the entries to add")
	return cloud.Configuration{}, false
}
