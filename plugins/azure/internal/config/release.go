package config

import "github.com/capigen/capigen/sdk"

// A Profile is what differs between the installer's releases. Fields and values that
// a release adds are marked by their `since` and `enumSince` tags instead.
type Profile struct {
	// ControlPlaneSize and ComputeSize are the default VM sizes for amd64, outside Azure Stack Hub.
	ControlPlaneSize, ComputeSize string

	// NetworkRanges gives an existing network its real address ranges, from the facts.
	NetworkRanges bool
	// LoadBalancerIP gives the internal load balancer of a new network an address.
	LoadBalancerIP bool
	// SubnetList deprecates the two subnet fields, and writes subnets that are distinct,
	// sorted and, in an existing network, identified by their IDs.
	SubnetList bool
	// ExplicitNetwork names what the controller would otherwise choose: a new network's
	// resource group, the masters' subnet and the mode of the private DNS zone.
	ExplicitNetwork bool
	// AllMachineNetworks makes a subnet of each machine network, if there are several.
	AllMachineNetworks bool
	// OutboundBackendPool names the backend pool of the outbound load balancer.
	OutboundBackendPool bool
	// SSHRule opens port 22 beside the API's.
	SSHRule bool
	// RulesPerRange opens a private API, under publish: Mixed too, to each subnet's range.
	RulesPerRange bool
	// KonnectivityRule opens port 8091, through which the bootstrap machine reaches the nodes.
	KonnectivityRule bool
	// DualStack lets a dual-stack ipFamily have IPv6 networks.
	DualStack bool

	// PreviewNAT allows outboundType: NatGateway, whose gateway the controller names.
	PreviewNAT bool
	// NATInExistingNetwork allows NAT gateways in an existing network.
	NATInExistingNetwork bool
	// NATNeedsPublicIngress forbids NAT gateways in a cluster whose router is private.
	NATNeedsPublicIngress bool
	// FirstNATGateway is the number in the name of a new network's first zonal gateway.
	FirstNATGateway int

	// BootDiagnostics gives the control plane boot diagnostics by default.
	BootDiagnostics bool
	// MarketplaceBoot boots RHCOS from the marketplace, and gallery images without a version.
	MarketplaceBoot bool
	// SharedZones sorts a compute pool's zones, and defaults them to the control plane's.
	SharedZones bool
	// ValidateMerged checks a pool's security settings merged with the defaults, not as written.
	ValidateMerged bool
	// DefaultKeySubscription lets osDisk.diskEncryptionSet default to the cluster's subscription.
	DefaultKeySubscription bool
	// CertificateLogin lets the controller log in with a certificate, and writes a Secret
	// only for a client secret.
	CertificateLogin bool
	// RejectReservedNames makes a cluster name that Azure reserves an error that cannot be accepted.
	RejectReservedNames bool
	// TagClouds are the clouds that allow userTags.
	TagClouds []string

	// StackClusterAPI gives Azure Stack Hub Cluster API objects, made for it.
	StackClusterAPI bool
	// StackDiagnostics lets bootDiagnostics reach those objects.
	StackDiagnostics bool
	// StackUsualIP prefers the address of a new network's load balancer in an existing one there.
	StackUsualIP bool
	// StackNeedsDNS forbids userProvisionedDNS there.
	StackNeedsDNS bool

	// The gates of Cluster API objects on Azure Stack Hub without StackClusterAPI, of several
	// identities, dataDisks, userProvisionedDNS and a dual-stack ipFamily.
	StackGate, IdentitiesGate, DataDisksGate, UserDNSGate, DualStackGate sdk.Gate

	// ConfidentialTypes are the technologies of the VM sizes that Discover accepts as confidential.
	ConfidentialTypes []string
	// VerifyNetwork has Discover look for NAT gateways in an existing network.
	VerifyNetwork bool
}

var profiles = sdk.Timeline[Profile]{
	Base: Profile{
		ControlPlaneSize:  "Standard_D8s_v3",
		ComputeSize:       "Standard_D4s_v3",
		PreviewNAT:        true,
		TagClouds:         []string{CloudPublic},
		StackGate:         sdk.Gate{Name: "ClusterAPIInstall"},
		ConfidentialTypes: []string{"SNP"},
	},
	Changes: []sdk.Change[Profile]{
		{Since: "4.18", Apply: func(p *Profile) {
			p.NetworkRanges = true
			p.LoadBalancerIP = true
		}},
		{Since: "4.19", Apply: func(p *Profile) {
			p.BootDiagnostics = true
			p.StackClusterAPI = true
			p.IdentitiesGate = sdk.Gate{Name: "MachineAPIMigration"}
		}},
		{Since: "4.20", Apply: func(p *Profile) {
			p.PreviewNAT = false
			p.IdentitiesGate.Preview = true
			p.DataDisksGate = sdk.Gate{Name: "AzureMultiDisk", Preview: true}
			p.UserDNSGate = sdk.Gate{Name: "AzureClusterHostedDNSInstall", Preview: true}
			p.ConfidentialTypes = []string{"SNP", "TDX"}
		}},
		{Since: "4.21", Apply: func(p *Profile) {
			p.SubnetList = true
			p.ExplicitNetwork = true
			p.SSHRule = true
			p.NATInExistingNetwork = true
			p.NATNeedsPublicIngress = true
			p.FirstNATGateway = 1
			p.MarketplaceBoot = true
			p.SharedZones = true
			p.ValidateMerged = true
			p.CertificateLogin = true
			p.VerifyNetwork = true
		}},
		{Since: "4.22", Apply: func(p *Profile) {
			p.AllMachineNetworks = true
			p.OutboundBackendPool = true
			p.RulesPerRange = true
			p.FirstNATGateway = 0
			p.DefaultKeySubscription = true
			p.TagClouds = []string{CloudPublic, CloudGovernment}
			p.RejectReservedNames = true
			p.StackDiagnostics = true
			p.StackUsualIP = true
			p.StackNeedsDNS = true
			p.UserDNSGate = sdk.Gate{}
			p.DualStackGate = sdk.Gate{Name: "AzureDualStackInstall", Preview: true}
		}},
		{Since: "4.23", Apply: func(p *Profile) {
			p.ControlPlaneSize = "Standard_D8as_v5"
			p.ComputeSize = "Standard_D4as_v5"
			p.KonnectivityRule = true
			p.DualStack = true
		}},
		{Since: "5.0"},
	},
}

// Releases returns the releases that the provider serves.
func Releases() []sdk.Release { return profiles.Releases() }
