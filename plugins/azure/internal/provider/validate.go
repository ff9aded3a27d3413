package provider

import (
	"slices"

	"github.com/capigen/capigen/plugins/azure/internal/config"
	"github.com/capigen/capigen/sdk"
)

// writesClusterAPI reports whether this run has Cluster API objects. Azure Stack Hub
// has none, unless a feature gate forces them.
func (p *plan) writesClusterAPI(out *sdk.Diagnostics) bool {
	switch at := p.PlatformPath.Child("cloudName"); {
	case !p.Wanted.ClusterAPI || !p.CloudKnown():
		return false
	case !p.Platform.OnStack():
		return true
	case p.Config.GateOn(sdk.Gate{Name: "ClusterAPIInstall"}):
		out.Warning(at, sdk.CodeRisky, "the gate ClusterAPIInstall forces Cluster API objects, which the installer does not support here")
		return true
	case p.Invalid(sdk.Field("featureSet"), sdk.Field("featureGates")):
		return false
	case p.Wanted.MachineAPI:
		out.Warning(at, sdk.CodeUnsupported, "%s has no Cluster API objects, so only those under openshift/ are written", config.CloudStack).
			Hint("--only machine-api gives the same objects without this warning")
	default:
		out.Error(at, sdk.CodeUnsupported, "%s has no Cluster API objects", config.CloudStack).Hint("leave out --only cluster-api")
	}
	return false
}

// validateCluster warns of Cluster API objects that are the installer's, but
// will not do what the user expects.
func (p *plan) validateCluster(out *sdk.Diagnostics) {
	if subnet := p.Platform.ComputeSubnet; subnet != "" && subnet == p.Platform.ControlPlaneSubnet {
		out.Warning(p.PlatformPath.Child("computeSubnet"), sdk.CodeRefusedByAPIServer,
			"is also controlPlaneSubnet, and an API server refuses an AzureCluster with two subnets of one name").
			Hint("the Machine API objects are not affected")
	}
	strategy := p.Config.OperatorPublishingStrategy
	if p.Config.Publish == sdk.PublishMixed && strategy != nil && strategy.APIServer == sdk.PublishInternal {
		out.Warning(sdk.Field("operatorPublishingStrategy", "apiserver"), sdk.CodeRisky,
			"the bootstrap machine still gets a public address, and port 6443 is still open to any source").
			Hint("only publish: Internal closes them")
	}
	p.validateLoadBalancerIP(out)
}

func (p *plan) validateLoadBalancerIP(out *sdk.Diagnostics) {
	network, at := p.Network(), sdk.Field("networking", "machineNetwork").Index(0).Child("cidr")
	factInvalid := p.Platform.HasVirtualNetwork() && p.vnet.ID == ""
	if !network.Addr().Is4() || network.IsSingleIP() || factInvalid {
		return
	}
	address, inFacts := sdk.ParseIP(p.vnet.InternalLoadBalancerIP)
	if !inFacts {
		address = config.DefaultLoadBalancerIP()
	}
	lower, _ := halves(network)
	if lower.Contains(address) {
		return
	}
	d := out.Warning(at, sdk.CodeRisky,
		"the internal load balancer's address %s is outside %s, the control-plane subnet, so the controller will reject it", address, lower)
	if inFacts {
		d.Hint("that subnet is always the lower half of the first machine network: list first a network whose lower half holds the address")
	} else {
		d.Hint("the controller fills in that address: use a network whose lower half holds it, or an existing virtualNetwork with its facts")
	}
}

// validateZones reports whether objects can be made for all the zones of a list.
func (p *plan) validateZones(pool config.Pool, zones []string, at sdk.Path, out *sdk.Diagnostics) bool {
	const maxZones = 1000 // no region comes near it
	if len(zones) > maxZones {
		out.Error(at, sdk.CodeLimitExceeded, "has more than %d zones", maxZones)
		return false
	}
	ok := true
	for i, zone := range zones {
		ok = config.ValidateLength(out, at.Index(i), zone) &&
			(pool.IsControlPlane() || p.validateMachineSetName(pool.Name, zone, at.Index(i), out)) && ok
	}
	return ok
}

func (p *plan) validateMachineSetName(pool, zone string, at sdk.Path, out *sdk.Diagnostics) (ok bool) {
	switch name := p.machineSetName(pool, zone); {
	case isMachineSetName(name), !config.IsRegion(p.Platform.Region): // a bad region has been reported
		return true
	case zone == "" || !isMachineSetName(p.machineSetName(pool, "1")): // not even the plainest zone would do
		out.Error(p.PlatformPath.Child("region"), sdk.CodeInvalid, `is too long for a MachineSet's name, or ends it with "-"`)
	default:
		out.Error(at, sdk.CodeInvalid, "gives a MachineSet the invalid name %q", name).Hint(`a zone is a number, such as "1"`)
	}
	return false
}

func validateOffered(pool config.Pool, offered []string, out *sdk.Diagnostics) {
	for i, zone := range pool.Platform.Zones {
		if _, found := slices.BinarySearch(offered, zone); found || zone == "" {
			continue
		}
		d := out.Warning(pool.Origin("zones").Index(i), sdk.CodeRisky, "the facts do not list zone %q for %.256s", zone, pool.Platform.Type)
		if len(offered) == 0 {
			d.Hint("they list no zones for it: leave zones out")
		} else {
			d.Hint("they list %.20q", offered[:min(len(offered), 10)])
		}
	}
}

// isMachineSetName also applies the limit of a label's value, which the name becomes.
func isMachineSetName(name string) bool { return len(name) <= 63 && sdk.IsDNSName(name) }
