package provider

import (
	"slices"
	"strconv"

	"github.com/capigen/capigen/plugins/azure/internal/config"
	"github.com/capigen/capigen/sdk"
)

// A machineSet is a compute pool's machines in one zone and subnet.
type machineSet struct {
	name, zone, subnet string
	replicas           int32
}

func (p *plan) placeSets(pool placedPool, out *sdk.Diagnostics) []machineSet {
	subnets := p.network.withRole(config.RoleNode)
	if len(subnets) == 0 || len(pool.zones) > config.MaxItems {
		return nil // reported already
	}
	if p.Platform.OutboundType == config.OutboundNATMultiZone {
		return p.placeSetsByGateway(pool, subnets, out)
	}
	var sets []machineSet
	for i, replicas := range sdk.Spread(pool.Replicas, len(pool.zones)) {
		zone := pool.zones[i]
		sets = append(sets, machineSet{p.machineSetName(pool.Name, zone), zone, subnets[i%len(subnets)].name, replicas})
	}
	return sets
}

// placeSetsByGateway makes a set for each subnet whose NAT gateway is in one of the pool's
// zones. It goes through the zones in rounds, taking the next subnet of each.
func (p *plan) placeSetsByGateway(pool placedPool, subnets []*subnet, out *sdk.Diagnostics) []machineSet {
	if len(p.network.natZones) == 0 {
		return nil // reported already
	}
	byZone, usable := map[string][]string{}, 0
	for _, subnet := range subnets {
		if slices.Contains(pool.zones, subnet.zone) {
			byZone[subnet.zone] = append(byZone[subnet.zone], subnet.name)
			usable++
		}
	}
	if usable == 0 {
		if pool.sizeKnown && !p.InvalidSetting(pool.PoolSpec, "zones") {
			out.Error(p.PlatformPath.Child("outboundType"), sdk.CodeConflict, "puts no NAT gateway in a zone of pool %s", pool.Name).
				Hint("the pool has %s, and the gateways have %s", listZones(pool.zones), listZones(gatewayZones(subnets)))
		}
		return nil
	}

	var sets []machineSet
	for round := 0; len(sets) < usable && len(sets) != int(pool.Replicas); round++ {
		for _, zone := range pool.zones {
			if round < len(byZone[zone]) {
				sets = append(sets, machineSet{name: p.roundName(pool.Name, zone, round, out), zone: zone, subnet: byZone[zone][round]})
			}
		}
	}
	for i, replicas := range sdk.Spread(pool.Replicas, len(sets)) {
		sets[i].replicas = max(replicas, 1)
	}

	switch at := pool.Path.Child("replicas"); {
	case len(sets) == 0:
		out.Warning(at, sdk.CodeRisky, "with %s, 0 gives no MachineSet to scale later", config.OutboundNATMultiZone)
	case len(sets) > int(pool.Replicas):
		out.Warning(at, sdk.CodeNotAsWritten, "gives %d machines, since with %s each MachineSet has one",
			len(sets), config.OutboundNATMultiZone).
			Hint("raise it to %d, or list fewer zones", len(sets))
	}
	return sets
}

// roundName tells the sets of one zone apart.
func (p *plan) roundName(pool, zone string, round int, out *sdk.Diagnostics) string {
	first := p.machineSetName(pool, zone)
	if round == 0 {
		return first
	}
	name := first + "-" + strconv.Itoa(round)
	if isMachineSetName(first) && !isMachineSetName(name) {
		out.Error(p.PlatformPath.Child("region"), sdk.CodeInvalid, "is too long for the MachineSet name %q", name)
	}
	return name
}

func gatewayZones(subnets []*subnet) []string {
	zones := make([]string, len(subnets))
	for i, subnet := range subnets {
		zones[i] = subnet.zone
	}
	return config.SortedSet(zones)
}
