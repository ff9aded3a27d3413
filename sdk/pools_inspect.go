package sdk

import (
	"encoding/json"
	"reflect"

	"github.com/capigen/capigen/sdk/providerv1"
	"github.com/capigen/capigen/sdk/unstable/fieldpath"
	"github.com/capigen/capigen/sdk/unstable/mergepatch"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

func (p Pools[S, Spec, F]) inspect(cluster *LiveCluster, in *providerv1.SpecQuery) (*providerv1.SpecReport, error) {
	data, err := tree.ParseJSON(in.GetProviderSpec())
	if err != nil {
		return nil, err
	}
	report := &providerv1.SpecReport{}
	for _, misfit := range mergepatch.Check(data, data, reflect.TypeFor[Spec]()) {
		if misfit.Unknown {
			report.UnknownPaths = append(report.UnknownPaths, fieldpath.Join("", misfit.Steps))
		}
	}
	spec, whole := decodeSpec[Spec](in.GetProviderSpec())
	if p.Zone != nil {
		report.Zone = validUTF8(p.Zone(cluster, spec))
	}
	if p.Capacity != nil {
		cpus, memory := p.Capacity(spec)
		report.Cpus, report.MemoryMib = int64(cpus), int64(memory)
	}
	if p.Lift != nil && len(in.GetBase()) > 0 {
		base, _ := decodeSpec[Spec](in.GetBase())
		if report.Settings, err = encodeSettings(p.Lift(base, spec)); err != nil {
			return nil, err
		}
	}
	if !whole {
		return report, nil
	}
	if p.Default != nil {
		p.Default(cluster, spec)
	}
	report.Normalized, err = json.Marshal(spec)
	return report, err
}

// encodeSettings writes only the settings that are set, whether or not their tags say omitempty.
func encodeSettings[S any](settings S) ([]byte, error) {
	data, err := toTree(settings)
	if err != nil {
		return nil, err
	}
	dropUnset(data, reflect.ValueOf(settings))
	return data.AppendJSON(nil), nil
}

func dropUnset(data *tree.Node, v reflect.Value) {
	if v = reflect.Indirect(v); v.Kind() != reflect.Struct {
		return
	}
	for _, f := range fieldsOf(v.Type()) {
		if value := v.FieldByIndex(f.index); value.IsZero() {
			data.Take(f.name)
		} else if child := data.Get(f.name); child != nil {
			dropUnset(child, value)
		}
	}
}

// Changed returns value if it differs from base, and else the zero value, which as a
// setting changes nothing. It is for [Pools.Lift].
func Changed[T comparable](base, value T) (changed T) {
	if value != base {
		return value
	}
	return changed
}
