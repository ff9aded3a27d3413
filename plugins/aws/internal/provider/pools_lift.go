package provider

import (
	"reflect"

	"k8s.io/utils/ptr"

	"github.com/capigen/capigen/plugins/aws/internal/config"
	"github.com/capigen/capigen/sdk"
)

// liftSettings returns the settings that take base as near to spec as settings can.
func liftSettings(base, spec *machineSpec) config.PoolSettings {
	s := config.PoolSettings{
		Type:           sdk.Changed(base.InstanceType, spec.InstanceType),
		AMIID:          sdk.Changed(ptr.Deref(base.AMI.ID, ""), ptr.Deref(spec.AMI.ID, "")),
		RootVolume:     liftVolume(rootVolume(base), rootVolume(spec)),
		SecurityGroups: addedGroups(base, spec),
	}
	if spot := spec.SpotMarketOptions; spot != nil && !reflect.DeepEqual(spot, base.SpotMarketOptions) {
		s.Spot = &config.Spot{MaxPrice: ptr.Deref(spot.MaxPrice, "")}
	}
	return s
}

func liftVolume(base, volume config.RootVolume) config.PoolVolume {
	v := config.PoolVolume{
		Type:      sdk.Changed(base.Type, volume.Type),
		Size:      sdk.Changed(base.Size, volume.Size),
		KMSKeyARN: sdk.Changed(base.KMSKeyARN, volume.KMSKeyARN),
	}
	if volume.IOPS != base.IOPS {
		v.IOPS = &volume.IOPS
	}
	if !ptr.Equal(volume.Throughput, base.Throughput) {
		v.Throughput = new(ptr.Deref(volume.Throughput, 0))
	}
	return v
}

func addedGroups(base, spec *machineSpec) (ids []string) {
	for _, group := range spec.SecurityGroups {
		if id := ptr.Deref(group.ID, ""); id != "" && !hasGroup(base, id) {
			ids = append(ids, id)
		}
	}
	return ids
}
