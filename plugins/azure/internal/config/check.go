package config

import "github.com/capigen/capigen/sdk"

// checker is a cluster and the place for what is wrong with it.
type checker struct {
	*Cluster
	out *sdk.Diagnostics
}

// Check reports all that can be told without facts or credentials.
func (c *Cluster) Check(out *sdk.Diagnostics) {
	check := checker{c, out}
	for _, layer := range c.Layers() {
		check.layer(layer)
	}
	layersAreSound := !out.HasErrors()
	for _, pool := range c.Pools() {
		check.pool(pool)
		if layersAreSound {
			check.mergedSecurity(pool)
		}
	}
	check.commonFields()
	check.networks()
	check.platform()
}

func (c checker) commonFields() {
	modes := []sdk.CredentialsMode{sdk.CredentialsPassthrough, sdk.CredentialsManual}
	if c.Platform.OnStack() {
		modes = []sdk.CredentialsMode{sdk.CredentialsManual}
	}
	c.CheckRules(c.out, sdk.Rules{
		NameStartsWithLetter: true,
		Publish:              []sdk.Publish{sdk.PublishInternal, sdk.PublishMixed},
		CredentialsModes:     modes,
		Architectures:        []sdk.Architecture{sdk.AMD64, sdk.ARM64},
	})
}

// networks checks the lists that [sdk.Cluster.CheckRules] leaves alone.
func (c checker) networks() {
	const noIPv6 = "IPv6 is not supported on platform azure"
	machineNetworks := sdk.Field("networking", "machineNetwork")
	for i, network := range c.Config.Networking.MachineNetwork {
		if network.CIDR.Addr().Is6() {
			c.out.Error(machineNetworks.Index(i).Child("cidr"), sdk.CodeUnsupported, noIPv6)
		}
	}
	for i, network := range c.Config.Networking.ClusterNetwork {
		if network.CIDR.Addr().Is6() {
			c.out.Error(sdk.Field("networking", "clusterNetwork").Index(i).Child("cidr"), sdk.CodeUnsupported, noIPv6)
		}
	}

	const smallestSubnet = 29
	switch at, network := machineNetworks.Index(0).Child("cidr"), c.Network(); {
	case network.Addr().Is6():
	case network.IsSingleIP():
		c.out.Error(at, sdk.CodeInvalid, "is a single address, which cannot be split into two subnets")
	case network.Bits() >= smallestSubnet:
		c.out.Warning(at, sdk.CodeRisky, "is split into two subnets, each smaller than the /%d that Azure needs", smallestSubnet)
	}
}

// notOnStack refuses a feature that Azure Stack Hub lacks.
func (c checker) notOnStack(at sdk.Path, used bool) {
	if used && c.Platform.OnStack() {
		c.out.Error(at, sdk.CodeUnsupported, "is not supported on %s", CloudStack)
	}
}
