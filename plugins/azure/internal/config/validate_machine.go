package config

import "github.com/capigen/capigen/sdk"

// validateLayer checks one section as it was written, even where a later one overrides it.
// Each of these rules is about a value that merges whole, so it holds for merged pools too.
func (c *Cluster) validateLayer(out *sdk.Diagnostics, layer sdk.Layer[Machine]) {
	m, at := layer.Value, layer.Path
	ValidateLength(out, at.Child("type"), m.Type)
	c.validateOSDisk(out, layer)
	ValidateImage(out, at.Child("osImage"), m.OSImage)

	c.validateNotOnStack(out, at.Child("encryptionAtHost"), m.EncryptsAtHost())
	c.validateNotOnStack(out, at.Child("osDisk", "diskEncryptionSet"), m.OSDisk.DiskEncryptionSet != nil)
	c.validateNotOnStack(out, at.Child("settings"), m.Settings != nil)

	if len(m.DataDisks) > 0 && at == c.Defaults.Path {
		out.Error(at.Child("dataDisks"), sdk.CodeUnsupported, "cannot be set for all pools").Hint("move it to the section of each pool")
	}
	if m.BootDiagnostics != nil {
		c.validateBootDiagnostics(out, at.Child("bootDiagnostics"), *m.BootDiagnostics)
	}
	if m.Identity != nil {
		c.validateIdentity(out, layer)
	}
}

// reachesControlPlane reports whether the layer is the control plane's or the defaults.
func (c *Cluster) reachesControlPlane(layer sdk.Layer[Machine]) bool {
	return layer.Path == c.Defaults.Path || layer.Path == c.ControlPlane.Own.Path
}

func (c *Cluster) validateBootDiagnostics(out *sdk.Diagnostics, at sdk.Path, boot BootDiagnostics) {
	if boot.Type == "" {
		out.Error(at.Child("type"), sdk.CodeMissing, "is required").Hint("use Managed, UserManaged or Disabled")
		return
	}
	if boot.Type == DiagnosticsManaged && c.Platform.OnStack() {
		out.Error(at.Child("type"), sdk.CodeUnsupported, "%s is not supported on %s", boot.Type, CloudStack).Hint("use UserManaged")
	}
	for _, field := range []struct{ key, value string }{
		{"resourceGroup", boot.ResourceGroup}, {"storageAccountName", boot.StorageAccountName},
	} {
		ValidateLength(out, at.Child(field.key), field.value)
		switch userManaged := boot.Type == DiagnosticsUserManaged; {
		case userManaged && field.value == "":
			out.Error(at.Child(field.key), sdk.CodeMissing, "is required with type: %s", DiagnosticsUserManaged)
		case !userManaged && field.value != "":
			out.Error(at.Child(field.key), sdk.CodeConflict, "can be set only with type: %s", DiagnosticsUserManaged)
		}
	}
}

func (c *Cluster) validateIdentity(out *sdk.Diagnostics, layer sdk.Layer[Machine]) {
	identity, at := layer.Value.Identity, layer.Path.Child("identity")
	switch {
	case identity.Type == "":
		out.Error(at.Child("type"), sdk.CodeMissing, "is required").Hint("use UserAssigned or None")
	case identity.Type == IdentityNone && identity.UserAssignedIdentities != nil:
		out.Error(at.Child("type"), sdk.CodeConflict, "cannot be None with userAssignedIdentities").Hint("use UserAssigned, or remove the list")
	}
	at = at.Child("userAssignedIdentities")
	if len(identity.UserAssignedIdentities) > 1 && c.reachesControlPlane(layer) {
		c.RequireGate(out, at, "more than one identity", c.Profile.IdentitiesGate)
	}
	ValidateCount(out, at, len(identity.UserAssignedIdentities), MaxItems)
	for i, item := range identity.UserAssignedIdentities {
		ValidateLength(out, at.Index(i).Child("name"), item.Name)
		ValidateLength(out, at.Index(i).Child("resourceGroup"), item.ResourceGroup)
		ValidateLength(out, at.Index(i).Child("subscription"), item.Subscription)
	}
}

// ValidateImage checks that an image, if one is written, is whole.
func ValidateImage(out *sdk.Diagnostics, at sdk.Path, image Image) {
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
		out.Warning(pool.Own.Path.Child("encryptionAtHost"), sdk.CodeNotAsWritten, "false does not undo the true in defaultMachinePlatform").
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
