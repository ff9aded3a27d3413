package config

import (
	"strings"

	"github.com/capigen/capigen/sdk"
)

const (
	// maxLength is far more than any name or path in an inventory has. Each value is
	// copied into many objects, so it needs some bound.
	maxLength = 1024
	// maxCandidates and maxSuggested bound the number and the length of the names that
	// a suggestion is chosen from: its cost is the square of both.
	maxCandidates, maxSuggested = 50, 64
)

func (c *Cluster) validate(out *sdk.Diagnostics) {
	c.CheckRules(out, sdk.Rules{NameWithoutDots: true, NoSingleNode: c.Profile.NoSingleNode, DiskSetup: true, IPv6: true})
	ValidateArchitecture(out, c.ControlPlane.Path.Child("architecture"), c.ControlPlane.Architecture)
	vips := c.FoldVIPs(out, c.Platform.VIPFields)
	c.CheckVIPs(out, vips, sdk.VIPRules{})
	c.CheckDNSRecords(out, c.Platform.DNSRecordsFields, vips)
	c.validateVCenters(out)
	c.validateDomains(out)
	c.validateNodeNetworking(out)
	c.validatePools(out)
	c.validateHosts(out, vips)
}

func (c *Cluster) validateVCenters(out *sdk.Diagnostics) {
	const maxVCenters = 3
	at, n := c.PlatformPath.Child("vcenters"), len(c.VCenters)
	if n == 0 {
		out.Error(at, sdk.CodeMissing, "is required").Hint("list a vCenter, with its server and datacenters")
	}
	if n > 1 {
		c.RequireGate(out, at, "more than one vCenter", c.Profile.MultiVCenters)
	}
	if n > maxVCenters {
		out.Warning(at, sdk.CodeRefusedByAPIServer, "has %d entries, and OpenShift's Infrastructure object takes %d at most", n, maxVCenters)
	}

	// The host asks this of a listed vCenter. The flat one may get them from the domains.
	flat := n == 1 && len(c.Platform.VCenters) == 0
	if flat && len(c.VCenters[0].datacenters) == 0 && !c.Invalid(c.PlatformPath.Child("failureDomains")) {
		setting("", c.PlatformPath, "datacenter").required(out)
	}

	for i, v := range c.VCenters {
		if v.Server.required(out) && !isServer(v.Server.Value) {
			// Not quoted: a URL may hold a password.
			out.Error(v.Server.Path, sdk.CodeInvalid, "is neither a host name nor an IP address").
				Hint("write it in lowercase, with no scheme, port or path")
		} else if c.Wanted.ClusterAPI && isServer(v.Server.Value) && strings.Contains(v.Server.Value, ":") {
			out.Warning(v.Server.Path, sdk.CodeCannotWork, "an IPv6 address goes into the VSphereCluster's URL without brackets").
				Hint("use a host name")
		}
		if v.Port != defaultPort {
			out.Warning(at.Index(i).Child("port"), sdk.CodeNotAsWritten, "no object can carry a port, so the cluster will use %d", defaultPort).
				Hint("only `capigen discover` connects to port %d", v.Port)
		}
	}
	for i, first := range sdk.RepeatsFunc(c.VCenters, func(v *VCenter) string { return v.Server.Value }) {
		out.Error(c.VCenters[i].Server.Path, sdk.CodeDuplicate, "is also the server of vcenters[%d]", first)
	}
}

// errorIf chooses the severity of what only later releases reject.
func errorIf(rejected bool, out *sdk.Diagnostics) func(sdk.Path, sdk.Code, string, ...any) sdk.Diagnostic {
	if rejected {
		return out.Error
	}
	return out.Warning
}

func isServer(s string) bool {
	_, isIP := sdk.ParseIP(s)
	return isIP || sdk.IsDNSName(s)
}

// required reports whether a required setting has a value that can be checked further.
func (s Setting) required(out *sdk.Diagnostics) bool {
	if s.Value == "" {
		out.Error(s.Path, sdk.CodeMissing, "is required")
	}
	return s.given(out)
}

// given is [Setting.required] for an optional setting.
func (s Setting) given(out *sdk.Diagnostics) bool {
	if len(s.Value) > maxLength {
		out.Error(s.Path, sdk.CodeInvalid, "is longer than %d bytes", maxLength)
		return false
	}
	return s.Value != ""
}

// validateDomainName reports whether a failure domain has the name.
func (c *Cluster) validateDomainName(out *sdk.Diagnostics, at sdk.Path, name string) bool {
	if c.Domain(name) != nil {
		return true
	}
	if len(c.Domains) == 0 || c.byName[""] != nil {
		return false // it may mean a domain whose name is invalid
	}
	diag := out.Error(at, sdk.CodeInvalid, "no failure domain is named %.100q", name)
	var names []string
	for _, d := range c.Domains[:min(len(c.Domains), maxCandidates)] {
		if d.Zone.Value == name && name != "" {
			diag.Hint("that is the zone of a failure domain: use its name, %.100q", d.Name.Value)
			return false
		}
		names = append(names, d.Name.Value)
	}
	suggest(diag, name, names)
	return false
}

func suggest(diag sdk.Diagnostic, written string, candidates []string) {
	if len(written) <= maxSuggested {
		diag.Suggest(written, candidates[:min(len(candidates), maxCandidates)])
	}
}
