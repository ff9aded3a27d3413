package config

import (
	"slices"
	"strings"

	"github.com/capigen/capigen/sdk"
)

// validatePool checks a pool's merged settings.
func (c *Cluster) validatePool(out *sdk.Diagnostics, pool Pool) {
	m := pool.Platform
	c.validateZones(out, pool)
	c.validateKey(out, pool)
	c.validateInheritance(out, pool)
	if ValidDiskSize(m.OSDisk.SizeGB) {
		sdk.CheckDiskSize(out, pool.Origin("osDisk", "diskSizeGB"), int(m.OSDisk.SizeGB))
	}
	if !c.InvalidSetting(pool.PoolSpec, "type") {
		c.validateType(out, pool)
		c.validateConfidential(out, pool)
	}
	if c.Sovereign() && m.OSImage == nil && !c.InvalidSetting(pool.PoolSpec, "osImage") {
		out.Error(pool.Origin("osImage"), sdk.CodeMissing, "is required in the sovereign cloud, which has no image of RHCOS")
	}
}

func (c *Cluster) validateZones(out *sdk.Diagnostics, pool Pool) {
	for i, first := range sdk.Repeats(pool.Platform.Zones) {
		at := pool.Origin("zones").Index(i)
		if pool.IsControlPlane() {
			out.Warning(at, sdk.CodeDuplicate, "repeats item %d, so that zone gets more of the control plane", first)
		} else {
			out.Error(at, sdk.CodeDuplicate, "repeats item %d, so two MachineSets would have one name", first)
		}
	}
}

func (c *Cluster) validateType(out *sdk.Diagnostics, pool Pool) {
	m, spec := pool.Platform, pool.PoolSpec
	if !Supports(spec.Architecture) || c.Invalid(spec.Path.Child("architecture")) {
		spec.Architecture = ""
	}
	CheckMachineType(out, pool.Origin("type"), spec, m.Type)
	if c.InvalidSetting(spec, "osDisk", "diskType") {
		return
	}
	family := FamilyOf(m.Type)
	if !family.Takes(m.OSDisk.Type) {
		out.Error(pool.Origin("osDisk", "diskType"), sdk.CodeConflict, "%.64s cannot boot from a %s disk", m.Type, m.OSDisk.Type).
			Hint("set osDisk.diskType to %s", strings.Join(family.DiskTypes, " or "))
	}
	if !family.Known() && c.Defaults.Value.diskType() == "" && pool.Own.Value.diskType() == "" {
		ReportUnknownFamily(out, pool.Origin("type"), m.Type, m.OSDisk.Type)
	}
}

// ReportUnknownFamily warns of a machine type whose disk type nobody has chosen for it.
func ReportUnknownFamily(out *sdk.Diagnostics, at sdk.Path, machineType, diskType string) {
	out.Warning(at, sdk.CodeRisky, "%.64s is of no known family, and may not boot from a %.64s disk", machineType, diskType).
		Hint("check the name, and set osDisk.diskType")
}

func (c *Cluster) validateConfidential(out *sdk.Diagnostics, pool Pool) {
	m := pool.Platform
	families := ConfidentialFamilies[m.ConfidentialCompute]
	if families == nil || c.InvalidSetting(pool.PoolSpec, "confidentialCompute") {
		return
	}
	if m.OnHostMaintenance != Terminate && !c.InvalidSetting(pool.PoolSpec, "onHostMaintenance") {
		out.Error(pool.Origin("onHostMaintenance"), sdk.CodeConflict, "must be Terminate with confidentialCompute")
	}
	if !slices.Contains(families, FamilyOf(m.Type).Name) {
		out.Error(pool.Origin("type"), sdk.CodeConflict, "%.64s does not support confidentialCompute: %s", m.Type, m.ConfidentialCompute).
			Hint("use a type of the family %s", strings.Join(families, " or "))
	}
}

func (c *Cluster) validateKey(out *sdk.Diagnostics, pool Pool) {
	key := pool.Platform.OSDisk.EncryptionKey
	if key == nil || c.InvalidSetting(pool.PoolSpec, "osDisk", "encryptionKey") {
		return
	}
	layer := c.Defaults
	if own := pool.Own.Value; own != nil && own.OSDisk.EncryptionKey != nil {
		layer = pool.Own
	}
	for _, keys := range key.Missing() {
		out.Error(layer.Path.Child("osDisk", "encryptionKey").Child(keys...), sdk.CodeMissing, "is required to encrypt a disk")
	}
}

// Missing returns the keys that lead to each part which the key needs and lacks.
func (k *EncryptionKey) Missing() (parts [][]string) {
	if k.KMSKey == nil {
		return [][]string{{"kmsKey"}}
	}
	require := func(key, value string) {
		if value == "" {
			parts = append(parts, []string{"kmsKey", key})
		}
	}
	require("name", k.KMSKey.Name)
	require("keyRing", k.KMSKey.KeyRing)
	require("location", k.KMSKey.Location)
	return parts
}

// validateInheritance reports what a pool does not inherit only because its own section got a default before merging.
func (c *Cluster) validateInheritance(out *sdk.Diagnostics, pool Pool) {
	check := func(inherited, own, merged string, keys ...string) {
		if inherited != "" && own == "" && merged != inherited && !c.InvalidSetting(pool.PoolSpec, keys...) {
			out.Warning(c.Defaults.Path.Child(keys...), sdk.CodeNotAsWritten,
				"the pool %s gets %s in its place, as it does from the installer of OpenShift %s", pool.Name, merged, c.Release).
				Hint("write the value that you want as %s", pool.Own.Path.Child(keys...))
		}
	}
	check(c.Defaults.Value.diskType(), pool.Own.Value.diskType(), pool.Platform.OSDisk.Type, "osDisk", "diskType")
	if inherited, own := c.Defaults.Value.kmsKey(), pool.Own.Value.kmsKey(); inherited != nil && own != nil {
		merged := pool.Platform.kmsKey()
		check(inherited.ProjectID, own.ProjectID, merged.ProjectID, "osDisk", "encryptionKey", "kmsKey", "projectID")
		check(inherited.Location, own.Location, merged.Location, "osDisk", "encryptionKey", "kmsKey", "location")
	}
}

// diskType is "" for a section that has none, or is absent.
func (m *Machine) diskType() string {
	if m == nil {
		return ""
	}
	return m.OSDisk.Type
}
