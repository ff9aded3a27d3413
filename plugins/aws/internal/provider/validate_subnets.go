package provider

import (
	"slices"

	"github.com/capigen/capigen/plugins/aws/internal/config"
	"github.com/capigen/capigen/sdk"
)

// The prefix lengths that AWS allows a VPC or a subnet.
const (
	shortestPrefix = 16
	longestPrefix  = 28
)

// validateSubnet checks one existing subnet.
func (p *planner) validateSubnet(named config.NamedSubnet, s subnet) {
	class := s.class()
	if class != edgeSubnet && p.KnownNetworks() && !p.Config.Networking.InMachineNetwork(s.cidr.Masked().Addr()) {
		p.out.Error(named.Path, sdk.CodeConflict, "%s is %s, which is in no machine network", s.id, s.cidr).
			Hint("add the VPC's range to networking.machineNetwork")
	}
	if class == privateSubnet && p.PublicOnly {
		p.out.Error(named.Path, sdk.CodeConflict, "%s is private, but %s is set", s.id, config.PublicOnlyVariable)
	}
	if s.zone.Type == config.WavelengthZone && p.DualStack() {
		p.out.Error(named.Entry, sdk.CodeUnsupported, "%s is in a Wavelength Zone, which a dual-stack cluster cannot use", s.id)
	}
	for _, role := range named.Roles {
		if needed := p.roleClass(role, class); class != needed {
			p.out.Error(named.Entry, sdk.CodeConflict, "the role %s is for %s subnets here, but %s is %s", role, needed, s.id, class)
		}
	}
}

// roleClass returns the class that a role needs, which is the actual one if that will do.
func (p *plan) roleClass(role config.Role, actual subnetClass) subnetClass {
	switch role {
	case config.RoleEdgeNode:
		return edgeSubnet
	case config.RoleExternalLB:
		return publicSubnet
	case config.RoleClusterNode, config.RoleInternalLB:
		return p.nodeClass()
	default: // the bootstrap machine and the router follow publish
		either := !p.External() && (role == config.RoleBootstrapNode || !p.Internal())
		if either && actual != edgeSubnet {
			return actual
		}
		return p.exposedClass()
	}
}

func (p *planner) validateSubnetClasses() {
	if !p.hasSubnet(p.nodeClass()) {
		p.out.Error(p.SubnetsPath, sdk.CodeMissing, "has no %s subnet for the machines", p.nodeClass())
	}
	if p.PublicOnly {
		return
	}
	if p.Internal() && p.hasSubnet(publicSubnet) {
		p.out.Warning(p.SubnetsPath, sdk.CodeRisky, "has public subnets, though the cluster is Internal").
			Hint("name only the private ones")
	}
	unpaired := map[string]subnet{}
	for _, s := range p.subnets { // the private ones come first
		if s.class() == privateSubnet {
			unpaired[s.zone.Name] = s
		} else {
			delete(unpaired, s.zone.Name)
		}
	}
	if p.External() && len(unpaired) > 0 {
		p.out.Error(p.SubnetsPath, sdk.CodeMissing, "has a private subnet but no public one in %s", zoneNames(zonesOf(unpaired))).
			Hint("the public load balancer needs one in each zone: add them, or use publish: Internal")
	}
}

// validateRoleZones checks that each load balancer is in exactly the nodes' zones.
func (p *planner) validateRoleZones() {
	zonesWith := func(role config.Role) []*zone {
		return slices.DeleteFunc(zonesOf(p.usable[subnetUse(role)]), func(z *zone) bool { return z.IsEdge() })
	}
	roles := []config.Role{config.RoleInternalLB, config.RoleIngressLB}
	if p.External() {
		roles = append(roles, config.RoleExternalLB)
	}
	nodes := zonesWith(config.RoleClusterNode)
	for _, role := range roles {
		// A role that no subnet has is already an error.
		if zones := zonesWith(role); len(zones) > 0 && len(nodes) > 0 && !slices.Equal(zones, nodes) {
			p.out.Error(p.SubnetsPath, sdk.CodeConflict, "the %s subnets are in %s, but the %s subnets are in %s",
				role, zoneNames(zones), config.RoleClusterNode, zoneNames(nodes)).Hint("give both roles the same zones")
		}
	}
}

func (p *planner) validateSubnetSizes(zones int) {
	at, longest := config.NetworkPath(), 0
	for _, s := range p.subnets {
		if !s.cidr.IsValid() {
			p.out.Error(at, sdk.CodeInvalid, "%s is too small for the subnets of %d zones", p.network, zones).
				Hint("use a larger network, up to a /%d", shortestPrefix)
			return
		}
		longest = max(longest, s.cidr.Bits())
	}
	if p.network.Bits() < shortestPrefix {
		p.out.Warning(at, sdk.CodeCannotWork, "AWS creates no VPC larger than a /%d", shortestPrefix)
	}
	if longest > longestPrefix {
		p.out.Warning(at, sdk.CodeCannotWork, "gives subnets as small as a /%d, and AWS creates none smaller than a /%d",
			longest, longestPrefix).Hint("use a larger network, or fewer zones")
	}
}

// validateSubnetRoom warns of a subnet that has fewer addresses than machines.
func (p *planner) validateSubnetRoom() {
	const reserved = 5 // by AWS, in every subnet
	machines := map[string]int64{}
	for _, pool := range p.pools() {
		for i, replicas := range pool.shares() {
			machines[pool.sites[i].subnet.id] += int64(replicas)
		}
	}
	for _, s := range p.subnets {
		if !s.cidr.Addr().Is4() || s.cidr.Bits() > longestPrefix {
			continue
		}
		if room := int64(1)<<(32-s.cidr.Bits()) - reserved; machines[s.id] > room {
			p.out.Warning(p.subnetPath(s), sdk.CodeCannotWork, "the subnet %s in %s has %d addresses, for %d machines",
				s.cidr, s.zone.Name, room, machines[s.id])
		}
	}
}

// validateMachineConfigAccess warns of machines that the internal load balancer would keep out.
func (p *planner) validateMachineConfigAccess() {
	if p.Profile.MachineConfigFromGroups || !p.KnownNetworks() {
		return
	}
	for _, pool := range p.pools() {
		for _, site := range pool.sites {
			s := site.subnet
			if !s.exists {
				continue
			}
			inside := p.network.Contains(s.cidr.Addr()) && p.network.Bits() <= s.cidr.Bits()
			reported := s.class() != edgeSubnet && !p.Config.Networking.InMachineNetwork(s.cidr.Masked().Addr())
			if !inside && !reported {
				p.out.Warning(p.subnetPath(s), sdk.CodeCannotWork, "%s is %s, but at OpenShift %s only %s, the first machine network, "+
					"may reach port %d, from which machines fetch their Ignition config", s.id, s.cidr, p.Release, p.network, machineConfigPort).
					Hint("list first a machine network that holds every subnet, or use a later release")
			}
		}
	}
}

// subnetPath returns the field that a subnet comes from.
func (p *plan) subnetPath(s subnet) sdk.Path {
	if i := slices.IndexFunc(p.Subnets, func(named config.NamedSubnet) bool { return named.ID == s.id }); i >= 0 {
		return p.Subnets[i].Path
	}
	return config.NetworkPath()
}
