package config

import (
	"slices"

	"github.com/capigen/capigen/sdk"
)

// A Network is the existing network that the machines are on.
type Network struct {
	// Reference is zero if the user left the network to the subnets.
	Reference
	Subnets []Subnet
	// Path is that of controlPlanePort, or of machinesSubnet.
	Path sdk.Path

	refused bool
}

// A Subnet is the subnet of one fixed IP.
type Subnet struct {
	Reference
	// Path is that of the fixed IP, or of machinesSubnet.
	Path sdk.Path
}

// NeedsFact reports whether only the facts can tell Machine API which network this
// is. It must know that to put two addresses on one port.
func (n *Network) NeedsFact() bool {
	return n != nil && !n.refused && n.IsZero() && len(n.Subnets) == 2
}

// NetworksOf returns the IDs of the networks that the facts put a subnet on, sorted.
func (f Facts) NetworksOf(subnet Reference) []string {
	var ids []string
	for _, fact := range f.Subnets {
		if (subnet.ID == "" || subnet.ID == fact.ID) && (subnet.Name == "" || subnet.Name == fact.Name) {
			ids = append(ids, fact.NetworkID)
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

func (c *Cluster) resolveNetwork(out *sdk.Diagnostics) {
	port, portPath := c.Platform.ControlPlanePort, c.Path("controlPlanePort")
	if port != nil {
		c.Network = c.resolvePort(out, port, portPath)
	}

	id, at := c.Platform.MachinesSubnet, c.Path("machinesSubnet")
	if id == "" {
		return
	}
	out.Deprecated(at, "controlPlanePort.fixedIPs[0].subnet.id")
	checkUUID(out, at, id)
	switch {
	case port == nil:
		c.Network = &Network{Subnets: []Subnet{{Reference{ID: id}, at}}, Path: at}
	case c.Invalid(portPath.Child("fixedIPs")):
	case len(port.FixedIPs) != 1 || port.FixedIPs[0].Subnet.ID != id:
		out.Error(at, sdk.CodeConflict, "must be the id of the only subnet in controlPlanePort.fixedIPs").Hint("keep only controlPlanePort")
	}
}

func (c *Cluster) resolvePort(out *sdk.Diagnostics, port *Port, at sdk.Path) *Network {
	network := &Network{Reference: port.Network, Path: at, refused: c.Invalid(at)}
	if network.ID != "" {
		checkUUID(out, at.Child("network", "id"), network.ID)
	}

	at = at.Child("fixedIPs")
	switch n := len(port.FixedIPs); {
	case n == 0:
		out.Error(at, sdk.CodeMissing, "is required").Hint("name the machines' subnet: [{subnet: {name: NAME}}]")
	case n > 2:
		out.Error(at, sdk.CodeInvalid, "has %d entries, and may have two at most", n).Hint("give one subnet, or one of each IP family")
	}
	for i, ip := range port.FixedIPs {
		subnet := Subnet{ip.Subnet, at.Index(i)}
		network.Subnets = append(network.Subnets, subnet)
		switch subnetPath := subnet.Path.Child("subnet"); {
		case subnet.ID != "":
			checkUUID(out, subnetPath.Child("id"), subnet.ID)
			network.refused = network.refused || !isUUID(subnet.ID)
		case subnet.Name == "" && !c.Invalid(subnetPath):
			out.Error(subnetPath, sdk.CodeMissing, "needs an id or a name")
			network.refused = true
		}
	}
	return network
}

// checkIPStack warns of IP stacks that the 4.17 objects do not serve well.
func (c *Cluster) checkIPStack(out *sdk.Diagnostics) {
	if c.Invalid(sdk.Field("networking", "serviceNetwork")) {
		return
	}
	at := c.Path("controlPlanePort")
	switch ipv4, ipv6 := c.Config.Networking.IPFamilies(); {
	case !ipv4:
		out.Warning(sdk.Field("networking", "machineNetwork"), sdk.CodeRisky, "with IPv6 alone, machines cannot reach the metadata service").
			Hint("they need configDrive: true, which the objects of OpenShift 4.17 lack")
	case ipv6 && (c.Network == nil || len(c.Network.Subnets) == 1) && !c.Invalid(at):
		out.Warning(at, sdk.CodeRisky, "the cluster is dual stack, but its machines get an address of one family only").
			Hint("list an IPv4 and an IPv6 subnet in controlPlanePort.fixedIPs")
	}
}
