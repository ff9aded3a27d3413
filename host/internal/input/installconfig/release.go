package installconfig

import (
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/unstable/release"
)

// A profile is what differs among releases in the checks of the common fields. The
// fields themselves have `since` tags, and a zero gate is not checked.
type profile struct {
	// joinSubnet checks ovnKubernetesConfig, which is otherwise only tolerated.
	joinSubnet bool
	// anyCaseOVN reads the word OVNKubernetes in any letter case.
	anyCaseOVN bool
	// ovnSubnets keeps the cluster's networks out of those that OVN uses itself. Otherwise it is a warning.
	ovnSubnets bool
	// oneHostPrefix gives all IPv4 cluster networks the same hostPrefix. Otherwise it is a warning.
	oneHostPrefix bool
	// fencing makes a pool's fencing count, which is otherwise only tolerated.
	fencing bool
	// redfishOnly makes each fencing address a Redfish URL.
	redfishOnly bool
	// everySSHLine makes each line of sshKey a key. Otherwise a broken one is a warning.
	everySSHLine bool
	// mirrorLogins warns of a mirror that the pull secret has no login for.
	mirrorLogins bool
	// anyMachineFamilies leaves the families of a dual-stack cluster's machine networks to the provider.
	anyMachineFamilies bool
	// ungatedDefaultStream lets osImageStream name the release's default while its gate is off.
	ungatedDefaultStream bool
	// fencingByMAC lets a fencing credential name its node by macAddress alone.
	fencingByMAC bool

	diskSetup, swap, osStreams           sdk.Gate
	clusterAPIMasters, clusterAPIWorkers sdk.Gate
	pki                                  sdk.Gate
	// clusterAPI and compatibility are the gates under which a ClusterVersion takes the capabilities of those names.
	clusterAPI, compatibility sdk.Gate
}

var profiles = sdk.Timeline[profile]{
	Changes: []sdk.Change[profile]{
		{Since: "4.18", Apply: func(p *profile) {
			p.joinSubnet = true
		}},
		{Since: "4.19", Apply: func(p *profile) {
			p.anyCaseOVN = true
			p.ovnSubnets = true
			p.oneHostPrefix = true
			p.fencing = true
		}},
		{Since: "4.20", Apply: func(p *profile) {
			p.everySSHLine = true
			p.diskSetup = sdk.Gate{Name: "MultiDiskSetup", Preview: true}
			p.swap = sdk.Gate{Name: "NodeSwap", Preview: true}
		}},
		{Since: "4.21", Apply: func(p *profile) {
			p.swap = sdk.Gate{}
		}},
		{Since: "4.22", Apply: func(p *profile) {
			p.mirrorLogins = true
			p.redfishOnly = true
			p.anyMachineFamilies = true
			p.osStreams = sdk.Gate{Name: "OSStreams", Preview: true}
			p.clusterAPIMasters = sdk.Gate{Name: "ClusterAPIControlPlaneInstall", DevPreview: true}
			p.clusterAPIWorkers = sdk.Gate{Name: "ClusterAPIComputeInstall", DevPreview: true}
		}},
		{Since: "4.23", Apply: func(p *profile) {
			p.ungatedDefaultStream = true
			p.fencingByMAC = true
			p.osStreams.Default = true
			p.clusterAPIMasters = sdk.Gate{}
			p.clusterAPIWorkers = sdk.Gate{}
			p.pki = sdk.Gate{Name: "ConfigurablePKI", Preview: true}
			p.clusterAPI = sdk.Gate{Name: "ClusterAPIMachineManagement", Preview: true}
			p.compatibility = sdk.Gate{Name: "CRDCompatibilityRequirementOperator", Preview: true}
		}},
	},
}

// report adds an error with the code if the release's installer refuses the mistake. If it does not, it adds a warning with the other code.
func (c *Config) report(refused bool, at sdk.Path, code, otherwise sdk.Code, format string, args ...any) sdk.Diagnostic {
	if refused {
		return c.Checks.Error(at, code, format, args...)
	}
	return c.Checks.Warning(at, otherwise, format, args...)
}

// profileAt returns the profile of a release that capigen knows.
func profileAt(v release.Version) profile { return profiles.At(knownRelease(v)) }

func knownRelease(v release.Version) sdk.Release {
	known, _ := sdk.ParseRelease(v.String())
	return known
}
