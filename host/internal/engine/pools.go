package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/capigen/capigen/host/internal/input/clusterfile"
	"github.com/capigen/capigen/host/internal/input/installconfig"
	"github.com/capigen/capigen/host/internal/machineset"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/host/internal/pools"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/providerv1"
	"github.com/capigen/capigen/sdk/unstable/fieldpath"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// A poolsRequest is the part of a request that is about pools.
type poolsRequest struct {
	base *pools.Base

	// The rest is empty for a cluster with no capigen.yaml.
	platform string
	settings *clusterfile.Settings
	layers   []*document  // the end of the request's docs
	groups   pools.Groups // those that the provider was sent
}

// readPoolSupport reads the provider's part in pools, if it announces one.
func (p *Provider) readPoolSupport() (err error) {
	if !slices.Contains(p.description.GetCapabilities(), providerv1.Capability_CAPABILITY_POOLS) {
		return nil
	}
	p.pools = p.description.GetPools()
	if p.poolSettings, err = p.readSchema("settings_schema", p.pools.GetSettingsSchema()); err != nil {
		return err
	}
	pointers := slices.Concat(p.pools.GetZoneFields(), p.pools.GetSizeFields(), p.pools.GetBootImageFields(), p.pools.GetPoolOnlyFields(),
		p.pools.GetHostSelectorFields(), p.pools.GetControllers().GetKeepImageFields())
	for _, pointer := range pointers {
		if !strings.HasPrefix(pointer, "/") {
			return fmt.Errorf("the field %q of a provider spec is not a JSON pointer", pointer)
		}
	}
	return nil
}

// zoneName returns the zone of a provider's MachineSet. A provider that names none still says which fields hold it.
func zoneName(o *manifest.Object) string {
	for _, path := range o.Zone {
		if zone := o.Root.At(path).Str(); o.ZoneName == "" && zone != "" && strings.HasSuffix(strings.ToLower(path), "zone") {
			return zone
		}
	}
	return o.ZoneName
}

