package provider

import (
	"cmp"
	"slices"
	"strings"

	machinev1beta1 "github.com/openshift/api/machine/v1beta1"
	"k8s.io/utils/ptr"

	"github.com/capigen/capigen/plugins/gcp/internal/config"
	"github.com/capigen/capigen/sdk"
)

type poolRequest = sdk.PoolRequest[config.PoolSettings, config.Facts]

// pools returns the provider's part in the machine pools of capigen.yaml.
func pools() sdk.Pools[config.PoolSettings, machineSpec, config.Facts] {
	return sdk.Pools[config.PoolSettings, machineSpec, config.Facts]{
		Apply:     applySettings,
		Image:     applyImage,
		Check:     checkSpec,
		CheckSets: checkSets,

		ZoneFields:            []string{"/region", "/zone"},
		SizeFields:            []string{"/machineType"},
		BootImageFields:       []string{"/disks/0/image"},
		PoolOnlyFields:        []string{"/provisioningModel", "/preemptible"},
		ClusterOwnsBootImages: "4.19",
		Controllers:           sdk.Controllers{CountGPUs: true},

		Zone:    func(_ *sdk.LiveCluster, spec *machineSpec) string { return spec.Zone },
		Traits:  traitsOf,
		Lift:    liftSettings,
		Default: defaultSpec,
	}
}

func traitsOf(_, spec *machineSpec) sdk.Traits {
	return sdk.Traits{GPUs: hasGPUs(spec), Physical: strings.HasSuffix(spec.MachineType, "-metal")}
}

func hasGPUs(spec *machineSpec) bool {
	return len(spec.GPUs) > 0 || config.FamilyOf(spec.MachineType).HasGPUs()
}

func applySettings(req *poolRequest, spec *machineSpec, out *sdk.Diagnostics) {
	s := req.Settings
	s.Validate(out, req.Path)

	spec.MachineType = cmp.Or(s.Type, spec.MachineType)
	spec.Tags = addTags(spec.Tags, s.Tags, workerTag(req.InfraID))
	spec.OnHostMaintenance = cmp.Or(machinev1beta1.GCPHostMaintenanceType(s.OnHostMaintenance), spec.OnHostMaintenance)
	spec.ConfidentialCompute = cmp.Or(machinev1beta1.ConfidentialComputePolicy(s.ConfidentialCompute), spec.ConfidentialCompute)
	spec.Preemptible = ptr.Deref(s.Preemptible, spec.Preemptible)
	if s.OSDisk != (config.PoolDisk{}) {
		boot := ensureBootDisk(spec)
		boot.SizeGB = cmp.Or(s.OSDisk.SizeGB, boot.SizeGB)
		boot.Type = cmp.Or(s.OSDisk.Type, boot.Type)
		boot.EncryptionKey = mergeKey(boot.EncryptionKey, s.OSDisk.EncryptionKey)
	}
	if s.OSImage != nil {
		ensureBootDisk(spec).Image = s.OSImage.String()
	}
	if s.ServiceAccount != "" {
		if len(spec.ServiceAccounts) == 0 {
			spec.ServiceAccounts = []machinev1beta1.GCPServiceAccount{{Scopes: []string{config.Scope}}}
		}
		spec.ServiceAccounts[0].Email = s.ServiceAccount
	}
	if s.SecureBoot != "" {
		spec.ShieldedInstanceConfig.SecureBoot = machinev1beta1.SecureBootPolicy(s.SecureBoot)
	}
	if s.Spot != nil {
		spec.ProvisioningModel = new(machinev1beta1.GCPSpotInstance)
	}
	if s.GPUs != nil {
		spec.GPUs = []machinev1beta1.GCPGPUConfig{{Type: s.GPUs.Type, Count: cmp.Or(s.GPUs.Count, 1)}}
	}
}

// addTags puts each new tag before the workers' own, where the installer has a pool's tags.
func addTags(tags, added []string, workers string) []string {
	if len(tags) == 0 && len(added) > 0 {
		tags = []string{workers} // the webhook adds it only to an empty list
	}
	for _, tag := range added {
		if slices.Contains(tags, tag) {
			continue
		}
		at := slices.Index(tags, workers)
		if at < 0 {
			at = len(tags)
		}
		tags = slices.Insert(tags, at, tag)
	}
	return tags
}

func applyImage(req *poolRequest, spec *machineSpec, out *sdk.Diagnostics) {
	architecture := req.Architecture
	if !config.Supports(architecture) {
		out.Error(req.ArchitecturePath, sdk.CodeUnsupported, "Google Cloud has no %s machines", architecture)
		return
	}
	if req.Settings.OSImage != nil || bootIndex(spec) != 0 && req.Patches("disks") {
		return // the pool has chosen its image, though perhaps not in the first disk
	}
	image, fact := *req.Facts.Images.For(architecture), req.FactsPath.Child("images", string(architecture))
	if image == "" {
		build := config.ProfileAt(req.Release).Builds[req.OSImageStream]
		image = rhcosImage(build, architecture)
		missingImage(req.ArchitecturePath, fact, architecture, image).report(out, req.Assume && build != "")
	} else {
		validateImage(out, fact, image)
		req.CheckImage(out, req.Facts.BootImages(), architecture)
	}
	ensureBootDisk(spec).Image = image
}
