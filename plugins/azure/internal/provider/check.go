package provider

import (
	"github.com/capigen/capigen/plugins/azure/internal/config"
	"github.com/capigen/capigen/sdk"
)

// writesClusterAPI reports whether this run has Cluster API objects. Azure Stack Hub
// has none, unless a feature gate forces them.
func writesClusterAPI(c *config.Cluster, out *sdk.Diagnostics) bool {
	switch at := c.PlatformPath.Child("cloudName"); {
	case !c.Wanted.ClusterAPI || !c.CloudKnown():
		return false
	case !c.Platform.OnStack():
		return true
	case c.Config.GateOn(sdk.Gate{Name: "ClusterAPIInstall"}):
		out.Warning(at, sdk.CodeRisky, "the gate ClusterAPIInstall gives %s Cluster API objects, but the installer (4.17) does not support this", config.CloudStack)
		return true
	case c.Invalid(sdk.Field("featureSet"), sdk.Field("featureGates")):
	case c.Wanted.MachineAPI:
		out.Warning(at, sdk.CodeUnsupported, "%s has no Cluster API objects, so only those under openshift/ are written", config.CloudStack).
			Hint("--only machine-api gives the same objects without this warning")
	default:
		out.Error(at, sdk.CodeUnsupported, "%s has no Cluster API objects", config.CloudStack).Hint("leave out --only cluster-api")
	}
	return false
}

// checkInfrastructure warns of Cluster API objects that are the installer's, but
// will not do what the user expects.
func checkInfrastructure(c *config.Cluster, vnet config.VirtualNetwork, out *sdk.Diagnostics) {
	if subnet := c.Platform.ComputeSubnet; subnet != "" && subnet == c.Platform.ControlPlaneSubnet {
		out.Warning(c.PlatformPath.Child("computeSubnet"), sdk.CodeRefusedByAPIServer,
			"is also controlPlaneSubnet, and an API server refuses an AzureCluster with two subnets of one name").
			Hint("the Machine API objects are not affected")
	}
	if strategy := c.Config.OperatorPublishingStrategy; strategy != nil && strategy.APIServer == sdk.PublishInternal && c.Config.Publish == sdk.PublishMixed {
		out.Warning(sdk.Field("operatorPublishingStrategy", "apiserver"), sdk.CodeRisky,
			"the bootstrap machine still gets a public address, and port 6443 is still open to any source").
			Hint("only publish: Internal closes them")
	}
	checkLoadBalancerIP(c, vnet, out)
}

func checkLoadBalancerIP(c *config.Cluster, vnet config.VirtualNetwork, out *sdk.Diagnostics) {
	network, at := c.Network(), sdk.Field("networking", "machineNetwork").Index(0).Child("cidr")
	factIsRefused := c.Platform.HasVirtualNetwork() && vnet.ID == ""
	if !network.Addr().Is4() || network.IsSingleIP() || factIsRefused {
		return
	}
	address, inFacts := sdk.ParseIP(vnet.InternalLoadBalancerIP)
	if !inFacts {
		address = config.DefaultLoadBalancerIP()
	}
	lower, _ := halves(network)
	if lower.Contains(address) {
		return
	}
	d := out.Warning(at, sdk.CodeRisky,
		"the internal load balancer's address %s is outside %s, the AzureCluster's control-plane subnet, so the controller will refuse it", address, lower)
	if inFacts {
		d.Hint("that subnet is always the lower half of the first machine network: list first a network whose lower half holds the address")
	} else {
		d.Hint("the controller fills in that address: use a network whose lower half holds it, or an existing virtualNetwork with its facts")
	}
}
