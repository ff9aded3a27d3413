package provider

import (
	"maps"
	"reflect"
	"strconv"

	"github.com/capigen/capigen/plugins/azure/internal/config"
	"github.com/capigen/capigen/sdk"
)

// liftSettings returns the settings that take base as near to spec as settings can.
func liftSettings(base, spec *machineSpec) config.PoolSettings {
	was, managed := base.OSDisk.ManagedDisk, spec.OSDisk.ManagedDisk
	s := config.PoolSettings{
		Type: sdk.Changed(base.VMSize, spec.VMSize),
		OSDisk: config.PoolDisk{
			DiskSizeGB:        sdk.Changed(base.OSDisk.DiskSizeGB, spec.OSDisk.DiskSizeGB),
			DiskType:          sdk.Changed(was.StorageAccountType, managed.StorageAccountType),
			DiskEncryptionSet: liftKeySet(keySetID(was.DiskEncryptionSet), keySetID(managed.DiskEncryptionSet)),
		},
		UserTags:  liftTags(base.Tags, spec.Tags),
		DataDisks: liftDataDisks(base.DataDisks, spec.DataDisks),
		Subnet:    sdk.Changed(base.Subnet, spec.Subnet),
	}
	profile := config.DiskSecurityProfile{
		SecurityEncryptionType: string(sdk.Changed(was.SecurityProfile.SecurityEncryptionType, managed.SecurityProfile.SecurityEncryptionType)),
		DiskEncryptionSet:      liftKeySet(was.SecurityProfile.DiskEncryptionSet.ID, managed.SecurityProfile.DiskEncryptionSet.ID),
	}
	s.OSDisk.SecurityProfile = unlessZero(profile)
	if image := osImage(spec.Image); spec.Image != base.Image && image.IsWhole() && marketplaceImage(image) == spec.Image {
		s.OSImage = config.PoolImage(image)
	}
	if spot := spec.SpotVMOptions; spot != nil && !reflect.DeepEqual(spot, base.SpotVMOptions) {
		s.Spot = &config.Spot{}
		if price := spot.MaxPrice; price != nil && price.Sign() != 0 {
			s.Spot.MaxPrice = strconv.FormatFloat(price.AsApproximateFloat64(), 'f', -1, 32)
		}
	}
	return s
}

// liftKeySet returns nil if the ID is the base's, or is not spelled as a setting would give it.
func liftKeySet(base, id string) *config.DiskEncryptionSet {
	parts, _ := parseResourceID(id)
	set := config.DiskEncryptionSet{SubscriptionID: parts.subscription, ResourceGroup: parts.group, Name: parts.name}
	if id == base || set.ID() != id {
		return nil
	}
	return &set
}

func liftTags(base, tags map[string]string) map[string]string {
	changed := maps.Clone(tags)
	maps.DeleteFunc(changed, func(key, value string) bool {
		inherited, found := base[key]
		return found && inherited == value
	})
	if len(changed) == 0 {
		return nil
	}
	return changed
}
