package config

import "github.com/capigen/capigen/sdk"

// An origin returns the path of a machine's field, given its JSON keys.
type origin func(keys ...string) sdk.Path

// validateSecurityLayers checks the rules that span several fields of a machine.
func (c *Cluster) validateSecurityLayers(out *sdk.Diagnostics) {
	if c.Defaults.Value != nil {
		c.validateSecurity(out, c.Defaults.Value, c.Defaults.Path.Child)
	}
	for _, pool := range c.Pools() {
		own := pool.Own.Value
		if own == nil || own.Settings == nil && own.OSDisk.SecurityProfile == nil && !own.EncryptsAtHost() {
			continue // it would repeat what is wrong with the defaults
		}
		if c.Profile.ValidateMerged {
			c.validateSecurity(out, &pool.Platform, pool.Origin)
		} else {
			c.validateSecurity(out, own, pool.Own.Path.Child)
		}
	}
	layersValid := !out.HasErrors()
	for _, pool := range c.Pools() {
		validateUEFIEnabled(out, pool)
		c.validateTrustedLaunch(out, pool)
		if layersValid {
			c.validateMergedSecurity(out, pool)
		}
	}
}

// validateSecurity checks that settings, the disk's security profile and encryptionAtHost agree.
func (c *Cluster) validateSecurity(out *sdk.Diagnostics, m *Machine, path origin) {
	at := path("settings")
	if m.Settings == nil {
		if m.OSDisk.SecurityProfile != nil {
			where := "in the same section as"
			if c.Profile.ValidateMerged {
				where = "with"
			}
			out.Error(at, sdk.CodeMissing, "is required %s osDisk.securityProfile", where).
				Hint("a confidential VM has settings: {securityType: ConfidentialVM, confidentialVM: {uefiSettings: …}}")
		}
		return
	}

	switch m.Settings.SecurityType {
	case SecurityConfidentialVM:
		validateConfidentialVM(out, m, path)
	case SecurityTrustedLaunch:
		if m.Settings.TrustedLaunch == nil {
			out.Error(at.Child("trustedLaunch"), sdk.CodeMissing, "is required with securityType: %s", SecurityTrustedLaunch).
				Hint("write trustedLaunch: {uefiSettings: {secureBoot: Enabled, virtualizedTrustedPlatformModule: Enabled}}")
		}
	default:
		switch at := at.Child("securityType"); {
		case m.OSDisk.EncryptionType() != "":
			out.Error(at, sdk.CodeMissing, "is required with osDisk.securityProfile.securityEncryptionType").
				Hint("use %s", SecurityConfidentialVM)
			return
		case m.Settings.TrustedLaunch.enablesAny():
			out.Error(at, sdk.CodeMissing, "is required to enable anything in trustedLaunch").Hint("use %s", SecurityTrustedLaunch)
			return
		}
	}
	c.validateBlock(out, m, path, "confidentialVM", m.Settings.ConfidentialVM, SecurityConfidentialVM)
	c.validateBlock(out, m, path, "trustedLaunch", m.Settings.TrustedLaunch, SecurityTrustedLaunch)
}

func (c *Cluster) validateBlock(out *sdk.Diagnostics, m *Machine, path origin, key string, block *Firmware, securityType string) {
	at := path("settings")
	if block == nil || m.SecurityType() == securityType || c.Invalid(at.Child("securityType")) {
		return
	}
	code := sdk.CodeIgnored
	if m.SecurityType() == "" && block.enablesAny() { // the machines get no security feature at all
		code = sdk.CodeNotAsWritten
	}
	out.Warning(at.Child(key), code, "is ignored, because securityType is not %s", securityType)
}

func validateConfidentialVM(out *sdk.Diagnostics, m *Machine, path origin) {
	const required = "is required with securityType: " + SecurityConfidentialVM
	encryptsDisk := m.OSDisk.EncryptionType() == EncryptDiskAndGuestState
	if m.OSDisk.EncryptionType() == "" {
		out.Error(path("osDisk", "securityProfile", "securityEncryptionType"), sdk.CodeMissing, required).
			Hint("set it to VMGuestStateOnly or %s, in the same section", EncryptDiskAndGuestState)
	}
	if encryptsDisk && m.EncryptsAtHost() {
		out.Error(path("encryptionAtHost"), sdk.CodeConflict, "cannot be true with %s", EncryptDiskAndGuestState)
	}

	switch at, uefi := path("settings", "confidentialVM"), m.UEFI(); {
	case m.Settings.ConfidentialVM == nil:
		out.Error(at, sdk.CodeMissing, required).
			Hint("write confidentialVM: {uefiSettings: {secureBoot: Enabled, virtualizedTrustedPlatformModule: Enabled}}")
	case uefi == nil:
		out.Error(at.Child("uefiSettings"), sdk.CodeMissing, required).
			Hint("write uefiSettings: {secureBoot: Enabled, virtualizedTrustedPlatformModule: Enabled}")
	default:
		for _, need := range uefiNeeds(m) {
			if need.value == Disabled {
				out.Error(at.Child("uefiSettings", need.key), sdk.CodeConflict, "must be %s for %s", Enabled, need.by)
			}
		}
	}
}

