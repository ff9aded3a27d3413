package config

import (
	"slices"
	"strings"

	"github.com/capigen/capigen/sdk"
)

func (c *Cluster) validate(out *sdk.Diagnostics) {
	c.validateCommon(out)
	c.validateVIPs(out)
	network := c.resolveProvisioning(out)
	c.validateProvisioning(out, network)
	c.validateBootstrap(out)
	c.validateHosts(out, network)
	if c.agentBased {
		c.validateAgentBased(out)
	} else {
		c.validateNTPServers(out)
	}
}

func (c *Cluster) validateCommon(out *sdk.Diagnostics) {
	c.CheckRules(out, sdk.Rules{
		NameWithoutDots:          true,
		AlwaysMixedArchitectures: c.Profile.HostArchitecture && c.mixesOnlyARMWorkers(),
		Fencing:                  true,
		Arbiter:                  true,
		IPv6:                     true,
		OptionalCapabilities:     []sdk.Capability{sdk.CapabilityCloudCredential, sdk.CapabilityCloudControllerManager},
	})
	if c.ControlPlane.Replicas == 1 {
		out.Error(c.ControlPlane.Path.Child("replicas"), sdk.CodeUnsupported, "a single-node cluster is not supported on platform baremetal").
			Hint("use `platform: {none: {}}`")
	}
	if at := sdk.Field("capabilities"); !c.Config.Capabilities.On(sdk.CapabilityBareMetal) && !c.Invalid(at) {
		out.Error(at.Child("additionalEnabledCapabilities"), sdk.CodeMissing, "must have %s, since the baseline lacks it",
			sdk.CapabilityBareMetal)
	}
}

// mixesOnlyARMWorkers reports whether the architectures are the one mix that bare metal can have.
func (c *Cluster) mixesOnlyARMWorkers() bool {
	return c.ControlPlane.Architecture == sdk.AMD64 && c.Workers().Architecture == sdk.ARM64
}

func (c *Cluster) validateVIPs(out *sdk.Diagnostics) {
	vips := c.FoldVIPs(out, c.Platform.VIPFields)
	c.requireVIPs(out, vips.API, "api")
	c.requireVIPs(out, vips.Ingress, "test.apps")
	c.CheckVIPs(out, vips, sdk.VIPRules{InMachineNetwork: true, AllowEmpty: true})
	c.CheckDNSRecords(out, c.Platform.DNSRecordsFields, vips)
}

// requireVIPs reports an empty list, which the installer fills from the DNS record of that name.
func (c *Cluster) requireVIPs(out *sdk.Diagnostics, list sdk.VIPList, name string) {
	if len(list.Addresses) > 0 {
		return
	}
	record := name + "." + c.Config.ClusterDomain()
	if c.Assume {
		out.Warning(list.Path, sdk.CodeAssumed, "is not given: assuming that openshift-install finds a fit address for %s in DNS", record)
		return
	}
	out.Error(list.Path, sdk.CodeMissing, "is required").
		Hint("openshift-install would ask DNS for %s, and capigen asks no server: write the address, or pass --assume", record)
}

func (c *Cluster) validateNTPServers(out *sdk.Diagnostics) {
	for i, server := range c.Platform.AdditionalNTPServers {
		if _, isIP := sdk.ParseIP(server); !isIP && !sdk.IsDNSName(strings.TrimSuffix(server, ".")) {
			out.Error(c.PlatformPath.Child("additionalNTPServers").Index(i), sdk.CodeInvalid, "is neither an IP address nor a DNS name").
				Hint("write it in lowercase, with no scheme or port")
		}
	}
}

// validateAgentBased reports what the agent-based installer alone refuses.
func (c *Cluster) validateAgentBased(out *sdk.Diagnostics) {
	const maxMasters = 5
	if len(c.Hosts) > 0 || !c.Invalid(c.HostsPath()) {
		out.Warning(c.HostsPath(), sdk.CodeIgnored, "has no host with a bmc.address, so no object is written").
			Hint("only the agent-based or the assisted installer can use this config, and it makes the objects from the hosts that it finds")
	}
	masters := c.ControlPlane
	if masters.Replicas > maxMasters {
		out.Error(masters.Path.Child("replicas"), sdk.CodeUnsupported, "may be %d at most for the agent-based installer", maxMasters)
	}
	if slices.Contains([]sdk.Architecture{sdk.PPC64LE, sdk.S390X}, masters.Architecture) {
		out.Error(masters.Path.Child("architecture"), sdk.CodeUnsupported,
			"the agent-based installer does not support %s on platform baremetal", masters.Architecture).Hint("use `platform: {none: {}}`")
	}
	for _, h := range c.Hosts {
		if h.RootDeviceHints == nil {
			continue
		}
		warn := func(key, value string) {
			if value != "" {
				out.Warning(h.Path.Child("rootDeviceHints", key), sdk.CodeRisky, "the agent-based installer refuses this hint").
					Hint("use wwn; or list the hosts in agent-config.yaml, which then replaces these")
			}
		}
		warn("wwnWithExtension", h.RootDeviceHints.WWNWithExtension)
		warn("wwnVendorExtension", h.RootDeviceHints.WWNVendorExtension)
	}
}

// validateIP reports a setting that is given, and is no address.
func (s setting) validateIP(out *sdk.Diagnostics) {
	if _, isIP := sdk.ParseIP(s.value); !isIP && s.value != "" {
		out.Error(s.path, sdk.CodeInvalid, "is not an IP address")
	}
}
