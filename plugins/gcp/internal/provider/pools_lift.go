package provider

import (
	"reflect"
	"slices"

	machinev1beta1 "github.com/openshift/api/machine/v1beta1"
	"k8s.io/utils/ptr"

	"github.com/capigen/capigen/plugins/gcp/internal/config"
	"github.com/capigen/capigen/sdk"
)

// liftSettings returns the settings that take base as near to spec as settings can.
func liftSettings(base, spec *machineSpec) config.PoolSettings {
	s := config.PoolSettings{
		Type:                sdk.Changed(base.MachineType, spec.MachineType),
		ServiceAccount:      sdk.Changed(accountOf(base), accountOf(spec)),
		SecureBoot:          string(sdk.Changed(base.ShieldedInstanceConfig.SecureBoot, spec.ShieldedInstanceConfig.SecureBoot)),
		OnHostMaintenance:   string(sdk.Changed(base.OnHostMaintenance, spec.OnHostMaintenance)),
		ConfidentialCompute: string(sdk.Changed(base.ConfidentialCompute, spec.ConfidentialCompute)),
	}
	s.OSDisk, s.OSImage = liftDisk(bootDisk(base), bootDisk(spec))
	for _, tag := range spec.Tags {
		if config.ValidNetworkTag(tag) && !slices.Contains(base.Tags, tag) {
			s.Tags = append(s.Tags, tag)
		}
	}
	if isSpot(spec) && !isSpot(base) {
		s.Spot = &config.Spot{}
	}
	if spec.Preemptible != base.Preemptible {
		s.Preemptible = &spec.Preemptible
	}
	if gpus := spec.GPUs; len(gpus) == 1 && gpus[0].Type != "" && gpus[0].Count > 0 && !slices.Equal(gpus, base.GPUs) {
		s.GPUs = &config.GPUs{Type: gpus[0].Type, Count: gpus[0].Count}
	}
	return s
}

func liftDisk(base, boot disk) (config.PoolDisk, *config.OSImage) {
	settings := config.PoolDisk{Type: sdk.Changed(base.Type, boot.Type)}
	if config.ValidDiskSize(boot.SizeGB) {
		settings.SizeGB = sdk.Changed(base.SizeGB, boot.SizeGB)
	}
	if !reflect.DeepEqual(base.EncryptionKey, boot.EncryptionKey) {
		settings.EncryptionKey = keySettings(boot.EncryptionKey)
	}
	// An image that is named without its project is left to a patch, which keeps its spelling.
	if image, ok := config.ParseImage(sdk.Changed(base.Image, boot.Image)); ok {
		return settings, &image
	}
	return settings, nil
}

func accountOf(spec *machineSpec) string {
	if len(spec.ServiceAccounts) == 0 {
		return ""
	}
	return spec.ServiceAccounts[0].Email
}

func isSpot(spec *machineSpec) bool {
	return ptr.Deref(spec.ProvisioningModel, "") == machinev1beta1.GCPSpotInstance
}
