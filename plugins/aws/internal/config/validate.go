package config

import (
	"net/url"
	"slices"
	"strings"

	"github.com/capigen/capigen/sdk"
)

// The range of clusterNetworkMTU: at most EC2's jumbo frames minus the overlay's headers.
const (
	minMTU = 1000
	maxMTU = 8901
)

func (c *Cluster) validate(out *sdk.Diagnostics) {
	c.validateCommon(out)
	c.validatePlatform(out)
	c.validateNetworks(out)
	c.validateRoles(out)
	c.validateTags(out)
	for _, section := range c.Layers() {
		c.validateSection(out, section)
	}
	c.validateDefaults(out)
	for _, pool := range c.NamedPools() {
		c.ValidatePool(out, pool)
	}
}

// validateCommon checks the fields outside platform.aws.
func (c *Cluster) validateCommon(out *sdk.Diagnostics) {
	c.CheckRules(out, sdk.Rules{
		Publish:                  []sdk.Publish{sdk.PublishInternal},
		CredentialsModes:         []sdk.CredentialsMode{sdk.CredentialsMint, sdk.CredentialsPassthrough, sdk.CredentialsManual},
		EdgePool:                 true,
		Architectures:            architectures(),
		MixedArchitectures:       c.Profile.MixedArchitectures,
		AlwaysMixedArchitectures: c.Profile.AlwaysMixedArchitectures,
		ClusterAPIWorkers:        c.Profile.ClusterAPIWorkers,
		IPv6:                     c.DualStack() || c.unknownIPFamily(),
		AnyMachineFamilies:       true, // see validateDualStack
		MinMTU:                   minMTU,
		MaxMTU:                   maxMTU,
	})
	c.validateComputeArchitectures(out)
	c.validateExposure(out)
}

func (c *Cluster) validateComputeArchitectures(out *sdk.Diagnostics) {
	const hint = "all compute pools share one architecture, and each is amd64 unless it says otherwise"
	lead := c.leadPool()
	for _, pool := range c.NamedPools()[1:] {
		if pool.Architecture == lead.Architecture || !c.validArchitecture(pool.PoolSpec) || !c.validArchitecture(lead) {
			continue
		}
		at, leadAt := pool.Path.Child("architecture"), lead.Path.Child("architecture")
		if isDefaultWorker(pool) { // it may have no line to point at
			out.Error(leadAt, sdk.CodeConflict, "is %s, but the worker pool's, %s, is %s",
				lead.Architecture, at, pool.Architecture).Hint(hint)
		} else {
			out.Error(at, sdk.CodeConflict, "is %s, but %s is %s", pool.Architecture, leadAt, lead.Architecture).Hint(hint)
		}
	}
}

// isDefaultWorker reports whether the pool is like the one that the host appends.
func isDefaultWorker(pool Pool) bool {
	return pool.Name == sdk.PoolWorker && pool.Architecture == sdk.AMD64 && pool.Replicas == 3 && pool.Own.Value == nil
}

// validateExposure checks the settings that decide what faces the Internet.
func (c *Cluster) validateExposure(out *sdk.Diagnostics) {
	publish := sdk.Field("publish")
	if c.Internal() && c.Platform.PublicIPv4Pool != "" {
		out.Error(c.PlatformPath.Child("publicIpv4Pool"), sdk.CodeConflict,
			"cannot be set with publish: Internal, which uses no public address")
	}
	if !c.PublicOnly {
		if c.Internal() && c.ManagedVPC() {
			out.Warning(publish, sdk.CodeCannotWork, "an Internal cluster's own VPC has no public subnet, and so no Internet access").
				Hint("name existing subnets in %s", c.SubnetsPath)
		}
		return
	}
	warning := out.Warning(c.PlatformPath, sdk.CodeRisky, "%s is set, which OpenShift does not support", PublicOnlyVariable)
	if value := c.Env.Get(PublicOnlyVariable); meansOff(value) {
		out.Warning(c.PlatformPath, sdk.CodeNotAsWritten, "%s is %q, but any value gives every machine a public address",
			PublicOnlyVariable, value).Hint("unset the variable, or set it to true")
	}
	if c.Internal() {
		out.Error(publish, sdk.CodeConflict, "cannot be Internal while %s is set", PublicOnlyVariable)
	}
	if c.Profile.FullPublicOnly {
		return
	}
	warning.Hint("replacement masters get no public address")
	if c.ManagedVPC() {
		out.Error(c.SubnetsPath, sdk.CodeMissing, "must name existing public subnets while %s is set", PublicOnlyVariable)
	}
}

