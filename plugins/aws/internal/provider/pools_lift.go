package provider

import (
	"reflect"
	"slices"

	"k8s.io/utils/ptr"

	"github.com/capigen/capigen/plugins/aws/internal/config"
	"github.com/capigen/capigen/sdk"
)

// liftSettings returns the settings that take base as near to spec as settings can.
func liftSettings(base, spec *machineSpec) config.PoolSettings {
	s := config.PoolSettings{
		Type:           sdk.Changed(base.InstanceType, spec.InstanceType),
		AMIID:          sdk.Changed(ptr.Deref(base.AMI.ID, ""), ptr.Deref(spec.AMI.ID, "")),
		RootVolume:     liftVolume(volumeOf(rootEBS(base)), volumeOf(rootEBS(spec))),
		SecurityGroups: addedGroups(base, spec),
		UserTags:       liftTags(base, spec),
		DataVolumes:    liftDataVolumes(base, spec),
	}
	authentication := sdk.Changed(base.MetadataServiceOptions.Authentication, spec.MetadataServiceOptions.Authentication)
	s.MetadataService.Authentication = string(authentication)
	if subnet := subnetOf(spec); subnet != subnetOf(base) && reflect.DeepEqual(subnetReference(subnet), spec.Subnet) {
		s.Subnet = subnet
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

func liftTags(base, spec *machineSpec) map[string]string {
	tags := map[string]string{}
	for _, tag := range spec.Tags {
		if !slices.Contains(base.Tags, tag) {
			tags[tag.Name] = tag.Value
		}
	}
	if len(tags) == 0 {
		return nil
	}
	return tags
}

func liftDataVolumes(base, spec *machineSpec) (volumes []config.DataVolume) {
	for _, device := range spec.BlockDevices {
		inherited := slices.ContainsFunc(base.BlockDevices, func(d blockDevice) bool { return reflect.DeepEqual(d, device) })
		if inherited || device.EBS == nil || deviceName(device) == config.RootDevice {
			continue
		}
		volume := volumeOf(device.EBS)
		volumes = append(volumes, config.DataVolume{
			DeviceName: deviceName(device), Type: volume.Type, Size: volume.Size,
			IOPS: device.EBS.Iops, Throughput: volume.Throughput, KMSKeyARN: device.EBS.KMSKey.ARN,
		})
	}
	return volumes
}
