package provider

import (
	"fmt"
	"slices"
	"strings"

	"github.com/capigen/capigen/plugins/azure/internal/config"
	"github.com/capigen/capigen/sdk"
)

// writesClusterAPI reports whether this run has Cluster API objects. In early releases
// Azure Stack Hub has none, unless a feature gate forces them.
func (p *plan) writesClusterAPI(out *sdk.Diagnostics) bool {
	switch at := p.PlatformPath.Child("cloudName"); {
	case !p.Wanted.ClusterAPI || !p.CloudKnown():
		return false
	case !p.Platform.OnStack() || p.Profile.StackClusterAPI:
		return true
	case p.Config.GateOn(p.Profile.StackGate):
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

// validateRegion warns of a region whose name shows it to be of another cloud.
func (p *plan) validateRegion(out *sdk.Diagnostics) {
	at, region, cloud := p.PlatformPath.Child("region"), p.Platform.Region, p.Platform.CloudName
	if !config.IsRegion(region) || !p.CloudKnown() || p.Platform.OnStack() || cloud == config.CloudGerman {
		return
	}
	home := config.CloudPublic
	if strings.HasPrefix(region, "usgov") || strings.HasPrefix(region, "usdod") {
		home = config.CloudGovernment
	} else if strings.HasPrefix(region, "china") {
		home = config.CloudChina
	}
	if strings.Contains(region, "-") {
		out.Warning(at, sdk.CodeCannotWork, `is not a region of Azure, whose names have no "-"`).
			Hint("`az account list-locations` gives the names, such as eastus2")
	} else if home != cloud {
		out.Warning(at, sdk.CodeCannotWork, "%s is a region of %s, but cloudName is %s", region, home, cloud)
	}
}

// validateClusterAPI warns of Cluster API objects that are the installer's, but
// will not do what the user expects.
func (p *plan) validateClusterAPI(out *sdk.Diagnostics) {
	if p.Config.Publish == sdk.PublishMixed && p.Publishing().APIServer == sdk.PublishInternal {
		code, open := sdk.CodeNotAsWritten, ", and port 6443 is still open to any source"
		if p.Profile.RulesPerRange {
			code, open = sdk.CodeRisky, ""
		}
		out.Warning(sdk.Field("operatorPublishingStrategy", "apiserver"), code,
			"the bootstrap machine still gets a public address%s", open).
			Hint("only publish: Internal prevents that")
	}
	if p.controlPlane.BootDiagnostics != nil && p.Platform.OnStack() && !p.Profile.StackDiagnostics {
		out.Warning(p.ControlPlane.Origin("bootDiagnostics"), sdk.CodeNotAsWritten,
			"does not reach the Cluster API objects on %s, which use the cluster's own storage account", config.CloudStack)
	}
	p.validateAzureCluster(out)
}

// validateMachineAPI warns of settings that the installer's Machine API objects do not follow.
func (p *plan) validateMachineAPI(out *sdk.Diagnostics) {
	for _, pool := range p.Pools() {
		if len(pool.Platform.Identities()) > 1 {
			out.Warning(pool.Origin("identity", "userAssignedIdentities").Index(1), sdk.CodeNotAsWritten,
				"the Machine API objects take only the first identity")
		}
		boot := pool.Platform.BootDiagnostics
		if boot != nil && boot.Type == config.Disabled && p.mapiDiagnostics(pool.PoolSpec, boot).Boot != nil {
			out.Warning(pool.Origin("bootDiagnostics", "type"), sdk.CodeNotAsWritten,
				"does not disable boot diagnostics in the Machine API objects, which follow defaultMachinePlatform instead").
				Hint("disable them there, and enable them in the pools that need them")
		}
	}
}

// validateZones reports whether objects can be made for all the zones of a list.
func (p *plan) validateZones(pool config.Pool, zones []string, at sdk.Path, out *sdk.Diagnostics) bool {
	if !config.ValidateCount(out, at, len(zones), config.MaxItems) {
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
		d := out.Warning(pool.Origin("zones").Index(i), sdk.CodeCannotWork,
			"the facts do not list zone %q for %.256s", zone, pool.Platform.Type)
		if len(offered) == 0 {
			d.Hint("they list no zones for it: leave zones out")
		} else {
			d.Hint("they list %s", listZones(offered))
		}
	}
}

// isMachineSetName also applies the limit of a label's value, which the name becomes.
func isMachineSetName(name string) bool { return len(name) <= 63 && sdk.IsDNSName(name) }

// listZones describes zones in a message, which stays short whatever the input.
func listZones(zones []string) string {
	if len(zones) == 0 || len(zones) == 1 && zones[0] == "" {
		return "no zones"
	}
	return fmt.Sprintf("%.20q", zones[:min(len(zones), 10)])
}
