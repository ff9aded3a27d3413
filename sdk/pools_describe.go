package sdk

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/capigen/capigen/sdk/providerv1"
	"github.com/capigen/capigen/sdk/unstable/fieldpath"
	"github.com/capigen/capigen/sdk/unstable/schema"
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
