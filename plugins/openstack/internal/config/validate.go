package config

import (
	"net/url"
	"slices"

	"github.com/capigen/capigen/sdk"
)

func (c *Cluster) validate(out *sdk.Diagnostics) {
	c.validateCommonFields(out)
	c.validatePools(out)
	c.validateExternalDNS(out)
	c.validateIPv6Machines(out)
	c.validateDualStack(out)
	c.validateVIPsInSubnet(out)
	c.validateImage(out)
	c.validateUnusedFields(out)
}

func (c *Cluster) validateCommonFields(out *sdk.Diagnostics) {
	rules := sdk.Rules{NameWithoutDots: true, IPv6: true, NoSingleNode: c.Profile.NoSingleNode}
	passthrough := c.Config.CredentialsMode == sdk.CredentialsPassthrough
	if passthrough || c.Profile.Passthrough {
		rules.CredentialsModes = []sdk.CredentialsMode{sdk.CredentialsPassthrough}
	}
	if passthrough && !c.Profile.Passthrough {
		first, _ := profiles.First(func(p Profile) bool { return p.Passthrough })
		c.NeedsRelease(out, sdk.Field("credentialsMode"), "Passthrough", first)
	}
	c.CheckRules(out, rules)
}

func (c *Cluster) validateExternalDNS(out *sdk.Diagnostics) {
	at := c.Path("externalDNS")
	for i, server := range c.Platform.ExternalDNS {
		validateIP(out, at.Index(i), server)
	}
	for i, first := range sdk.Repeats(c.Platform.ExternalDNS) {
		out.Warning(at.Index(i), sdk.CodeCannotWork, "repeats externalDNS[%d], and Neutron refuses such a subnet", first)
	}
	if len(c.Platform.ExternalDNS) > 0 && c.Network != nil {
		out.Error(at, sdk.CodeConflict, "cannot be set with %s, since no subnet is created", c.Network.Path).
			Hint("set the name servers on the existing subnet")
	}
}

func (c *Cluster) validateIPv6Machines(out *sdk.Diagnostics) {
	at, networks := sdk.Field("networking", "machineNetwork"), c.Config.Networking.MachineNetwork
	if c.Invalid(at) || slices.ContainsFunc(networks, func(n sdk.MachineNetwork) bool { return n.CIDR.Addr().Is4() }) {
		return
	}
	if !c.ConfigDrive() {
		first, _ := profiles.First(func(p Profile) bool { return p.IPv6Machines })
		out.Warning(at, sdk.CodeCannotWork, "with IPv6 alone, machines cannot reach the metadata service").
			Hint("they need a config drive, which they get from OpenShift %s if there is only one machine network", first)
	} else if c.Platform.ExternalNetwork != "" {
		out.Error(c.Path("externalNetwork"), sdk.CodeConflict, "cannot be set when the only machine network is IPv6").
			Hint("remove it, and any floating IPs")
	}
}

func (c *Cluster) validateDualStack(out *sdk.Diagnostics) {
	const hint = "list an IPv4 and an IPv6 subnet in controlPlanePort.fixedIPs"
	switch at := c.Path("controlPlanePort"); {
	case !c.Config.Networking.DualStack() || c.Invalid(at, sdk.Field("networking", "serviceNetwork")):
	case c.Network == nil:
		out.Warning(at, sdk.CodeCannotWork, "the cluster is dual stack, but its own network gets a subnet of one family only").Hint(hint)
	case len(c.Network.Subnets) == 1: // the network may have another subnet that hands out addresses unasked
		out.Warning(at, sdk.CodeRisky, "the cluster is dual stack, but its machines ask for an address of one family only").Hint(hint)
	}
}

// validateVIPsInSubnet warns of a VIP in a machine network for which no subnet is created.
// One of another family is left to validateDualStack.
func (c *Cluster) validateVIPsInSubnet(out *sdk.Diagnostics) {
	if c.Network != nil || c.VIPs.UserManaged || c.Invalid(c.Path("controlPlanePort"), c.Path("machinesSubnet"), c.Path("loadBalancer")) {
		return
	}
	networking := &c.Config.Networking
	subnet := networking.MachineNetwork[0].CIDR
	for _, list := range []sdk.VIPList{c.VIPs.API, c.VIPs.Ingress} {
		for _, text := range list.Addresses {
			vip, _ := sdk.ParseIP(text)
			if networking.InMachineNetwork(vip) && vip.Is4() == subnet.Addr().Is4() && !subnet.Contains(vip) {
				out.Warning(list.Path, sdk.CodeCannotWork, "%s is not in the first machine network, %s, which alone gets a subnet", vip, subnet).
					Hint("list the VIP's network first in networking.machineNetwork")
			}
		}
	}
}

func (c *Cluster) validateImage(out *sdk.Diagnostics) {
	if c.GlanceImage() != "" && len(c.Platform.ClusterOSImageProperties) > 0 {
		out.Warning(c.Path("clusterOSImageProperties"), sdk.CodeIgnored, "is for an image that the installer uploads, not for an existing one").
			Hint("set the properties on the image that clusterOSImage names")
	}
	u, err := url.ParseRequestURI(c.Platform.ClusterOSImage)
	if err == nil && !slices.Contains([]string{"http", "https", "file"}, u.Scheme) {
		out.Error(c.Path("clusterOSImage"), sdk.CodeInvalid, "reads as a URL, but its scheme is not http, https or file").
			Hint(`write a local path as file:///path; a Glance name cannot start with "/" or with a word and ":"`)
	}
}

func (c *Cluster) validateUnusedFields(out *sdk.Diagnostics) {
	warn := func(key, value, reason string) {
		if value != "" {
			out.Warning(c.Path(key), sdk.CodeDeprecated, "deprecated, and has no effect: %s", reason).Hint("remove it")
		}
	}
	warn("region", c.Platform.Region, "the region is region_name in clouds.yaml")
	warn("trunkSupport", c.Platform.TrunkSupport, "no machine gets a trunk")
	warn("octaviaSupport", c.Platform.OctaviaSupport, "no object uses Octavia")
}

func validateIP(out *sdk.Diagnostics, at sdk.Path, text string) {
	if _, ok := sdk.ParseIP(text); !ok {
		out.Error(at, sdk.CodeInvalid, "%q is not an IP address", text)
	}
}

// IsID reports whether s is a UUID of version 4, the only one that the installer accepts.
func IsID(s string) bool { return sdk.IsUUID(s) && s[14] == '4' }

func validateUUID(out *sdk.Diagnostics, at sdk.Path, id string) {
	if !IsID(id) {
		out.Error(at, sdk.CodeInvalid, "%q is not a UUID of version 4", id).
			Hint("write it as xxxxxxxx-xxxx-4xxx-xxxx-xxxxxxxxxxxx, in hex digits")
	}
}
