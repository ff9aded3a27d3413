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
func (s *session) virtualNetwork(ctx context.Context) *config.VirtualNetwork {
	p := &s.Platform
	if !p.HasVirtualNetwork() {
		return nil
	}
	get := call{
		at:         s.PlatformPath.Child("virtualNetwork"),
		subject:    fmt.Sprintf("the virtual network %q in the resource group %q", p.VirtualNetwork, p.NetworkResourceGroupName),
		permission: "Microsoft.Network/virtualNetworks/read",
	}
	client, err := armnetwork.NewVirtualNetworksClient(s.subscription, s.credential, s.options)
	if err != nil {
		s.failed(get, err)
		return nil
	}
	network, err := client.Get(ctx, p.NetworkResourceGroupName, p.VirtualNetwork, nil)
	if err == nil && value(network.ID) == "" {
		err = errors.New("the reply has no ID")
	}
	if err != nil {
		s.failed(get, err)
		return nil
	}

	subnets := values(value(network.Properties).Subnets)
	s.findSubnet(subnets, "computeSubnet", p.ComputeSubnet)
	controlPlane := s.findSubnet(subnets, "controlPlaneSubnet", p.ControlPlaneSubnet)
	if controlPlane == nil {
		return nil
	}
	address, found := s.freeAddress(ctx, client, controlPlane)
	if !found {
		return nil
	}
	return &config.VirtualNetwork{ID: *network.ID, InternalLoadBalancerIP: address.String()}
}

// findSubnet returns the subnet that a field names, or reports why it will not serve.
func (s *session) findSubnet(subnets []armnetwork.Subnet, field, name string) subnet {
	at, names := s.PlatformPath.Child(field), make([]string, len(subnets))
	for i, candidate := range subnets {
		names[i] = value(candidate.Name)
	}
	i := slices.IndexFunc(names, func(n string) bool { return strings.EqualFold(n, name) })
	if i < 0 {
		s.out.Error(at, sdk.CodeNotFound, "the virtual network %q has no subnet %q", s.Platform.VirtualNetwork, name).Suggest(name, names)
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
		s.out.Error(at, sdk.CodeDoesNotFit, "the subnet %q has no IPv4 range", name)
	case !s.Config.Networking.InMachineNetwork(ranges[0].Addr()):
		s.out.Error(at, sdk.CodeDoesNotFit, "the subnet %q is %s, which is in no machine network", name, ranges[0]).
			Hint("set networking.machineNetwork to a range that holds both subnets")
	default:
		return ranges
	}
	return nil
}

// freeAddress picks the internal load balancer's address.
func (s *session) freeAddress(ctx context.Context, client *armnetwork.VirtualNetworksClient, controlPlane subnet) (_ netip.Addr, found bool) {
	p, at := &s.Platform, s.PlatformPath.Child("controlPlaneSubnet")
	// An address outside the machine networks would be a fact that generate refuses.
	usable := func(address netip.Addr) bool {
		return controlPlane.holds(address) && s.Config.Networking.InMachineNetwork(address)
	}
	first := config.DefaultLoadBalancerIP()
	if !usable(first) {
		first = controlPlane[0].Addr().Next().Next().Next().Next() // Azure keeps four for itself
	}
	reply, err := client.CheckIPAddressAvailability(ctx, p.NetworkResourceGroupName, p.VirtualNetwork, first.String(), nil)
	if err != nil {
		s.failed(call{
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
	s.out.Error(at, sdk.CodeDoesNotFit, "the subnet %q has no free address for the internal load balancer", p.ControlPlaneSubnet)
	return netip.Addr{}, false
}
