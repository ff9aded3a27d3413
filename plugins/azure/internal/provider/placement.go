package provider

import (
	"cmp"
	"slices"

	"github.com/capigen/capigen/plugins/azure/internal/config"
	"github.com/capigen/capigen/sdk"
)

// A placement is a pool with every choice made. Both API families are built from it.
type placement struct {
	sdk.PoolSpec
	config.Machine

	// zones is never empty. The zone "" stands for none.
	zones       []string
	subnet      string
	image       config.Image
	gen2        bool
	accelerated bool
}

// zoneOf returns the zone of the pool's machine i.
func (p *placement) zoneOf(i int) string { return p.zones[i%len(p.zones)] }

func place(c *config.Cluster, pool config.Pool, out *sdk.Diagnostics) *placement {
	m, size := pool.Platform, lookUpSize(c, pool, out)
	if m.VMNetworkingType == config.NetworkingAccelerated && size.inFacts && !size.AcceleratedNetworking && !c.InvalidSetting(pool.PoolSpec, "vmNetworkingType") {
		out.Error(pool.Origin("vmNetworkingType"), sdk.CodeConflict, "the facts say that %s has no accelerated networking", m.Type).
			Hint("use Basic, or another VM size")
	}
	return &placement{
		PoolSpec:    pool.PoolSpec,
		Machine:     m,
		zones:       chooseZones(c, pool, size, out),
		subnet:      subnetOf(c, pool.Name),
		image:       lookUpImage(c, pool, out),
		gen2:        slices.Contains(size.HyperVGenerations, "V2") && !c.Platform.OnStack(),
		accelerated: m.VMNetworkingType == config.NetworkingAccelerated || m.VMNetworkingType == "" && size.AcceleratedNetworking,
	}
}

func subnetOf(c *config.Cluster, pool string) string {
	existing := c.Platform.ComputeSubnet
	if pool == sdk.PoolMaster {
		existing = c.Platform.ControlPlaneSubnet
	}
	return cmp.Or(existing, c.InfraID+"-"+pool+"-subnet")
}

func chooseZones(c *config.Cluster, pool config.Pool, size size, out *sdk.Diagnostics) []string {
	offered := slices.Compact(slices.Sorted(slices.Values(size.Zones)))
	if listed, at := pool.Platform.Zones, pool.Origin("zones"); len(listed) > 0 {
		if checkZones(c, pool, listed, at, out) && size.inFacts {
			checkOffered(pool, offered, out)
		}
		return listed
	}
	if len(offered) == 0 {
		none := []string{""}
		checkZones(c, pool, none, pool.Origin("zones"), out)
		return none
	}
	checkZones(c, pool, size.Zones, size.fact.Child("zones"), out)
	return offered
}

// checkZones reports whether objects can be made for all the zones of a list.
func checkZones(c *config.Cluster, pool config.Pool, zones []string, at sdk.Path, out *sdk.Diagnostics) bool {
	const maxZones = 1000 // no region comes near it
	if len(zones) > maxZones {
		out.Error(at, sdk.CodeLimitExceeded, "has more than %d zones", maxZones)
		return false
	}
	ok := true
	for i, zone := range zones {
		if !config.CheckLength(out, at.Index(i), zone) || !pool.IsControlPlane() && !checkMachineSetName(c, zone, at.Index(i), out) {
			ok = false
		}
	}
	return ok
}

func checkMachineSetName(c *config.Cluster, zone string, at sdk.Path, out *sdk.Diagnostics) (ok bool) {
	switch name := machineSetName(c, zone); {
	case isMachineSetName(name), !config.IsRegion(c.Platform.Region): // a bad region has been reported
		return true
	case zone == "" || !isMachineSetName(machineSetName(c, "1")): // not even the plainest zone would do
		out.Error(c.PlatformPath.Child("region"), sdk.CodeInvalid, `is too long for a MachineSet's name, or ends it with "-"`)
	default:
		out.Error(at, sdk.CodeInvalid, "gives a MachineSet the invalid name %q", name).Hint(`a zone is a number, such as "1"`)
	}
	return false
}

func checkOffered(pool config.Pool, offered []string, out *sdk.Diagnostics) {
	for i, zone := range pool.Platform.Zones {
		if _, found := slices.BinarySearch(offered, zone); found || zone == "" {
			continue
		}
		d := out.Warning(pool.Origin("zones").Index(i), sdk.CodeRisky, "the facts do not list zone %q for %.256s", zone, pool.Platform.Type)
		if len(offered) == 0 {
			d.Hint("they list no zones for it: leave zones out")
		} else {
			d.Hint("they list %.20q", offered[:min(len(offered), 10)])
		}
	}
}

func machineSetName(c *config.Cluster, zone string) string {
	return c.InfraID + "-" + sdk.PoolWorker + "-" + c.Platform.Region + zone
}

// isMachineSetName also applies the limit of a label's value, which the name becomes.
func isMachineSetName(name string) bool { return len(name) <= 63 && sdk.IsDNSName(name) }
