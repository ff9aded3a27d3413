package config

import (
	"net/url"
	"slices"

	"github.com/capigen/capigen/sdk"
)

func (c *Cluster) validate(out *sdk.Diagnostics) {
	c.CheckRules(out, sdk.Rules{NameWithoutDots: true, IPv6: true})
	c.validatePools(out)
	c.validateExternalDNS(out)
	c.validateIPStack(out)
	c.validateImage(out)
	c.validateUnusedFields(out)
}

func (c *Cluster) validateExternalDNS(out *sdk.Diagnostics) {
	at := c.Path("externalDNS")
	for i, server := range c.Platform.ExternalDNS {
		validateIP(out, at.Index(i), server)
	}
	if len(c.Platform.ExternalDNS) > 0 && c.Network != nil {
		out.Error(at, sdk.CodeConflict, "cannot be set with %s, since no subnet is created", c.Network.Path).
			Hint("set the name servers on the existing subnet")
	}
}

func (c *Cluster) validateIPStack(out *sdk.Diagnostics) {
	if c.Invalid(sdk.Field("networking", "serviceNetwork")) {
		return
	}
	at := c.Path("controlPlanePort")
	switch ipv4, ipv6 := c.Config.Networking.IPFamilies(); {
	case !ipv4:
		out.Warning(sdk.Field("networking", "machineNetwork"), sdk.CodeRisky, "with IPv6 alone, machines cannot reach the metadata service").
			Hint("they need configDrive: true, which the objects of OpenShift 4.17 lack")
	case ipv6 && (c.Network == nil || len(c.Network.Subnets) == 1) && !c.Invalid(at):
		out.Warning(at, sdk.CodeRisky, "the cluster is dual stack, but its machines get an address of one family only").
			Hint("list an IPv4 and an IPv6 subnet in controlPlanePort.fixedIPs")
	}
}

func (c *Cluster) validateImage(out *sdk.Diagnostics) {
	u, err := url.ParseRequestURI(c.Platform.ClusterOSImage)
	if err == nil && !slices.Contains([]string{"http", "https", "file"}, u.Scheme) {
		out.Error(c.Path("clusterOSImage"), sdk.CodeInvalid, "reads as a URL, but its scheme is not http, https or file").
			Hint(`write a local path as file:///path; a Glance name cannot start with "/" or with a word and ":"`)
	}
}

func (c *Cluster) validateUnusedFields(out *sdk.Diagnostics) {
	warn := func(key, value, reason string) {
		if value != "" {
			out.Warning(c.Path(key), sdk.CodeDeprecated, "deprecated, and has no effect: %s", reason).Hint("remove it")
		}
	}
	warn("region", c.Platform.Region, "the region is region_name in clouds.yaml")
	warn("trunkSupport", c.Platform.TrunkSupport, "no machine gets a trunk")
	warn("octaviaSupport", c.Platform.OctaviaSupport, "no object uses Octavia")
}

func validateIP(out *sdk.Diagnostics, at sdk.Path, text string) {
	if _, ok := sdk.ParseIP(text); !ok {
		out.Error(at, sdk.CodeInvalid, "%q is not an IP address", text)
	}
}

// isUUID is narrower than [sdk.IsUUID]: the installer accepts only version 4.
func isUUID(s string) bool { return sdk.IsUUID(s) && s[14] == '4' }

func validateUUID(out *sdk.Diagnostics, at sdk.Path, id string) {
	if !isUUID(id) {
		out.Error(at, sdk.CodeInvalid, "%q is not a UUID of version 4", id).
			Hint("write it as xxxxxxxx-xxxx-4xxx-xxxx-xxxxxxxxxxxx, in hex digits")
	}
}
