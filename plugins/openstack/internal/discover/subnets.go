package discover

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/netip"
	"slices"

	"github.com/capigen/capigen/plugins/openstack/internal/config"
	"github.com/capigen/capigen/sdk"
)

// minIPv6MTU is IPv6's own 1280, and 100 for the cluster's overlay network.
const minIPv6MTU = 1380

type subnet struct {
	resource
	NetworkID       string       `json:"network_id"`
	CIDR            netip.Prefix `json:"cidr"`
	AllocationPools []struct {
		Start netip.Addr `json:"start"`
		End   netip.Addr `json:"end"`
	} `json:"allocation_pools"`
}

// findSubnets returns the facts of the existing subnets, and checks them and their
// network. If a lookup fails, the old facts stay.
func (d *discoverer) findSubnets(ctx context.Context) []config.SubnetFact {
	if d.Network == nil {
		return nil
	}
	found := make([]*subnet, len(d.Network.Subnets))
	for i, wanted := range d.Network.Subnets {
		found[i] = d.findSubnet(ctx, wanted)
	}
	d.validateNetwork(ctx, found)
	if slices.Contains(found, nil) {
		return d.Facts.Subnets
	}
	d.validateSubnetsTogether(found)

	var facts []config.SubnetFact
	for i, wanted := range d.Network.Subnets {
		// Neutron may match in any letter case, but a fact must match the config's text.
		id, name := cmp.Or(wanted.ID, found[i].ID), cmp.Or(wanted.Name, found[i].Name)
		facts = append(facts, config.SubnetFact{ID: id, Name: name, NetworkID: found[i].NetworkID})
	}
	slices.SortFunc(facts, func(a, b config.SubnetFact) int { return cmp.Compare(a.ID, b.ID) })
	return slices.Compact(facts)
}

// findSubnet returns nil if it has reported why there is none.
func (d *discoverer) findSubnet(ctx context.Context, wanted config.Subnet) *subnet {
	matches, err := list[subnet](ctx, d.cloud, listSubnets, filter{"id": wanted.ID, "name": wanted.Name})
	if err == nil && slices.ContainsFunc(matches, func(m subnet) bool { return m.ID == "" || m.NetworkID == "" || !m.CIDR.IsValid() }) {
		err = &callError{listSubnets, errors.New("a subnet in the reply lacks its id, network_id or cidr")}
	}
	if err != nil && d.Network.NeedsFact() && len(d.Facts.NetworksOf(d.Network.Subnets[0].Reference)) != 1 {
		d.failed(sdk.Call{At: wanted.Path}, err)
		return nil
	}
	found, ok := one(d, wanted.Path, describeReference("subnet", wanted.Reference), matches, err)
	if !ok {
		return nil
	}
	if !slices.Contains(d.Config.Networking.MachineNetwork, sdk.MachineNetwork{CIDR: found.CIDR}) {
		d.out.Error(wanted.Path, sdk.CodeDoesNotFit, "the subnet is %s, which is not a machine network", found.CIDR).
			Hint("list it in networking.machineNetwork")
	}
	return &found
}

func (d *discoverer) validateSubnetsTogether(subnets []*subnet) {
	if len(subnets) == 1 {
		d.validateVIPsAreFree(subnets[0], d.VIPs.API)
		d.validateVIPsAreFree(subnets[0], d.VIPs.Ingress)
		return
	}
	at, a, b := d.Network.Path.Child("fixedIPs"), subnets[0], subnets[1]
	if a.NetworkID != b.NetworkID {
		d.out.Error(at, sdk.CodeDoesNotFit, "the subnets must be on one network, but are on %s and %s", a.NetworkID, b.NetworkID)
	}
	if a.CIDR.Addr().Is4() == b.CIDR.Addr().Is4() {
		d.out.Error(at, sdk.CodeDoesNotFit, "two subnets must be one IPv4 and one IPv6, but are %s and %s", a.CIDR, b.CIDR)
	}
}

func (d *discoverer) validateVIPsAreFree(in *subnet, vips sdk.VIPList) {
	// With IPv6 the user creates the VIPs' ports beforehand.
	if d.VIPs.UserManaged || d.Profile.IPv6Machines && in.CIDR.Addr().Is6() {
		return
	}
	for _, text := range vips.Addresses {
		vip, _ := sdk.ParseIP(text)
		for _, pool := range in.AllocationPools {
			if pool.Start.Compare(vip) <= 0 && vip.Compare(pool.End) <= 0 {
				d.out.Error(vips.Path, sdk.CodeDoesNotFit, "%s is in the subnet's allocation pool, %s to %s", vip, pool.Start, pool.End).
					Hint("Neutron may give it to another port: choose an address outside the pool")
			}
		}
	}
}

// validateNetwork checks the network against those of the subnets that were found.
func (d *discoverer) validateNetwork(ctx context.Context, subnets []*subnet) {
	subnets = slices.DeleteFunc(slices.Clone(subnets), func(sub *subnet) bool { return sub == nil })
	ipv6 := slices.IndexFunc(subnets, func(sub *subnet) bool { return sub.CIDR.Addr().Is6() })
	wanted, at := d.Network.Reference, d.Network.Path.Child("network")
	if wanted.IsZero() {
		if ipv6 < 0 {
			return
		}
		wanted.ID, at = subnets[ipv6].NetworkID, d.Network.Path // for its MTU
	}

	matches, err := list[network](ctx, d.cloud, listNetworks, filter{"id": wanted.ID, "name": wanted.Name})
	found, ok := one(d, at, describeReference("network", wanted), matches, err)
	if !ok {
		return
	}
	for _, sub := range subnets {
		if sub.NetworkID != found.ID && !d.Network.IsZero() {
			d.out.Error(at, sdk.CodeDoesNotFit, "the network is %s, but subnet %s is on %s", found.ID, sub.ID, sub.NetworkID)
		}
	}
	if ipv6 >= 0 && found.MTU > 0 && found.MTU < minIPv6MTU {
		d.out.Error(at, sdk.CodeDoesNotFit, "the network's MTU is %d, and IPv6 needs at least %d", found.MTU, minIPv6MTU)
	}
}

func describeReference(noun string, r config.Reference) string {
	if r.Name != "" {
		noun += fmt.Sprintf(" named %q", r.Name)
	}
	if r.ID != "" {
		noun += " with the id " + r.ID
	}
	return noun
}
