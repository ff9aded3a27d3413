package sdk

import (
	"fmt"
	"reflect"

	"github.com/capigen/capigen/sdk/providerv1"
	"github.com/capigen/capigen/sdk/unstable/mergepatch"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// A poolsCall is one call of ApplyPools.
type poolsCall[S, Spec, F any] struct {
	Pools[S, Spec, F]
	out *Diagnostics
	// bases are the typed specs that the sets start from, by their JSON. Most pools have the same few.
	bases map[string]*Spec
	sets  []PoolSet[S, Spec, F]
}

func (p Pools[S, Spec, F]) apply(cluster *PoolCluster[F], in []*providerv1.Pool, out *Diagnostics) ([]*providerv1.PoolSpecs, error) {
	call := &poolsCall[S, Spec, F]{Pools: p, out: out, bases: map[string]*Spec{}}
	replies := make([]*providerv1.PoolSpecs, len(in))
	for i, wire := range in {
		req, err := newPoolRequest[S](cluster, wire, i)
		if err == nil {
			replies[i], err = call.applyPool(req, wire)
		}
		if err != nil {
			return nil, fmt.Errorf("pool %s: %w", wire.GetName(), err)
		}
	}
	if p.CheckSets != nil {
		p.CheckSets(call.sets, out)
	}
	return replies, nil
}

func (c *poolsCall[S, Spec, F]) applyPool(req *PoolRequest[S, F], wire *providerv1.Pool) (*providerv1.PoolSpecs, error) {
	reply := &providerv1.PoolSpecs{}
	for i, data := range wire.GetProviderSpecs() {
		base, err := tree.ParseJSON(data)
		if err != nil {
			return nil, err
		}
		if indexes := wire.GetZoneIndexes(); i < len(indexes) {
			req.ZoneIndex, req.ZoneCount = int(indexes[i]), int(wire.GetZoneCount())
		}
		if i == 0 {
			c.checkPatches(req, base)
		}
		finished, err := c.applyTo(base, req)
		if err != nil {
			return nil, err
		}
		encoded := finished.AppendJSON(nil)
		reply.ProviderSpecs = append(reply.ProviderSpecs, encoded)

		req.ImageArchitecture = c.imageArchitecture(base, finished, req)
		spec, whole := decodeSpec[Spec](encoded)
		if c.Traits != nil {
			reply.Traits = append(reply.Traits, c.Traits(c.typedBase(data), spec).proto())
		}
		if !whole { // one that does not fit its type has been reported
			continue
		}
		c.check(data, spec, req)
		if c.CheckSets != nil {
			c.sets = append(c.sets, PoolSet[S, Spec, F]{PoolRequest: *req, Base: c.typedBase(data), Spec: spec})
		}
	}
	return reply, nil
}

func (c *poolsCall[S, Spec, F]) typedBase(data []byte) *Spec {
	if c.bases[string(data)] == nil {
		c.bases[string(data)], _ = decodeSpec[Spec](data)
	}
	return c.bases[string(data)]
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

func (c *poolsCall[S, Spec, F]) checkPatches(req *PoolRequest[S, F], base *tree.Node) {
	for i, patch := range req.patches {
		for _, misfit := range mergepatch.Check(patch, base, reflect.TypeFor[Spec]()) {
			at := req.patchesPath.Index(i).follow(misfit.Steps)
			report, code := c.out.Error, Code(misfit.Code())
			if misfit.Unknown {
				report = c.out.Warning
			} else if req.Imported { // see makeAcceptable
				report, code = c.out.Warning, CodeRefusedByAPIServer
			}
			report(at, code, "%s", misfit.Summary).Hint("%s", misfit.Hint)
		}
	}
}

// applyTo takes one provider spec through the settings, the patches and the image.
func (c *poolsCall[S, Spec, F]) applyTo(base *tree.Node, req *PoolRequest[S, F]) (data *tree.Node, err error) {
	data = base
	if !reflect.ValueOf(req.Settings).IsZero() {
		data, err = editSpec(data, func(spec *Spec) { c.Apply(req, spec, c.out) })
		if err != nil {
			return nil, err
		}
	}
	for _, patch := range req.patches {
		data = mergepatch.Apply(data, patch)
	}
	if c.Image != nil && req.Architecture != req.BaseArchitecture && !mergepatch.Differ(base, data, c.BootImageFields) {
		return editSpec(data, func(spec *Spec) { c.Image(req, spec, c.out) })
	}
	return data, nil
}

// imageArchitecture returns [PoolRequest.ImageArchitecture].
func (p Pools[S, Spec, F]) imageArchitecture(base, finished *tree.Node, req *PoolRequest[S, F]) Architecture {
	if mergepatch.Differ(base, finished, p.BootImageFields) != (req.Architecture != req.BaseArchitecture) {
		return ""
	}
	return req.Architecture
}
