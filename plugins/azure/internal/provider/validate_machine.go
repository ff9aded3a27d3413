package provider

import (
	"slices"
	"strings"

	"github.com/capigen/capigen/plugins/azure/internal/config"
	"github.com/capigen/capigen/sdk"
)

// The warnings here are of settings that the installer passes on, and that Azure or
// OpenShift cannot work with. Those that take a path serve machine pools too.

const ultraDisk = "UltraSSD_LRS"

var storageKinds = []string{
	config.DiskPremium, "PremiumV2_LRS", "Premium_ZRS", config.DiskStandard, config.DiskStandardSSD, "StandardSSD_ZRS", ultraDisk,
}

func (p *plan) validateMachine(pool config.Pool, size size, zones []string, out *sdk.Diagnostics) {
	if size.known() { // else the type may be a default that the user does not mean
		p.validateSizeFits(pool, size, out)
		validateUltraDisks(pool, len(size.Zones) > 0 && !slices.Contains(zones, ""), out)
	}
	at, gb := pool.Origin("osDisk", "diskSizeGB"), pool.Platform.OSDisk.DiskSizeGB
	switch {
	case p.Platform.OnStack(): // which has a range of its own
		return
	case pool.IsControlPlane() && p.Wanted.ClusterAPI && gb > largestAzureMachineDisk:
		refuse(out, at, "at most %d GB for the control plane", largestAzureMachineDisk)
	default:
		validateOSDiskSize(out, at, gb)
	}
}

func (p *plan) validateSizeFits(pool config.Pool, size size, out *sdk.Diagnostics) {
	m, spec := &pool.Platform, pool.PoolSpec
	if spec.Architecture != sdk.AMD64 && spec.Architecture != sdk.ARM64 { // which is an error
		spec.Architecture = ""
	}
	validateVMSize(out, pool.Origin("type"), m.Type, spec)
	validateDiskType(out, pool.Origin("osDisk", "diskType"), m.OSDisk.DiskType, m.Type)

	switch at, name := pool.Origin("settings", "securityType"), parseSizeName(m.Type); {
	case m.SecurityType() != "" && size.inFacts && !size.gen2():
		out.Warning(at, sdk.CodeCannotWork, "needs Hyper-V generation V2, which the facts do not list for %.64s", m.Type)
	case m.SecurityType() == config.SecurityConfidentialVM && name.family != "" && !name.confidential():
		out.Warning(at, sdk.CodeCannotWork, "needs a confidential VM size, which %.64s is not", m.Type).
			Hint("set type to one such as Standard_DC8as_v5")
	}
}

// validateVMSize checks a size by its name. The pool's architecture may be empty.
func validateVMSize(out *sdk.Diagnostics, at sdk.Path, name string, pool sdk.PoolSpec) {
	pool.CheckHardware(out, at, name, parseSizeName(name).hardware())
}

func validateDiskType(out *sdk.Diagnostics, at sdk.Path, diskType, vmSize string) {
	if diskType == config.DiskPremium && parseSizeName(vmSize).lacksPremiumDisks() {
		out.Warning(at, sdk.CodeCannotWork, "%.64s cannot use %s disks", vmSize, diskType).
			Hint(`use %s, or a size with an "s" after its number`, config.DiskStandardSSD)
	}
}

func validateStorageKind(out *sdk.Diagnostics, at sdk.Path, kind string) {
	if kind != "" && !slices.ContainsFunc(storageKinds, func(known string) bool { return strings.EqualFold(known, kind) }) {
		out.Warning(at, sdk.CodeCannotWork, "%.64q is not a kind of storage, such as %s", kind, config.DiskPremium).Suggest(kind, storageKinds)
	}
}

func validateOSDiskSize(out *sdk.Diagnostics, at sdk.Path, gb int32) {
	const largestOSDisk = 4095
	switch {
	case gb > largestDisk:
		refuse(out, at, "at most %d GB", largestDisk).Hint("Azure creates no OS disk of over %d GB", largestOSDisk)
	case gb > largestOSDisk:
		out.Warning(at, sdk.CodeCannotWork, "Azure creates no OS disk of over %d GB", largestOSDisk)
	default:
		sdk.CheckDiskSize(out, at, int(gb))
	}
}

