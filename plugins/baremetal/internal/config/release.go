package config

import "github.com/capigen/capigen/sdk"

// A Profile is what differs between OpenShift releases.
type Profile struct {
	// NumericMTU makes an mtu that is not a number an error, not a warning.
	NumericMTU bool
	// HostArchitecture writes each host's architecture, and so allows arm64 workers beside an amd64 control plane.
	HostArchitecture bool
	// DeprecatedOSImages warns of bootstrapOSImage and clusterOSImage.
	DeprecatedOSImages bool
	// HostStreams labels hosts with their OS stream, and keeps Machines from the hosts of the other.
	HostStreams bool
}

var profiles = sdk.Timeline[Profile]{
	Oldest: "4.18",
	Changes: []sdk.Change[Profile]{
		{Since: "4.19"},
		{Since: "4.20", Apply: func(p *Profile) { p.NumericMTU = true }},
		{Since: "4.21", Apply: func(p *Profile) { p.HostArchitecture = true }},
		{Since: "4.22", Apply: func(p *Profile) { p.DeprecatedOSImages = true }},
		{Since: "4.23", Apply: func(p *Profile) { p.HostStreams = true }},
		{Since: "5.0"},
	},
}

// Releases returns the releases that the provider serves.
func Releases() []sdk.Release { return profiles.Releases() }
