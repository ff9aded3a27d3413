package config

import (
	"cmp"
	"slices"

	"github.com/capigen/capigen/sdk"
)

// defaultCount is the default of both cpus and coresPerSocket.
const defaultCount = 4

func (c *Cluster) validatePools(out *sdk.Diagnostics) {
	for _, layer := range c.Layers() {
		c.validateDataDisks(out, layer)
		c.validateZones(out, layer)
	}
	for _, pool := range c.Pools() {
		c.validateDiskSetup(out, pool)
		ValidateSize(out, pool.PoolSpec, pool.Platform, pool.Origin)
		if c.validateOwnCPUs(out, pool.Own) {
			c.validateMergedCPUs(out, pool)
		}
		c.validateHiddenZones(out, pool)
	}
}

// validateHiddenZones reports default zones that do not reach the pool. That is harmless if they are every failure domain.
func (c *Cluster) validateHiddenZones(out *sdk.Diagnostics, pool Pool) {
	if !hidesDefaultZones(pool) || len(pool.Platform.Zones) == 0 {
		return
	}
	code := sdk.CodeNotAsWritten
	if slices.EqualFunc(pool.Platform.Zones, c.Domains, func(name string, d *Domain) bool { return name == d.Name.Value }) {
		code = sdk.CodeIgnored
	}
	out.Warning(pool.Own.Path.Child("zones"), code, "a pool with its own vsphere section does not inherit defaultMachinePlatform.zones").
		Hint("list its zones here, or it uses every failure domain")
}

// ValidateSize warns of sizes that OpenShift or vSphere cannot work with. It skips those
// that are 0. origin says where a field of m was written.
func ValidateSize(out *sdk.Diagnostics, pool sdk.PoolSpec, m Machine, origin func(keys ...string) sdk.Path) {
	const maxDiskGiB = 62 << 10
	pool.CheckCPUs(out, origin("cpus"), int(m.CPUs))
	pool.CheckMemory(out, origin("memoryMB"), m.MemoryMB)
	at, size := origin("osDisk", "diskSizeGB"), int(m.OSDisk.DiskSizeGB)
	sdk.CheckDiskSize(out, at, size)
	if size > maxDiskGiB {
		out.Warning(at, sdk.CodeCannotWork, "is %d GiB, and vSphere allows a disk of %d at most", size, maxDiskGiB)
	}
}

// ValidateArchitecture warns of machines that no image can boot.
func ValidateArchitecture(out *sdk.Diagnostics, at sdk.Path, architecture sdk.Architecture) {
	if architecture != sdk.AMD64 {
		out.Warning(at, sdk.CodeCannotWork, "is %s, but OpenShift has an image for vSphere only for amd64", architecture)
	}
}

func (c *Cluster) validateZones(out *sdk.Diagnostics, layer sdk.Layer[Machine]) {
	const maxZone = 54
	at, zones := layer.Path.Child("zones"), layer.Value.Zones
	for i, name := range zones {
		if !c.validateDomainName(out, at.Index(i), name) || layer.Path == c.Defaults.Path {
			continue
		}
		if !sdk.IsDNSName(name) || len(name) > maxZone || name[0] < 'a' {
			out.Error(at.Index(i), sdk.CodeInvalid, "a pool can list only a DNS name of at most %d characters that starts with a letter", maxZone).
				Hint(`rename the failure domain, with lowercase letters, digits, "-" and "."`)
		}
	}
	for i, first := range sdk.Repeats(zones) {
		if zones[i] != "" {
			out.Error(at.Index(i), sdk.CodeDuplicate, "repeats zones[%d]", first)
		}
	}
}

// validateOwnCPUs makes the installer's check, which sees nothing of
// defaultMachinePlatform, and reports whether the section passes.
func (c *Cluster) validateOwnCPUs(out *sdk.Diagnostics, own sdk.Layer[Machine]) bool {
	if own.Value == nil {
		return true
	}
	cpusAt, coresAt := own.Path.Child("cpus"), own.Path.Child("coresPerSocket")
	cpus, cores := cmp.Or(own.Value.CPUs, defaultCount), cmp.Or(own.Value.CoresPerSocket, defaultCount)
	if cpus%cores == 0 {
		return true
	}
	if c.Invalid(cpusAt, coresAt) {
		return false
	}
	var diag sdk.Diagnostic
	if cores > cpus {
		diag = out.Error(coresAt, sdk.CodeConflict, "is %d, which is more than the %d cpus", cores, cpus)
	} else {
		diag = out.Error(cpusAt, sdk.CodeConflict, "is %d, which is not a multiple of the %d coresPerSocket", cpus, cores)
	}
	if own.Value.CPUs == 0 || own.Value.CoresPerSocket == 0 {
		diag.Hint("write both cpus and coresPerSocket in this pool: one that is absent counts as %d, whatever defaultMachinePlatform says",
			defaultCount)
	}
	return false
}

// validateMergedCPUs warns of what that check misses.
func (c *Cluster) validateMergedCPUs(out *sdk.Diagnostics, pool Pool) {
	cpus, cores := pool.Platform.CPUs, pool.Platform.CoresPerSocket
	if cpus%cores == 0 || c.InvalidSetting(pool.PoolSpec, "cpus") || c.InvalidSetting(pool.PoolSpec, "coresPerSocket") {
		return
	}
	at := pool.Origin("coresPerSocket")
	if own, defaults := pool.Own.Value, c.Defaults.Value; own != nil && own.CPUs != 0 || defaults != nil && defaults.CPUs != 0 {
		at = pool.Origin("cpus")
	}
	out.Warning(at, sdk.CodeCannotWork, "machines get %d cpus, which is not a multiple of their %d coresPerSocket", cpus, cores)
}
