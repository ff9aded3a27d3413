package config

import "github.com/capigen/capigen/sdk"

// A Profile is what differs between OpenShift releases.
type Profile struct {
	// StaticIPs allows hosts. A zero gate is one that the release does not check.
	StaticIPs sdk.Gate
	// MultiVCenters allows more than one vCenter.
	MultiVCenters sdk.Gate
	// MultiNetworks allows more than one network in a failure domain, and nodeNetworking.
	MultiNetworks sdk.Gate
	// MultiDisk allows a pool's own dataDisks.
	MultiDisk sdk.Gate
	// HostGroups allows zones that are groups of ESXi hosts.
	HostGroups sdk.Gate
	// IPAMv1beta2 makes that the version of IPAddresses and their claims, while it is on.
	IPAMv1beta2 sdk.Gate

	// NoSingleNode rejects a control plane of one machine.
	NoSingleNode bool
	// SeveralNetworks lets a failure domain have several, and validates nodeNetworking.
	SeveralNetworks bool
	// ZoneTypes validates regionType and zoneType, which are otherwise ignored.
	ZoneTypes bool
	// TemplateByDomainName names the default template after the failure domain, not its region and zone.
	TemplateByDomainName bool
	// UniqueZones makes two failure domains with the same region and zone an error, not a warning.
	UniqueZones bool
	// TemplateExcludesOSImage makes a template beside clusterOSImage an error, not a warning.
	TemplateExcludesOSImage bool
	// DatacenterMustBeListed makes a datacenter that its vCenter does not list an error, not a warning.
	DatacenterMustBeListed bool

	// InheritedTags lets the tag of a region or zone be on the cluster or on anything above it.
	InheritedTags bool
	// ExpectsVCenter8 warns of version 7, and of early builds of 8.
	ExpectsVCenter8 bool
}

var profiles = sdk.Timeline[Profile]{
	Base: Profile{
		StaticIPs:     sdk.Gate{Name: "VSphereStaticIPs", Default: true, Preview: true},
		MultiVCenters: sdk.Gate{Name: "VSphereMultiVCenters", Preview: true},
		InheritedTags: true,
	},
	Changes: []sdk.Change[Profile]{
		{Since: "4.18", Apply: func(p *Profile) {
			p.MultiVCenters.Default = true
			p.MultiNetworks = sdk.Gate{Name: "VSphereMultiNetworks", Preview: true}
			p.NoSingleNode = true
			p.SeveralNetworks = true
		}},
		{Since: "4.19", Apply: func(p *Profile) {
			p.StaticIPs = sdk.Gate{}
			p.MultiVCenters = sdk.Gate{}
			p.MultiDisk = sdk.Gate{Name: "VSphereMultiDisk", Preview: true}
			p.HostGroups = sdk.Gate{Name: "VSphereHostVMGroupZonal", Preview: true}
			p.ZoneTypes = true
			p.TemplateByDomainName = true
			p.InheritedTags = false
			p.ExpectsVCenter8 = true
		}},
		{Since: "4.20", Apply: func(p *Profile) {
			p.MultiNetworks.Default = true
			p.MultiDisk.Default = true
			p.UniqueZones = true
		}},
		{Since: "4.21", Apply: func(p *Profile) {
			p.IPAMv1beta2 = sdk.Gate{Name: "ClusterAPIMachineManagement", Preview: true}
			p.TemplateExcludesOSImage = true
		}},
		{Since: "4.22", Apply: func(p *Profile) {
			p.HostGroups = sdk.Gate{}
			p.IPAMv1beta2 = sdk.Gate{}
			p.DatacenterMustBeListed = true
		}},
		{Since: "4.23"},
		{Since: "5.0"},
	},
}

// Releases returns the releases that the provider serves.
func Releases() []sdk.Release { return profiles.Releases() }