// addPools returns the provider's objects, which an imported cluster lacks, with those of the pools.
func (r *request) addPools(ctx context.Context, objects []*manifest.Object, result *Generated) ([]*manifest.Object, error) {
	p := r.provider
	origins := map[*pools.BaseSet]*manifest.Object{}
	for _, o := range objects {
		r.base.Taken = append(r.base.Taken, o.ID)
		if o.Kind == manifest.KindMachineSet && o.Group == manifest.MachineAPIGroup {
			origins[r.base.Add(o.Root, zoneName(o))] = o
		}
	}
	delete(origins, nil)

	provider := pools.Provider{Platform: r.platform, PoolSupport: p.pools, UpdatesImages: r.updatesImages(), Annotator: p.annotator()}
	if p.poolSettings != nil {
		provider.Apply = func(groups pools.Groups) ([][]pools.Spec, error) { return p.applyPools(ctx, r, groups) }
	}
	var checks sdk.Diagnostics
	req := pools.Request{Settings: r.settings, Base: r.base, Provider: provider, Release: r.Release, ForInstaller: r.ForInstaller}
	built, err := pools.Build(req, &checks)
	r.addToSettings(checks.Proto()...)
	if err != nil || r.hasErrors() {
		return nil, err
	}
	result.pools = built

	for _, b := range built.Objects {
		o, err := manifest.New(b.Path, b.Tree)
		if err != nil {
			return nil, badReply(err) // only a provider's spec can repeat a key
		}
		o.Pool, o.Autoscaled, o.Protected, o.ImagePolicy = b.Pool, b.Autoscaled, b.Protected, b.Image
		o.AppliedReplicas = b.Base != nil && slices.Contains(r.base.AppliedReplicas, o.Name)
		if b.Base != nil {
			o.ZoneName = b.Base.Zone
		}
		if origin := origins[b.Base.Origin()]; origin != nil {
			o.Zone = origin.Zone
			o.Sensitive = slices.DeleteFunc(slices.Clone(origin.Sensitive), func(path string) bool { return o.Root.At(path) == nil })
		} else if b.Base != nil {
			o.Zone = specPaths(p.pools.GetZoneFields())
		}
		if len(r.secretSettings()) > 0 {
			r.markCopies([]*manifest.Object{o}, func(_, _ []byte) []*manifest.Object { return nil })
		}
		if b.Path == "" {
			origin := origins[b.Base]
			o.Path, o.Original, o.Chance = origin.Path, origin.Root, origin.Chance
			*origin = *o
		} else {
			objects = append(objects, o)
		}
	}
	if len(objects) > sdk.MaxObjects {
		r.addToSettings(&providerv1.Diagnostic{
			Path: "pools", Code: string(sdk.CodeLimitExceeded), Summary: fmt.Sprintf(providerv1.TooManyObjects, len(objects)),
		})
	}
	if err := sortObjects(objects); err != nil {
		return nil, badReply(err)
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
	return fieldPaths(strings.Join(machineset.ProviderSpec, "."), pointers)
}

func fieldPaths(parent string, pointers []string) (paths []string) {
	for _, pointer := range pointers {
		paths = append(paths, fieldpath.Join(parent, fieldpath.FromPointer(pointer)))
	}
	return paths
}

// markMachines tells the sets among the objects which fields are their size and their image.
func (r *request) markMachines(objects []*manifest.Object) {
	size := fieldPaths("", r.provider.pools.GetSizeFields())
	image := fieldPaths("", r.provider.pools.GetBootImageFields())
	if r.settings != nil {
		image = append(image, fieldPaths("", r.settings.BootImageFields)...)
	}
	for _, o := range objects {
		if strings.HasSuffix(o.Kind, manifest.KindMachineSet) {
			o.Size, o.Image = size, image
		}
	}
}

// applyPools returns the groups' provider specs, or nil if the provider reports an error.
func (p *Provider) applyPools(ctx context.Context, r *request, groups pools.Groups) ([][]pools.Spec, error) {
	input := r.input(nil)
	input.InstallConfig, input.InvalidConfigPaths = nil, nil
	for _, n := range r.secretSettings() {
		input.SecretWords = append(input.SecretWords, n.Text)
	}
	message := &providerv1.ApplyPoolsRequest{Input: input, Pools: groups.Proto(), Assume: r.Assume, Imported: r.base.Imported}
	if !r.base.Imported {
		message.OsImageStream = installconfig.OSImageStream(r.docs[configDoc].tree, r.release)
	}
	if !r.fits(message) {
		return nil, nil
	}
	reply, err := p.client.ApplyPools(ctx, message)
	if err != nil {
		return nil, err
	}
	r.groups = groups
	if err := r.addReply(reply.GetDiagnostics()); err != nil {
		return nil, badReply(err)
	}
	isError := func(d *providerv1.Diagnostic) bool { return d.GetSeverity() != providerv1.Severity_SEVERITY_WARNING }
	if slices.ContainsFunc(reply.GetDiagnostics(), isError) {
		return nil, nil
	}
	specs, err := readSpecs(message.GetPools(), reply.GetPools())
	if err != nil {
		return nil, badReply(err)
	}
	return specs, nil
}

func readSpecs(asked []*providerv1.Pool, replies []*providerv1.PoolSpecs) ([][]pools.Spec, error) {
	sameCount := func(a *providerv1.Pool, b *providerv1.PoolSpecs) bool {
		return len(a.GetProviderSpecs()) == len(b.GetProviderSpecs())
	}
	if !slices.EqualFunc(asked, replies, sameCount) {
		return nil, errors.New("it does not have one provider spec for each that was sent")
	}
	specs := make([][]pools.Spec, len(replies))
	for i, reply := range replies {
		for j, data := range reply.GetProviderSpecs() {
			spec, err := tree.ParseJSON(data)
			if err != nil || spec.Kind != tree.Map {
				return nil, fmt.Errorf("a provider spec of pool %s is not a JSON object", asked[i].GetName())
			}
			specs[i] = append(specs[i], pools.Spec{Tree: spec})
			if traits := reply.GetTraits(); j < len(traits) {
				specs[i][j].Traits = traits[j]
			}
		}
	}
	return specs, nil
}
