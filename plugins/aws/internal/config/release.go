package config

import "github.com/capigen/capigen/sdk"

// A Profile is how the installer of one release behaves.
type Profile struct {
	// ImageNames matches the names of the release's AMIs, by OS stream.
	ImageNames, RHEL10ImageNames string

	// MixedArchitectures lets compute pools differ from the control plane.
	MixedArchitectures sdk.Gate
	// AlwaysMixedArchitectures lets them without a gate.
	AlwaysMixedArchitectures bool
	// UserProvisionedDNS is needed for userProvisionedDNS: Enabled.
	UserProvisionedDNS sdk.Gate
	// DualStack is needed for a dual-stack ipFamily.
	DualStack sdk.Gate
	// DedicatedHosts is needed for hostPlacement.
	DedicatedHosts sdk.Gate
	// ClusterAPIWorkers allows management: ClusterAPI, and makes it the default.
	ClusterAPIWorkers sdk.Gate
	// SovereignCloud is needed for an eusc- region. Without a gate, that is a region like any other.
	SovereignCloud sdk.Gate

	// StrictTags applies the rules of propagated tags to all tags, and allows spaces.
	StrictTags bool
	// StrictEdgeTypes makes it an error if an edge zone offers no default instance type.
	StrictEdgeTypes bool
	// ExcludedZone is a zone that a managed VPC never uses.
	ExcludedZone string
	// VPCSubnets deprecates subnets for vpc.subnets, and rejects an ID that is listed twice.
	VPCSubnets bool
	// RandomMasterZones is set if the installer spreads the masters over existing subnets in any order.
	RandomMasterZones bool
	// IndependentBootstrap puts the bootstrap machine in the first existing subnet that
	// suits it, and not in the first master's zone.
	IndependentBootstrap bool
	// FullPublicOnly extends public-only to a managed VPC and to the Machine API's masters.
	FullPublicOnly bool
	// CompactPublicOnly keeps no range for private subnets in a public-only managed VPC.
	CompactPublicOnly bool
	// MergedVolumes validates root volumes after merging, and not in each section.
	MergedVolumes bool
	// ThroughputNeedsIOPS limits a volume's throughput by its IOPS.
	ThroughputNeedsIOPS bool

	// MachineConfigFromGroups opens the load balancer's machine config port to the
	// nodes' security groups, and not to the machine network.
	MachineConfigFromGroups bool
	// AllMachineNetworks puts every machine network in the ingress rules, and not only the first.
	AllMachineNetworks bool
	// TargetGroupIPType writes the IP family of each target group.
	TargetGroupIPType bool
	// OVNDatabaseRule opens the ports of OVN's databases among the nodes.
	OVNDatabaseRule bool
	// KonnectivityRule opens the bootstrap machine's Konnectivity server to the nodes.
	KonnectivityRule bool
	// UncompressedUserData sets that field of each AWSMachine.
	UncompressedUserData bool

	// DiscoverUntaggedSubnets rejects a VPC with subnets that a router could pick by accident.
	DiscoverUntaggedSubnets bool
	// DiscoverOwners rejects a VPC or subnet that another cluster owns.
	DiscoverOwners bool
	// DiscoverSEVSNP rejects an instance type or image that cannot run with AMD SEV-SNP.
	DiscoverSEVSNP bool
}

var profiles = sdk.Timeline[Profile]{
	Base: Profile{
		ImageNames:         "rhcos-417.*",
		MixedArchitectures: sdk.Gate{Name: "MultiArchInstallAWS", Default: true, Preview: true},

		RandomMasterZones:    true,
		OVNDatabaseRule:      true,
		UncompressedUserData: true,
	},
	Changes: []sdk.Change[Profile]{
		{Since: "4.18", Apply: func(p *Profile) {
			p.ImageNames = "rhcos-418.*"
			p.UserProvisionedDNS = sdk.Gate{Name: "AWSClusterHostedDNS", Preview: true}
			p.StrictTags = true
			p.RandomMasterZones = false
			p.StrictEdgeTypes = true
			p.MachineConfigFromGroups = true
		}},
		{Since: "4.19", Apply: func(p *Profile) {
			p.ImageNames = "rhcos-9.6.*"
			p.ExcludedZone = "us-east-1e"
			p.VPCSubnets = true
			p.IndependentBootstrap = true
			p.FullPublicOnly = true
			p.DiscoverUntaggedSubnets = true
		}},
		{Since: "4.20", Apply: func(p *Profile) {
			p.AlwaysMixedArchitectures = true
			p.UserProvisionedDNS.Name = "AWSClusterHostedDNSInstall"
			p.DiscoverOwners = true
		}},
		{Since: "4.21", Apply: func(p *Profile) {
			p.MergedVolumes = true
		}},
		{Since: "4.22", Apply: func(p *Profile) {
			p.ImageNames = "rhcos-9.8.*"
			p.RHEL10ImageNames = "rhcos-10.2.*"
			p.DualStack = sdk.Gate{Name: "AWSDualStackInstall", Preview: true}
			p.DedicatedHosts = sdk.Gate{Name: "AWSDedicatedHosts", Preview: true}
			p.SovereignCloud = sdk.Gate{Name: "AWSEuropeanSovereignCloudInstall", Preview: true}
			p.ThroughputNeedsIOPS = true
			p.AllMachineNetworks = true
			p.TargetGroupIPType = true
			p.DiscoverSEVSNP = true
		}},
		{Since: "4.23", Apply: func(p *Profile) {
			p.UserProvisionedDNS.Default = true
			p.ClusterAPIWorkers = sdk.Gate{Name: "ClusterAPIMachineManagementAWS", Preview: true}
			p.CompactPublicOnly = true
			p.OVNDatabaseRule = false
			p.KonnectivityRule = true
			p.UncompressedUserData = false
		}},
		{Since: "5.0"},
	},
}

// Releases returns the releases that the provider serves.
func Releases() []sdk.Release { return profiles.Releases() }
