package discover

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/Azure/azure-sdk-for-go/sdk/resourcemanager/network/armnetwork/v6"

	"github.com/capigen/capigen/plugins/azure/internal/config"
	"github.com/capigen/capigen/sdk"
)

// virtualNetwork returns nil for a new network. After an error, the fact is incomplete.
func (d *discoverer) virtualNetwork(ctx context.Context) *config.VirtualNetwork {
	p := &d.Platform
	if !p.HasVirtualNetwork() {
		return nil
	}
	get := sdk.Call{
		At:         d.PlatformPath.Child("virtualNetwork"),
		Action:     fmt.Sprintf("read the virtual network %q in the resource group %q", p.VirtualNetwork, p.NetworkResourceGroupName),
		Permission: "Microsoft.Network/virtualNetworks/read",
	}
	client, err := armnetwork.NewVirtualNetworksClient(d.Subscription, d.credential, d.options)
	if err != nil {
		d.failed(get, err)
		return nil
	}
	network, err := client.Get(ctx, p.NetworkResourceGroupName, p.VirtualNetwork, nil)
	if err == nil && value(network.ID) == "" {
		err = errors.New("the reply has no ID")
	}
	if err != nil {
		d.failed(get, err)
		return nil
	}
	d.validateRegion(get.At, "virtual network", value(network.Location))

	properties := value(network.Properties)
	fact := &config.VirtualNetwork{ID: *network.ID}
	ranges := map[string][]string{}
	for _, named := range d.Subnets {
		subnet, found := d.findSubnet(values(properties.Subnets), named)
		if !found {
			continue
		}
		d.validateNoGateway(subnet, named)
		ranges[named.Name] = values(subnet.AddressPrefixes)
		if prefix := value(subnet.AddressPrefix); prefix != "" {
			ranges[named.Name] = append(ranges[named.Name], prefix)
		}
		if usable := d.usableRanges(subnet, named); usable != nil && named.Role == config.RoleControlPlane {
			fact.InternalLoadBalancerIP = d.freeAddress(ctx, client, named, usable)
		}
	}
	for _, named := range d.addedSubnets {
		if subnet, found := d.findSubnet(values(properties.Subnets), named); found {
			d.usableRanges(subnet, named)
		}
	}
	if d.Profile.NetworkRanges {
		fact.AddressPrefixes, fact.Subnets = values(value(properties.AddressSpace).AddressPrefixes), ranges
		if len(fact.AddressPrefixes) == 0 {
			d.failed(get, errors.New("the reply has no address space"))
		}
	}
	return fact
}

func (d *discoverer) findSubnet(subnets []armnetwork.Subnet, named config.NamedSubnet) (armnetwork.SubnetPropertiesFormat, bool) {
	names := make([]string, len(subnets))
	for i, candidate := range subnets {
		names[i] = value(candidate.Name)
	}
	i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, named.Name) })
	if i < 0 {
		d.out.Error(named.Path, sdk.CodeNotFound, "the virtual network %q has no subnet %q", d.Platform.VirtualNetwork, named.Name).
			Suggest(named.Name, names)
		return armnetwork.SubnetPropertiesFormat{}, false
	}
	return value(subnets[i].Properties), true
}

func (d *discoverer) validateNoGateway(subnet armnetwork.SubnetPropertiesFormat, named config.NamedSubnet) {
	if d.Profile.VerifyNetwork && d.Platform.UsesNATGateway() && subnet.NatGateway != nil {
		// This is no error, since the gateway of a cluster that is installed looks the same.
		d.out.Warning(named.Path, sdk.CodeDoesNotFit, "the subnet %q already has a NAT gateway", named.Name).
			Hint("to keep it, use outboundType: %s", config.OutboundUserDefined)
	}
}