func meansOff(value string) bool {
	word := strings.ToLower(strings.Trim(value, " \t\r\"'"))
	return slices.Contains([]string{"", "0", "f", "false", "n", "no", "none", "null", "off", "disable", "disabled"}, word)
}

func (c *Cluster) validatePlatform(out *sdk.Diagnostics) {
	p, at := &c.Platform, c.PlatformPath
	if p.AMIID != "" {
		out.Deprecated(at.Child("amiID"), "defaultMachinePlatform.amiID")
		if d := c.Defaults.Value; d != nil && d.AMIID != "" && d.AMIID != p.AMIID {
			out.Warning(at.Child("amiID"), sdk.CodeIgnored, "is ignored, since defaultMachinePlatform.amiID is set")
		}
	}
	if p.ExperimentalPropagateUserTags != nil {
		out.Deprecated(at.Child("experimentalPropagateUserTags"), "propagateUserTags")
	}
	if p.PreserveBootstrapIgnition != nil {
		out.Deprecated(at.Child("preserveBootstrapIgnition"), "bestEffortDeleteIgnition")
	}
	if p.UserProvisionedDNS == "Enabled" {
		c.RequireGate(out, at.Child("userProvisionedDNS"), "Enabled", c.Profile.UserProvisionedDNS)
	}
	if c.SovereignCloud() {
		c.RequireGate(out, at.Child("region"), "the European Sovereign Cloud", c.Profile.SovereignCloud)
	}
	if p.LBType != "" && p.LBType != "Classic" && p.LBType != "NLB" {
		out.Warning(at.Child("lbType"), sdk.CodeIgnored, "%q is neither Classic nor NLB", p.LBType).
			Suggest(p.LBType, []string{"Classic", "NLB"})
	}
	c.validateHostedZone(out)
	c.validateEndpoints(out)
}

func (c *Cluster) validateHostedZone(out *sdk.Diagnostics) {
	zone, role := c.PlatformPath.Child("hostedZone"), c.PlatformPath.Child("hostedZoneRole")
	if c.Platform.HostedZone != "" && c.ManagedVPC() {
		out.Error(zone, sdk.CodeConflict, "can be set only with existing subnets").
			Hint("a private zone belongs to a VPC: name its subnets in %s", c.SubnetsPath)
	}
	if c.Platform.HostedZoneRole == "" {
		return
	}
	if c.Platform.HostedZone == "" && !c.Invalid(zone) {
		out.Error(role, sdk.CodeConflict, "can be set only with hostedZone")
	}
	if mode := c.Config.CredentialsMode; mode != sdk.CredentialsManual && mode != sdk.CredentialsPassthrough {
		out.Error(sdk.Field("credentialsMode"), sdk.CodeConflict, "must be Manual or Passthrough when %s is set", role)
	}
}

func (c *Cluster) validateEndpoints(out *sdk.Diagnostics) {
	at, endpoints := c.PlatformPath.Child("serviceEndpoints"), c.Platform.ServiceEndpoints
	anyInvalid := c.Invalid(at)
	for i, first := range sdk.RepeatsFunc(endpoints, func(e ServiceEndpoint) string { return e.Name }) {
		if name := endpoints[i].Name; name != "" || !anyInvalid {
			out.Error(at.Index(i).Child("name"), sdk.CodeDuplicate, "%q already has an endpoint, at %s", name, at.Index(first))
		}
	}
	for i, endpoint := range endpoints {
		if problem := urlProblem(endpoint.FullURL()); problem != "" {
			out.Error(at.Index(i).Child("url"), sdk.CodeInvalid, "%s", problem).Hint("write it like https://ec2.example.com")
		}
	}
}

// FullURL returns the URL with its scheme.
func (e ServiceEndpoint) FullURL() string {
	if strings.Contains(e.URL, "://") {
		return e.URL
	}
	return "https://" + e.URL
}

// urlProblem quotes nothing of the URL, which may hold a login.
func urlProblem(text string) string {
	switch u, err := url.Parse(text); {
	case err != nil:
		return "is not a URL"
	case u.Hostname() == "":
		return "has no host"
	case u.Scheme != "https":
		return "must use https"
	case u.RequestURI() != "/":
		return "cannot have a path or a query"
	}
	return ""
}
