package provider

import (
	"path"
	"slices"
	"strings"

	machinev1beta1 "github.com/openshift/api/machine/v1beta1"

	"github.com/capigen/capigen/plugins/azure/internal/config"
	"github.com/capigen/capigen/sdk"
)

// checkSpec checks a pool's finished spec.
func checkSpec(req *poolRequest, spec *machineSpec, out *sdk.Diagnostics) {
	checkWebhook(req.Webhook(out), spec)
	validateVMSize(out, req.Origin("vmSize", "type"), spec.VMSize, sdk.PoolSpec{Architecture: req.ImageArchitecture})
	checkDisk(req, spec, out)
	checkDataDiskStorage(req, spec, out)
	checkKeySets(req, spec, out)
	if key, found := config.FindKey(req.Facts.VMSizes, spec.VMSize); found {
		checkSize(req, spec, req.Facts.VMSizes[key], out)
	}
	if spec.SpotVMOptions != nil && spec.CapacityReservationGroupID != "" {
		out.Warning(req.Origin("capacityReservationGroupID", "spot"), sdk.CodeCannotWork, "spot VMs cannot use a capacity reservation")
	}
}

func checkDisk(req *poolRequest, spec *machineSpec, out *sdk.Diagnostics) {
	disk := spec.OSDisk
	validateDiskType(out, req.Origin("osDisk.managedDisk.storageAccountType", "osDisk", "diskType"),
		disk.ManagedDisk.StorageAccountType, spec.VMSize)
	if disk.DiskSizeGB <= largestDisk { // else the webhook refuses it
		validateOSDiskSize(out, req.Origin("osDisk.diskSizeGB", "osDisk", "diskSizeGB"), disk.DiskSizeGB)
	}
}

func checkDataDiskStorage(req *poolRequest, spec *machineSpec, out *sdk.Diagnostics) {
	for i, disk := range spec.DataDisks {
		at, kind := dataDiskOrigin(req, spec, i, "managedDisk", "storageAccountType"), string(disk.ManagedDisk.StorageAccountType)
		validateStorageKind(out, at, kind)
		validateDiskType(out, at, kind, spec.VMSize)
		if kind == ultraDisk && spec.UltraSSDCapability == machinev1beta1.AzureUltraSSDCapabilityDisabled {
			out.Warning(at, sdk.CodeCannotWork, "needs ultraSSDCapability: %s", config.Enabled).Hint("set that under providerSpec")
		}
		if kind == ultraDisk && spec.Zone == "" {
			out.Warning(at, sdk.CodeCannotWork, "ultra disks need availability zones, and the pool's machines are in none")
		}
	}
}

// checkKeySets checks the disk encryption sets against the cluster's subscription, if the facts have that.
func checkKeySets(req *poolRequest, spec *machineSpec, out *sdk.Diagnostics) {
	subscription := ""
	if account := req.Facts.Account; account != nil && account.SubscriptionID != madeUpID {
		subscription = account.SubscriptionID
	}
	check := func(at sdk.Path, id string) {
		if id != "" {
			validateKeySetID(out, at, id, subscription)
		}
	}
	managed := spec.OSDisk.ManagedDisk
	check(req.Origin("osDisk.managedDisk.diskEncryptionSet.id", "osDisk", "diskEncryptionSet"), keySetID(managed.DiskEncryptionSet))
	check(req.Origin("osDisk.managedDisk.securityProfile.diskEncryptionSet.id", "osDisk", "securityProfile", "diskEncryptionSet"),
		managed.SecurityProfile.DiskEncryptionSet.ID)
	for i, disk := range spec.DataDisks {
		check(dataDiskOrigin(req, spec, i, "managedDisk", "diskEncryptionSet", "id"), keySetID(disk.ManagedDisk.DiskEncryptionSet))
	}
}

// checkSize warns of what the spec asks that its size, as the facts have it, cannot give.
func checkSize(req *poolRequest, spec *machineSpec, size config.VMSize, out *sdk.Diagnostics) {
	at := req.Origin("vmSize", "type")
	generation := imageGeneration(req, spec.Image)
	if generation != "" && len(size.HyperVGenerations) > 0 && !slices.Contains(size.HyperVGenerations, generation) {
		out.Warning(at, sdk.CodeCannotWork, "%s boots only Hyper-V generation %s, but the pool's image is of generation %s",
			spec.VMSize, strings.Join(size.HyperVGenerations, " and "), generation).Hint("use another size, or name an image in osImage")
	}
	if spec.AcceleratedNetworking && !size.AcceleratedNetworking {
		out.Warning(at, sdk.CodeCannotWork, "%s does not offer accelerated networking, which the pool has from its base", spec.VMSize).
			Hint("use another size, or add providerSpec: {acceleratedNetworking: false}")
	}
	if spec.Zone != "" && !slices.Contains(size.Zones, spec.Zone) {
		out.Warning(at, sdk.CodeCannotWork, "%s is offered only in the zones %q, and the pool's machines in others will not start",
			spec.VMSize, size.Zones).Hint("use another size, or set the pool's zones")
	}
}

// imageGeneration returns the Hyper-V generation of an image, or "" if neither the facts nor its name tell.
func imageGeneration(req *poolRequest, image machinev1beta1.Image) string {
	if generation := generationIn(req.Facts.RHCOSImages, osImage(image).String()); generation != "" {
		return generation
	}
	name := image.SKU
	if id, _, _ := strings.Cut(image.ResourceID, "/versions/"); id != "" {
		name = path.Base(id)
	}
	isRHCOS := image.Publisher == "azureopenshift"
	switch {
	case strings.HasSuffix(name, "-gen2"), isRHCOS && (strings.HasSuffix(name, "-v2") || strings.HasSuffix(name, "-arm")):
		return "V2"
	case strings.HasSuffix(name, "-gen1"), name == req.InfraID, isRHCOS && strings.HasPrefix(name, "aro_"):
		return "V1"
	}
	return ""
}
