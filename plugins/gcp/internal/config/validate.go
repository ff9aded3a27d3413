package config

import (
	"strings"

	"github.com/capigen/capigen/sdk"
)

func (c *Cluster) validate(out *sdk.Diagnostics) {
	c.CheckRules(out, sdk.Rules{
		NameStartsWithLetter:     true,
		Publish:                  []sdk.Publish{sdk.PublishInternal},
		CredentialsModes:         []sdk.CredentialsMode{sdk.CredentialsMint, sdk.CredentialsPassthrough, sdk.CredentialsManual},
		Architectures:            []sdk.Architecture{sdk.AMD64, sdk.ARM64},
		MixedArchitectures:       c.Profile.MixedArchitectures,
		AlwaysMixedArchitectures: c.Profile.MixedArchitectures == sdk.Gate{},
	})
	c.validateName(out)
	c.validateMachineNetwork(out)
	c.validateNetwork(out)
	c.validateSharedVPC(out)
	c.validateLabels(out)
	c.validateTags(out)
	c.validateServiceEndpoints(out)
	c.validateEndpoint(out)
	if c.Platform.UserProvisionedDNS == Enabled {
		c.RequireGate(out, c.PlatformPath.Child("userProvisionedDNS"), Enabled, c.Profile.UserProvisionedDNS)
	}
	for _, layer := range c.Layers() {
		c.validateLayer(out, layer)
	}
	for _, pool := range c.Pools() {
		c.validatePool(out, pool)
	}
}

func (c *Cluster) validateName(out *sdk.Diagnostics) {
	name := c.Config.Metadata.Name
	if strings.HasPrefix(name, "goog") || strings.Contains(strings.ReplaceAll(name, "0", "o"), "google") {
		out.Error(sdk.Field("metadata", "name"), sdk.CodeInvalid,
			`cannot start with "goog", or contain "google" or a look-alike, on platform gcp`)
	}
}

func (c *Cluster) validateMachineNetwork(out *sdk.Diagnostics) {
	at, network := sdk.Field("networking", "machineNetwork"), c.MachineNetwork()
	switch {
	case c.Invalid(at):
	case !network.IsValid():
		out.Error(at, sdk.CodeMissing, "needs an IPv4 network on platform gcp")
	case network.IsSingleIP() && !c.ExistingNetwork():
		out.Error(at, sdk.CodeInvalid, "%s is too small to be halved into two subnets", network)
	}
}

// validateNetwork checks that an existing network and the fields that describe it come together.
func (c *Cluster) validateNetwork(out *sdk.Diagnostics) {
	var dependents []string
	for _, subnet := range c.NamedSubnets() {
		if c.ExistingNetwork() && subnet.Name == "" {
			out.Error(subnet.Path, sdk.CodeMissing, "is required with an existing network")
		}
	}
	p := c.Platform
	if p.ControlPlaneSubnet != "" || p.ComputeSubnet != "" {
		dependents = append(dependents, "an existing subnet")
	}
	if p.NetworkProjectID != "" {
		dependents = append(dependents, "networkProjectID")
	}
	if p.Endpoint != nil {
		dependents = append(dependents, "endpoint")
	}
	if p.FirewallRules == Unmanaged {
		dependents = append(dependents, "firewallRulesManagement: Unmanaged")
	}
	if !c.ExistingNetwork() && dependents != nil {
		out.Error(c.PlatformPath.Child("network"), sdk.CodeMissing, "is required with %s", strings.Join(dependents, " and "))
	}
}

func (c *Cluster) validateSharedVPC(out *sdk.Diagnostics) {
	shared, mode := c.Platform.NetworkProjectID != "", c.Config.CredentialsMode
	if shared && mode != sdk.CredentialsPassthrough && mode != sdk.CredentialsManual {
		out.Error(sdk.Field("credentialsMode"), sdk.CodeConflict, "must be Passthrough or Manual with networkProjectID")
	}
	if dns := c.Platform.DNS; dns != nil && dns.PrivateZone != nil && !shared && !c.Invalid(c.PlatformPath.Child("networkProjectID")) {
		out.Error(c.PlatformPath.Child("dns", "privateZone"), sdk.CodeConflict, "is only for a shared VPC, and needs networkProjectID")
	}
}
