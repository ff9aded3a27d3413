// Package config is what users write for Google Cloud, what it means, and the checks of it
// that need no facts. Generate and Discover both start here.
package config

import (
	"cmp"
	"net/netip"
	"strings"

	"github.com/capigen/capigen/sdk"
)

// Scope lets a login or a machine do all that its roles allow.
const Scope = "https://www.googleapis.com/auth/cloud-platform"

type (
	// A Request is one cluster as the host sends it.
	Request = sdk.Request[Platform, Machine, Facts]
	// A Pool is a group of identical machines.
	Pool = sdk.Pool[Machine]
)

// A Cluster is a request with its pools merged, and their defaults filled in.
type Cluster struct {
	*Request
	Profile Profile
}

// Resolve interprets a request, and reports every mistake that shows without facts.
func Resolve(req *Request, out *sdk.Diagnostics) *Cluster {
	c := &Cluster{Request: req, Profile: ProfileAt(req.Release)}
	c.ControlPlane = c.merge(c.ControlPlane)
	for i, pool := range c.Compute {
		c.Compute[i] = c.merge(pool)
	}
	c.validate(out)
	return c
}

// Sovereign reports whether the project is in Google's sovereign cloud.
func (c *Cluster) Sovereign() bool {
	return c.Profile.SovereignCloud && strings.HasPrefix(c.Platform.ProjectID, "eu0:")
}

// ExistingNetwork reports whether the cluster uses a VPC that it does not own.
func (c *Cluster) ExistingNetwork() bool { return c.Platform.Network != "" }

// NetworkProject returns the project that owns the VPC.
func (c *Cluster) NetworkProject() string {
	return cmp.Or(c.Platform.NetworkProjectID, c.Platform.ProjectID)
}

// FirewallDependsOnLogin reports whether the fact firewallPermissions decides who makes the firewall rules.
func (c *Cluster) FirewallDependsOnLogin() bool {
	return c.Profile.FirewallManagement && c.Platform.NetworkProjectID != "" && c.Platform.FirewallRules == ""
}

// MachineNetwork returns the first IPv4 machine network, which is not valid if there is none.
func (c *Cluster) MachineNetwork() netip.Prefix {
	for _, network := range c.Config.Networking.MachineNetwork {
		if network.CIDR.Addr().Is4() {
			return network.CIDR.Masked()
		}
	}
	return netip.Prefix{}
}

// HoldsSubnet reports whether a machine network has a subnet's first address, or may have it once it is valid.
func (c *Cluster) HoldsSubnet(cidr netip.Prefix) bool {
	return c.Config.Networking.InMachineNetwork(cidr.Masked().Addr()) || c.Invalid(sdk.Field("networking", "machineNetwork"))
}

// A NamedSubnet is a subnet of the config. Its name is empty in a new network.
type NamedSubnet struct {
	Name string
	Path sdk.Path
}

// NamedSubnets returns the control plane's subnet, and then that of the compute pools.
func (c *Cluster) NamedSubnets() []NamedSubnet {
	return []NamedSubnet{
		{c.Platform.ControlPlaneSubnet, c.PlatformPath.Child("controlPlaneSubnet")},
		{c.Platform.ComputeSubnet, c.PlatformPath.Child("computeSubnet")},
	}
}

// Supports reports whether Google Cloud has machines of the architecture.
func Supports(architecture sdk.Architecture) bool {
	return architecture == sdk.AMD64 || architecture == sdk.ARM64
}