// usableRanges returns a subnet's IPv4 ranges, or nil after reporting that it cannot hold the machines.
func (d *discoverer) usableRanges(subnet armnetwork.SubnetPropertiesFormat, named config.NamedSubnet) []netip.Prefix {
	var ranges []netip.Prefix
	for _, text := range append([]string{value(subnet.AddressPrefix)}, values(subnet.AddressPrefixes)...) {
		if prefix, err := netip.ParsePrefix(text); err == nil {
			ranges = append(ranges, prefix.Masked())
		}
	}
	switch ipv4 := config.IPv4Ranges(ranges); {
	case len(ipv4) == 0:
		d.out.Error(named.Path, sdk.CodeDoesNotFit, "the subnet %q has no IPv4 range", named.Name)
	case d.DualStack() && len(config.IPv6Ranges(ranges)) == 0:
		d.out.Error(named.Path, sdk.CodeDoesNotFit, "the subnet %q has no IPv6 range, and dual stack needs one", named.Name)
	case !d.Config.Networking.InMachineNetwork(ipv4[0].Addr()):
		d.out.Error(named.Path, sdk.CodeDoesNotFit, "the subnet %q is %s, which is in no machine network", named.Name, ipv4[0]).
			Hint("set networking.machineNetwork to a range that holds every subnet")
	default:
		return ipv4
	}
	return nil
}

// freeAddress picks the internal load balancer's address. It returns "" after an error.
func (d *discoverer) freeAddress(
	ctx context.Context, client *armnetwork.VirtualNetworksClient, subnet config.NamedSubnet, ranges []netip.Prefix,
) string {
	p, at := &d.Platform, subnet.Path
	// An address outside the machine networks would be a fact that generate rejects.
	usable := func(address netip.Addr) bool {
		return config.InRanges(ranges, address) && d.Config.Networking.InMachineNetwork(address)
	}
	first := config.DefaultLoadBalancerIP()
	if !usable(first) {
		first = config.FirstUsableIP(ranges[0])
	}
	reply, err := client.CheckIPAddressAvailability(ctx, p.NetworkResourceGroupName, p.VirtualNetwork, first.String(), nil)
	if err != nil {
		d.failed(sdk.Call{
			At:         at,
			Action:     "read the state of the address " + first.String(),
			Permission: "Microsoft.Network/virtualNetworks/checkIpAddressAvailability/read",
		}, err)
		return ""
	}
	if value(reply.Available) && usable(first) {
		return first.String()
	}
	for _, text := range values(reply.AvailableIPAddresses) {
		if address, ok := sdk.ParseIP(text); ok && usable(address) {
			return address.String()
		}
	}
	d.out.Error(at, sdk.CodeDoesNotFit, "the subnet %q has no free address for the internal load balancer", subnet.Name)
	return ""
}

// natGatewayZones returns nothing unless each zone is to have a gateway.
func (d *discoverer) natGatewayZones(ctx context.Context) []string {
	if d.Platform.OutboundType != config.OutboundNATMultiZone {
		return nil
	}
	at := d.PlatformPath.Child("outboundType")
	var provider struct {
		ResourceTypes []struct {
			ResourceType string
			ZoneMappings []struct {
				Location string
				Zones    []string
			}
		}
	}
	if err := d.get(ctx, "/subscriptions/"+url.PathEscape(d.Subscription)+"/providers/Microsoft.Network", "2021-04-01",
		&provider); err != nil {
		const permission = "Microsoft.Resources/subscriptions/providers/read"
		d.failed(sdk.Call{At: at, Action: "list the zones of NAT gateways", Permission: permission}, err)
		return nil
	}
	for _, kind := range provider.ResourceTypes {
		for _, mapping := range kind.ZoneMappings {
			if strings.EqualFold(kind.ResourceType, "natGateways") && d.isRegion(&mapping.Location) && len(mapping.Zones) > 0 {
				return config.SortedSet(mapping.Zones)
			}
		}
	}
	d.out.Error(at, sdk.CodeDoesNotFit, "no zone of %s offers NAT gateways", d.Platform.Region).Hint("use %s", config.OutboundNATSingleZone)
	return nil
}
