package config

import "github.com/capigen/capigen/sdk"

// A Profile is how the installer of one release behaves.
type Profile struct {
	// Builds are the RHCOS builds that --assume takes, by OS stream.
	Builds map[string]string

	// MixedArchitectures lets compute pools differ from the control plane. The zero Gate always does.
	MixedArchitectures sdk.Gate
	// UserProvisionedDNS is needed for userProvisionedDNS: Enabled.
	UserProvisionedDNS sdk.Gate
	// ServiceEndpoints is needed for that field.
	ServiceEndpoints sdk.Gate

	// TagManagerEndpoint allows that name in serviceEndpoints.
	TagManagerEndpoint bool
	// EndpointPaths replaces the path of a service endpoint's URL, and allows a bare host name.
	EndpointPaths bool
	// ConfidentialLayers makes each section with confidentialCompute say onHostMaintenance itself.
	ConfidentialLayers bool
	// DiskTypeDefault is when a machine type's family decides the disk type.
	DiskTypeDefault Stage
	// KeyDefaults is when a key gets the cluster's project and region.
	KeyDefaults Stage
	// FirewallManagement says in the GCPCluster who makes the firewall rules.
	FirewallManagement bool
	// Spot is set if the Machine API knows provisioningModel.
	Spot bool
	// SovereignCloud gives a project that starts with eu0: its own defaults.
	SovereignCloud bool
	// ScopedAccounts gives the service accounts of a domain-scoped project valid addresses.
	ScopedAccounts bool
}

// A Stage is when a default is filled in.
type Stage int

// The stages.
const (
	Never Stage = iota
	// BeforeMerging fills it into a section, where it then hides what defaultMachinePlatform has.
	BeforeMerging
	AfterMerging
)

// profiles starts at 4.18, which its base describes.
var profiles = sdk.Timeline[Profile]{
	Oldest: "4.18",
	Base: Profile{
		Builds:             map[string]string{sdk.OSStreamRHEL9: "418-94-202602022246-0"},
		MixedArchitectures: sdk.Gate{Name: "MultiArchInstallGCP", Default: true, Preview: true},
		UserProvisionedDNS: sdk.Gate{Name: "GCPClusterHostedDNS", Preview: true},
		ConfidentialLayers: true,
	},
	Changes: []sdk.Change[Profile]{
		{Since: "4.19", Apply: func(p *Profile) {
			p.Builds = map[string]string{sdk.OSStreamRHEL9: "9-6-20260112-0"}
			p.ServiceEndpoints = sdk.Gate{Name: "GCPCustomAPIEndpoints", Preview: true}
			p.TagManagerEndpoint = true
			p.ConfidentialLayers = false
		}},
		{Since: "4.20", Apply: func(p *Profile) {
			p.Builds = map[string]string{sdk.OSStreamRHEL9: "9-6-20260217-1"}
			p.MixedArchitectures = sdk.Gate{}
			p.UserProvisionedDNS.Name = "GCPClusterHostedDNSInstall"
			p.ServiceEndpoints.Name = "GCPCustomAPIEndpointsInstall"
			p.TagManagerEndpoint = false
			p.EndpointPaths = true
			p.DiskTypeDefault = BeforeMerging
			p.KeyDefaults = BeforeMerging
		}},
		{Since: "4.21", Apply: func(p *Profile) {
			p.Builds = map[string]string{sdk.OSStreamRHEL9: "9-6-20251212-1"}
			p.UserProvisionedDNS = sdk.Gate{}
			p.FirewallManagement = true
			p.Spot = true
		}},
		{Since: "4.22", Apply: func(p *Profile) {
			p.Builds = map[string]string{sdk.OSStreamRHEL9: "9-8-20260403-0", sdk.OSStreamRHEL10: "10-2-20260405-0"}
		}},
		{Since: "4.23", Apply: func(p *Profile) {
			p.Builds = map[string]string{sdk.OSStreamRHEL9: "9-8-20260428-0", sdk.OSStreamRHEL10: "10-2-20260423-0"}
			p.DiskTypeDefault = AfterMerging
			p.KeyDefaults = AfterMerging
			p.SovereignCloud = true
			p.ScopedAccounts = true
		}},
		{Since: "5.0"},
	},
}

// Releases returns the releases that the provider serves.
func Releases() []sdk.Release { return profiles.Releases() }

// ProfileAt returns the profile of a release.
func ProfileAt(release sdk.Release) Profile { return profiles.At(release) }
