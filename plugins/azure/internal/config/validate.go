package config

import "github.com/capigen/capigen/sdk"

// validate reports what is wrong regardless of facts and credentials.
func (c *Cluster) validate(out *sdk.Diagnostics) {
	for _, layer := range c.Layers() {
		c.validateLayer(out, layer)
	}
	layersValid := !out.HasErrors()
	for _, pool := range c.Pools() {
		c.validatePool(out, pool)
		if layersValid {
			c.validateMergedSecurity(out, pool)
		}
	}
	c.validateNetworks(out)
	c.validatePlatform(out)

	modes := []sdk.CredentialsMode{sdk.CredentialsPassthrough, sdk.CredentialsManual}
	if c.Platform.OnStack() {
		modes = []sdk.CredentialsMode{sdk.CredentialsManual}
	}
	c.CheckRules(out, sdk.Rules{
		NameStartsWithLetter: true,
		Publish:              []sdk.Publish{sdk.PublishInternal, sdk.PublishMixed},
		CredentialsModes:     modes,
		Architectures:        []sdk.Architecture{sdk.AMD64, sdk.ARM64},
	})
}

// validateNetworks checks the lists that [sdk.Cluster.CheckRules] leaves alone.
func (c *Cluster) validateNetworks(out *sdk.Diagnostics) {
	const noIPv6 = "IPv6 is not supported on platform azure"
	machineNetworks := sdk.Field("networking", "machineNetwork")
	for i, network := range c.Config.Networking.MachineNetwork {
		if network.CIDR.Addr().Is6() {
			out.Error(machineNetworks.Index(i).Child("cidr"), sdk.CodeUnsupported, noIPv6)
		}
	}
	for i, network := range c.Config.Networking.ClusterNetwork {
		if network.CIDR.Addr().Is6() {
			out.Error(sdk.Field("networking", "clusterNetwork").Index(i).Child("cidr"), sdk.CodeUnsupported, noIPv6)
		}
	}

	const smallestSubnet = 29
	at, network := machineNetworks.Index(0).Child("cidr"), c.Network()
	if network.Addr().Is6() {
		return
	}
	if network.IsSingleIP() {
		out.Error(at, sdk.CodeInvalid, "is a single address, which cannot be split into two subnets")
	} else if network.Bits() >= smallestSubnet {
		out.Warning(at, sdk.CodeRisky, "is split into two subnets, each smaller than the /%d that Azure needs", smallestSubnet)
	}
}

// validateNotOnStack rejects a feature that Azure Stack Hub lacks.
func (c *Cluster) validateNotOnStack(out *sdk.Diagnostics, at sdk.Path, used bool) {
	if used && c.Platform.OnStack() {
		out.Error(at, sdk.CodeUnsupported, "is not supported on %s", CloudStack)
	}
}
