package provider

import (
	"cmp"
	"reflect"

	machinev1alpha1 "github.com/openshift/api/machine/v1alpha1"

	"github.com/capigen/capigen/plugins/openstack/internal/config"
	"github.com/capigen/capigen/sdk"
)

// liftSettings returns the settings that take base as near to spec as settings can.
func liftSettings(base, spec *machineSpec) config.PoolSettings {
	s := config.PoolSettings{Type: sdk.Changed(base.Flavor, spec.Flavor)}
	if spec.RootVolume != nil || base.RootVolume == nil { // no setting takes a root volume away
		s.Image = sdk.Changed(*imageOf(base), *imageOf(spec))
	}
	if spec.RootVolume != nil {
		s.RootVolume = liftVolume(*cmp.Or(base.RootVolume, &machinev1alpha1.RootVolume{}), *spec.RootVolume)
	}
	for _, network := range spec.Networks {
		if id := network.UUID; config.IsID(id) && !hasNetwork(base, id) && reflect.DeepEqual(network, additionalNetwork(id)) {
			s.AdditionalNetworkIDs = append(s.AdditionalNetworkIDs, id)
		}
	}
	for _, group := range spec.SecurityGroups {
		if config.IsID(group.UUID) && !hasGroup(base, group.UUID) {
			s.AdditionalSecurityGroupIDs = append(s.AdditionalSecurityGroupIDs, group.UUID)
		}
	}
	return s
}

// liftVolume returns nil if no setting differs.
func liftVolume(base, volume machinev1alpha1.RootVolume) *config.PoolVolume {
	changed := func(base, value string) []string {
		if sdk.Changed(base, value) == "" {
			return nil
		}
		return []string{value}
	}
	v := config.PoolVolume{
		Size: sdk.Changed(base.Size, volume.Size), Types: changed(base.VolumeType, volume.VolumeType), Zones: changed(base.Zone, volume.Zone),
	}
	if reflect.ValueOf(v).IsZero() {
		return nil
	}
	return &v
}