// A uefiNeed is a UEFI setting that must be on, and what needs it.
type uefiNeed struct{ key, value, by string }

func uefiNeeds(m *Machine) []uefiNeed {
	uefi := m.UEFI()
	if uefi == nil || m.SecurityType() != SecurityConfidentialVM {
		return nil
	}
	needs := []uefiNeed{{"virtualizedTrustedPlatformModule", uefi.VTPM, "a confidential VM"}}
	if m.OSDisk.EncryptionType() == EncryptDiskAndGuestState {
		needs = append(needs, uefiNeed{"secureBoot", uefi.SecureBoot, EncryptDiskAndGuestState})
	}
	return needs
}

// validateUEFIEnabled warns of a setting that is unset, which the installer lets through.
func validateUEFIEnabled(out *sdk.Diagnostics, pool Pool) {
	for _, need := range uefiNeeds(&pool.Platform) {
		if need.value == "" {
			out.Warning(pool.Origin("settings", "confidentialVM", "uefiSettings", need.key), sdk.CodeRefusedByAPIServer,
				"is off when unset, and an API server refuses %s without it", need.by).Hint("set it to %s", Enabled)
		}
	}
}

// validateTrustedLaunch warns of an empty block, which the installer leaves out of the Machine API's objects.
func (c *Cluster) validateTrustedLaunch(out *sdk.Diagnostics, pool Pool) {
	m := &pool.Platform
	isEmpty := m.SecurityType() == SecurityTrustedLaunch && m.Settings.TrustedLaunch != nil && m.UEFI() == nil
	if isEmpty && c.Wanted.MachineAPI && !c.InvalidSetting(pool.PoolSpec, "settings") {
		out.Warning(pool.Origin("settings", "trustedLaunch"), sdk.CodeRefusedByAPIServer,
			"has no uefiSettings, without which an API server refuses the Machine API's objects").
			Hint("write uefiSettings: {secureBoot: Enabled, virtualizedTrustedPlatformModule: Enabled}")
	}
}

// validateMergedSecurity warns of settings that are valid in each layer, but not together.
func (c *Cluster) validateMergedSecurity(out *sdk.Diagnostics, pool Pool) {
	m := &pool.Platform
	at, encryption := pool.Origin("osDisk", "securityProfile"), m.OSDisk.EncryptionType()
	if profile := m.OSDisk.SecurityProfile; encryption == "" && profile != nil && profile.DiskEncryptionSet != nil {
		out.Warning(at.Child("diskEncryptionSet"), sdk.CodeNotAsWritten, "is ignored without securityEncryptionType").
			Hint("the key of an ordinary disk goes in osDisk.diskEncryptionSet")
	}
	// An AzureMachine's webhook refuses all that follows. The Machine API's does not look
	// at a disk's encryption under trusted launch, which then fails in its controller, nor at its key set.
	inAzureMachine, code := pool.IsControlPlane() && c.Wanted.ClusterAPI, sdk.CodeRefusedByAPIServer
	if m.SecurityType() == SecurityTrustedLaunch && !inAzureMachine {
		code = sdk.CodeCannotWork
	}
	if encryption != "" && m.SecurityType() != SecurityConfidentialVM {
		out.Warning(at.Child("securityEncryptionType"), code,
			"is for confidential VMs, but the securityType of pool %s is not %s", pool.Name, SecurityConfidentialVM).
			Hint("securityProfile: {} in the pool's osDisk clears it")
	}
	if encryption == EncryptDiskAndGuestState && m.EncryptsAtHost() {
		out.Warning(pool.Origin("encryptionAtHost"), code, "conflicts with %s, which pool %s also has", encryption, pool.Name)
	}
	if inAzureMachine && encryption != "" && encryption != EncryptDiskAndGuestState && m.OSDisk.SecurityProfile.DiskEncryptionSet != nil {
		out.Warning(at.Child("diskEncryptionSet"), code, "an API server takes it only with %s, for the control plane",
			EncryptDiskAndGuestState).Hint("the key of a disk that is not confidential goes in osDisk.diskEncryptionSet")
	}
}
