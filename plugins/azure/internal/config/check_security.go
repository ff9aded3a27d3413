package config

import "github.com/capigen/capigen/sdk"

// security checks that one layer's settings and disk security profile agree.
func (c checker) security(layer sdk.Layer[Machine]) {
	m, at := layer.Value, layer.Path.Child("settings")
	if m.Settings == nil {
		if m.OSDisk.SecurityProfile != nil {
			c.out.Error(at, sdk.CodeMissing, "is required in the same section as osDisk.securityProfile").
				Hint("a confidential VM has settings: {securityType: ConfidentialVM, confidentialVM: {uefiSettings: …}}")
		}
		return
	}

	switch m.Settings.SecurityType {
	case SecurityConfidentialVM:
		c.confidentialVM(layer)
	case SecurityTrustedLaunch:
		if m.Settings.TrustedLaunch == nil {
			c.out.Error(at.Child("trustedLaunch"), sdk.CodeMissing, "is required with securityType: %s", SecurityTrustedLaunch).
				Hint("write trustedLaunch: {uefiSettings: {secureBoot: Enabled, virtualizedTrustedPlatformModule: Enabled}}")
		}
	default:
		switch at, uefi := at.Child("securityType"), m.Settings.TrustedLaunch.uefi(); {
		case m.OSDisk.EncryptionType() != "":
			c.out.Error(at, sdk.CodeMissing, "is required with osDisk.securityProfile.securityEncryptionType").Hint("use %s", SecurityConfidentialVM)
			return
		case uefi != nil && (uefi.SecureBoot == Enabled || uefi.VTPM == Enabled):
			c.out.Error(at, sdk.CodeMissing, "is required to enable anything in trustedLaunch").Hint("use %s", SecurityTrustedLaunch)
			return
		}
	}
	c.ignoredBlock(layer, "confidentialVM", m.Settings.ConfidentialVM, SecurityConfidentialVM)
	c.ignoredBlock(layer, "trustedLaunch", m.Settings.TrustedLaunch, SecurityTrustedLaunch)
}

func (c checker) ignoredBlock(layer sdk.Layer[Machine], key string, block *Firmware, securityType string) {
	at := layer.Path.Child("settings")
	if block != nil && layer.Value.SecurityType() != securityType && !c.Invalid(at.Child("securityType")) {
		c.out.Warning(at.Child(key), sdk.CodeIgnored, "is ignored, because securityType is not %s", securityType)
	}
}

func (c checker) confidentialVM(layer sdk.Layer[Machine]) {
	const required = "is required with securityType: " + SecurityConfidentialVM
	m := layer.Value
	encryptsDisk := m.OSDisk.EncryptionType() == EncryptDiskAndGuestState
	if m.OSDisk.EncryptionType() == "" {
		c.out.Error(layer.Path.Child("osDisk", "securityProfile", "securityEncryptionType"), sdk.CodeMissing, required).
			Hint("set it to VMGuestStateOnly or %s, in the same section", EncryptDiskAndGuestState)
	}
	if encryptsDisk && m.EncryptsAtHost() {
		c.out.Error(layer.Path.Child("encryptionAtHost"), sdk.CodeConflict, "cannot be true with securityEncryptionType: %s", EncryptDiskAndGuestState)
	}

	switch at, uefi := layer.Path.Child("settings", "confidentialVM"), m.UEFI(); {
	case m.Settings.ConfidentialVM == nil:
		c.out.Error(at, sdk.CodeMissing, required).
			Hint("write confidentialVM: {uefiSettings: {secureBoot: Enabled, virtualizedTrustedPlatformModule: Enabled}}")
	case uefi == nil:
		c.out.Error(at.Child("uefiSettings"), sdk.CodeMissing, required).
			Hint("write uefiSettings: {secureBoot: Enabled, virtualizedTrustedPlatformModule: Enabled}")
	default:
		c.needsEnabled(at.Child("uefiSettings", "virtualizedTrustedPlatformModule"), uefi.VTPM, "a confidential VM")
		if encryptsDisk {
			c.needsEnabled(at.Child("uefiSettings", "secureBoot"), uefi.SecureBoot, EncryptDiskAndGuestState)
		}
	}
}

// needsEnabled only warns of a value that is unset, since the installer lets that through.
func (c checker) needsEnabled(at sdk.Path, value, by string) {
	switch value {
	case Disabled:
		c.out.Error(at, sdk.CodeConflict, "must be %s for %s", Enabled, by)
	case "":
		c.out.Warning(at, sdk.CodeRisky, "is off when unset, but %s needs it", by).Hint("set it to %s", Enabled)
	}
}

// mergedSecurity warns of settings that are sound in each layer, but not together.
func (c checker) mergedSecurity(pool Pool) {
	m := &pool.Platform
	switch encryption := m.OSDisk.EncryptionType(); {
	case m.OSDisk.SecurityProfile == nil:
	case encryption == "":
		if m.OSDisk.SecurityProfile.DiskEncryptionSet != nil {
			c.out.Warning(pool.Origin("osDisk", "securityProfile", "diskEncryptionSet"), sdk.CodeIgnored, "is ignored without securityEncryptionType").
				Hint("the key of an ordinary disk goes in osDisk.diskEncryptionSet")
		}
	default:
		if m.SecurityType() != SecurityConfidentialVM {
			c.out.Warning(pool.Origin("osDisk", "securityProfile", "securityEncryptionType"), sdk.CodeRisky,
				"is for confidential VMs, but the securityType of pool %s is not %s", pool.Name, SecurityConfidentialVM).
				Hint("securityProfile: {} in the pool's osDisk clears it")
		}
		if encryption == EncryptDiskAndGuestState && m.EncryptsAtHost() {
			c.out.Warning(pool.Origin("encryptionAtHost"), sdk.CodeRisky,
				"does not go with %s, which pool %s also has", EncryptDiskAndGuestState, pool.Name)
		}
	}
}
