package driver

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/internal/common"
	"github.com/capigen/capigen/sdk/internal/fieldpath"
	"github.com/capigen/capigen/sdk/internal/pools"
	"github.com/capigen/capigen/sdk/internal/schema"
	"github.com/capigen/capigen/sdk/internal/settings"
	"github.com/capigen/capigen/sdk/internal/tree"
	"github.com/capigen/capigen/sdk/providerv1"
)

const (
	machineAPIGroup = "machine.openshift.io"
	// usualSize is about the JSON of a pool's object, for the size of a buffer.
	usualSize = 2 << 10
)

// A poolsRequest is the part of a request that is about pools.
type poolsRequest struct {
	base *pools.Base

	// The rest is empty for a cluster with no capigen.yaml.
	platform string
	settings *settings.Settings
	layers   []*document  // the end of the request's docs
	groups   pools.Groups // those that the provider was sent
}

// readPoolSupport reads the provider's part in pools, if it announces one.
func (p *Provider) readPoolSupport() (err error) {
	client, ok := p.client.(providerv1.PoolServiceClient)
	if !ok || !slices.Contains(p.description.GetCapabilities(), providerv1.Capability_CAPABILITY_POOLS) {
		return nil
	}
	p.poolClient, p.pools = client, p.description.GetPools()
	if p.poolSettings, err = schema.Parse(p.pools.GetSettingsSchema()); err != nil {
		return fmt.Errorf("settings_schema: %w", err)
	}
	pointers := slices.Concat(p.pools.GetZoneFields(), p.pools.GetSizeFields(), p.pools.GetBootImageFields(), p.pools.GetPoolOnlyFields())
	for _, pointer := range pointers {
		if !strings.HasPrefix(pointer, "/") {
			return fmt.Errorf("the field %q of a provider spec is not a JSON pointer", pointer)
		}
	}
	return nil
}

// installedBase returns the base of a cluster with an install-config, as yet without sets.
func (r *request) installedBase() *pools.Base {
	base := &pools.Base{InfraID: r.infraID, Pools: map[string]sdk.Architecture{}, SetsUnknown: true}
	for _, pool := range r.docs[configDoc].tree.Get("compute").Items() {
		if name := pool.Get("name").Str(); name != "" {
			base.Pools[name] = sdk.Architecture(pool.Get("architecture").Str())
		}
	}
	return base
}

// zoneName returns the zone of a provider's MachineSet. A provider that names none still says which fields hold it.
func (o *Object) zoneName() string {
	for _, path := range o.Zone {
		if zone := find(o.root, path).Str(); o.zone == "" && zone != "" && strings.HasSuffix(strings.ToLower(path), "zone") {
			return zone
		}
	}
	return o.zone
}

// addPools returns the provider's objects, which an imported cluster lacks, with those of the pools. p may be nil.
func (r *request) addPools(ctx context.Context, p *Provider, objects []*Object, opts Options, result *Result) ([]*Object, error) {
	origins := map[*pools.BaseSet]*Object{}
	for _, o := range objects {
		r.base.Taken = append(r.base.Taken, o.String())
		if o.Kind == pools.KindMachineSet && o.Group == machineAPIGroup {
			origins[r.base.Add(o.root, o.zoneName())] = o
		}
	}
	delete(origins, nil)

	provider := pools.Provider{Platform: r.platform}
	if p != nil && p.poolSettings != nil {
		provider.BootImageFields = p.pools.GetBootImageFields()
		provider.Apply = func(groups pools.Groups) ([][]*tree.Node, error) { return p.applyPools(ctx, r, groups, opts) }
	}
	var checks sdk.Diagnostics
	built, err := pools.Build(r.settings, r.base, provider, &checks)
	r.addToSettings(checks.Proto()...)
	if err != nil || r.hasErrors() {
		return nil, err
	}
	result.Notes = built.Notes

	for _, b := range built.Objects {
		o, err := newObject(b.Path, b.Tree, usualSize)
		if err != nil {
			return nil, fmt.Errorf("%w: %w", ErrBadReply, err) // only a provider's spec can repeat a key
		}
		o.Pool, o.base = b.Pool, b.Base
		if origin := origins[b.Base]; origin != nil {
			o.Zone = origin.Zone
			o.Sensitive = slices.DeleteFunc(slices.Clone(origin.Sensitive), func(path string) bool { return find(o.root, path) == nil })
		} else if b.Base != nil && p != nil {
			o.Zone = specPaths(p.pools.GetZoneFields())
		}
		if len(r.secretSettings()) > 0 {
			r.markCopies([]*Object{o}, func(_, _ []byte) []*Object { return nil })
		}
		if b.Path == "" {
			o.Path = origins[b.Base].Path
			*origins[b.Base] = *o
		} else {
			objects = append(objects, o)
		}
	}
	if len(objects) > sdk.MaxObjects {
		r.addToSettings(&providerv1.Diagnostic{
			Path: "pools", Code: string(sdk.CodeLimitExceeded), Summary: fmt.Sprintf(common.TooManyObjects, len(objects)),
		})
	}
	if err := sortObjects(objects); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrBadReply, err)
	}
	return objects, nil
}

