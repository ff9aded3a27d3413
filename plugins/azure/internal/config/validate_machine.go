package config

import "github.com/capigen/capigen/sdk"

// validateLayer checks one section as it was written, even where a later one overrides it.
func (c *Cluster) validateLayer(out *sdk.Diagnostics, layer sdk.Layer[Machine]) {
	m, at := layer.Value, layer.Path
	ValidateLength(out, at.Child("type"), m.Type)
	c.validateDisk(out, layer)
	validateImage(out, at.Child("osImage"), m.OSImage)
	c.validateSecurity(out, layer)

	c.validateNotOnStack(out, at.Child("encryptionAtHost"), m.EncryptsAtHost())
	c.validateNotOnStack(out, at.Child("osDisk", "diskEncryptionSet"), m.OSDisk.DiskEncryptionSet != nil)
	c.validateNotOnStack(out, at.Child("settings"), m.Settings != nil)

	if m.BootDiagnostics != (BootDiagnostics{}) {
		out.NotSupportedYet(at.Child("bootDiagnostics"))
	}
	if m.Identity.Type != "" || len(m.Identity.UserAssignedIdentities) > 0 {
		out.NotSupportedYet(at.Child("identity"))
	}
}

func (c *Cluster) validateDisk(out *sdk.Diagnostics, layer sdk.Layer[Machine]) {
	const smallestOnStack, largestOnStack = 128, 1023
	disk, at := layer.Value.OSDisk, layer.Path.Child("osDisk")
	if size := disk.DiskSizeGB; c.Platform.OnStack() && size != 0 && (size < smallestOnStack || size > largestOnStack) {
		out.Error(at.Child("diskSizeGB"), sdk.CodeInvalid, "must be from %d to %d on %s", smallestOnStack, largestOnStack, CloudStack)
	}
	if disk.DiskType == DiskStandard && (layer.Path == c.Defaults.Path || layer.Path == c.ControlPlane.Own.Path) {
		out.Error(at.Child("diskType"), sdk.CodeInvalid, "%s is too slow for the control plane", DiskStandard).
			Hint("it can be set only in a compute pool's own section")
	}
	validateKeySet(out, at.Child("diskEncryptionSet"), disk.DiskEncryptionSet)
	if disk.SecurityProfile != nil {
		validateKeySet(out, at.Child("securityProfile", "diskEncryptionSet"), disk.SecurityProfile.DiskEncryptionSet)
	}
}

func validateKeySet(out *sdk.Diagnostics, at sdk.Path, set *DiskEncryptionSet) {
	if set != nil {
		uuidFormat.validate(out, at.Child("subscriptionId"), set.SubscriptionID)
		groupFormat.validate(out, at.Child("resourceGroup"), set.ResourceGroup)
		keySetFormat.validate(out, at.Child("name"), set.Name)
	}
}

func validateImage(out *sdk.Diagnostics, at sdk.Path, image Image) {
	if image == (Image{}) {
		return
	}
	for _, field := range []struct{ key, value string }{
		{"publisher", image.Publisher}, {"offer", image.Offer}, {"sku", image.SKU}, {"version", image.Version},
	} {
		ValidateLength(out, at.Child(field.key), field.value)
		if field.value == "" {
			out.Error(at.Child(field.key), sdk.CodeMissing, "is required").
				Hint("an image needs publisher, offer, sku and version, all in one section")
		}
	}
}

// validatePool checks what only shows once the layers are merged.
func (c *Cluster) validatePool(out *sdk.Diagnostics, pool Pool) {
	if c.Platform.OnStack() && pool.Platform.OSDisk.DiskType == DiskStandardSSD &&
		!c.InvalidSetting(pool.PoolSpec, "osDisk", "diskType") {
		out.Error(pool.Origin("osDisk", "diskType"), sdk.CodeUnsupported, "%s is not supported on %s", DiskStandardSSD, CloudStack).
			Hint("use %s", DiskPremium)
	}
	if own := pool.Own.Value; own != nil && own.EncryptionAtHost != nil && !own.EncryptsAtHost() && pool.Platform.EncryptsAtHost() {
		out.Warning(pool.Own.Path.Child("encryptionAtHost"), sdk.CodeIgnored, "false does not undo the true in defaultMachinePlatform").
			Hint("set it in each pool that needs it instead")
	}

	zones, at := pool.Platform.Zones, pool.Origin("zones")
	if c.Invalid(at) { // invalid items all arrive as ""
		return
	}
	for i := range sdk.Repeats(zones) {
		if pool.IsControlPlane() {
			out.Warning(at.Index(i), sdk.CodeDuplicate, "zone %q is repeated, so it gets more than its share of the control plane", zones[i])
		} else {
			out.Error(at.Index(i), sdk.CodeDuplicate, "zone %q is repeated, so two MachineSets would have one name", zones[i])
		}
	}
}
