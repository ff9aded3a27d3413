package discover

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/Azure/azure-sdk-for-go/sdk/resourcemanager/compute/armcompute/v6"

	"github.com/capigen/capigen/plugins/azure/internal/config"
	"github.com/capigen/capigen/sdk"
)

// validateFit reports what a pool asks that its VM size cannot give.
func (d *discoverer) validateFit(pool config.Pool, size *size) {
	zones := pool.Platform.Zones
	if len(zones) == 0 {
		zones = size.Zones
	}
	d.validateHardware(pool, size)
	d.validateRestrictions(pool, size, zones)
	d.validateSecurityType(pool, size)
	if pool.Platform.OSDisk.DiskType == config.DiskPremium && !size.capabilities.has("PremiumIO") {
		d.out.Warning(pool.Origin("osDisk", "diskType"), sdk.CodeCannotWork, "%s cannot use %s disks", size.name, config.DiskPremium).
			Hint("use %s, or another VM size", config.DiskStandardSSD)
	}
	if pool.Platform.UltraSSDCapability == config.Enabled {
		d.validateUltraSSD(pool, size, zones)
	}
}

// validateHardware says nothing of a capability that Azure does not tell.
func (d *discoverer) validateHardware(pool config.Pool, size *size) {
	at, has := pool.Origin("type"), size.capabilities
	leastCPUs, leastMiB := pool.MinimumSize()
	if cpus, err := strconv.Atoi(cmp.Or(has.get("vCPUsAvailable"), has.get("vCPUs"))); err == nil && cpus < leastCPUs {
		d.out.Warning(at, sdk.CodeDoesNotFit, "%s has %d vCPUs, but a %s needs %d", size.name, cpus, pool.Name, leastCPUs)
	}
	leastGB := float64(leastMiB) / 1024
	if gb, err := strconv.ParseFloat(has.get("MemoryGB"), 64); err == nil && gb < leastGB {
		d.out.Warning(at, sdk.CodeDoesNotFit, "%s has %g GB of memory, but a %s needs %g", size.name, gb, pool.Name, leastGB)
	}
	wanted := "x64"
	if pool.Architecture == sdk.ARM64 {
		wanted = "Arm64"
	}
	if architecture := has.get("CpuArchitectureType"); architecture != "" && !strings.EqualFold(architecture, wanted) {
		d.out.Warning(at, sdk.CodeCannotWork, "%s has %s processors, but the pool is %s", size.name, architecture, pool.Architecture)
	}
}

func (d *discoverer) validateRestrictions(pool config.Pool, size *size, zones []string) {
	for _, restriction := range size.restrictions {
		info := value(restriction.RestrictionInfo)
		if !d.hasRegion(restriction.Values) && !d.hasRegion(info.Locations) {
			continue
		}
		code, where := sdk.CodeCannotWork, d.Platform.Region
		if value(restriction.Type) == armcompute.ResourceSKURestrictionsTypeZone {
			barred := slices.DeleteFunc(values(info.Zones), func(zone string) bool { return !slices.Contains(zones, zone) })
			if len(barred) == 0 {
				continue
			}
			code = d.zoneCode(pool)
			where = "zone " + strings.Join(config.SortedSet(barred), ", ") + " of " + where
		}
		d.out.Warning(pool.Origin("type"), code, "this subscription may not use %s in %s", size.name, where).
			Hint("choose another size or other zones, or ask Azure support for access")
	}
}

func (d *discoverer) validateSecurityType(pool config.Pool, size *size) {
	at, confidential := pool.Origin("settings", "securityType"), size.capabilities.get("ConfidentialComputingType")
	switch pool.Platform.SecurityType() {
	case config.SecurityConfidentialVM:
		if kinds := d.Profile.ConfidentialTypes; !slices.Contains(kinds, strings.ToUpper(confidential)) {
			d.out.Warning(at, sdk.CodeCannotWork, "%s is not a confidential VM size of type %s", size.name, strings.Join(kinds, " or "))
		}
	case config.SecurityTrustedLaunch:
		if confidential != "" || size.capabilities.has("TrustedLaunchDisabled") {
			d.out.Warning(at, sdk.CodeCannotWork, "%s does not offer trusted launch", size.name)
		}
	}
}

func (d *discoverer) validateUltraSSD(pool config.Pool, size *size, zones []string) {
	const capability = "UltraSSDAvailable"
	at := pool.Origin("ultraSSDCapability")
	if len(size.Zones) == 0 {
		d.out.Warning(at, sdk.CodeCannotWork, "ultra disks need availability zones, and %s has none for %s", d.Platform.Region, size.name)
		return
	}
	if size.capabilities.has(capability) {
		return
	}
	lacking := slices.DeleteFunc(config.SortedSet(zones), func(zone string) bool {
		return slices.ContainsFunc(size.zoneDetails, func(details armcompute.ResourceSKUZoneDetails) bool {
			// The SDK reads the zones from the key "name" in that letter case only. Where it
			// has found none, say nothing rather than something false.
			covers := len(details.Name) == 0 || slices.Contains(values(details.Name), zone)
			return covers && capabilities(details.Capabilities).has(capability)
		})
	})
	if len(lacking) > 0 {
		d.out.Warning(at, d.zoneCode(pool), "%s cannot use ultra disks in the zones %q", size.name, lacking)
	}
}

// zoneCode is the code for what fails in some of a pool's zones. A pool of capigen.yaml
// may keep out of those, since it is checked with the workers' zones and not its own.
func (d *discoverer) zoneCode(pool config.Pool) sdk.Code {
	if slices.ContainsFunc(d.Pools(), func(p config.Pool) bool { return p.Path == pool.Path }) {
		return sdk.CodeCannotWork
	}
	return sdk.CodeDoesNotFit
}
