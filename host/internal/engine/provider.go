package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/capigen/capigen/host/internal/input/conform"
	"github.com/capigen/capigen/host/internal/input/installconfig"
	"github.com/capigen/capigen/host/internal/input/jsonschema"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/sdk/providerv1"
	"github.com/capigen/capigen/sdk/unstable/release"
	"github.com/capigen/capigen/sdk/unstable/schema"
	"github.com/capigen/capigen/sdk/unstable/text"
)

// ErrBadReply is wrapped by the error of a call whose reply breaks the protocol.
// Any other error of a call is gRPC's.
var ErrBadReply = errors.New("its reply is not valid")

func badReply(err error) error { return fmt.Errorf("%w: %w", ErrBadReply, err) }

// A Provider is a connection to a provider that has described itself. It is safe
// for concurrent use.
type Provider struct {
	client      providerv1.Client
	description *providerv1.DescribeResponse
	sections    installconfig.Sections
	facts       *schema.Schema
	releases    []release.Version
	unfollowed  []string
	// absence is why there is no provider, if this is [NoProvider].
	absence *conform.Diagnostic

	// These are nil unless the provider announces a part in pools.
	pools        *providerv1.PoolSupport
	poolSettings *schema.Schema
}

// Describe asks a provider what it is, and checks the answer.
func Describe(ctx context.Context, client providerv1.Client, hostVersion string) (*Provider, error) {
	d, err := client.Describe(ctx, &providerv1.DescribeRequest{HostVersion: hostVersion})
	if err != nil {
		return nil, err
	}
	p := &Provider{client: client, description: d, releases: servedReleases(d.GetReleases())}
	if err := p.readDescription(); err != nil {
		return nil, badReply(err)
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
	if p.sections.Platform, err = p.readSchema("platform_schema", d.GetPlatformSchema()); err != nil {
		return err
	}
	if p.sections.Pool, err = p.readSchema("pool_schema", d.GetPoolSchema()); err != nil {
		return err
	}
	if p.facts, err = p.readSchema("facts_schema", d.GetFactsSchema()); err != nil {
		return err
	}
	return p.readPoolSupport()
}

func (p *Provider) readSchema(field string, data []byte) (*schema.Schema, error) {
	s, unfollowed, err := jsonschema.Parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", field, err)
	}
	for _, place := range unfollowed {
		p.unfollowed = append(p.unfollowed, field+place)
	}
	return s, nil
}

var version = text.Pattern(`^[0-9][-+.a-zA-Z0-9]*$`)

// Name returns the key under "platform:" that selects the provider.
func (p *Provider) Name() string { return p.description.GetName() }

// Version returns the provider's own version.
func (p *Provider) Version() string { return p.description.GetVersion() }

// Unfollowed returns each $ref, anyOf and the like in the provider's schemas that the host
// cannot follow, so that it takes any value there: "pool_schema/properties/size/anyOf".
func (p *Provider) Unfollowed() []string { return slices.Sorted(slices.Values(p.unfollowed)) }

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
	return append([]string{"Namespace", manifest.KindSecret, "Cluster", "Machine"}, p.description.GetClusterApiKinds()...)
}

func (p *Provider) machineAPIKinds() []string {
	return slices.Concat([]string{"Machine", "ControlPlaneMachineSet"}, manifest.WorkerKinds, p.description.GetMachineApiKinds())
}
