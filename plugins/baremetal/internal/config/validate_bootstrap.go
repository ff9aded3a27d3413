package config

import (
	"bytes"
	"net"
	"net/url"
	"slices"

	"github.com/capigen/capigen/sdk"
)

// validateBootstrap checks the settings of the bootstrap machine, which the installer
// runs in libvirt. The agent-based installer has no such machine.
func (c *Cluster) validateBootstrap(out *sdk.Diagnostics) {
	p := &c.Platform
	static := []setting{
		c.setting("bootstrapExternalStaticIP", p.BootstrapExternalStaticIP),
		c.setting("bootstrapExternalStaticGateway", p.BootstrapExternalStaticGateway),
		c.setting("bootstrapExternalStaticDNS", p.BootstrapExternalStaticDNS),
	}
	for _, s := range static {
		s.validateIP(out)
	}
	images := []setting{c.setting("bootstrapOSImage", p.BootstrapOSImage), c.setting("clusterOSImage", p.ClusterOSImage)}
	for _, image := range images {
		if image.value != "" && c.Profile.DeprecatedOSImages {
			out.Warning(image.path, sdk.CodeDeprecated, "deprecated, with no successor")
		}
	}
	if c.agentBased {
		return
	}

	requireAllOrNone(out, static)
	for _, image := range images {
		validateImageURL(out, image)
	}
	c.validateBootstrapMACs(out)
	if u, err := url.Parse(p.LibvirtURI); err != nil || u.Scheme == "" {
		out.Error(c.PlatformPath.Child("libvirtURI"), sdk.CodeInvalid, "is not a URL with a scheme").Hint("the default is qemu:///system")
	}
}

func requireAllOrNone(out *sdk.Diagnostics, settings []setting) {
	given := slices.IndexFunc(settings, func(s setting) bool { return s.value != "" })
	for _, s := range settings {
		if s.value == "" && given >= 0 {
			out.Error(s.path, sdk.CodeMissing, "is needed, since %s is set", settings[given].path)
		}
	}
}

// validateImageURL does not quote the URL, which may hold a password.
func validateImageURL(out *sdk.Diagnostics, image setting) {
	const hashLength = 64
	switch u, err := url.Parse(image.value); {
	case image.value == "":
	case err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "":
		out.Error(image.path, sdk.CodeInvalid, "is not an http or https URL")
	case len(u.Query().Get("sha256")) != hashLength:
		out.Error(image.path, sdk.CodeInvalid, "must have the image's hash in its query, as sha256=<%d characters>", hashLength)
	}
}

func (c *Cluster) validateBootstrapMACs(out *sdk.Diagnostics) {
	second := c.setting("provisioningMACAddress", c.Platform.ProvisioningMACAddress)
	external := parseUnicastMAC(out, c.setting("externalMACAddress", c.Platform.ExternalMACAddress))
	provisioning := parseUnicastMAC(out, second)
	if external != nil && bytes.Equal(external, provisioning) {
		out.Error(second.path, sdk.CodeDuplicate, "is also externalMACAddress")
	}
}

// parseUnicastMAC returns nil for a setting that is empty, or that it reports.
func parseUnicastMAC(out *sdk.Diagnostics, s setting) net.HardwareAddr {
	switch mac, err := net.ParseMAC(s.value); {
	case s.value == "":
	case err != nil || len(mac) != 6:
		out.Error(s.path, sdk.CodeInvalid, "is not a MAC address of six bytes")
	case mac[0]&1 == 1:
		out.Error(s.path, sdk.CodeInvalid, "is a multicast address").Hint("the first byte must be even")
	default:
		return mac
	}
	return nil
}
