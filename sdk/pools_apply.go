package sdk

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/capigen/capigen/sdk/providerv1"
	"github.com/capigen/capigen/sdk/unstable/fieldpath"
	"github.com/capigen/capigen/sdk/unstable/mergepatch"
	"github.com/capigen/capigen/sdk/unstable/schema"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

func (p Pools[S, Spec, F]) describe() (*providerv1.PoolSupport, *schema.Schema, error) {
	settings, err := schema.Derive(reflect.TypeFor[S]())
	switch {
	case err != nil:
		return nil, nil, fmt.Errorf("%s: %w", reflect.TypeFor[S](), err)
	case reflect.TypeFor[S]().Kind() != reflect.Struct || reflect.TypeFor[Spec]().Kind() != reflect.Struct || p.Apply == nil:
		return nil, nil, errors.New("its Pools needs two structs and an Apply function")
	case hasDefaults(reflect.TypeFor[S]()):
		return nil, nil, fmt.Errorf("%s has a default, but a pool's settings change only what they name", reflect.TypeFor[S]())
	}
	if err := p.checkPointers(); err != nil {
		return nil, nil, err
	}
	if p.Kinds == nil {
		p.Kinds = []string{reflect.TypeFor[Spec]().Name()}
	}
	return &providerv1.PoolSupport{
		SettingsSchema:        settings.JSON(),
		ProviderSpecKinds:     p.Kinds,
		ZoneFields:            p.ZoneFields,
		SizeFields:            p.SizeFields,
		BootImageFields:       p.BootImageFields,
		PoolOnlyFields:        p.PoolOnlyFields,
		HostSelectorFields:    p.HostSelectorFields,
		ClusterOwnsBootImages: p.ClusterOwnsBootImages,
		Controllers:           p.Controllers.proto(),
	}, settings, nil
}

// checkPointers finds a misspelled field, which would match nothing.
func (p Pools[S, Spec, F]) checkPointers() error {
	all := slices.Concat(p.ZoneFields, p.BootImageFields, p.SizeFields, p.PoolOnlyFields, p.HostSelectorFields, p.Controllers.KeepImageFields)
	for _, pointer := range all {
		if !schema.HasField(reflect.TypeFor[Spec](), fieldpath.FromPointer(pointer)) {
			return fmt.Errorf("its Pools names the field %s, which %s lacks", pointer, reflect.TypeFor[Spec]())
		}
	}
	return nil
}

func (p Pools[S, Spec, F]) apply(cluster *PoolCluster[F], in []*providerv1.Pool, out *Diagnostics) ([]*providerv1.PoolSpecs, error) {
	replies := make([]*providerv1.PoolSpecs, len(in))
	var sets []PoolSet[S, Spec, F]
	for i, wire := range in {
		req, err := newPoolRequest[S](cluster, wire, i)
		if err != nil {
			return nil, fmt.Errorf("pool %s: %w", wire.GetName(), err)
		}
		replies[i] = &providerv1.PoolSpecs{}
		for j, data := range wire.GetProviderSpecs() {
			base, err := tree.ParseJSON(data)
			if err != nil {
				return nil, fmt.Errorf("pool %s: %w", wire.GetName(), err)
			}
			if indexes := wire.GetZoneIndexes(); j < len(indexes) {
				req.ZoneIndex, req.ZoneCount = int(indexes[j]), int(wire.GetZoneCount())
			}
			if j == 0 {
				p.checkPatches(req, base, out)
			}
			spec, err := p.applyTo(base, req, out)
			if err != nil {
				return nil, fmt.Errorf("pool %s: %w", wire.GetName(), err)
			}
			finished := spec.AppendJSON(nil)
			replies[i].ProviderSpecs = append(replies[i].ProviderSpecs, finished)
			if p.CheckSets == nil && p.Traits == nil {
				continue
			}
			set, whole := decodeSet[S, Spec](req, data, finished)
			if whole { // one that does not fit its type has been reported
				sets = append(sets, set)
			}
			if p.Traits != nil {
				replies[i].Traits = append(replies[i].Traits, p.Traits(set.Base, set.Spec).proto())
			}
		}
	}
	if p.CheckSets != nil {
		p.CheckSets(sets, out)
	}
	return replies, nil
}

// decodeSet reports whether the finished spec fits its type. If not, the set has as much of it as does.
func decodeSet[S, Spec, F any](req *PoolRequest[S, F], base, finished []byte) (_ PoolSet[S, Spec, F], whole bool) {
	set := PoolSet[S, Spec, F]{PoolRequest: *req}
	set.Base, _ = decodeSpec[Spec](base)
	set.Spec, whole = decodeSpec[Spec](finished)
	return set, whole
}

func newPoolRequest[S, F any](cluster *PoolCluster[F], wire *providerv1.Pool, i int) (*PoolRequest[S, F], error) {
	pool, err := decodePool[S](wire, i)
	if err != nil {
		return nil, err
	}
	req := &PoolRequest[S, F]{PoolCluster: cluster, PoolSettings: pool, patchesPath: poolPath(i).Child("patches")}
	for _, data := range wire.GetPatches() {
		patch, err := tree.ParseJSON(data)
		if err != nil {
			return nil, err
		}
		req.patches = append(req.patches, patch)
	}
	return req, nil
}

func (p Pools[S, Spec, F]) checkPatches(req *PoolRequest[S, F], base *tree.Node, out *Diagnostics) {
	for i, patch := range req.patches {
		for _, misfit := range mergepatch.Check(patch, base, reflect.TypeFor[Spec]()) {
			at := req.patchesPath.Index(i).follow(misfit.Steps)
			report, code := out.Error, Code(misfit.Code())
			if misfit.Unknown {
				report = out.Warning
			} else if req.Imported { // see makeAcceptable
				report, code = out.Warning, CodeRefusedByAPIServer
			}
			report(at, code, "%s", misfit.Summary).Hint("%s", misfit.Hint)
		}
	}
}

// applyTo takes one provider spec through the settings, the patches, the image and the checks.
func (p Pools[S, Spec, F]) applyTo(base *tree.Node, req *PoolRequest[S, F], out *Diagnostics) (data *tree.Node, err error) {
	data = base
	if !reflect.ValueOf(req.Settings).IsZero() {
		data, err = editSpec(data, func(spec *Spec) { p.Apply(req, spec, out) })
		if err != nil {
			return nil, err
		}
	}
	for _, patch := range req.patches {
		data = mergepatch.Apply(data, patch)
	}
	if p.Image != nil && req.Architecture != req.BaseArchitecture && !mergepatch.Differ(base, data, p.BootImageFields) {
		data, err = editSpec(data, func(spec *Spec) { p.Image(req, spec, out) })
		if err != nil {
			return nil, err
		}
	}
	if p.Check != nil {
		p.check(base, data, req, out)
	}
	return data, nil
}
