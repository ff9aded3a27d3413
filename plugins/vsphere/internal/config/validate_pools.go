package config

import (
	"cmp"

	"github.com/capigen/capigen/sdk"
)

// defaultCount is the default of both cpus and coresPerSocket.
const defaultCount = 4

func (c checker) pools() {
	for _, layer := range c.req.Layers() {
		if len(layer.Value.DataDisks) > 0 {
			c.out.NotSupportedYet(layer.Path.Child("dataDisks"))
		}
		c.zones(layer)
	}
	for _, pool := range c.req.Pools() {
		if c.ownProcessors(pool.Own) {
			c.mergedProcessors(pool)
		}
		if hidesDefaultZones(pool) && len(pool.Platform.Zones) > 0 {
			c.out.Warning(pool.Own.Path.Child("zones"), sdk.CodeIgnored, "a pool with a vsphere section of its own does not inherit defaultMachinePlatform.zones, so this one uses every failure domain").
				Hint("list its zones here")
		}
	}
}

// Zones returns the failure domains that a pool spreads over, in order.
func (s *Site) Zones(pool sdk.Pool[Pool]) []*Domain {
	if len(pool.Platform.Zones) == 0 || hidesDefaultZones(pool) {
		return s.Domains
	}
	domains := make([]*Domain, len(pool.Platform.Zones))
	for i, name := range pool.Platform.Zones {
		domains[i] = s.Domain(name)
	}
	return domains
}

// hidesDefaultZones is the one exception to merging field by field: the installer
// fills in the zones of any section that a pool has, even {}, before it merges.
func hidesDefaultZones(pool sdk.Pool[Pool]) bool {
	return pool.Own.Value != nil && len(pool.Own.Value.Zones) == 0
}

func (c checker) zones(layer sdk.Layer[Pool]) {
	const longestZone = 54
	at, zones := layer.Path.Child("zones"), layer.Value.Zones
	for i, name := range zones {
		if !c.domainName(at.Index(i), name) || layer.Path == c.req.Defaults.Path {
			continue
		}
		if !sdk.IsDNSName(name) || len(name) > longestZone || name[0] < 'a' {
			c.out.Error(at.Index(i), sdk.CodeInvalid, "a pool can list only a DNS name of at most %d characters that starts with a letter", longestZone).
				Hint(`rename the failure domain, with small letters, digits, "-" and "."`)
		}
	}
	for i, first := range sdk.Repeats(zones) {
		if zones[i] != "" {
			c.out.Error(at.Index(i), sdk.CodeDuplicate, "repeats zones[%d]", first)
		}
	}
}

// ownProcessors makes the installer's check, which sees nothing of
// defaultMachinePlatform, and reports whether the section passes.
func (c checker) ownProcessors(own sdk.Layer[Pool]) bool {
	if own.Value == nil {
		return true
	}
	cpusAt, coresAt := own.Path.Child("cpus"), own.Path.Child("coresPerSocket")
	cpus, cores := cmp.Or(own.Value.CPUs, defaultCount), cmp.Or(own.Value.CoresPerSocket, defaultCount)
	if cpus%cores == 0 {
		return true
	}
	if c.req.Invalid(cpusAt, coresAt) {
		return false
	}
	var finding sdk.Diagnostic
	if cores > cpus {
		finding = c.out.Error(coresAt, sdk.CodeConflict, "is %d, which is more than the %d cpus", cores, cpus)
	} else {
		finding = c.out.Error(cpusAt, sdk.CodeConflict, "is %d, which is not a multiple of the %d coresPerSocket", cpus, cores)
	}
	if own.Value.CPUs == 0 || own.Value.CoresPerSocket == 0 {
		finding.Hint("write both cpus and coresPerSocket in this pool: one that is absent counts as %d, whatever defaultMachinePlatform says", defaultCount)
	}
	return false
}

// mergedProcessors warns of what that check misses.
func (c checker) mergedProcessors(pool sdk.Pool[Pool]) {
	cpus, cores := pool.Platform.CPUs, pool.Platform.CoresPerSocket
	if cpus%cores == 0 {
		return
	}
	cpusWritten := false
	for _, layer := range []sdk.Layer[Pool]{c.req.Defaults, pool.Own} {
		if c.req.Invalid(layer.Path.Child("cpus"), layer.Path.Child("coresPerSocket")) {
			return
		}
		cpusWritten = cpusWritten || layer.Value != nil && layer.Value.CPUs != 0
	}
	at := pool.Origin("coresPerSocket")
	if cpusWritten {
		at = pool.Origin("cpus")
	}
	c.out.Warning(at, sdk.CodeRisky, "machines get %d cpus, which is not a multiple of their %d coresPerSocket", cpus, cores)
}
