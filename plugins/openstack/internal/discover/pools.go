package discover

import (
	"context"

	"github.com/capigen/capigen/plugins/openstack/internal/config"
	"github.com/capigen/capigen/sdk"
)

// validateSettings checks what a pool of capigen.yaml names. The rest is the workers', and is checked as theirs.
func (d *discoverer) validateSettings(ctx context.Context, pool sdk.PoolSettings[config.PoolSettings]) {
	s, at := pool.Settings, pool.Path
	if s.Type != "" {
		merged := d.Compute[0] // this platform has no compute pool but worker
		merged.Name, merged.Platform.Type = pool.Name, s.Type
		if s.RootVolume != nil {
			merged.Platform.RootVolume = (*config.RootVolume)(s.RootVolume)
		}
		d.validateFlavor(ctx, at.Child("type"), merged)
	}
	d.validateImage(ctx, at.Child("image"), s.Image)
	if s.RootVolume != nil {
		types, zones := s.RootVolume.Lists(at.Child("rootVolume"))
		d.validateVolumeTypes(types)
		d.validateZones(zones, "volume zone", d.cloud.volumeZones)
	}
	networks := config.List{Items: s.AdditionalNetworkIDs, Path: at.Child("additionalNetworkIDs")}
	groups := config.List{Items: s.AdditionalSecurityGroupIDs, Path: at.Child("additionalSecurityGroupIDs")}
	d.validateIDs(ctx, networks, "network", listNetworks)
	d.validateIDs(ctx, groups, "security group", listSecurityGroups)
}
