// Package provider checks an install-config for platform external, whose machines and
// cloud controllers come from a third party. It builds no object.
package provider

import (
	_ "embed"

	"github.com/capigen/capigen/sdk"
)

//go:embed starter/install-config.yaml
var starterConfig string

// Platform is platform.external.
type Platform struct {
	PlatformName           string `json:"platformName" doc:"Name of the infrastructure's provider, for information only."`
	CloudControllerManager string `json:"cloudControllerManager" enum:"External" doc:"External if you deploy a cloud controller manager, for which the nodes then wait."`
}

type empty = struct{}

type profile struct {
	// ipv4First makes the network lists of a dual-stack cluster start with IPv4.
	ipv4First bool
	// arbiter allows one.
	arbiter bool
	// singleNodeInPlace allows a single node only with bootstrapInPlace.
	singleNodeInPlace bool
}

var profiles = sdk.Timeline[profile]{
	Base: profile{ipv4First: true},
	Changes: []sdk.Change[profile]{
		{Since: "4.18", Apply: func(p *profile) { p.singleNodeInPlace = true }},
		{Since: "4.19", Apply: func(p *profile) { p.ipv4First = false }},
		{Since: "4.20"},
		{Since: "4.21"},
		{Since: "4.22", Apply: func(p *profile) { p.arbiter = true }},
		{Since: "4.23"},
		{Since: "5.0"},
	},
}

// New returns the provider.
func New() sdk.Provider[Platform, empty, empty] {
	return sdk.Provider[Platform, empty, empty]{
		Name:          "external",
		Version:       "0.3.0",
		Releases:      profiles.Releases(),
		Generate:      generate,
		StarterConfig: starterConfig,
	}
}

func generate(req *sdk.Request[Platform, empty, empty], out *sdk.Response) {
	profile := profiles.At(req.Release)
	rules := sdk.Rules{IPv6: true, IPv4First: profile.ipv4First, Fencing: true, Arbiter: profile.arbiter}
	if req.Platform.CloudControllerManager == "" {
		rules.OptionalCapabilities = []sdk.Capability{sdk.CapabilityCloudControllerManager}
	}
	req.CheckRules(&out.Diagnostics, rules)
	if profile.singleNodeInPlace && req.ControlPlane.Replicas == 1 && req.Config.BootstrapInPlace.InstallationDisk == "" {
		out.Error(req.ControlPlane.Path.Child("replicas"), sdk.CodeConflict, "a single node needs bootstrapInPlace.installationDisk")
	}
	for _, section := range req.Layers() {
		out.Error(section.Path, sdk.CodeUnsupported, "platform external has no machine settings")
	}
}
