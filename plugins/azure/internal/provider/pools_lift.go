package provider

import (
	"reflect"
	"strconv"

	"github.com/capigen/capigen/plugins/azure/internal/config"
	"github.com/capigen/capigen/sdk"
)

// liftSettings returns the settings that take base as near to spec as settings can.
func liftSettings(base, spec *machineSpec) config.PoolSettings {
	s := config.PoolSettings{
		Type: sdk.Changed(base.VMSize, spec.VMSize),
		OSDisk: config.PoolDisk{
			DiskSizeGB: sdk.Changed(base.OSDisk.DiskSizeGB, spec.OSDisk.DiskSizeGB),
			DiskType:   sdk.Changed(base.OSDisk.ManagedDisk.StorageAccountType, spec.OSDisk.ManagedDisk.StorageAccountType),
		},
	}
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
