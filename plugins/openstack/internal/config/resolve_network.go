package config

import "github.com/capigen/capigen/sdk"

// A Network is the existing network that the machines are on.
type Network struct {
	// Reference is zero if the user left the network to the subnets.
	Reference
	Subnets []Subnet
	// Path is that of controlPlanePort, or of machinesSubnet.
	Path sdk.Path

	invalid bool
}

// A Subnet is the subnet of one fixed IP.
type Subnet struct {
	Reference
	// Path is that of the fixed IP, or of machinesSubnet.
	Path sdk.Path
}

// NeedsFact reports whether the network must come from the facts. Machine API
// needs it to put two addresses on one port.
func (n *Network) NeedsFact() bool {
	return n != nil && !n.invalid && n.IsZero() && len(n.Subnets) == 2
}

// ConfigDrive reports whether machines need a config drive because they have only IPv6,
// and so cannot reach the metadata service. The installer sees that only in a cluster
// with a single machine network.
func (c *Cluster) ConfigDrive() bool {
	networks := c.Config.Networking.MachineNetwork
	return c.Profile.IPv6Machines && len(networks) == 1 && networks[0].CIDR.Addr().Is6()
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
	validateUUID(out, at, id)
	if port == nil {
		c.Network = &Network{Subnets: []Subnet{{Reference{ID: id}, at}}, Path: at}
	} else if !c.Invalid(portPath.Child("fixedIPs")) && (len(port.FixedIPs) != 1 || port.FixedIPs[0].Subnet.ID != id) {
		out.Error(at, sdk.CodeConflict, "must be the id of the only subnet in controlPlanePort.fixedIPs").Hint("keep only controlPlanePort")
	}
}

func (c *Cluster) resolvePort(out *sdk.Diagnostics, port *Port, at sdk.Path) *Network {
	network := &Network{Reference: port.Network, Path: at, invalid: c.Invalid(at)}
	if network.ID != "" {
		validateUUID(out, at.Child("network", "id"), network.ID)
	}

	at = at.Child("fixedIPs")
	switch n := len(port.FixedIPs); {
	case n == 0:
		out.Error(at, sdk.CodeMissing, "is required").Hint("name the machines' subnet: [{subnet: {name: NAME}}]")
	case n > 2:
		out.Error(at, sdk.CodeInvalid, "has %d entries, but at most 2 are allowed", n).Hint("give one subnet, or one of each IP family")
	}
	for i, ip := range port.FixedIPs {
		subnet := Subnet{ip.Subnet, at.Index(i)}
		network.Subnets = append(network.Subnets, subnet)
		switch subnetPath := subnet.Path.Child("subnet"); {
		case subnet.ID != "":
			validateUUID(out, subnetPath.Child("id"), subnet.ID)
			network.invalid = network.invalid || !IsID(subnet.ID)
		case subnet.Name == "" && !c.Invalid(subnetPath):
			out.Error(subnetPath, sdk.CodeMissing, "needs an id or a name")
			network.invalid = true
		}
	}
	if s := network.Subnets; len(s) == 2 && !s[0].IsZero() && s[0].Reference == s[1].Reference {
		out.Warning(s[1].Path, sdk.CodeDuplicate, "is the subnet of fixedIPs[0] again").Hint("give one subnet, or one of each IP family")
	}
	return network
}
