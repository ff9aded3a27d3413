package driver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/internal/common"
	"github.com/capigen/capigen/sdk/internal/installconfig"
	"github.com/capigen/capigen/sdk/internal/pools"
	"github.com/capigen/capigen/sdk/internal/schema"
	"github.com/capigen/capigen/sdk/providerv1"
)

// ErrBadReply is wrapped by the error of a call whose reply breaks the protocol.
// Any other error of a call is gRPC's.
var ErrBadReply = errors.New("its reply is not valid")

// A Provider is a connection to a provider that has described itself. It is safe
// for concurrent use.
type Provider struct {
	client      providerv1.ProviderServiceClient
	description *providerv1.DescribeResponse
	sections    installconfig.Sections
	facts       *schema.Schema

	// These are nil unless the provider announces a part in pools.
	poolClient   providerv1.PoolServiceClient
	pools        *providerv1.PoolSupport
	poolSettings *schema.Schema
}

// Describe asks a provider what it is, and checks the answer. Pools get the provider's
// settings only through a client that is also a [providerv1.PoolServiceClient], as [providerv1.Client] is.
func Describe(ctx context.Context, client providerv1.ProviderServiceClient, hostVersion string) (*Provider, error) {
	d, err := client.Describe(ctx, &providerv1.DescribeRequest{HostVersion: hostVersion})
	if err != nil {
		return nil, err
	}
	p := &Provider{client: client, description: d}
	if err := p.readDescription(); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrBadReply, err)
	}
	return p, nil
}

func (p *Provider) readDescription() (err error) {
	d := p.description
	if !providerv1.IsName(d.GetName()) {
		return fmt.Errorf("%q is not a platform's name", d.GetName())
	}
	if v := d.GetVersion(); len(v) > 64 || !version().MatchString(v) {
		return fmt.Errorf("%q is not a version such as 1.2.3", v)
	}
	if slices.Contains(d.GetGenerateEnv(), "*") || slices.Contains(d.GetDiscoverEnv(), "*") {
		return errors.New("it asks for every environment variable")
	}
	if p.sections.Platform, err = schema.Parse(d.GetPlatformSchema()); err != nil {
		return fmt.Errorf("platform_schema: %w", err)
	}
	if p.sections.Pool, err = schema.Parse(d.GetPoolSchema()); err != nil {
		return fmt.Errorf("pool_schema: %w", err)
	}
	if p.facts, err = schema.Parse(d.GetFactsSchema()); err != nil {
		return fmt.Errorf("facts_schema: %w", err)
	}
	return p.readPoolSupport()
}

var version = common.Pattern(`^[0-9][-+.a-zA-Z0-9]*$`)

// IsName reports whether s may name a provider.
//
// Deprecated: Use [providerv1.IsName].
func IsName(s string) bool { return providerv1.IsName(s) }

// IsInfraID reports whether s may be an infra ID.
//
// Deprecated: Use [providerv1.IsInfraID].
func IsInfraID(s string) bool { return providerv1.IsInfraID(s) }

// Name returns the key under "platform:" that selects the provider.
func (p *Provider) Name() string { return p.description.GetName() }

// Version returns the provider's own version.
func (p *Provider) Version() string { return p.description.GetVersion() }

// Releases returns the OpenShift releases that both the provider and the host know, oldest first.
func (p *Provider) Releases() []sdk.Release {
	announced := p.description.GetReleases()
	if len(announced) == 0 {
		return []sdk.Release{{}}
	}
	return slices.DeleteFunc(sdk.Releases(), func(r sdk.Release) bool { return !slices.Contains(announced, r.String()) })
}

// Unfollowed returns each $ref, anyOf and the like in the provider's schemas that the host
// cannot follow, so that it takes any value there: "pool_schema/properties/size/anyOf".
func (p *Provider) Unfollowed() (places []string) {
	for name, s := range map[string]*schema.Schema{
		"platform_schema": p.sections.Platform, "pool_schema": p.sections.Pool, "facts_schema": p.facts, "settings_schema": p.poolSettings,
	} {
		for _, place := range cmp.Or(s, &schema.Schema{}).Unfollowed {
			places = append(places, name+place)
		}
	}
	slices.Sort(places)
	return places
}

// CanDiscover reports whether the provider answers [Provider.Discover].
func (p *Provider) CanDiscover() bool {
	return slices.Contains(p.description.GetCapabilities(), providerv1.Capability_CAPABILITY_DISCOVER)
}

// Starter returns an install-config to start from and the facts that it needs.
// Either may be empty.
func (p *Provider) Starter() (config, facts string) {
	return p.description.GetStarterConfig(), p.description.GetStarterFacts()
}

// Kinds returns the kinds of object that the provider may write, sorted.
func (p *Provider) Kinds() []string {
	kinds := slices.Concat(p.clusterAPIKinds(), p.machineAPIKinds())
	slices.Sort(kinds)
	return slices.Compact(kinds)
}

func (p *Provider) clusterAPIKinds() []string {
	return append([]string{"Namespace", kindSecret, "Cluster", "Machine"}, p.description.GetClusterApiKinds()...)
}

func (p *Provider) machineAPIKinds() []string {
	return slices.Concat([]string{"Machine", "ControlPlaneMachineSet"}, pools.Kinds, p.description.GetMachineApiKinds())
}
