// Package provider checks an install-config for platform none, whose machines the user
// provides. It has no settings and no facts, and builds no object.
package provider

import (
	_ "embed"

	"github.com/capigen/capigen/sdk"
)

//go:embed starter/install-config.yaml
var starterConfig string

type empty = struct{}

type profile struct {
	// ipv4First makes the network lists of a dual-stack cluster start with IPv4.
	ipv4First bool
	// arbiter allows one.
	arbiter bool
}

var profiles = sdk.Timeline[profile]{
	Base: profile{ipv4First: true},
	Changes: []sdk.Change[profile]{
		{Since: "4.18"},
		{Since: "4.19", Apply: func(p *profile) { p.ipv4First = false }},
		{Since: "4.20"},
		{Since: "4.21"},
		{Since: "4.22", Apply: func(p *profile) { p.arbiter = true }},
		{Since: "4.23"},
		{Since: "5.0"},
	},
}

// New returns the provider.
func New() sdk.Provider[empty, empty, empty] {
	return sdk.Provider[empty, empty, empty]{
		Name:          "none",
		Version:       "0.3.0",
		Releases:      profiles.Releases(),
		Generate:      generate,
		StarterConfig: starterConfig,
	}
}

func generate(req *sdk.Request[empty, empty, empty], out *sdk.Response) {
	profile := profiles.At(req.Release)
	req.CheckRules(&out.Diagnostics, sdk.Rules{
		IPv6:                 true,
		IPv4First:            profile.ipv4First,
		Fencing:              true,
		Arbiter:              profile.arbiter,
		OptionalCapabilities: []sdk.Capability{sdk.CapabilityCloudCredential, sdk.CapabilityCloudControllerManager},
	})
	for _, section := range req.Layers() {
		out.Error(section.Path, sdk.CodeUnsupported, "platform none has no machine settings")
	}
}
