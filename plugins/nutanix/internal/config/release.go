package config

import "github.com/capigen/capigen/sdk"

// A Profile is what differs between OpenShift releases.
type Profile struct {
	// MultiSubnets lets the cluster's Infrastructure object have several subnets in a failure domain.
	MultiSubnets sdk.Gate
	// DomainObjects makes each failure domain a NutanixFailureDomain, and not a part of the NutanixCluster.
	DomainObjects bool
	// Indent is one level of indentation in the Secret's JSON.
	Indent string
}

var profiles = sdk.Timeline[Profile]{
	Oldest: "4.18",
	Base: Profile{
		MultiSubnets: sdk.Gate{Name: "NutanixMultiSubnets", Preview: true},
		Indent:       "\t",
	},
	Changes: []sdk.Change[Profile]{
		{Since: "4.19"},
		{Since: "4.20", Apply: func(p *Profile) {
			p.DomainObjects = true
			p.Indent = "    "
		}},
		{Since: "4.21"},
		{Since: "4.22"},
		{Since: "4.23"},
		{Since: "5.0"},
	},
}

// Releases returns the releases that the provider serves.
func Releases() []sdk.Release { return profiles.Releases() }