// secretSettings returns the pools' settings that the provider's schema marks as secret.
func (r *request) secretSettings() (values []*tree.Node) {
	for _, layer := range r.layers {
		values = append(values, layer.Secrets...)
	}
	return slices.DeleteFunc(values, func(n *tree.Node) bool { return n.Text == "" })
}

// specPaths turns JSON pointers into a provider spec into field paths in its MachineSet.
func specPaths(pointers []string) []string {
	return fieldPaths(strings.Join(pools.ProviderSpecKeys, "."), pointers)
}

func fieldPaths(parent string, pointers []string) (paths []string) {
	for _, pointer := range pointers {
		path := parent
		for _, step := range fieldpath.FromPointer(pointer) {
			path = step.From(path)
		}
		paths = append(paths, path)
	}
	return paths
}

// markMachines tells the sets among the objects which fields are their size and their image. p may be nil.
func (r *request) markMachines(p *Provider, objects []*Object) {
	var size, image []string
	if p != nil {
		size, image = fieldPaths("", p.pools.GetSizeFields()), fieldPaths("", p.pools.GetBootImageFields())
	}
	if r.settings != nil {
		image = append(image, fieldPaths("", r.settings.BootImageFields)...)
	}
	for _, o := range objects {
		if strings.HasSuffix(o.Kind, pools.KindMachineSet) {
			o.Size, o.Image = size, image
		}
	}
}

// applyPools returns the groups' provider specs, or nil if the provider reports an error.
func (p *Provider) applyPools(ctx context.Context, r *request, groups pools.Groups, opts Options) ([][]*tree.Node, error) {
	input := r.input(nil, opts)
	input.InstallConfig, input.InvalidConfigPaths = nil, nil
	for _, n := range r.secretSettings() {
		input.SecretWords = append(input.SecretWords, n.Text)
	}
	message := &providerv1.ApplyPoolsRequest{Input: input, Pools: groups.Proto(), Assume: opts.Assume, Imported: r.base.Imported}
	if !r.fits(message) {
		return nil, nil
	}
	reply, err := p.poolClient.ApplyPools(ctx, message)
	if err != nil {
		return nil, err
	}
	opts.AfterLastCall()
	r.groups = groups
	if err := r.addReply(reply.GetDiagnostics()); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrBadReply, err)
	}
	isError := func(d *providerv1.Diagnostic) bool { return d.GetSeverity() != providerv1.Severity_SEVERITY_WARNING }
	if slices.ContainsFunc(reply.GetDiagnostics(), isError) {
		return nil, nil
	}
	specs, err := readSpecs(message.GetPools(), reply.GetPools())
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrBadReply, err)
	}
	return specs, nil
}

func readSpecs(asked []*providerv1.Pool, replies []*providerv1.PoolSpecs) ([][]*tree.Node, error) {
	sameCount := func(a *providerv1.Pool, b *providerv1.PoolSpecs) bool {
		return len(a.GetProviderSpecs()) == len(b.GetProviderSpecs())
	}
	if !slices.EqualFunc(asked, replies, sameCount) {
		return nil, errors.New("it does not have one provider spec for each that was sent")
	}
	specs := make([][]*tree.Node, len(replies))
	for i, reply := range replies {
		for _, data := range reply.GetProviderSpecs() {
			spec, err := tree.ParseJSON(data)
			if err != nil || spec.Kind != tree.Map {
				return nil, fmt.Errorf("a provider spec of pool %s is not a JSON object", asked[i].GetName())
			}
			specs[i] = append(specs[i], spec)
		}
	}
	return specs, nil
}
