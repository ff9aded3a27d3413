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

// checkFit warns of what a pool asks that its VM size cannot give.
func (s *session) checkFit(pool config.Pool, size *size) {
	zones := pool.Platform.Zones
	if len(zones) == 0 {
		zones = size.Zones
	}
	s.checkHardware(pool, size)
	s.checkRestrictions(pool, size, zones)
	s.checkSecurityType(pool, size)
	if pool.Platform.OSDisk.DiskType == config.DiskPremium && !size.capabilities.has("PremiumIO") {
		s.out.Warning(pool.Origin("osDisk", "diskType"), sdk.CodeDoesNotFit, "%s cannot use %s disks", size.name, config.DiskPremium).
			Hint("use %s, or another VM size", config.DiskStandardSSD)
	}
	if pool.Platform.UltraSSDCapability == config.Enabled {
		s.checkUltraSSD(pool, size, zones)
	}
}

// checkHardware says nothing of a capability that Azure does not tell.
func (s *session) checkHardware(pool config.Pool, size *size) {
	at, has := pool.Origin("type"), size.capabilities
	leastCPUs, leastMiB := pool.MinimumSize()
	if cpus, err := strconv.Atoi(cmp.Or(has.get("vCPUsAvailable"), has.get("vCPUs"))); err == nil && cpus < leastCPUs {
		s.out.Warning(at, sdk.CodeDoesNotFit, "%s has %d vCPUs, but a %s needs %d", size.name, cpus, pool.Name, leastCPUs)
	}
	leastGB := float64(leastMiB) / 1024
	if gb, err := strconv.ParseFloat(has.get("MemoryGB"), 64); err == nil && gb < leastGB {
		s.out.Warning(at, sdk.CodeDoesNotFit, "%s has %g GB of memory, but a %s needs %g", size.name, gb, pool.Name, leastGB)
	}
	wanted := "x64"
	if pool.Architecture == sdk.ARM64 {
		wanted = "Arm64"
	}
	if architecture := has.get("CpuArchitectureType"); architecture != "" && !strings.EqualFold(architecture, wanted) {
		s.out.Warning(at, sdk.CodeDoesNotFit, "%s has %s processors, but the pool's architecture is %s", size.name, architecture, pool.Architecture)
	}
}

func (s *session) checkRestrictions(pool config.Pool, size *size, zones []string) {
	for _, restriction := range size.restrictions {
		info := value(restriction.RestrictionInfo)
		if !s.hasRegion(restriction.Values) && !s.hasRegion(info.Locations) {
			continue
		}
		where := s.Platform.Region
		if value(restriction.Type) == armcompute.ResourceSKURestrictionsTypeZone {
			barred := slices.DeleteFunc(values(info.Zones), func(zone string) bool { return !slices.Contains(zones, zone) })
			if len(barred) == 0 {
				continue
			}
			where = "zone " + strings.Join(sortedSet(barred), ", ") + " of " + where
		}
		s.out.Warning(pool.Origin("type"), sdk.CodeDoesNotFit, "this subscription may not use %s in %s", size.name, where).
			Hint("choose another size or other zones, or ask Azure support for access")
	}
}

func (s *session) checkSecurityType(pool config.Pool, size *size) {
	at, confidential := pool.Origin("settings", "securityType"), size.capabilities.get("ConfidentialComputingType")
	switch pool.Platform.SecurityType() {
	case config.SecurityConfidentialVM:
		if !strings.EqualFold(confidential, "SNP") {
			s.out.Warning(at, sdk.CodeDoesNotFit, "%s is not a confidential VM size with AMD SEV-SNP", size.name)
		}
	case config.SecurityTrustedLaunch:
		if confidential != "" || size.capabilities.has("TrustedLaunchDisabled") {
			s.out.Warning(at, sdk.CodeDoesNotFit, "%s does not offer trusted launch", size.name)
		}
	}
}

func (s *session) checkUltraSSD(pool config.Pool, size *size, zones []string) {
	const capability = "UltraSSDAvailable"
	at := pool.Origin("ultraSSDCapability")
	if len(size.Zones) == 0 {
		s.out.Warning(at, sdk.CodeDoesNotFit, "ultra disks need availability zones, and %s has none for %s", s.Platform.Region, size.name)
		return
	}
	if size.capabilities.has(capability) {
		return
	}
	lacking := slices.DeleteFunc(sortedSet(zones), func(zone string) bool {
		return slices.ContainsFunc(size.zoneDetails, func(details armcompute.ResourceSKUZoneDetails) bool {
			// The SDK reads the zones from the key "name" in that letter case only. Where it
			// has found none, say nothing rather than something false.
			covers := len(details.Name) == 0 || slices.Contains(values(details.Name), zone)
			return covers && capabilities(details.Capabilities).has(capability)
		})
	})
	if len(lacking) > 0 {
		s.out.Warning(at, sdk.CodeDoesNotFit, "%s cannot use ultra disks in the zones %q", size.name, lacking)
	}
}