func validateUltraDisks(pool config.Pool, zonal bool, out *sdk.Diagnostics) {
	m := &pool.Platform
	needZones := func(at sdk.Path) {
		if !zonal {
			out.Warning(at, sdk.CodeCannotWork, "ultra disks need availability zones, and the machines of %.64s are in none", m.Type).
				Hint("use a region and a size that have zones")
		}
	}
	if m.UltraSSDCapability == config.Enabled {
		needZones(pool.Origin("ultraSSDCapability"))
	}
	for i, disk := range m.DataDisks {
		if disk.ManagedDisk == nil || disk.ManagedDisk.StorageAccountType != ultraDisk {
			continue
		}
		at := pool.Origin("dataDisks").Index(i).Child("managedDisk", "storageAccountType")
		needZones(at)
		// Left unset, the Machine API turns it on for such a disk, but an AzureMachine says false.
		if m.UltraSSDCapability == config.Disabled || m.UltraSSDCapability == "" && pool.IsControlPlane() {
			out.Warning(at, sdk.CodeCannotWork, "needs ultraSSDCapability: %s", config.Enabled)
		}
	}
}

// validateSubscriptions warns of resources that must be in the cluster's subscription, and are not.
func (p *plan) validateSubscriptions(subscription string, out *sdk.Diagnostics) {
	for _, pool := range p.Pools() {
		disk := pool.Platform.OSDisk
		if set := disk.DiskEncryptionSet; set != nil {
			validateKeySetSubscription(out, pool.Origin("osDisk", "diskEncryptionSet", "subscriptionId"), set.SubscriptionID, subscription)
		}
		if disk.EncryptionType() != "" && disk.SecurityProfile.DiskEncryptionSet != nil {
			validateKeySetSubscription(out, pool.Origin("osDisk", "securityProfile", "diskEncryptionSet", "subscriptionId"),
				disk.SecurityProfile.DiskEncryptionSet.SubscriptionID, subscription)
		}
		for i, disk := range pool.Platform.DataDisks {
			validateDataDiskKeySets(out, pool.Origin("dataDisks").Index(i).Child("managedDisk"), disk.ManagedDisk, subscription)
		}
	}
	if id, ok := parseResourceID(p.network.id); ok && otherSubscription(id.subscription, subscription) {
		out.Warning(p.FactsPath.Child("virtualNetwork", "id"), sdk.CodeRisky, "is in another subscription than the cluster").
			Hint("run `capigen discover` with the cluster's credentials")
	}
}

func validateDataDiskKeySets(out *sdk.Diagnostics, at sdk.Path, disk *config.ManagedDisk, subscription string) {
	if disk == nil || disk.SecurityProfile == nil {
		return
	}
	validate := func(at sdk.Path, set *config.KeySetReference) {
		if set != nil {
			validateKeySetID(out, at.Child("diskEncryptionSet", "id"), set.ID, subscription)
		}
	}
	validate(at, disk.DiskEncryptionSet)
	validate(at.Child("securityProfile"), disk.SecurityProfile.DiskEncryptionSet)
}

func validateKeySetID(out *sdk.Diagnostics, at sdk.Path, id, subscription string) {
	if parts, ok := parseResourceID(id); ok {
		validateKeySetSubscription(out, at, parts.subscription, subscription)
	} else {
		out.Warning(at, sdk.CodeCannotWork, "is not a resource ID").
			Hint("write /subscriptions/…/resourceGroups/…/providers/Microsoft.Compute/diskEncryptionSets/…")
	}
}

func validateKeySetSubscription(out *sdk.Diagnostics, at sdk.Path, theirs, clusters string) {
	if otherSubscription(theirs, clusters) {
		out.Warning(at, sdk.CodeCannotWork, "the disk encryption set is in another subscription than the cluster, whose disks cannot use it").
			Hint("create one in the cluster's subscription; its key vault may stay where it is")
	}
}

// otherSubscription is false unless both are known.
func otherSubscription(a, b string) bool {
	return sdk.IsUUID(a) && sdk.IsUUID(b) && !strings.EqualFold(a, b)
}
