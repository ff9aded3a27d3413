package discover

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"github.com/Azure/azure-sdk-for-go/sdk/resourcemanager/network/armnetwork/v6"

	"github.com/capigen/capigen/plugins/azure/internal/config"
	"github.com/capigen/capigen/sdk"
)

// A subnet is its IPv4 ranges.
type subnet []netip.Prefix

func (s subnet) holds(address netip.Addr) bool {
	return slices.ContainsFunc(s, func(p netip.Prefix) bool { return p.Contains(address) })
}

// virtualNetwork returns nil for a new network, and after reporting an error.
func (d *discoverer) virtualNetwork(ctx context.Context) *config.VirtualNetwork {
	p := &d.Platform
	if !p.HasVirtualNetwork() {
		return nil
	}
	get := call{
		at:         d.PlatformPath.Child("virtualNetwork"),
		subject:    fmt.Sprintf("the virtual network %q in the resource group %q", p.VirtualNetwork, p.NetworkResourceGroupName),
		permission: "Microsoft.Network/virtualNetworks/read",
	}
	client, err := armnetwork.NewVirtualNetworksClient(d.subscription, d.credential, d.options)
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

	subnets := values(value(network.Properties).Subnets)
	d.findSubnet(subnets, "computeSubnet", p.ComputeSubnet)
	controlPlane := d.findSubnet(subnets, "controlPlaneSubnet", p.ControlPlaneSubnet)
	if controlPlane == nil {
		return nil
	}
	address, found := d.freeAddress(ctx, client, controlPlane)
	if !found {
		return nil
	}
	return &config.VirtualNetwork{ID: *network.ID, InternalLoadBalancerIP: address.String()}
}

// findSubnet returns the subnet that a field names, or reports why it will not serve.
func (d *discoverer) findSubnet(subnets []armnetwork.Subnet, field, name string) subnet {
	at, names := d.PlatformPath.Child(field), make([]string, len(subnets))
	for i, candidate := range subnets {
		names[i] = value(candidate.Name)
	}
	i := slices.IndexFunc(names, func(n string) bool { return strings.EqualFold(n, name) })
	if i < 0 {
		d.out.Error(at, sdk.CodeNotFound, "the virtual network %q has no subnet %q", d.Platform.VirtualNetwork, name).Suggest(name, names)
		return nil
	}

	var ranges subnet
	properties := value(subnets[i].Properties)
	for _, text := range append([]string{value(properties.AddressPrefix)}, values(properties.AddressPrefixes)...) {
		if prefix, err := netip.ParsePrefix(text); err == nil && prefix.Addr().Is4() {
			ranges = append(ranges, prefix.Masked())
		}
	}
	switch {
	case len(ranges) == 0:
		d.out.Error(at, sdk.CodeDoesNotFit, "the subnet %q has no IPv4 range", name)
	case !d.Config.Networking.InMachineNetwork(ranges[0].Addr()):
		d.out.Error(at, sdk.CodeDoesNotFit, "the subnet %q is %s, which is in no machine network", name, ranges[0]).
			Hint("set networking.machineNetwork to a range that holds both subnets")
	default:
		return ranges
	}
	return nil
}

// freeAddress picks the internal load balancer's address.
func (d *discoverer) freeAddress(ctx context.Context, client *armnetwork.VirtualNetworksClient, controlPlane subnet) (netip.Addr, bool) {
	p, at := &d.Platform, d.PlatformPath.Child("controlPlaneSubnet")
	// An address outside the machine networks would be a fact that generate refuses.
	usable := func(address netip.Addr) bool {
		return controlPlane.holds(address) && d.Config.Networking.InMachineNetwork(address)
	}
	first := config.DefaultLoadBalancerIP()
	if !usable(first) {
		first = controlPlane[0].Addr().Next().Next().Next().Next() // Azure keeps four for itself
	}
	reply, err := client.CheckIPAddressAvailability(ctx, p.NetworkResourceGroupName, p.VirtualNetwork, first.String(), nil)
	if err != nil {
		d.failed(call{
			at:         at,
			subject:    "the state of the address " + first.String(),
			permission: "Microsoft.Network/virtualNetworks/checkIpAddressAvailability/read",
		}, err)
		return netip.Addr{}, false
	}
	if value(reply.Available) && usable(first) {
		return first, true
	}
	for _, text := range values(reply.AvailableIPAddresses) {
		if address, ok := sdk.ParseIP(text); ok && usable(address) {
			return address, true
		}
	}
	d.out.Error(at, sdk.CodeDoesNotFit, "the subnet %q has no free address for the internal load balancer", p.ControlPlaneSubnet)
	return netip.Addr{}, false
}
