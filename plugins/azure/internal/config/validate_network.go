package config

import "github.com/capigen/capigen/sdk"

func (c *Cluster) validateVirtualNetwork(out *sdk.Diagnostics) {
	p, at := &c.Platform, c.PlatformPath
	ValidateLength(out, at.Child("virtualNetwork"), p.VirtualNetwork)
	ValidateLength(out, at.Child("networkResourceGroupName"), p.NetworkResourceGroupName)
	c.validateSubnets(out)

	missing := func(at sdk.Path) {
		out.Error(at, sdk.CodeMissing, "is required to install into an existing network").Hint("set all of %s, or none", c.networkFields())
	}
	if len(c.Subnets) > 0 && !p.HasVirtualNetwork() {
		missing(at.Child("virtualNetwork"))
	}
	if p.NetworkResourceGroupName == "" && (len(c.Subnets) > 0 || p.HasVirtualNetwork()) {
		missing(at.Child("networkResourceGroupName"))
	}
	for _, field := range c.subnetFields() {
		if !p.HasVirtualNetwork() || len(c.SubnetsOf(field.Role)) > 0 || c.Invalid(at.Child("subnets")) {
			continue
		}
		if len(p.Subnets) > 0 {
			out.Error(at.Child("subnets"), sdk.CodeMissing, "needs an entry with role: %s", field.Role)
		} else {
			missing(field.Path)
		}
	}

	// The installer would put the new network in this group for one API, and in the cluster's for the other.
	if group := p.NetworkResourceGroupName; group != "" && group != c.ResourceGroup() && c.createsNetwork() &&
		!c.Invalid(at.Child("resourceGroupName")) {
		out.Error(at.Child("networkResourceGroupName"), sdk.CodeConflict, "cannot be set without virtualNetwork").
			Hint("a new network goes in the cluster's own resource group")
	}
}

func (c *Cluster) networkFields() string {
	if c.Profile.SubnetList {
		return "virtualNetwork, networkResourceGroupName and subnets"
	}
	return "virtualNetwork, networkResourceGroupName, controlPlaneSubnet and computeSubnet"
}

// createsNetwork reports whether the user has named no virtual network.
func (c *Cluster) createsNetwork() bool {
	return !c.Platform.HasVirtualNetwork() && !c.Invalid(c.PlatformPath.Child("virtualNetwork"))
}

func (c *Cluster) validateSubnets(out *sdk.Diagnostics) {
	for _, subnet := range c.Subnets {
		ValidateLength(out, subnet.Path, subnet.Name)
	}
	if !c.Profile.SubnetList || !ValidateCount(out, c.PlatformPath.Child("subnets"), len(c.Subnets), MaxItems) {
		return
	}
	for i, first := range sdk.RepeatsFunc(c.Subnets, func(s NamedSubnet) string { return s.Name }) {
		if subnet := c.Subnets[i]; subnet.Name != "" {
			out.Error(subnet.Path, sdk.CodeDuplicate, "repeats the subnet %q of %s", subnet.Name, c.Subnets[first].Path).
				Hint("a subnet is listed once, so the control plane and the workers each need their own")
		}
	}
	controlPlane := c.SubnetsOf(RoleControlPlane)
	for _, subnet := range controlPlane {
		if subnet.Name != controlPlane[0].Name {
			out.Error(subnet.Path, sdk.CodeConflict, "is a second control-plane subnet, after %s", controlPlane[0].Path)
		}
	}
}

func (c *Cluster) validateOutboundType(out *sdk.Diagnostics) {
	at, outbound := c.PlatformPath.Child("outboundType"), c.Platform.OutboundType
	switch {
	case outbound == OutboundNATPreview && !c.Profile.PreviewNAT:
		out.Error(at, sdk.CodeUnsupported, "%s is now called %s", outbound, OutboundNATSingleZone)
	case c.Platform.OnStack() && outbound != OutboundLoadBalancer:
		out.Error(at, sdk.CodeUnsupported, "%s is not supported on %s", outbound, CloudStack)
	case outbound == OutboundUserDefined && c.createsNetwork():
		out.Error(at, sdk.CodeConflict, "%s needs an existing network, with your routes in it", outbound).Hint("set %s", c.networkFields())
	case c.Platform.UsesNATGateway():
		c.validateNATGateway(out, at, outbound)
	}
}

func (c *Cluster) validateNATGateway(out *sdk.Diagnostics, at sdk.Path, outbound string) {
	if outbound == OutboundNATPreview && c.Config.FeatureSet != sdk.FeatureSetTechPreview && !c.Invalid(sdk.Field("featureSet")) {
		out.Error(at, sdk.CodeConflict, "%s needs featureSet: %s", outbound, sdk.FeatureSetTechPreview)
	}
	if c.Profile.NATNeedsPublicIngress && c.Publishing().Ingress == sdk.PublishInternal {
		out.Error(at, sdk.CodeConflict, "%s cannot be used when the router is published as Internal", outbound)
	}
	switch nodeSubnets := len(c.SubnetsOf(RoleNode)); {
	case c.Platform.HasVirtualNetwork() && !c.Profile.NATInExistingNetwork:
		out.Error(at, sdk.CodeConflict, "%s cannot be used with an existing network", outbound).
			Hint("attach your own gateway to the subnets, and use %s", OutboundUserDefined)
	case outbound == OutboundNATSingleZone && nodeSubnets > 1:
		out.Error(at, sdk.CodeConflict, "%s serves one node subnet, not %d", outbound, nodeSubnets).Hint("use %s", OutboundNATMultiZone)
	case outbound == OutboundNATMultiZone && nodeSubnets == 1 && !c.Invalid(c.PlatformPath.Child("subnets")):
		out.Error(at, sdk.CodeConflict, "%s needs two or more node subnets", outbound).Hint("add some, or use %s", OutboundNATSingleZone)
	}
}
